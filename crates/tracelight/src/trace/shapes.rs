//! Reads the elements that a run makes as people would, going by the shapes of their classes.
//!
//! A programming language keeps `n = 5` as frames, scopes, bindings and boxes. Here a *variable* is
//! a run-time element with a `value` and a reference to what declares it, and a *stack* is an
//! `@internal` feature that holds variables, at any depth. Of a stack, only the variables show.

use std::ptr;

use model::{ClassId, ElementId, FeatureId, Metamodel, Store, Type, Value, Write};

/// What [`Shapes::show`] cuts a value down to: bytes, and elements inside one another.
const SHOWN_BYTES: usize = 160;
const SHOWN_DEPTH: usize = 6;
/// Containment can be very deep, so the search for a value's owner gives up after this many.
const SEARCHED: usize = 256;

/// A feature of a loaded element, or all the variables that such an element declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slot(pub(crate) ElementId, pub(crate) FeatureId);

/// What a write means to a reader.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    Feature,
    Variable(ElementId),
    NewVariable(ElementId),
    /// An item of this element, which is shown as a list.
    Item(ElementId),
}

pub(crate) struct Shapes {
    classes: Vec<Shape>,
    stacks: Vec<bool>,
}

#[derive(Clone, Copy, Default)]
struct Shape {
    /// The reference to the loaded element by whose name an instance goes.
    tag: Option<FeatureId>,
    /// The feature whose value an instance stands for.
    content: Option<FeatureId>,
    is_variable: bool,
    in_stack: bool,
}

impl Shapes {
    pub(crate) fn new(metamodel: &Metamodel) -> Shapes {
        let shape = |class| Shape::new(metamodel, class);
        let mut classes: Vec<Shape> = metamodel.class_ids().map(shape).collect();
        let stacks = metamodel.feature_ids().map(|id| {
            if !metamodel[id].is_internal() || metamodel.is_runtime_only(metamodel[id].owner) {
                return false;
            }
            let inside = held(metamodel, id);
            let is_stack = inside.iter().any(|own| classes[own.index()].is_variable);
            for class in inside {
                classes[class.index()].in_stack |= is_stack;
            }
            is_stack
        });
        let stacks = stacks.collect();
        Shapes { classes, stacks }
    }

    pub(crate) fn is_stack(&self, feature: FeatureId) -> bool {
        self.stacks[feature.index()]
    }

    /// The variables among the first elements of a stack.
    pub(crate) fn variables<'a>(
        &'a self,
        store: &'a Store,
        top: ElementId,
        elements: usize,
    ) -> impl Iterator<Item = ElementId> + 'a {
        let inside = store.subtree(top).take(elements);
        inside.filter(|&own| self.shape(store, own).is_variable)
    }

    /// The element that declares a variable, and the feature that holds its value.
    pub(crate) fn declaration(&self, store: &Store, variable: ElementId) -> Option<Slot> {
        let content = self.shape(store, variable).content?;
        Some(Slot(self.tag(store, variable)?, content))
    }

    /// The loaded element by whose name a run-time element goes.
    pub(crate) fn tag(&self, store: &Store, element: ElementId) -> Option<ElementId> {
        let tag = store
            .get(element, self.shape(store, element).tag?)
            .element();
        tag.filter(|&own| store.is_kept(own))
    }

    /// Nothing, if a write changes nothing that a reader would see.
    pub(crate) fn target(&self, store: &Store, write: Write) -> Option<Target> {
        let (element, before, after) = (write.element, write.before, write.after);
        let is_same = match (before, after) {
            (Value::List(..), Value::List(..)) => {
                store.spread(&before).is_empty() && store.spread(&after).is_empty()
            }
            (Value::Text(old), Value::Text(new)) if ptr::eq(store.text(old), store.text(new)) => {
                true
            }
            _ => store.weight(before) < 64 && store.equal(before, after),
        };
        let is_shown = || !store.is_internal(element, write.feature);
        if is_same || store.metamodel().is_container(write.feature) {
            return None;
        } else if store.is_kept(element) {
            return is_shown().then_some(Target::Feature);
        }
        // Putting a new element together is no change of state until the element is attached.
        let (outer, holder) = store.place(element)?;
        let (shape, around) = (self.shape(store, element), self.shape(store, outer));
        let is_content = shape.content == Some(write.feature);
        if !shape.in_stack {
            is_shown().then_some(Target::Feature)
        } else if is_content && shape.is_variable {
            Some(Target::Variable(element))
        } else if is_content && around.is_variable {
            Some(Target::Variable(outer))
        } else if is_content && around.content == Some(holder) {
            Some(Target::Item(outer))
        } else {
            let (old, new) = (store.spread(&before), store.spread(&after));
            let added = new.last()?.element().filter(|_| new.len() > old.len())?;
            (self.shape(store, added).is_variable).then_some(Target::NewVariable(added))
        }
    }

    /// The row of the state in which a write shows.
    pub(crate) fn slot(&self, store: &Store, write: Write, target: Target) -> Option<Slot> {
        match target {
            Target::Feature if store.is_kept(write.element) => {
                Some(Slot(write.element, write.feature))
            }
            Target::Feature => {
                let around = store.ancestry(write.element).take(SEARCHED);
                let mut places = around.filter_map(|inner| store.place(inner));
                let (outer, feature) = places.find(|place| store.is_kept(place.0))?;
                Some(Slot(outer, feature))
            }
            Target::Variable(variable) | Target::NewVariable(variable) => {
                self.declaration(store, variable)
            }
            Target::Item(list) => self.declaration(store, self.owner(store, list)?),
        }
    }

    /// The first variable that refers to a run-time element.
    pub(crate) fn owner(&self, store: &Store, element: ElementId) -> Option<ElementId> {
        let around = store.ancestry(element).take(SEARCHED);
        let top = around.take_while(|&own| !store.is_kept(own)).last()?;
        self.variables(store, top, SEARCHED).find(|&variable| {
            let mut meant = self.meanings(store, Value::Element(variable));
            meant.any(|value| value.element() == Some(element))
        })
    }

    /// What a variable or a box holds. Any other value is itself.
    pub(crate) fn unwrap(&self, store: &Store, value: Value) -> Value {
        self.meanings(store, value).last().unwrap_or(value)
    }

    /// A value in few words: elements go by their names, and collections are in braces.
    pub(crate) fn show(&self, store: &Store, value: Value) -> String {
        let mut shown = String::new();
        self.spell(store, value, 0, &mut shown);
        shown
    }

    fn spell(&self, store: &Store, value: Value, depth: usize, shown: &mut String) {
        match self.unwrap(store, value) {
            Value::List(kind, list) if kind.is_collection() => {
                shown.push('{');
                let items = store.items(list).iter().map(|&item| (None, item));
                self.spell_parts(store, items, depth + 1, shown);
                shown.push('}');
            }
            Value::Element(element) => {
                let named = self.tag(store, element).unwrap_or(element);
                let name = store.name(named).filter(|name| !name.is_empty());
                shown.push_str(name.unwrap_or(&store.metamodel()[store.class(element)].name));
                let mut members = self.members(store, element).peekable();
                if !store.is_kept(element) && members.peek().is_some() {
                    shown.push('(');
                    self.spell_parts(store, members, depth + SHOWN_DEPTH / 2, shown);
                    shown.push(')');
                }
            }
            other => shown.push_str(&store.show(other)),
        }
    }

    fn spell_parts<'a>(
        &self,
        store: &Store,
        parts: impl Iterator<Item = (Option<&'a str>, Value)>,
        depth: usize,
        shown: &mut String,
    ) {
        for (index, (name, value)) in parts.enumerate() {
            shown.push_str(if index == 0 { "" } else { ", " });
            if shown.len() > SHOWN_BYTES || depth >= SHOWN_DEPTH {
                return shown.push('…');
            }
            shown.extend(name.into_iter().flat_map(|name| [name, " = "]));
            self.spell(store, value, depth, shown);
        }
    }

    /// What a run-time element has besides its name. Its variables count as its own members.
    fn members<'a>(
        &'a self,
        store: &'a Store,
        element: ElementId,
    ) -> impl Iterator<Item = (Option<&'a str>, Value)> + 'a {
        let (metamodel, tag) = (store.metamodel(), self.shape(store, element).tag);
        let features = metamodel.features_of(store.class(element)).iter();
        let telling = features.filter(move |&&own| {
            Some(own) != tag && !metamodel.is_container(own) && metamodel[own].name != "name"
        });
        telling.flat_map(move |&feature| {
            let declared = move |value: &Value| {
                let variable = value.element()?;
                let tag = self.tag(store, variable)?;
                store
                    .name(tag)
                    .filter(|_| self.shape(store, variable).is_variable)
            };
            let values = store.values(element, feature);
            let whole = values.first().filter(|first| declared(first).is_none());
            let whole =
                whole.map(|_| (Some(&*metamodel[feature].name), store.get(element, feature)));
            let variables = values
                .iter()
                .map_while(move |own| Some((Some(declared(own)?), *own)));
            whole.into_iter().chain(variables)
        })
    }

    /// A value, what that stands for, and so on.
    fn meanings<'a>(&'a self, store: &'a Store, value: Value) -> impl Iterator<Item = Value> + 'a {
        let inner = move |value: &Value| {
            let element = value.element().filter(|&own| !store.is_kept(own))?;
            let shape = self.shape(store, element);
            let is_member = shape.is_variable && store.container(element).is_some();
            let content = shape.content.filter(|_| shape.in_stack || is_member)?;
            Some(store.get(element, content))
        };
        std::iter::successors(Some(value), inner).take(SHOWN_DEPTH)
    }

    fn shape(&self, store: &Store, element: ElementId) -> Shape {
        self.classes[store.class(element).index()]
    }
}

impl Shape {
    fn new(metamodel: &Metamodel, class: ClassId) -> Shape {
        if !metamodel.is_runtime_only(class) {
            return Shape::default();
        }
        let mut features = metamodel.features_of(class).to_vec();
        features.retain(|&own| !metamodel.is_container(own));
        let value = metamodel.feature(class, "value");
        let has_value = value.is_some_and(|own| !metamodel[own].is_many());
        let tag = features.iter().copied().find(|&id| {
            let feature = &metamodel[id];
            let is_named = matches!(feature.ty, Type::Class(of)
                if !metamodel.is_runtime_only(of) && metamodel.feature(of, "name").is_some());
            let is_sure = feature.lower > 0 || has_value;
            is_named && is_sure && Some(id) != value && !feature.is_many() && !feature.containment
        });
        let only = features.first().filter(|_| features.len() == 1);
        Shape {
            tag,
            content: value.or(only.copied().filter(|_| tag.is_none())),
            is_variable: has_value && tag.is_some(),
            in_stack: false,
        }
    }
}

/// The run-time classes whose instances can lie in a feature, at any depth.
fn held(metamodel: &Metamodel, feature: FeatureId) -> Vec<ClassId> {
    let (mut pending, mut found) = (vec![feature], Vec::new());
    while let Some(feature) = pending.pop() {
        let (Type::Class(of), true) = (metamodel[feature].ty, metamodel[feature].containment)
        else {
            continue;
        };
        for class in metamodel.subclasses(of) {
            if metamodel.is_runtime_only(class) && !found.contains(&class) {
                found.push(class);
                pending.extend(metamodel.features_of(class));
            }
        }
    }
    found
}
