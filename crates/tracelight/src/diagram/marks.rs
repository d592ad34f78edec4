//! Colours a drawing by what the tests found.

use rustc_hash::FxHashMap;
use view::Mark;

use super::Drawing;
use crate::report::{CoverageRow, RankingReport, Status};

/// Later ranks go unmarked, so that the first ones stand out.
const LAST_RANK: usize = 9;

impl Drawing {
    /// Marks the elements and branches that one test, or all of them, did and did not reach.
    pub fn mark_coverage(&mut self, row: &CoverageRow) {
        let mark = |covered| {
            if covered {
                Mark::Covered
            } else {
                Mark::NotCovered
            }
        };
        let of_element = |fragment: &String| match row.elements.get(fragment)? {
            Status::NotTraced => None,
            status => Some(mark(*status == Status::Covered)),
        };
        let of_branch = |(point, target): &(String, Option<String>)| {
            let mut branches = row.branches.iter();
            let branch = branches.find(|own| own.element == *point && own.target == *target)?;
            Some(mark(branch.covered))
        };
        let marks = self.items.iter().zip(&self.branches).map(|(item, branch)| {
            let element = item.element.as_ref().and_then(of_element);
            element.or_else(|| branch.as_ref().and_then(of_branch))
        });
        self.marks = marks.collect();
    }

    /// Marks the most suspicious elements with their ranks.
    pub fn mark_suspects(&mut self, report: &RankingReport) {
        let suspects = report
            .ranking
            .iter()
            .filter(|own| own.is_suspect() && own.best <= LAST_RANK);
        let ranks: FxHashMap<&String, usize> = suspects
            .map(|own| (&own.element.element, own.best))
            .collect();
        let ranks = self
            .items
            .iter()
            .map(|item| ranks.get(item.element.as_ref()?));
        self.marks = ranks.map(|rank| rank.copied().map(Mark::Suspect)).collect();
    }

    pub fn clear_marks(&mut self) {
        self.marks.clear();
    }
}
