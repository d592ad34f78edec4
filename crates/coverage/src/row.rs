//! The coverage of one test, and of a suite.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use model::Metamodel;
use rustc_hash::FxHashMap;

use crate::reason::Cause;
use crate::{Rules, Subject};

/// What one test covers, or a whole suite. Elements are the numbers that a [`Subject`] gives them.
#[derive(Clone, Debug)]
pub struct Row {
    /// Always a subset of `traced`.
    pub(crate) covered: FixedBitSet,
    pub(crate) traced: FixedBitSet,
    pub(crate) branches: Vec<Branch>,
    /// Only for the elements whose status does not follow from their own steps.
    pub(crate) causes: FxHashMap<usize, Cause>,
    pub(crate) rules: Rules,
    pub(crate) metamodel: Arc<Metamodel>,
}

/// In a total, the greatest status wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// No test could cover it, or a rule ignores it.
    NotTraced,
    NotCovered,
    Covered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch {
    pub point: usize,
    /// Absent for `else`.
    pub target: Option<usize>,
    pub covered: bool,
}

/// How many of a branching point's branches are covered: none, some or all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointStatus {
    NotCovered,
    PartlyCovered,
    Covered,
}

/// How many are covered, of how many that could be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub covered: usize,
    pub total: usize,
}

#[derive(Clone, Debug)]
pub struct Matrix {
    pub tests: Vec<Row>,
    /// What any test covers.
    pub total: Row,
}

impl Row {
    pub fn status(&self, element: usize) -> Status {
        if self.covered.contains(element) {
            Status::Covered
        } else if self.traced.contains(element) {
            Status::NotCovered
        } else {
            Status::NotTraced
        }
    }

    pub fn covered(&self) -> &FixedBitSet {
        &self.covered
    }

    /// The elements that are covered or not covered.
    pub fn traced(&self) -> &FixedBitSet {
        &self.traced
    }

    pub fn tally(&self) -> Tally {
        Tally {
            covered: self.covered.count_ones(..),
            total: self.traced.count_ones(..),
        }
    }

    /// In the order of their points.
    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    pub fn branch_tally(&self) -> Tally {
        Tally::of(&self.branches)
    }

    /// Absent if the element has no branches.
    pub fn point_status(&self, element: usize) -> Option<PointStatus> {
        let start = self.branches.partition_point(|own| own.point < element);
        let end = self.branches.partition_point(|own| own.point <= element);
        let Tally { covered, total } = Tally::of(&self.branches[start..end]);
        (total > 0).then_some(match covered {
            0 => PointStatus::NotCovered,
            _ if covered < total => PointStatus::PartlyCovered,
            _ => PointStatus::Covered,
        })
    }

    fn merge(&mut self, other: &Row) {
        let covers_more = other.covered.difference(&self.covered);
        let raised: Vec<usize> = covers_more
            .chain(other.traced.difference(&self.traced))
            .collect();
        for element in raised {
            match other.causes.get(&element) {
                Some(&cause) => self.causes.insert(element, cause),
                None => self.causes.remove(&element),
            };
        }
        self.covered.union_with(&other.covered);
        self.traced.union_with(&other.traced);
    }

    /// The same elements and branches, with nothing covered.
    fn emptied(&self) -> Row {
        let mut row = self.clone();
        row.covered.clear();
        row.causes.extend(
            self.traced
                .ones()
                .map(|element| (element, Cause::Inconclusive)),
        );
        row.branches
            .iter_mut()
            .for_each(|branch| branch.covered = false);
        row
    }
}

impl Subject {
    /// Adds up the rows of a suite, which may come from other models that link to this subject's
    /// file. An inconclusive test has none: it gets an empty row, and leaves the total alone.
    pub fn matrix(&self, rows: Vec<Option<Row>>) -> Matrix {
        let mut conclusive = rows.iter().flatten();
        let mut total = conclusive
            .next()
            .cloned()
            .unwrap_or_else(|| self.row_without_run());
        conclusive.for_each(|row| total.merge(row));
        total.branches = merge_branches(rows.iter().flatten().flat_map(Row::branches));
        let filled = |row: Option<Row>| row.unwrap_or_else(|| total.emptied());
        Matrix {
            tests: rows.into_iter().map(filled).collect(),
            total,
        }
    }
}

/// A condition can hold in one test and not in another, so rows need not have the same branches.
fn merge_branches<'a>(branches: impl Iterator<Item = &'a Branch>) -> Vec<Branch> {
    let mut merged: Vec<Branch> = Vec::new();
    let mut indexes = FxHashMap::default();
    for &branch in branches {
        let index = *indexes
            .entry((branch.point, branch.target))
            .or_insert_with(|| {
                merged.push(branch);
                merged.len() - 1
            });
        merged[index].covered |= branch.covered;
    }
    merged.sort_by_key(|branch| (branch.point, branch.target.is_none()));
    merged
}

impl Tally {
    /// Rounded half up to two decimals. Absent if there is nothing to cover.
    pub fn percent(self) -> Option<f64> {
        let (covered, total) = (self.covered as u64, self.total as u64);
        let hundredths = (20_000 * covered + total).checked_div(2 * total)?;
        Some(hundredths as f64 / 100.0)
    }

    fn of(branches: &[Branch]) -> Tally {
        let covered = branches.iter().filter(|branch| branch.covered).count();
        Tally {
            covered,
            total: branches.len(),
        }
    }
}
