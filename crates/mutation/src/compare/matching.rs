//! Which element of a mutant is which of the original.

use model::ElementId;
use rustc_hash::{FxHashMap, FxHashSet};
use similar::{Algorithm, DiffTag};

use super::Tree;

#[derive(Default)]
pub(super) struct Matching {
    /// The counterpart of each element of the mutant that has one, and the other way round.
    pub(super) originals: FxHashMap<ElementId, ElementId>,
    pub(super) mutants: FxHashMap<ElementId, ElementId>,
    /// The outermost elements of the mutant that are new, or new in their place.
    pub(super) arrived: FxHashSet<ElementId>,
    /// The outermost elements of the original that have no counterpart.
    pub(super) removed: Vec<ElementId>,
}

struct Matcher<'a> {
    original: &'a Tree<'a>,
    mutant: &'a Tree<'a>,
    found: Matching,
    /// The pairs whose contents are still to be matched.
    pending: Vec<(ElementId, ElementId)>,
    added: Vec<ElementId>,
}

impl Matching {
    pub(super) fn new(original: &Tree, mutant: &Tree) -> Matching {
        let mut matcher = Matcher {
            original,
            mutant,
            found: Matching::default(),
            pending: Vec::new(),
            added: Vec::new(),
        };
        matcher.align(original.roots(), mutant.roots());
        while !matcher.pending.is_empty() {
            matcher.descend();
            matcher.find_moves();
        }
        matcher.found.arrived.extend(matcher.added);
        matcher.found
    }
}

impl Matcher<'_> {
    fn pair(&mut self, old: ElementId, new: ElementId) {
        self.found.originals.insert(new, old);
        self.found.mutants.insert(old, new);
        self.pending.push((old, new));
    }

    /// Where the class has changed, only what both classes hold is matched.
    fn descend(&mut self) {
        while let Some((old, new)) = self.pending.pop() {
            let shared: Vec<_> = self.original.containments(old).collect();
            for feature in self
                .mutant
                .containments(new)
                .filter(|own| shared.contains(own))
            {
                let olds = self.original.children(old, feature);
                self.align(&olds, &self.mutant.children(new, feature));
            }
        }
    }

    fn align(&mut self, olds: &[ElementId], news: &[ElementId]) {
        let digests = |tree: &Tree, elements: &[ElementId]| -> Vec<u64> {
            elements.iter().map(|&own| tree.digest(own)).collect()
        };
        let (before, after) = (digests(self.original, olds), digests(self.mutant, news));
        // Siblings can be twins, and a diff might then explain a change in place as a move.
        let differing = before.iter().zip(&after).filter(|(old, new)| old != new);
        if before.len() == after.len() && differing.count() <= 1 {
            return self.align_by_position(olds, news);
        }
        for operation in similar::capture_diff_slices(Algorithm::Myers, &before, &after) {
            let (tag, old, new) = operation.as_tag_tuple();
            if tag == DiffTag::Equal || old.len() == new.len() {
                self.align_by_position(&olds[old], &news[new]);
            } else {
                self.align_by_name(&olds[old], &news[new]);
            }
        }
    }

    fn align_by_position(&mut self, olds: &[ElementId], news: &[ElementId]) {
        olds.iter()
            .zip(news)
            .for_each(|(&old, &new)| self.pair(old, new));
    }

    fn align_by_name(&mut self, olds: &[ElementId], news: &[ElementId]) {
        let (before, after) = (self.original.store(), self.mutant.store());
        let mut left = olds.to_vec();
        for &new in news {
            let is_namesake = |&old: &ElementId| {
                before.class(old) == after.class(new) && before.name(old) == after.name(new)
            };
            match left.iter().position(is_namesake) {
                Some(index) => self.pair(left.remove(index), new),
                None => self.added.push(new),
            }
        }
        self.found.removed.extend(left);
    }

    /// An element that is gone from one place and turns up unchanged in another has moved.
    fn find_moves(&mut self) {
        for new in std::mem::take(&mut self.added) {
            let is_twin = |&old: &ElementId| self.original.digest(old) == self.mutant.digest(new);
            match self.found.removed.iter().position(is_twin) {
                Some(index) => {
                    let old = self.found.removed.remove(index);
                    self.found.arrived.insert(new);
                    self.pair(old, new);
                }
                None => self.added.push(new),
            }
        }
    }
}
