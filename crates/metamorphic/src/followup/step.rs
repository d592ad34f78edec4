//! The edits of which a follow-up is made, in the ids of its source.

use std::sync::Arc;

use model::{ClassId, ElementId, FeatureId, Store, Type, Value};
use mutation::{Change, Datum, Edit, Refusal};

/// How deep the required parts of a new element may nest.
const DEPTH: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan(pub(super) Vec<Step>);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Step {
    pub(super) action: Action,
    /// The operation of a `.followup` file that it comes from.
    pub(super) operation: Option<usize>,
}

pub(super) type Slot = (ElementId, FeatureId);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Action {
    /// Adds to a number.
    Shift(Slot, f64),
    Set(Slot, Datum),
    Add(Slot, Datum),
    Remove(Slot, Datum),
    Delete(ElementId),
    /// Puts a copy at the end of the element's list.
    Duplicate(ElementId),
    /// Adds a new element, with the parts that its class requires.
    Create(Slot, ClassId),
}

impl Plan {
    /// The number of its edits.
    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// With one more derived edit. Shifts of one number become one.
    pub(super) fn with(&self, mut action: Action) -> Plan {
        let mut steps = self.0.clone();
        if let Action::Shift(slot, by) = &mut action {
            *by += self.shift_of(*slot);
            steps.retain(|own| own.action.slot() != Some(*slot));
        }
        if !matches!(action, Action::Shift(_, 0.0)) {
            let operation = None;
            steps.push(Step { action, operation });
        }
        Plan(steps)
    }

    pub(super) fn shift_of(&self, slot: Slot) -> f64 {
        let amount = |step: &Step| match step.action {
            Action::Shift(own, by) if own == slot => by,
            _ => 0.0,
        };
        self.0.iter().map(amount).sum()
    }

    /// Refuses to give a feature fewer or more values than the metamodel allows.
    pub(super) fn apply(&self, store: &mut Store) -> Result<(), Refusal> {
        let mut changes = Vec::new();
        for step in &self.0 {
            let change = step.action.prepare(store, changes.len())?;
            changes.extend(change);
        }
        let metamodel = Arc::clone(store.metamodel());
        for write in Edit(changes).apply(store)? {
            let feature = &metamodel[write.feature];
            let count = store.values(write.element, write.feature).len();
            let before = store.spread(&write.before).len();
            let is_short = count < before && count < feature.lower as usize;
            let is_long = count > before && feature.upper.is_some_and(|own| count > own as usize);
            if (is_short || is_long) && is_attached(store, write.element) {
                return Err(Refusal(format!("`{}` is out of bounds", feature.name)));
            }
        }
        Ok(())
    }

    /// In a few words, such as `Rack.numBoards 32 → 31, remove Trace × 2`.
    pub fn describe(&self, source: &Store) -> String {
        let mut parts: Vec<(String, usize)> = Vec::new();
        let mut shifted = Vec::new();
        for Step { action, .. } in &self.0 {
            if let Action::Shift(slot, _) = action {
                if shifted.contains(slot) {
                    continue;
                }
                shifted.push(*slot);
            }
            let words = self.words(action, source);
            match parts.iter_mut().find(|own| own.0 == words) {
                Some(same) => same.1 += 1,
                None => parts.push((words, 1)),
            }
        }
        let counted = parts.into_iter().map(|(words, count)| match count {
            1 => words,
            _ => format!("{words} × {count}"),
        });
        let text = counted.collect::<Vec<_>>().join(", ");
        if text.is_empty() {
            "no change".into()
        } else {
            text
        }
    }

    fn words(&self, action: &Action, store: &Store) -> String {
        let metamodel = store.metamodel();
        let name = |(element, feature): Slot| {
            let class = &metamodel[store.class(element)].name;
            format!("{class}.{}", metamodel[feature].name)
        };
        let show = |datum: &Datum| match datum {
            Datum::Null => "nothing".to_owned(),
            Datum::Boolean(truth) => truth.to_string(),
            Datum::Integer(number) => number.to_string(),
            Datum::Real(bits) => f64::from_bits(*bits).to_string(),
            Datum::Text(text) if text.chars().nth(30).is_some() => {
                syntax::quote(&text.chars().take(29).chain(['…']).collect::<String>(), '"')
            }
            Datum::Text(text) => syntax::quote(text, '"'),
            Datum::Literal(literal) => metamodel[*literal].name.clone(),
            Datum::Element(element) => store.label(*element),
        };
        let change = |slot: Slot, after: &Datum| {
            let before = Datum::of(store, store.get(slot.0, slot.1));
            format!("{} {} → {}", name(slot), show(&before), show(after))
        };
        match action {
            Action::Shift(slot, _) => {
                let after = shifted(store, *slot, self.shift_of(*slot));
                change(*slot, &after.unwrap_or(Datum::Null))
            }
            Action::Set(slot, value) => change(*slot, value),
            Action::Add(slot, value) => format!("add {} to {}", show(value), name(*slot)),
            Action::Remove(slot, value) => format!("take {} from {}", show(value), name(*slot)),
            Action::Delete(element) => format!("remove {}", store.label(*element)),
            Action::Duplicate(element) => format!("copy {}", store.label(*element)),
            Action::Create(_, class) => format!("add {}", metamodel[*class].name),
        }
    }
}

impl Action {
    /// The feature whose one value it changes.
    pub(super) fn slot(&self) -> Option<Slot> {
        match *self {
            Action::Shift(slot, _) | Action::Set(slot, _) => Some(slot),
            _ => None,
        }
    }

    /// Makes what is new, and gives the change that is left to make. `serial` sets names apart.
    fn prepare(&self, store: &mut Store, serial: usize) -> Result<Option<Change>, Refusal> {
        let insert = |(element, feature): Slot, value| Change::Insert {
            element,
            feature,
            index: None,
            value,
        };
        Ok(Some(match *self {
            Action::Shift(slot, by) => {
                let value = shifted(store, slot, by);
                let value = value.ok_or_else(|| Refusal("the number does not fit".into()))?;
                return set(slot, value).apply(store).map(|_| None);
            }
            Action::Set(slot, ref value) => set(slot, value.clone()),
            Action::Add(slot, ref value) => insert(slot, value.clone()),
            Action::Remove((element, feature), ref value) => Change::Remove {
                element,
                feature,
                value: value.clone(),
            },
            Action::Delete(element) => Change::Delete { element },
            Action::Duplicate(element) => {
                let (deep, place) = (true, store.place(element));
                let copy = Change::Copy { element, deep }.apply(store)?;
                let (copy, place) = (copy.zip(place))
                    .ok_or_else(|| Refusal("the root of a model cannot be copied".into()))?;
                rename(
                    store,
                    copy,
                    store.values(place.0, place.1).len() + serial + 1,
                )?;
                insert(place, Datum::Element(copy))
            }
            Action::Create(slot, class) => {
                let element = create(store, class, DEPTH)?;
                rename(
                    store,
                    element,
                    store.values(slot.0, slot.1).len() + serial + 1,
                )?;
                insert(slot, Datum::Element(element))
            }
        }))
    }
}

pub(super) fn number(store: &Store, (element, feature): Slot) -> Option<f64> {
    match store.get(element, feature) {
        Value::Integer(number) => Some(number as f64),
        Value::Real(number) => Some(number),
        _ => None,
    }
}

pub(super) fn is_attached(store: &Store, element: ElementId) -> bool {
    let top = store.ancestry(element).last();
    top.is_some_and(|top| store.roots().contains(&top))
}

/// A whole number that fitted Java's `int` still has to, or Eclipse could not read the file.
fn shifted(store: &Store, (element, feature): Slot, by: f64) -> Option<Datum> {
    match store.get(element, feature) {
        Value::Integer(before) => {
            let after = before.checked_add(by as i64)?;
            let fits = i32::try_from(after).is_ok() || i32::try_from(before).is_err();
            fits.then_some(Datum::Integer(after))
        }
        // Twelve digits drop the noise of binary fractions, so that 0.3 - 0.1 is written 0.2.
        Value::Real(before) => format!("{:.11e}", before + by)
            .parse()
            .ok()
            .map(Datum::real),
        _ => None,
    }
}

fn set((element, feature): Slot, value: Datum) -> Change {
    Change::Set {
        element,
        feature,
        value,
    }
}

/// References go by names and ids, so a new element needs its own.
fn rename(store: &mut Store, element: ElementId, serial: usize) -> Result<(), Refusal> {
    let metamodel = Arc::clone(store.metamodel());
    let class = store.class(element);
    for &id in metamodel.features_of(class) {
        let feature = &metamodel[id];
        if (feature.is_id || feature.name == "name") && metamodel.is_text(feature.ty) {
            let stem = match store.get(element, id) {
                Value::Text(text) => store.text(text),
                _ => &metamodel[class].name,
            };
            set((element, id), Datum::Text(format!("{stem}{serial}"))).apply(store)?;
        }
    }
    Ok(())
}

fn create(store: &mut Store, class: ClassId, depth: usize) -> Result<ElementId, Refusal> {
    let metamodel = Arc::clone(store.metamodel());
    let lacking = || Refusal(format!("no whole `{}` can be made", metamodel[class].name));
    let element = Change::Create { class }.apply(store)?.ok_or_else(lacking)?;
    for &id in metamodel.features_of(class) {
        let feature = &metamodel[id];
        let required = if metamodel.is_saved(id) {
            feature.lower as usize
        } else {
            0
        };
        for index in store.values(element, id).len()..required {
            let value = match feature.ty {
                Type::Class(of) if feature.containment && depth > 0 => {
                    let mut classes = metamodel.subclasses(of);
                    let part = classes.find(|&own| !metamodel[own].is_abstract);
                    Datum::Element(create(store, part.ok_or_else(lacking)?, depth - 1)?)
                }
                Type::Class(of) if !feature.containment => {
                    Datum::Element(store.instances(of).nth(index).ok_or_else(lacking)?)
                }
                ty if metamodel.is_text(ty) => Datum::Text(feature.name.clone()),
                _ => return Err(lacking()),
            };
            let change = Action::Add((element, id), value).prepare(store, 0)?;
            change.ok_or_else(lacking)?.apply(store)?;
        }
    }
    Ok(element)
}
