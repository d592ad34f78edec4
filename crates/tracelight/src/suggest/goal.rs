//! What a new test could achieve, and the clues to a test that does.

use coverage::Row;
use language::{AleEngine, Engine};
use model::{ElementId, Read, Store};
use mutation::Edit;
use rustc_hash::FxHashSet;

use super::stimuli::Words;

/// Elements go by their numbers in coverage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Aim {
    Cover(usize),
    Branch(usize, Option<usize>),
    /// To fail on a rival, given by its position.
    Kill(usize),
}

pub(super) struct Goal {
    pub(super) aim: Aim,
    /// A run that makes none of these reads comes nowhere near it.
    near: Vec<Read>,
    /// The traced element at or around a rival's edit. Runs that cover it are the likeliest.
    site: Option<Aim>,
    /// The values and names that are written there, which stimuli may need.
    pub(super) words: Words,
    pub(super) is_met: bool,
    /// How often a run has seemed to meet it, and no test could be written of that run.
    pub(super) misses: usize,
}

impl Aim {
    /// All that a row covers.
    pub(super) fn reached(row: &Row) -> impl Iterator<Item = Aim> + '_ {
        let branches = row.branches().iter().filter(|own| own.covered);
        (row.covered().ones().map(Aim::Cover))
            .chain(branches.map(|own| Aim::Branch(own.point, own.target)))
    }
}

impl Goal {
    /// What a row could cover and does not. `elements` are those that it numbers.
    pub(super) fn uncovered(row: &Row, store: &Store, elements: &[ElementId]) -> Vec<Goal> {
        let missed = row
            .traced()
            .difference(row.covered())
            .map(|own| (Aim::Cover(own), own));
        let branches = row.branches().iter().filter(|own| !own.covered);
        let branches = branches.map(|own| {
            (
                Aim::Branch(own.point, own.target),
                own.target.unwrap_or(own.point),
            )
        });
        let goal = |(aim, number): (Aim, usize)| {
            let element = *elements.get(number)?;
            let features = store.metamodel().features_of(store.class(element)).iter();
            let near = features
                .map(|&feature| Read::Slot(element, feature))
                .collect();
            Some(Goal::new(aim, near, Words::around(store, element)))
        };
        missed.chain(branches).filter_map(goal).collect()
    }

    /// Leaves the rival's edit in the engine.
    pub(super) fn kill(
        rival: usize,
        edit: &Edit,
        engine: &mut AleEngine,
        traced: impl Fn(ElementId) -> Option<usize>,
    ) -> Goal {
        engine.revert();
        let store = &engine.model().store;
        let subjects = edit.0.iter().filter_map(|change| change.subject());
        let subjects: Vec<ElementId> = subjects.filter(|&own| store.is_kept(own)).collect();
        // Whoever depends on an element's class, or on its being there, has read what holds it.
        let places = subjects.iter().filter_map(|&own| store.place(own));
        let mut near: Vec<Read> = places.map(|(owner, id)| Read::Slot(owner, id)).collect();
        let words = subjects.first().map(|&own| Words::around(store, own));
        let site = (subjects.first()).and_then(|&own| store.ancestry(own).find_map(traced));
        let writes = engine.edit(|store| edit.apply(store)).unwrap_or_default();
        let mut words = words.unwrap_or_default();
        for write in writes {
            near.push(Read::Slot(write.element, write.feature));
            words.add(&engine.model().store, write.after);
        }
        Goal {
            site: site.map(Aim::Cover),
            ..Goal::new(Aim::Kill(rival), near, words)
        }
    }

    pub(super) fn is_near(&self, reads: &FxHashSet<Read>) -> bool {
        self.near.iter().any(|own| reads.contains(own))
    }

    pub(super) fn is_touched(&self, reached: &[Aim]) -> bool {
        self.site.is_none_or(|site| reached.contains(&site))
    }

    fn new(aim: Aim, near: Vec<Read>, words: Words) -> Goal {
        Goal {
            aim,
            near,
            site: None,
            words,
            is_met: false,
            misses: 0,
        }
    }
}
