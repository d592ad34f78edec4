//! Which tests cover which elements, boiled down to what a ranking needs.

use std::borrow::Borrow;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

#[derive(Clone, Debug)]
pub struct Spectrum {
    /// In rising order of their elements.
    pub(crate) columns: Vec<Column>,
    failing: u32,
    passing: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Column {
    pub(crate) element: usize,
    pub(crate) counts: Counts,
    /// Two columns have the same number here exactly if the same tests cover them. There is none
    /// if only the counts are known.
    pub(crate) pattern: Option<usize>,
}

/// How many tests cover one element.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Counts {
    /// The failing tests that cover it.
    pub ncf: u32,
    /// The failing tests that do not.
    pub nuf: u32,
    /// The passing tests that cover it.
    pub ncs: u32,
    /// The passing tests that do not.
    pub nus: u32,
}

impl Spectrum {
    /// `elements` are the ones to rank, such as `0..n`. Each test gives whether it failed, and the
    /// elements that it covers.
    pub fn new(
        elements: impl IntoIterator<Item = usize>,
        tests: impl IntoIterator<Item = (bool, impl Borrow<FixedBitSet>)>,
    ) -> Spectrum {
        let ranked: FixedBitSet = elements.into_iter().collect();
        let mut tallies = vec![(Counts::default(), 0); ranked.len()];
        let (mut failing, mut passing, mut patterns) = (0, 0, 1);
        for (failed, covered) in tests {
            *if failed { &mut failing } else { &mut passing } += 1;
            // A test splits each pattern into the elements that it covers and the rest.
            let mut split = FxHashMap::default();
            for element in ranked.intersection(covered.borrow()) {
                let (counts, pattern) = &mut tallies[element];
                counts.ncf += u32::from(failed);
                counts.ncs += u32::from(!failed);
                let fresh = patterns + split.len();
                *pattern = *split.entry(*pattern).or_insert(fresh);
            }
            patterns += split.len();
        }
        let column = |element: usize| {
            let (mut counts, pattern) = tallies[element];
            counts.nuf = failing - counts.ncf;
            counts.nus = passing - counts.ncs;
            Column {
                element,
                counts,
                pattern: Some(pattern),
            }
        };
        Spectrum {
            columns: ranked.ones().map(column).collect(),
            failing,
            passing,
        }
    }

    /// A spectrum of which only the counts are known. Its elements are `0..counts.len()`.
    pub fn from_counts(counts: &[Counts]) -> Spectrum {
        let most = |total: fn(&Counts) -> u32| counts.iter().map(total).max().unwrap_or(0);
        let column = |(element, &counts)| Column {
            element,
            counts,
            pattern: None,
        };
        Spectrum {
            columns: counts.iter().enumerate().map(column).collect(),
            failing: most(|own| own.ncf.saturating_add(own.nuf)),
            passing: most(|own| own.ncs.saturating_add(own.nus)),
        }
    }

    /// The counts of each element, in rising order of the elements.
    pub fn counts(&self) -> impl Iterator<Item = Counts> {
        self.columns.iter().map(|column| column.counts)
    }

    pub fn failing(&self) -> u32 {
        self.failing
    }

    pub fn passing(&self) -> u32 {
        self.passing
    }
}
