//! What a transformation's code asks of its host while it runs.

mod bind;
mod library;
mod links;
mod memory;
mod models;

use std::sync::Arc;

use model::{ClassId, ElementId, FeatureId, Kind, Observer, Store, Value};
use rustc_hash::FxHashMap;
use syntax::limits;

use crate::transformation::ModelSet;
use crate::{Record, Side, Tested, Transformation};
pub(crate) use library::{OPERATIONS, Operation};
pub(crate) use links::Layout;
use links::Links;
pub(crate) use memory::Memo;
use memory::Memory;
pub(crate) use models::Models;

type Answer = Result<Value, String>;

/// The comments give the arguments of the request.
#[derive(Clone, Debug)]
pub(crate) enum Service {
    Module,
    Instances(ClassId, ModelSet),
    /// A rule is tried on a source element.
    Begin(usize),
    /// The rule that is being tried is now this sub-rule.
    Turn(usize),
    /// A link's bindings are applied.
    Resume,
    /// Ends the latest `Begin` or `Resume`, with a value that is also the answer.
    End,
    /// A part is evaluated.
    Note(usize),
    /// The value of a guard.
    Test(usize),
    /// With a collection, it gives one element for each item.
    Create {
        part: usize,
        class: ClassId,
        model: usize,
    },
    /// The values of a rule's variables. It gives the number of the new link.
    Link(Box<Layout>),
    /// The numbers of a matched rule's links.
    Links(usize),
    /// One of the variables of the link that is being applied.
    Variable(usize),
    /// An element and a value.
    Bind(Box<Write>),
    /// A key. If its value is known, `Recall` gives it.
    Knows(Memo),
    Recall,
    /// A key and then its value, which is also the answer.
    Remember(Memo),
    /// A position and a value. It gives the item there, or else the value if that is no collection.
    Pick,
    Library(Operation),
}

/// A binding, or an assignment in `do`.
#[derive(Clone, Debug)]
pub(crate) struct Write {
    pub(crate) part: usize,
    /// The feature of that name, for each class.
    pub(crate) features: Arc<[Option<FeatureId>]>,
    pub(crate) resolves: bool,
    pub(crate) replaces: bool,
}

/// What lasts from one request to the next. Its values are among those that the machine holds.
#[derive(Clone, Debug)]
pub(crate) struct State {
    details: bool,
    links: Links,
    memory: Memory,
    /// The rules that are at work, outermost first.
    frames: Vec<Frame>,
    /// Where each list of instances is held, and for which state of its models it is good.
    instances: FxHashMap<(ClassId, ModelSet), (usize, u64)>,
    /// For each class, the models that may have instances of it.
    homes: Vec<ModelSet>,
    targets: ModelSet,
}

#[derive(Clone, Copy, Debug)]
struct Frame {
    rule: usize,
    source: Option<ElementId>,
    link: usize,
}

pub(crate) struct Host<'a> {
    pub(crate) transformation: &'a Transformation,
    pub(crate) models: &'a mut Models,
    pub(crate) record: &'a mut Record,
    pub(crate) ids: &'a mut FxHashMap<ElementId, Box<str>>,
    pub(crate) state: &'a mut State,
}

impl State {
    pub(crate) fn new(transformation: &Transformation, details: bool) -> State {
        let classes = transformation.metamodels.metamodel.class_ids();
        State {
            details,
            links: Links::new(transformation.module.rules.len()),
            memory: Memory::default(),
            frames: Vec::new(),
            instances: FxHashMap::default(),
            homes: classes.map(|own| transformation.models_with(own)).collect(),
            targets: transformation.models_on(Side::Target),
        }
    }

    /// The innermost rule, with the innermost source element.
    pub(crate) fn at_work(&self) -> Option<(usize, Option<ElementId>)> {
        let source = self.frames.iter().rev().find_map(|frame| frame.source);
        Some((self.frames.last()?.rule, source))
    }

    fn link(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.link)
    }
}

impl Observer for Host<'_> {
    fn serve(
        &mut self,
        store: &mut Store,
        held: &mut Vec<Value>,
        service: u32,
        arguments: &[Value],
    ) -> Answer {
        let first = arguments.first().copied().unwrap_or(Value::Null);
        let last = arguments.last().copied().unwrap_or(Value::Null);
        let state = &mut *self.state;
        let source = |value: Value| value.element().filter(|&own| store.is_kept(own));
        match self.transformation.services[service as usize] {
            Service::Module => return Ok(held[0]),
            Service::Instances(class, models) => {
                return Ok(self.instances(store, held, class, models));
            }
            Service::Begin(rule) => {
                let (source, link) = (source(first), 0);
                state.frames.push(Frame { rule, source, link });
            }
            Service::Turn(rule) => {
                (state.frames.last_mut().into_iter()).for_each(|frame| frame.rule = rule);
            }
            Service::Resume => {
                let link = position(first);
                let rule = state.links.rule(link);
                let own = state.links.variable(held, link, 0);
                let source = own.and_then(source);
                state.frames.push(Frame { rule, source, link });
            }
            Service::End => drop(state.frames.pop()),
            Service::Note(part) => self.record.parts.insert(part),
            Service::Test(part) => return self.test(store, part, first),
            Service::Create { part, class, model } => {
                self.record.parts.insert(part);
                return match arguments {
                    [items] => {
                        let made = (0..items_of(store, *items)?.len())
                            .map(|_| self.create(store, class, model))
                            .collect::<Result<_, _>>()?;
                        Ok(Value::List(Kind::Sequence, store.new_list(made)))
                    }
                    _ => self.create(store, class, model),
                };
            }
            Service::Link(ref layout) => return self.link(store, held, layout, arguments),
            Service::Links(rule) => return Ok(numbers(store, state.links.of_rule(rule))),
            Service::Variable(index) => {
                let value = state.links.variable(held, state.link(), index);
                return Ok(value.unwrap_or(Value::Null));
            }
            Service::Bind(ref write) => self.bind(store, held, write, first, last)?,
            Service::Knows(memo) => {
                return Ok(Value::Boolean(
                    state.memory.knows(store, held, memo, arguments),
                ));
            }
            Service::Recall => return Ok(state.memory.recall(held)),
            Service::Remember(memo) => state.memory.remember(store, held, memo, arguments),
            Service::Pick if items_of(store, last).is_ok() => {
                let (items, at) = (store.spread(&last), position(first));
                let short = || format!("{} has no item {}", store.show(last), at + 1);
                return items.get(at).copied().ok_or_else(short);
            }
            Service::Pick => {}
            Service::Library(operation) => return self.library(store, held, operation, arguments),
        }
        Ok(last)
    }
}

impl Host<'_> {
    fn test(&mut self, store: &Store, part: usize, value: Value) -> Answer {
        let Value::Boolean(holds) = value else {
            let found = store.show(value);
            return Err(format!("expected `true` or `false`, found {found}"));
        };
        let frame = self.state.frames.last().filter(|_| self.state.details);
        let tested = frame.and_then(|own| own.source).map(|element| Tested {
            part,
            element,
            holds,
        });
        self.record.guards.extend(tested);
        Ok(value)
    }

    fn create(&mut self, store: &mut Store, class: ClassId, model: usize) -> Answer {
        let declared = &store.metamodel()[class];
        if declared.is_abstract {
            let name = &declared.name;
            return Err(format!("`{name}` is abstract, so it cannot be created"));
        }
        if self.models.size(model) >= limits::ELEMENTS {
            let limit = limits::grouped(limits::ELEMENTS as u64);
            return Err(format!(
                "the target goes past the limit of {limit} elements"
            ));
        }
        let element = store.create(class);
        store.add_root(element);
        store.add_work(8);
        self.models.add(element, model);
        Ok(Value::Element(element))
    }

    fn instances(
        &mut self,
        store: &mut Store,
        held: &mut Vec<Value>,
        class: ClassId,
        models: ModelSet,
    ) -> Value {
        let grows = models.0 & self.state.targets.0 != 0;
        let shape = if grows { store.shape() } else { 0 };
        let (at, known) = self
            .state
            .instances
            .entry((class, models))
            .or_insert_with(|| {
                held.push(Value::Null);
                (held.len() - 1, u64::MAX)
            });
        if std::mem::replace(known, shape) != shape {
            let list = self.models.instances(store, class, models);
            held[*at] = Value::List(Kind::OrderedSet, list);
        }
        held[*at]
    }
}

fn items_of(store: &Store, value: Value) -> Result<&[Value], String> {
    match value {
        Value::List(kind, list) if kind.is_collection() => Ok(store.items(list)),
        _ => Err(format!(
            "expected a collection, found {}",
            store.show(value)
        )),
    }
}

fn numbers(store: &mut Store, numbers: impl Iterator<Item = usize>) -> Value {
    let items = numbers.map(|own| Value::Integer(own as i64)).collect();
    Value::List(Kind::Sequence, store.new_list(items))
}

/// One of the host's own numbers, which the code only passes on.
fn position(value: Value) -> usize {
    match value {
        Value::Integer(number) => number as usize,
        _ => 0,
    }
}
