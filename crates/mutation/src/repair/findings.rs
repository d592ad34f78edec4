//! The edits that have helped, and what they say about each element.

use std::cmp::Reverse;

use model::{ElementId, Store};
use rustc_hash::FxHashMap;

use super::fix::{ADDITION, Fix};
use super::trial::Gain;
use crate::{Edit, Suspicion};

#[derive(Default)]
pub struct Findings {
    repairs: Vec<Repair>,
    /// For each ranked element, what its edits have done between them, and the size of the least.
    gains: FxHashMap<ElementId, (Gain, u32)>,
}

pub struct Repair {
    pub edit: Edit,
    /// The element that is at fault if this is the right repair.
    pub culprit: ElementId,
    pub description: String,
    /// The subject's whole text, with the edit.
    pub text: String,
    pub(super) fix: Fix,
    /// The ranked element that answers for the culprit.
    pub(super) owner: ElementId,
    /// The number of elements that the suite then runs or reads.
    pub(super) used: usize,
    /// Whether it adds an element and replaces none.
    pub(super) adds: bool,
}

/// What edits say of an element. The greater is the likelier to hold the fault, and each field
/// decides only among those that tie so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    /// By its best repair. The suite was written for a model that has no element to spare.
    used: Option<usize>,
    /// While there is no repair: the failing tests that its edits make pass, and take further.
    pub passing: usize,
    pub further: usize,
    size: Reverse<u32>,
    /// Its number of repairs. The more ways there are to mend it, the more there were to break it.
    ways: usize,
}

impl Findings {
    /// In the order in which they were found.
    pub fn all(&self) -> &[Repair] {
        &self.repairs
    }

    /// The positions of the repairs that are worth showing, the likeliest first.
    pub fn order(&self, suspicion: &Suspicion) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.repairs.len()).collect();
        order.retain(|&index| !self.is_roundabout(&self.repairs[index]));
        order.sort_by_key(|&index| {
            let repair = &self.repairs[index];
            Reverse((self.merit_of(repair), suspicion.evidence(repair.owner)))
        });
        order
    }

    /// That of a ranked element, with its best repair if it has one.
    pub fn merit(&self, element: ElementId) -> (Merit, Option<&Repair>) {
        let own =
            (self.repairs.iter()).filter(|own| own.owner == element && !self.is_roundabout(own));
        if let Some(best) = own.min_by_key(|own| Reverse(self.merit_of(own))) {
            return (self.merit_of(best), Some(best));
        }
        // Once there is a repair, the search stops looking for edits that only help.
        let gain = self.gains.get(&element).filter(|_| self.repairs.is_empty());
        let merit = gain.map(|(gain, size)| Merit {
            passing: gain.passing.len(),
            further: gain.further.len(),
            size: Reverse(*size),
            ..Merit::default()
        });
        (merit.unwrap_or_default(), None)
    }

    pub(super) fn add(&mut self, repair: Repair) {
        self.repairs.push(repair);
    }

    pub(super) fn add_gain(&mut self, owner: ElementId, gain: Gain, fix: &Fix) {
        let (known, size) = self
            .gains
            .entry(owner)
            .or_insert((Gain::default(), u32::MAX));
        known.further.extend(gain.further);
        known.passing.extend(gain.passing);
        *size = fix.size().min(*size);
    }

    /// Whether an edit adds an element where none is lacking, or only adds it at another position.
    pub(super) fn has_no_use_for(&self, fix: &Fix, store: &Store) -> bool {
        fix.insertion(store).is_some_and(|new| {
            self.repairs.iter().any(|repair| match &repair.fix {
                Fix::Add(old) => {
                    (old.original, old.into, &old.change) == (new.original, new.into, &new.change)
                }
                _ => true,
            })
        })
    }

    /// Whether a repair makes a new element to do what a change of an old one does as well.
    fn is_roundabout(&self, repair: &Repair) -> bool {
        let mut smaller = self.repairs.iter().filter(|own| own.fix.size() < ADDITION);
        repair.fix.size() >= ADDITION && smaller.any(|own| repair.adds || own.owner == repair.owner)
    }

    fn merit_of(&self, repair: &Repair) -> Merit {
        Merit {
            used: Some(repair.used),
            size: Reverse(repair.fix.size()),
            ways: self
                .repairs
                .iter()
                .filter(|own| own.owner == repair.owner)
                .count(),
            ..Merit::default()
        }
    }
}
