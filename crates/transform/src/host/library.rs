//! The operations of ATL's library that need more than the store.

use model::{ClassId, ElementId, FeatureId, Kind, Store, Value};

use super::bind::unset;
use super::{Answer, Host, Memo};
use crate::transformation::ModelSet;

/// The most lines that a run keeps of what it prints, and the most bytes of each.
const OUTPUT_LINES: usize = 200;
const LINE_BYTES: usize = 2000;

/// The most items that `toString` spells.
const SPELT_ITEMS: u64 = 1 << 22;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Operation {
    ToString,
    Debug,
    Println,
    Instances,
    NewInstance,
    InstanceById,
    Id,
    ResolveTemp,
    SetValue,
    UnsetValue,
}

/// Each name with its number of parameters. An attribute has none.
pub(crate) const OPERATIONS: &[(&str, Option<usize>, Operation)] = &[
    ("toString", Some(0), Operation::ToString),
    ("debug", Some(0), Operation::Debug),
    ("debug", Some(1), Operation::Debug),
    ("println", Some(0), Operation::Println),
    ("allInstances", Some(0), Operation::Instances),
    ("allInstancesFrom", Some(1), Operation::Instances),
    ("newInstance", Some(0), Operation::NewInstance),
    ("newInstanceIn", Some(1), Operation::NewInstance),
    ("getInstanceById", Some(2), Operation::InstanceById),
    (crate::check::XMI_ID, None, Operation::Id),
    ("resolveTemp", Some(2), Operation::ResolveTemp),
    ("refSetValue", Some(2), Operation::SetValue),
    ("refUnsetValue", Some(1), Operation::UnsetValue),
];

impl Operation {
    pub(crate) fn has_effects(self) -> bool {
        use Operation::{Debug, NewInstance, Println, SetValue, UnsetValue};
        matches!(self, Debug | Println | NewInstance | SetValue | UnsetValue)
    }
}

impl Host<'_> {
    pub(super) fn library(
        &mut self,
        store: &mut Store,
        held: &mut Vec<Value>,
        operation: Operation,
        arguments: &[Value],
    ) -> Answer {
        let argument = |index: usize| arguments.get(index).copied().unwrap_or(Value::Null);
        let receiver = argument(0);
        match operation {
            Operation::ToString => match receiver {
                Value::Text(_) => Ok(receiver),
                Value::Literal(literal) => {
                    let text = store.metamodel()[literal].text.clone();
                    Ok(store.new_text(&text))
                }
                _ => self
                    .describe(store, receiver)
                    .map(|text| store.new_text(&text)),
            },
            Operation::Debug => {
                let (value, label) = (self.describe(store, receiver)?, arguments.get(1));
                let label = label.map(|&own| store.spell(own)).unwrap_or_default();
                let colon = if label.is_empty() { "" } else { ": " };
                self.print(format!("{label}{colon}{value}"));
                Ok(receiver)
            }
            Operation::Println => {
                store.add_work(store.weight(receiver));
                self.print(store.spell(receiver).into_owned());
                Ok(Value::Null)
            }
            Operation::Instances => {
                let (class, models) = self.class_in(store, receiver, arguments.get(1))?;
                Ok(self.instances(store, held, class, models))
            }
            Operation::NewInstance => {
                let (class, models) = self.class_in(store, receiver, arguments.get(1))?;
                let model = ModelSet(models.0 & self.state.targets.0).models().next();
                let name = &store.metamodel()[class].name;
                let model = model.ok_or_else(|| format!("no target model can hold a `{name}`"))?;
                self.create(store, class, model)
            }
            Operation::InstanceById => {
                let (class, models) = self.class_in(store, receiver, arguments.get(1))?;
                let (all, id) = (self.instances(store, held, class, models), argument(2));
                store.add_work(store.weight(all));
                let mut elements = store.spread(&all).iter().filter_map(|own| own.element());
                let id = store.spell(id);
                let is_it = |own: &ElementId| self.ids.get(own).is_some_and(|own| **own == *id);
                Ok(elements.find(is_it).into())
            }
            Operation::Id => {
                let id = receiver.element().and_then(|own| self.ids.get(&own));
                Ok(id.map_or(Value::Null, |id| store.new_text(id)))
            }
            Operation::ResolveTemp => {
                let made = self.state.links.targets(store, held, argument(1));
                let (name, parts) = (store.spell(argument(2)), &self.transformation.parts);
                let mut named = made.into_iter().flat_map(|(made, by)| made.iter().zip(by));
                let found = named.find(|&(_, &part)| parts[part].name == name);
                Ok(found.map_or(Value::Null, |(&target, _)| target))
            }
            Operation::SetValue if receiver.element() == held[0].element() => {
                let name = store.spell(argument(1));
                let attribute = self.transformation.module_attribute(&name);
                let attribute = attribute.ok_or_else(|| format!("no helper declares `{name}`"))?;
                let (memo, entry) = (Memo::Attribute(attribute), [receiver, argument(2)]);
                self.state.memory.remember(store, held, memo, &entry);
                Ok(receiver)
            }
            Operation::SetValue => {
                let (element, feature) = feature_named(store, receiver, argument(1))?;
                self.put(store, None, element, feature, argument(2))?;
                Ok(receiver)
            }
            Operation::UnsetValue => {
                let (element, feature) = feature_named(store, receiver, argument(1))?;
                self.state.memory.source_writes += u64::from(store.is_kept(element));
                unset(store, element, feature).map(|()| receiver)
            }
        }
    }

    /// A class, with the model that is named, or else with all that may have instances of it.
    fn class_in(
        &self,
        store: &Store,
        class: Value,
        model: Option<&Value>,
    ) -> Result<(ClassId, ModelSet), String> {
        let Value::Class(class) = class else {
            return Err(format!("expected a class, found {}", store.show(class)));
        };
        let Some(name) = model.map(|&name| store.spell(name)) else {
            return Ok((class, self.state.homes[class.index()]));
        };
        let model = (self.transformation.module.models()).position(|own| own.name.text == name);
        let model = model.ok_or_else(|| format!("the module declares no model `{name}`"))?;
        Ok((class, ModelSet::of([model])))
    }

    fn print(&mut self, mut line: String) {
        if self.record.output.len() < OUTPUT_LINES {
            line.truncate(line.floor_char_boundary(LINE_BYTES));
            self.record.output.push(line);
        }
    }

    fn describe(&self, store: &mut Store, value: Value) -> Result<String, String> {
        let mut room = SPELT_ITEMS;
        let text = self.spell(store, value, &mut room);
        store.add_work(16 * (SPELT_ITEMS - room));
        text.ok_or_else(|| "this value is too large to be written as a string".into())
    }

    /// A value as Eclipse's engine prints it, since transformations put that in their targets.
    fn spell(&self, store: &Store, value: Value, room: &mut u64) -> Option<String> {
        let is_list = matches!(value, Value::List(..));
        *room = room.checked_sub(if is_list { 1 } else { store.weight(value) })?;
        let unknown = "<unknown>";
        Some(match value {
            Value::Null => "OclUndefined".into(),
            Value::Text(text) => format!("'{}'", store.text(text)),
            Value::Literal(_) => format!("#{}", store.spell(value)),
            Value::Class(class) => {
                let metamodel = self.transformation.metamodels.name_of(class);
                format!("{}!{}", metamodel.unwrap_or(unknown), store.spell(value))
            }
            Value::Element(element) => {
                let home = self.models.home(element);
                let model = home.and_then(|own| self.transformation.module.models().nth(own));
                let feature = store.metamodel().feature(store.class(element), "name");
                let name = match feature.map(|own| store.get(element, own)) {
                    Some(Value::Text(name)) => store.text(name),
                    _ => "<unnamed>",
                };
                format!("{}!{name}", model.map_or(unknown, |own| &own.name.text))
            }
            Value::List(kind, list) => {
                let mut spell = |own: &Value| self.spell(store, *own, room);
                let entries = store
                    .items(list)
                    .chunks(1 + usize::from(!kind.is_collection()));
                let entries = entries.map(|entry| match (kind, entry) {
                    (Kind::Tuple, [name, part]) => {
                        Some(format!("{} = {}", store.spell(*name), spell(part)?))
                    }
                    (_, [key, value]) => Some(format!("({}, {})", spell(key)?, spell(value)?)),
                    _ => spell(&entry[0]),
                });
                let entries: Vec<String> = entries.collect::<Option<_>>()?;
                format!("{} {{{}}}", kind.name(), entries.join(", "))
            }
            _ => store.spell(value).into_owned(),
        })
    }
}

fn feature_named(
    store: &Store,
    object: Value,
    name: Value,
) -> Result<(ElementId, FeatureId), String> {
    let name = store.spell(name);
    let feature = |own| Some((own, store.metamodel().feature(store.class(own), &name)?));
    let found = object.element().and_then(feature);
    found.ok_or_else(|| format!("{} has no feature `{name}`", store.show(object)))
}
