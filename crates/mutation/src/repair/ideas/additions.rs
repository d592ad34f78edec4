//! What a model may lack: copies of its elements, with up to one feature changed.

use model::{ClassId, ElementId, FeatureId};
use rustc_hash::FxHashSet;

use super::{FAMILY, Family, Ideas};
use crate::Datum;
use crate::edit::saved_features;
use crate::repair::fix::{Addition, Fix};
use crate::survey::Slot;
use crate::suspicion::clues::PARTS;

impl Ideas {
    /// Plain copies, and then those with a change. Each round of both goes a little further.
    pub(super) fn additions(&mut self, into: Slot) -> Family {
        let mut originals = self.fitting(into.1);
        let mut seen = FxHashSet::default();
        seen.extend(
            self.store
                .get(into.0, into.1)
                .element()
                .map(|own| self.likeness(own)),
        );
        originals.retain(|&own| {
            self.store.subtree(own).nth(PARTS).is_none() && seen.insert(self.likeness(own))
        });
        let mut additions = Vec::new();
        for (&original, rank) in originals.iter().zip(1..).take(FAMILY.isqrt()) {
            let store = &self.store;
            let slots = (store.subtree(original))
                .flat_map(|own| saved_features(store, own).map(move |feature| (own, feature)));
            let slots: Vec<Slot> = slots
                .filter(|&(_, id)| {
                    let feature = &self.metamodel[id];
                    !(feature.containment || feature.is_many() || feature.dynamic)
                        && feature.opposite != Some(into.1)
                })
                .collect();
            let name = self.name_for_copy(original);
            let mut changes = vec![(1, None)];
            for slot in slots
                .into_iter()
                .filter(|own| name.as_ref().is_none_or(|name| *own != (original, name.0)))
            {
                changes.extend(
                    (2..)
                        .zip(self.others(slot))
                        .map(|(nth, value)| (nth, Some((slot, value)))),
                );
            }
            for (index, place) in self.positions(into).zip(1..) {
                for (nth, change) in changes.iter().filter(|own| own.0 * rank * place <= FAMILY) {
                    let (change, name) = (change.clone(), name.clone());
                    let addition = Addition {
                        original,
                        into,
                        index,
                        change,
                        name,
                    };
                    additions.push((nth * rank * place, Fix::Add(Box::new(addition))));
                }
            }
        }
        additions.sort_by_key(|own| own.0);
        additions
            .into_iter()
            .take(FAMILY)
            .map(|own| own.1)
            .collect()
    }

    /// Equal for two elements whose copies would be the same.
    fn likeness(&self, element: ElementId) -> Vec<(ClassId, Vec<Datum>)> {
        let store = &self.store;
        let describe = |own| {
            let plain = saved_features(store, own).filter(|&id| !self.metamodel[id].containment);
            let values = plain.map(|id| Datum::of(store, store.get(own, id)));
            (store.class(own), values.collect())
        };
        store
            .subtree(element)
            .take(PARTS + 1)
            .map(describe)
            .collect()
    }

    /// A name that nothing has yet, unless tests know the element by the one that it has.
    fn name_for_copy(&self, original: ElementId) -> Option<(FeatureId, String)> {
        let (store, class) = (&self.store, self.store.class(original));
        let name = store
            .name(original)
            .filter(|_| !self.named_for_runs.contains(&class))?;
        let mut names = (2..).map(|number| format!("{name}{number}"));
        Some((
            self.metamodel.feature(class, "name")?,
            names.find(|own| !self.values.is_name(own))?,
        ))
    }
}
