//! The runtime state as rows, and how it differs from an earlier one.

use language::{AleEngine, Engine};
use model::{ElementId, Store, Value};

use super::stage::clock;
use super::{Slot, Stage};
use crate::report::StateValue;

/// The most features of loaded elements that a state lists, and the most variables.
const SLOTS: usize = 200;
const VARIABLES: usize = 100;

pub(crate) struct Row {
    /// Absent for the clock.
    pub(crate) slot: Option<Slot>,
    /// Tells apart the variables of one declaration, as in a recursion.
    pub(crate) variable: Option<ElementId>,
    heading: Option<String>,
    pub(crate) name: String,
    value: String,
    /// A long value is shown cut, so that only this may tell that it has grown.
    length: usize,
}

impl Stage {
    /// The slots that a state lists: those that change come first if there are too many.
    pub(crate) fn listed(&self, changing: impl Iterator<Item = Slot>) -> Vec<Slot> {
        let (store, mut slots) = (self.store(), Vec::new());
        let features = |element| store.metamodel().features_of(store.class(element));
        for slot in changing.chain(self.slots.iter().copied()) {
            let is_own = features(slot.0).contains(&slot.1) && !store.is_internal(slot.0, slot.1);
            if slots.len() < SLOTS && is_own && !slots.contains(&slot) {
                slots.push(slot);
            }
        }
        slots.sort_by_key(|slot| {
            let span = self.written(slot.0);
            (span.map(|span| span.start), slot.0, slot.1.index())
        });
        slots
    }

    /// The engine must not run afterwards.
    pub(crate) fn rows(&self, engine: &mut AleEngine, slots: &[Slot]) -> Vec<Row> {
        let time = clock(engine).filter(|&time| time > 0);
        let store = &engine.model().store;
        let mut rows = self.variables(store);
        let mut heading = (!rows.is_empty()).then(|| "Model".into());
        let mut row = |slot, name, value| Row {
            slot,
            variable: None,
            heading: heading.take(),
            name,
            value: self.shapes.show(store, value),
            length: match value {
                Value::Text(text) => text.len(),
                _ => store.spread(&value).len(),
            },
        };
        rows.extend(slots.iter().map(|&slot| {
            let value = store.get(slot.0, slot.1);
            row(Some(slot), self.title(slot), value)
        }));
        rows.extend(time.map(|time| row(None, "now()".into(), Value::Integer(time))));
        rows
    }

    /// Marks what differs from the earlier rows. `timeline` numbers the slots that have one.
    pub(crate) fn state(
        &self,
        rows: Vec<Row>,
        earlier: &[Row],
        varies: impl Fn(Slot) -> bool,
        timeline: impl Fn(Slot) -> Option<usize>,
    ) -> Vec<StateValue> {
        let value = |row: Row| {
            let is_same = |own: &&Row| (own.slot, own.variable) == (row.slot, row.variable);
            let earlier = earlier.iter().find(is_same);
            let before = earlier.map(|own| &*own.value);
            let before = before.or(row.slot.is_none().then_some("0"));
            let changed =
                before != Some(&row.value) || earlier.is_some_and(|own| own.length != row.length);
            StateValue {
                before: before.filter(|_| changed).map(String::from),
                varies: row.variable.is_some() || row.slot.is_none_or(&varies),
                changed,
                timeline: row.slot.and_then(&timeline),
                element: row.slot.and_then(|slot| self.fragment(slot.0)),
                location: row.slot.and_then(|slot| self.heading(slot.0)),
                heading: row.heading,
                name: row.name,
                value: row.value,
            }
        };
        rows.into_iter().map(value).collect()
    }

    /// The name of what declares a variable, such as a method.
    pub(crate) fn scope(&self, declaration: ElementId) -> Option<&str> {
        let store = self.store();
        let mut around = store.ancestry(declaration).skip(1);
        around.find_map(|outer| store.name(outer))
    }

    /// A group starts where the owner or the scope changes, or where a declaration comes again.
    fn variables(&self, store: &Store) -> Vec<Row> {
        let stacks = self.slots.iter().filter(|own| self.shapes.is_stack(own.1));
        let tops = stacks.flat_map(|slot| store.values(slot.0, slot.1));
        let variables = (tops.filter_map(|top| top.element()))
            .flat_map(|top| self.shapes.variables(store, top, usize::MAX));
        let (mut group, mut declared, mut owners) = (None, Vec::new(), Vec::new());
        let row = |variable: ElementId| {
            let slot = self.shapes.declaration(store, variable)?;
            let owner = store.container(variable);
            let owner = owner.and_then(|own| Some((own, self.shapes.tag(store, own)?)));
            let scope = owner.map_or(self.scope(slot.0), |(_, tag)| store.name(tag));
            let opens = group.replace((owner, scope)) != Some((owner, scope));
            let heading = (opens || declared.contains(&slot)).then(|| {
                declared.clear();
                let scope = scope.unwrap_or("Variables");
                owners.extend(owner.map(|(_, tag)| tag));
                let alike = |(_, tag)| owners.iter().filter(|&&own| own == tag).count();
                owner.map_or(scope.into(), |own| format!("{scope} #{}", alike(own)))
            });
            declared.push(slot);
            Some(Row {
                slot: Some(slot),
                variable: Some(variable),
                heading,
                name: store.name(slot.0)?.into(),
                value: self.shapes.show(store, Value::Element(variable)),
                length: 1,
            })
        };
        variables.filter_map(row).take(VARIABLES).collect()
    }
}
