//! Breaks ties with what is known of the elements besides the tests.

use rustc_hash::FxHashSet;

use crate::{Ranked, Ranking, Spectrum};

/// Values that are this close are equal, since a sum of fractions rounds by its order.
const SAME: f64 = 1e-12;

impl Spectrum {
    /// Within each tie, an element with a higher value goes first. Equal values stay tied.
    pub fn break_ties(&self, ranking: &Ranking, value: impl Fn(usize) -> f64) -> Ranking {
        let mut broken = Ranking {
            elements: Vec::with_capacity(ranking.elements.len()),
            ties: Vec::new(),
        };
        for tied in ranking.groups() {
            let column = |own: &Ranked| {
                let index = self.columns.partition_point(|c| c.element < own.element);
                (value(own.element), self.columns[index])
            };
            let mut valued: Vec<_> = tied.iter().map(column).collect();
            valued.sort_by(|left, right| right.0.total_cmp(&left.0));
            for equals in valued.chunk_by(|left, right| left.0 - right.0 < SAME) {
                let columns = equals.iter().map(|&(_, column)| column).collect();
                broken.append(columns, tied[0].score, self.columns.len());
            }
        }
        broken
    }

    /// Within each tie, those whose parent or child is in it go first, since either may hold the
    /// fault. They stay tied with each other.
    pub fn break_ties_by_inheritance(
        &self,
        ranking: &Ranking,
        parent: impl Fn(usize) -> Option<usize>,
    ) -> Ranking {
        let mut related = FxHashSet::default();
        for tied in ranking.groups() {
            let members: FxHashSet<usize> = tied.iter().map(|own| own.element).collect();
            for own in tied {
                if let Some(above) = parent(own.element).filter(|above| members.contains(above)) {
                    related.extend([own.element, above]);
                }
            }
        }
        self.break_ties(ranking, |element| f64::from(related.contains(&element)))
    }
}

impl Ranking {
    /// The best-ranked of some elements, which is where a search for any of them ends.
    pub fn first_of(&self, elements: &[usize]) -> Option<&Ranked> {
        (self.elements.iter()).find(|own| elements.contains(&own.element))
    }

    /// The elements of each rank.
    fn groups(&self) -> impl Iterator<Item = &[Ranked]> {
        (self.elements).chunk_by(|left, right| left.best == right.best)
    }
}
