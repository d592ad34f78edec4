//! What a failing test's last moments say about single elements.

use model::{ElementId, Read, Store};
use rustc_hash::FxHashSet;

use super::Failure;
use crate::survey::Entry;

/// The stretch of a failing test from the last thing that it did right to the first wrong one.
pub(super) struct Lapse<'a> {
    pub(super) store: &'a Store,
    pub(super) failure: &'a Failure,
    pub(super) entries: &'a [Entry],
}

impl Lapse<'_> {
    fn steps(&self) -> impl DoubleEndedIterator<Item = ElementId> + '_ {
        self.entries.iter().filter_map(|entry| match *entry {
            Entry::Step(element) => Some(element),
            _ => None,
        })
    }

    /// Where an event is missing, the innermost steps that looked at the state and gave none.
    pub(super) fn silent(&self) -> FxHashSet<ElementId> {
        let (store, Failure { symptom, clues, .. }) = (self.store, self.failure);
        // An event that only comes too soon shows that the one before it is missing.
        let is_early =
            |own| clues.expected_next.names(store, own) && !clues.expected.names(store, own);
        if !symptom.is_about_events || !symptom.intruder.is_none_or(is_early) {
            return FxHashSet::default();
        }
        let readers = self.entries.iter().filter_map(|entry| match *entry {
            Entry::Read(Read::Slot(_, feature), step) if store.metamodel()[feature].dynamic => step,
            _ => None,
        });
        let mut silent: FxHashSet<ElementId> = readers.collect();
        // The event's own step and the one that led to it were not silent.
        let loud = self
            .steps()
            .rev()
            .take(2 * usize::from(symptom.intruder.is_some()));
        let distinct: FxHashSet<ElementId> = self.steps().collect();
        for element in loud.chain(distinct.iter().flat_map(|&own| store.ancestry(own).skip(1))) {
            silent.remove(&element);
        }
        silent
    }

    /// The element of the last step, if nothing wrong came of it, and it has parts that could run.
    pub(super) fn dead_end(&self, runs: impl Fn(ElementId) -> bool) -> Option<ElementId> {
        let last = self
            .steps()
            .next_back()
            .filter(|_| self.failure.symptom.is_omission)?;
        let (store, metamodel) = (self.store, self.store.metamodel());
        let is_choice = |part| {
            store
                .place(part)
                .is_some_and(|own| metamodel[own.1].is_many())
        };
        store
            .children(last)
            .any(|part| runs(part) && is_choice(part))
            .then_some(last)
    }

    /// Those of some elements that show two of three signs of having been due: they fit the
    /// stimulus, they fit what was expected, or the model looked at them.
    pub(super) fn due(&self, elements: &[ElementId]) -> Vec<(ElementId, u32)> {
        let (store, clues) = (self.store, &self.failure.clues);
        let examined = self.entries.iter().filter_map(|entry| match *entry {
            Entry::Read(read, _) => Some(read.element()),
            _ => None,
        });
        let examined: FxHashSet<ElementId> = examined.collect();
        let signs = |own: ElementId| {
            let answers =
                clues.expected.concern(store, own) || clues.expected_next.concern(store, own);
            let signs = [
                clues.sent.concern(store, own),
                answers,
                examined.contains(&own),
            ];
            (own, signs.into_iter().map(u32::from).sum())
        };
        elements
            .iter()
            .copied()
            .map(signs)
            .filter(|own| own.1 >= 2)
            .collect()
    }
}
