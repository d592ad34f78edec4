//! What the short form of a test calls an element, a piece of its state, or a value.

use model::{ElementId, Store, Value};
use rustc_hash::FxHashMap;
use syntax::{is_name, quote};

use super::{Slot, Stage};

/// The greatest weight of a value that is written out.
const LITERAL_WEIGHT: u64 = 1_000;

/// The loaded elements that have each name.
pub(crate) struct Names(FxHashMap<String, Vec<ElementId>>);

impl Names {
    pub(crate) fn new(store: &Store) -> Names {
        let mut index: FxHashMap<String, Vec<ElementId>> = FxHashMap::default();
        for element in store.attached() {
            if let Some(name) = store.name(element).filter(|name| !name.is_empty()) {
                index.entry(name.into()).or_default().push(element);
            }
        }
        Names(index)
    }
}

impl Stage {
    /// A loaded element's name, after that of a container if that tells it from its namesakes.
    pub(crate) fn path(&self, element: ElementId) -> Option<String> {
        let store = self.store();
        let name = store.name(element)?;
        let namesakes = self.names.0.get(name)?;
        if namesakes.len() == 1 {
            return Some(name.into());
        }
        let around = |inner| {
            store
                .ancestry(inner)
                .skip(1)
                .filter_map(|own| store.name(own))
        };
        let is_own = |outer: &&str| {
            let mut rivals = namesakes.iter().filter(|&&own| own != element);
            !rivals.any(|&rival| around(rival).any(|own| own == *outer))
        };
        Some(format!("{}.{name}", around(element).find(is_own)?))
    }

    /// A loaded element as a test writes it.
    pub(crate) fn mention(&self, element: ElementId) -> Option<String> {
        match self.path(element) {
            Some(path) if path.split('.').all(is_word) => Some(path),
            _ if Some(element) == self.model().root() => Some("self".into()),
            path => Some(quote(&path?, '"')),
        }
    }

    /// Such as `currentState` or `lampPin.level`.
    pub(crate) fn title(&self, slot: Slot) -> String {
        let store = self.store();
        let feature = &store.metamodel()[slot.1].name;
        match self.address(slot) {
            Some((owner, member)) if Some(owner) == self.model().root() => member.into(),
            Some((owner, member)) if let Some(path) = self.path(owner) => {
                format!("{path}.{member}")
            }
            _ => {
                let part = |_: &str, index: Option<_>| match index {
                    Some((index, 2..)) => format!("[{index}]"),
                    _ => String::new(),
                };
                let owner = self.route(slot.0, part);
                format!("{}.{feature}", owner.unwrap_or(store.label(slot.0)))
            }
        }
    }

    /// A slot as OCL reaches it from the nearest element that has a name.
    pub(crate) fn navigation(&self, slot: Slot) -> Option<String> {
        let part = |holder: &str, index| match index {
            Some((index, _)) => format!(".{holder}->at({index})"),
            None => format!(".{holder}"),
        };
        let feature = &self.store().metamodel()[slot.1].name;
        Some(format!("{}.{feature}", self.route(slot.0, part)?))
    }

    /// The way down to an element. `part` gets each containment on it and, if that is a list, the
    /// position there from 1 and the length.
    fn route(
        &self,
        element: ElementId,
        part: impl Fn(&str, Option<(usize, usize)>) -> String,
    ) -> Option<String> {
        let (store, mut route) = (self.store(), String::new());
        for inner in store.ancestry(element) {
            if let Some(start) = self.mention(inner) {
                return Some(start + &route);
            }
            let (outer, holder) = store.place(inner)?;
            let (siblings, holder) = (store.values(outer, holder), &store.metamodel()[holder]);
            let index = store.position(siblings, Value::Element(inner))? + 1;
            let place = holder.is_many().then_some((index, siblings.len()));
            route.insert_str(0, &part(&holder.name, place));
        }
        None
    }

    /// What `set` and `expect` write before and after a slot's value, if they can name it.
    pub(crate) fn assignment(&self, slot: Slot) -> Option<[String; 2]> {
        let (owner, member) = self.address(slot).filter(|own| is_name(own.1))?;
        if Some(owner) == self.model().root() {
            return Some([format!("{member} = "), String::new()]);
        }
        let owner = self.mention(owner)?;
        Some(if owner.starts_with('"') {
            [format!("{owner}({member} = "), ")".into()]
        } else {
            [format!("{owner}.{member} = "), String::new()]
        })
    }

    /// A value as OCL writes it, unless it is huge or has no name.
    pub(crate) fn literal(&self, store: &Store, value: Value) -> Option<String> {
        let mut room = LITERAL_WEIGHT;
        self.literal_within(store, value, &mut room)
    }

    fn literal_within(&self, store: &Store, value: Value, room: &mut u64) -> Option<String> {
        let value = self.shapes.unwrap(store, value);
        // An array can hold itself, so a list costs enough to keep the nesting low.
        *room = room.checked_sub(match value {
            Value::List(..) => LITERAL_WEIGHT / 50,
            _ => store.weight(value),
        })?;
        match value {
            Value::Text(text) => Some(quote(store.text(text), '"')),
            Value::Element(element) if store.is_kept(element) => self.mention(element),
            Value::List(kind, list) if kind.is_collection() => {
                let items = store.items(list).iter();
                let items = items.map(|&item| self.literal_within(store, item, room));
                let items = items.collect::<Option<Vec<_>>>()?;
                Some(format!("{}{{{}}}", kind.name(), items.join(", ")))
            }
            Value::Element(_) | Value::List(..) => None,
            _ => Some(store.show(value)),
        }
    }

    /// A named element or the root, and the member by which a test reaches a slot from there. The
    /// one dynamic attribute in the nameless parts of an element goes by that element's name.
    fn address(&self, Slot(element, feature): Slot) -> Option<(ElementId, &str)> {
        let (store, root) = (self.store(), self.model().root());
        let metamodel = store.metamodel();
        let is_known = |&own: &ElementId| Some(own) == root || store.name(own).is_some();
        let mut known = store.ancestry(element).filter(is_known);
        let inner = known.next()?;
        if inner == element {
            return Some((element, &metamodel[feature].name));
        }
        let features = |own| metamodel.features_of(store.class(own));
        let mut attributes = (store.subtree(inner).flat_map(features))
            .filter(|&&own| metamodel[own].dynamic && !metamodel[own].is_reference());
        let is_alone = attributes.next() == Some(&feature) && attributes.next().is_none();
        Some((known.next().filter(|_| is_alone)?, store.name(inner)?))
    }
}

/// Whether a name reads as itself without quotes.
pub(crate) fn is_word(name: &str) -> bool {
    is_name(name) && !matches!(name, "true" | "false" | "null" | "omit" | "self")
}
