//! The coverage matrix as a report.

use ::coverage::Row;

use super::{Results, verdict};
use crate::places;
use crate::report::{BranchStatus, CoverageReport, CoverageRow, Reason, Status, Verdict};

impl Results {
    /// The status of each element and branch, for each test and for the suite.
    pub fn coverage(&self) -> CoverageReport {
        let contents = &*self.workspace.0;
        let (rows, total) = self
            .matrix
            .as_ref()
            .map(|matrix| (&matrix.tests[..], &matrix.total))
            .unzip();
        // A map is built far faster from keys that are in order, and each row needs one.
        let mut sorted: Vec<usize> = (0..self.elements.len()).collect();
        sorted.sort_by_key(|&number| &self.elements[number].element);
        let tests = contents
            .tests
            .iter()
            .zip(&self.tests)
            .zip(rows.unwrap_or_default());
        let tests = tests.map(|(((test, _), finished), row)| {
            self.row(
                &test.name.text,
                Some(verdict(finished.outcome.verdict)),
                Some(row),
                &sorted,
            )
        });
        let reasons = self
            .elements
            .iter()
            .enumerate()
            .filter_map(|(number, element)| {
                let reason = total?.reason(number);
                let rule = reason
                    .rule
                    .map(|span| places::location(&contents.sources, span));
                let through = reason.through.map(|other| self.fragment(other));
                Some((
                    element.element.clone(),
                    Reason {
                        text: reason.text,
                        rule,
                        description: reason.description,
                        through,
                    },
                ))
            });
        CoverageReport {
            elements: self.elements.clone(),
            tests: tests.collect(),
            total: self.row("total", None, total, &sorted),
            reasons: reasons.collect(),
            problem: self
                .problem
                .as_ref()
                .map(|own| places::diagnostic(&contents.sources, own)),
        }
    }

    fn row(
        &self,
        name: &str,
        verdict: Option<Verdict>,
        row: Option<&Row>,
        sorted: &[usize],
    ) -> CoverageRow {
        let status = |number| match row.map(|row| row.status(number)) {
            Some(::coverage::Status::Covered) => Status::Covered,
            Some(::coverage::Status::NotCovered) => Status::NotCovered,
            _ => Status::NotTraced,
        };
        let branches = row
            .iter()
            .flat_map(|row| row.branches())
            .map(|branch| BranchStatus {
                element: self.fragment(branch.point),
                target: branch.target.map(|target| self.fragment(target)),
                covered: branch.covered,
            });
        let tally = row.map(Row::tally);
        CoverageRow {
            name: name.into(),
            verdict,
            covered: tally.map_or(0, |tally| tally.covered),
            traced: tally.map_or(0, |tally| tally.total),
            percent: tally.and_then(|tally| tally.percent()),
            elements: sorted
                .iter()
                .map(|&number| (self.fragment(number), status(number)))
                .collect(),
            branch_percent: row.and_then(|row| row.branch_tally().percent()),
            branches: branches.collect(),
        }
    }

    fn fragment(&self, number: usize) -> String {
        self.elements
            .get(number)
            .map(|own| own.element.clone())
            .unwrap_or_default()
    }
}
