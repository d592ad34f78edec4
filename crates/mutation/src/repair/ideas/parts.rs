//! Edits of whole elements: another class, another place, or none.

use std::cmp::Reverse;

use model::{ClassId, ElementId, FeatureId, Metamodel, Type};

use super::{FAMILY, Family, Ideas};
use crate::edit::saved_features;
use crate::repair::fix::{Fix, index};
use crate::survey::Slot;

impl Ideas {
    /// Whether its container can do without it.
    fn is_optional(&self, element: ElementId) -> bool {
        self.store
            .place(element)
            .is_some_and(|(container, feature)| {
                self.store.values(container, feature).len() > self.metamodel[feature].lower as usize
            })
    }

    /// What can be done to a part of an element as a whole.
    pub(super) fn changes_of(&self, child: ElementId) -> Vec<Family> {
        let (store, metamodel) = (&self.store, &*self.metamodel);
        let Some((container, id)) = store.place(child) else {
            return Vec::new();
        };
        let classes = || {
            metamodel.class_ids().filter(|&class| {
                !metamodel[class].is_abstract
                    && !metamodel.is_runtime_only(class)
                    && metamodel.fits(class, metamodel[id].ty)
            })
        };
        let own = store.class(child);
        let kinship = |class| {
            metamodel
                .lineage(own)
                .iter()
                .position(|&of| metamodel.conforms(class, of))
        };
        let mut twins: Vec<_> = classes()
            .filter(|&class| class != own && shape(metamodel, class) == shape(metamodel, own))
            .collect();
        twins.sort_by_key(|&class| kinship(class));
        let wraps = classes()
            .filter(|&class| kinship(class).is_some())
            .filter_map(|class| {
                let mut references =
                    static_features(metamodel, class).filter(|&own| metamodel[own].is_reference());
                let only = references.next().filter(|_| references.next().is_none())?;
                let is_wrapper = metamodel[only].containment && !metamodel[only].is_many();
                (is_wrapper && self.can_hold(only, child)).then_some(Fix::Wrap(child, class, only))
            });
        let parts = store
            .children(child)
            .filter(|&part| self.can_hold(id, part));
        let next = store
            .children(container)
            .skip_while(|&own| own != child)
            .nth(1);
        let swap = next.filter(|&next| {
            self.can_hold(id, next)
                && store
                    .place(next)
                    .is_some_and(|own| self.can_hold(own.1, child))
        });
        vec![
            twins
                .into_iter()
                .map(|class| Fix::Retype(child, class))
                .collect(),
            wraps.collect(),
            parts.map(|part| Fix::Unwrap(child, part)).collect(),
            swap.map(|next| Fix::Swap(child, next))
                .into_iter()
                .collect(),
            Vec::from_iter(self.is_optional(child).then_some(Fix::Delete(child))),
            self.moves_of(child),
        ]
    }

    /// Whether an element can move to a containment of the kind that it is in, which has room.
    fn can_move(&self, element: ElementId, (container, id): Slot) -> bool {
        let (store, feature) = (&self.store, &self.metamodel[id]);
        let is_alike = |(_, own): Slot| {
            let own = &self.metamodel[own];
            own.ty == feature.ty && own.is_many() == feature.is_many()
        };
        feature.containment
            && (feature.is_many() || store.values(container, id).is_empty())
            && store
                .place(element)
                .is_some_and(|own| is_alike(own) && own != (container, id))
            && self.is_optional(element)
            && !store.ancestry(container).any(|own| own == element)
    }

    pub(super) fn moves_of(&self, element: ElementId) -> Family {
        let store = &self.store;
        let slots = (self.elements.iter())
            .flat_map(|&own| saved_features(store, own).map(move |feature| (own, feature)));
        let mut slots: Vec<Slot> = slots.filter(|&own| self.can_move(element, own)).collect();
        slots.sort_by_key(|own| Reverse(self.relevance[&own.0]));
        let end = |slot: Slot| store.values(slot.0, slot.1).len();
        let elsewhere = slots
            .into_iter()
            .map(|slot| Fix::Move(element, slot, end(slot)));
        // To the place next door is a swap.
        let (place, at) = (store.place(element), index(store, element).unwrap_or(0));
        let within = place.into_iter().flat_map(|slot| {
            (0..end(slot))
                .filter(move |own| own.abs_diff(at) > 1)
                .map(move |own| Fix::Move(element, slot, own))
        });
        elsewhere.chain(within).take(FAMILY).collect()
    }

    pub(super) fn moves_into(&self, slot: Slot) -> Family {
        let mut movable = self.fitting(slot.1);
        movable.retain(|&own| self.can_move(own, slot));
        let moves = |index| movable.iter().map(move |&own| Fix::Move(own, slot, index));
        self.positions(slot).flat_map(moves).take(FAMILY).collect()
    }

    /// Where a new element can go in a feature, last first.
    pub(super) fn positions(&self, (element, id): Slot) -> impl Iterator<Item = usize> + use<> {
        let feature = &self.metamodel[id];
        let end = if feature.is_many() {
            self.store.values(element, id).len()
        } else {
            0
        };
        let count = if feature.ordered && feature.containment {
            end + 1
        } else {
            1
        };
        (0..=end).rev().take(count)
    }
}

/// The features that a model's author fills in.
fn static_features(metamodel: &Metamodel, class: ClassId) -> impl Iterator<Item = FeatureId> + '_ {
    let features = metamodel.features_of(class).iter().copied();
    features.filter(|&own| metamodel.is_saved(own) && !metamodel[own].dynamic)
}

/// Equal for two classes of which either could stand for the other with nothing lost.
fn shape(metamodel: &Metamodel, class: ClassId) -> Vec<(&str, Type)> {
    let describe = |own: FeatureId| (metamodel[own].name.as_str(), metamodel[own].ty);
    static_features(metamodel, class).map(describe).collect()
}
