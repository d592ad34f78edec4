//! The kinds of single edit that the search tries.

use model::{ClassId, ElementId, FeatureId, Read, Store, Value};

use crate::edit::targets;
use crate::survey::Slot;
use crate::{Change, Datum, Edit};

/// The size of the least addition. Every other edit is smaller.
pub(super) const ADDITION: u32 = 3;

/// One edit, as a person would think of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fix {
    /// Another value for an attribute, or another target for a reference.
    Set(Slot, Datum),
    /// One more value in a list that holds no contents.
    Include(Slot, Datum),
    Exclude(Slot, Datum),
    Retype(ElementId, ClassId),
    /// Two parts of one element change places.
    Swap(ElementId, ElementId),
    /// To a position in a containment.
    Move(ElementId, Slot, usize),
    /// A new element takes an element's place, and holds it in a feature.
    Wrap(ElementId, ClassId, FeatureId),
    /// One of an element's parts takes its place.
    Unwrap(ElementId, ElementId),
    Delete(ElementId),
    Add(Box<Addition>),
}

/// A copy of an element, with up to one feature changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Addition {
    pub(crate) original: ElementId,
    /// A containment, where it replaces a single child, or else the far end of a reference.
    pub(crate) into: Slot,
    pub(crate) index: usize,
    /// The slot is one of the original or of its contents.
    pub(crate) change: Option<(Slot, Datum)>,
    /// What tells the copy from the original, if it has a name that only people read.
    pub(crate) name: Option<(FeatureId, String)>,
}

impl Fix {
    /// There is none if it would have to put something in the place of a root.
    pub(crate) fn edit(&self, store: &Store) -> Option<Edit> {
        let new = ElementId(store.element_count() as u32);
        let put = |(element, feature): Slot, index, child| Change::Insert {
            element,
            feature,
            index: Some(index),
            value: Datum::Element(child),
        };
        let set = |(element, feature): Slot, value| Change::Set {
            element,
            feature,
            value,
        };
        let in_place_of = |old, new| Some(put(store.place(old)?, index(store, old)?, new));
        Some(Edit(match self.clone() {
            Fix::Set(slot, value) => vec![set(slot, value)],
            Fix::Include((element, feature), value) => vec![Change::Insert {
                element,
                feature,
                index: None,
                value,
            }],
            Fix::Exclude((element, feature), value) => vec![Change::Remove {
                element,
                feature,
                value,
            }],
            Fix::Retype(element, class) => vec![Change::Retype { element, class }],
            Fix::Swap(one, other) => vec![in_place_of(one, other)?, in_place_of(other, one)?],
            Fix::Move(element, slot, index) => vec![put(slot, index, element)],
            Fix::Wrap(element, class, feature) => vec![
                Change::Create { class },
                in_place_of(element, new)?,
                put((new, feature), 0, element),
            ],
            Fix::Unwrap(element, part) => {
                vec![in_place_of(element, part)?, Change::Delete { element }]
            }
            Fix::Delete(element) => vec![Change::Delete { element }],
            Fix::Add(addition) => {
                let (element, into) = (addition.original, addition.into);
                let mut changes = vec![Change::Copy {
                    element,
                    deep: true,
                }];
                if !store.metamodel()[into.1].containment {
                    changes.push(put(store.place(element)?, usize::MAX, new));
                    changes.push(set(
                        (new, store.metamodel()[into.1].opposite?),
                        Datum::Element(into.0),
                    ));
                } else {
                    changes.push(put(into, addition.index, new));
                }
                if let Some(((part, feature), value)) = addition.change {
                    let number = store.subtree(element).position(|own| own == part)?;
                    changes.push(set((ElementId(new.0 + number as u32), feature), value));
                }
                let name = addition
                    .name
                    .map(|(own, name)| set((new, own), Datum::Text(name)));
                changes.extend(name);
                changes
            }
        }))
    }

    /// The element that is at fault if this is the right repair.
    pub(crate) fn culprit(&self, store: &Store) -> ElementId {
        match *self {
            Fix::Set((element, _), _)
            | Fix::Include((element, _), _)
            | Fix::Exclude((element, _), _)
            | Fix::Retype(element, _)
            | Fix::Move(element, ..)
            | Fix::Wrap(element, ..)
            | Fix::Unwrap(element, _)
            | Fix::Delete(element) => element,
            Fix::Swap(one, other) if store.place(one) == store.place(other) => one,
            Fix::Swap(one, _) => store.container(one).unwrap_or(one),
            Fix::Add(ref addition) => addition.replaced(store).unwrap_or(addition.into.0),
        }
    }

    /// The reads that it gives another answer to.
    pub(crate) fn touches(&self, store: &Store) -> Vec<Read> {
        let slot = |(element, feature): Slot| Read::Slot(element, feature);
        let place = |element| {
            let back = store
                .place(element)
                .and_then(|own| store.metamodel()[own.1].opposite);
            let slots = store
                .place(element)
                .into_iter()
                .chain(back.map(|own| (element, own)));
            slots.map(slot).chain([Read::Container(element)])
        };
        let far_ends = |(element, feature): Slot, new: Option<ElementId>| {
            let ends = targets(store, element, feature).chain(new);
            ends.filter_map(move |own| Some(slot((own, store.metamodel()[feature].opposite?))))
        };
        match *self {
            Fix::Set(own, ref value)
            | Fix::Include(own, ref value)
            | Fix::Exclude(own, ref value) => {
                far_ends(own, value.element()).chain([slot(own)]).collect()
            }
            Fix::Move(element, into, _) => place(element).chain([slot(into)]).collect(),
            Fix::Swap(one, other) => place(one).chain(place(other)).collect(),
            Fix::Retype(element, _)
            | Fix::Wrap(element, ..)
            | Fix::Unwrap(element, _)
            | Fix::Delete(element) => {
                let features = store.metamodel().features_of(store.class(element)).iter();
                let own = features.flat_map(|&feature| {
                    far_ends((element, feature), None).chain([slot((element, feature))])
                });
                place(element).chain(own).collect()
            }
            Fix::Add(ref addition) => vec![slot(addition.into)],
        }
    }

    /// What it adds, unless that takes the place of something.
    pub(crate) fn insertion(&self, store: &Store) -> Option<&Addition> {
        match self {
            Fix::Add(addition) if addition.replaced(store).is_none() => Some(addition),
            _ => None,
        }
    }

    /// How much it changes. The less it does, the likelier it is to be what the author meant.
    pub(crate) fn size(&self) -> u32 {
        match self {
            Fix::Set(..) | Fix::Retype(..) => 1,
            Fix::Add(addition) => ADDITION + u32::from(addition.change.is_some()),
            _ => 2,
        }
    }
}

impl Addition {
    pub(crate) fn replaced(&self, store: &Store) -> Option<ElementId> {
        match store.get(self.into.0, self.into.1) {
            Value::Element(child) => Some(child),
            _ => None,
        }
    }
}

/// An element's position in the feature that contains it.
pub(super) fn index(store: &Store, element: ElementId) -> Option<usize> {
    let (container, feature) = store.place(element)?;
    targets(store, container, feature).position(|own| own == element)
}
