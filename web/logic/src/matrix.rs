//! Coverage as a dense table, which is cheap to send and to draw.

use std::collections::HashMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use tracelight::report::{
    BranchStatus, CoverageReport, CoverageRow, Diagnostic, Element, Reason, Status, Verdict,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matrix {
    pub rows: Vec<Row>,
    /// In the order of their points.
    pub branches: Vec<Branch>,
    pub total: Column,
    pub tests: Vec<Column>,
    /// A coverage rule that could not be applied.
    pub problem: Option<Diagnostic>,
    /// Each different reason once.
    reasons: Vec<Reason>,
    /// The rows in the order of their fragments.
    sorted: Vec<usize>,
}

/// No percentage is NaN. With this, an `Rc` knows that it equals itself without reading each row.
impl Eq for Matrix {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub element: Element,
    /// The number of elements that contain it.
    pub depth: usize,
    /// The row of the element that passes its coverage on to this one, or would.
    pub through: Option<usize>,
    reason: Option<usize>,
}

/// A way to go on from a branching point, by the rows of its two ends. `else` has no target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Branch {
    pub point: usize,
    pub target: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    pub verdict: Option<Verdict>,
    pub covered: usize,
    pub traced: usize,
    pub percent: Option<f64>,
    pub branch_percent: Option<f64>,
    /// One letter for each row: a string crosses to the page far faster than an array.
    cells: String,
    /// The same for each branch.
    branches: String,
}

impl Matrix {
    pub fn new(mut report: CoverageReport) -> Matrix {
        let elements = &report.elements;
        let mut sorted: Vec<usize> = (0..elements.len()).collect();
        sorted.sort_by_key(|&row| &elements[row].element);
        let row_of: HashMap<_, _> = elements.iter().map(|it| &it.element).zip(0..).collect();
        let ends = |branch: &BranchStatus| {
            Some(Branch {
                point: *row_of.get(&branch.element)?,
                target: branch
                    .target
                    .as_ref()
                    .and_then(|it| row_of.get(it).copied()),
            })
        };
        let branches: Vec<Branch> = report.total.branches.iter().filter_map(ends).collect();
        let column = |row: &CoverageRow| {
            let own = row.branches.iter();
            let taken: HashMap<_, _> = own.filter_map(|it| Some((ends(it)?, it.covered))).collect();
            // The row's map has every element, and so is in the order of `sorted`.
            let mut cells = vec![letter(None); elements.len()];
            for (&index, status) in sorted.iter().zip(row.elements.values()) {
                let covered = (*status != Status::NotTraced).then_some(*status == Status::Covered);
                cells[index] = letter(covered);
            }
            Column {
                name: row.name.clone(),
                verdict: row.verdict,
                covered: row.covered,
                traced: row.traced,
                percent: row.percent,
                branch_percent: row.branch_percent,
                cells: cells.into_iter().collect(),
                branches: branches
                    .iter()
                    .map(|it| letter(taken.get(it).copied()))
                    .collect(),
            }
        };
        let (total, tests) = (
            column(&report.total),
            report.tests.iter().map(column).collect(),
        );
        let mut reasons = Vec::new();
        let rows = elements.iter().map(|element| {
            let mut reason = report.reasons.remove(&element.element);
            let through = reason.as_mut().and_then(|it| it.through.take());
            Row {
                element: element.clone(),
                depth: element.element.matches("/@").count(),
                through: through.and_then(|it| row_of.get(&it).copied()),
                reason: reason.map(|reason| {
                    let known = reasons.iter().position(|it| *it == reason);
                    reasons.extend(known.is_none().then_some(reason));
                    known.unwrap_or(reasons.len() - 1)
                }),
            }
        });
        Matrix {
            rows: rows.collect(),
            branches,
            total,
            tests,
            problem: report.problem,
            reasons,
            sorted,
        }
    }

    pub fn row_of(&self, fragment: &str) -> Option<usize> {
        let key = |&row: &usize| self.rows[row].element.element.as_str();
        Some(self.sorted[self.sorted.binary_search_by_key(&fragment, key).ok()?])
    }

    /// Why the element in a row has its status in the total.
    pub fn reason(&self, row: usize) -> Option<&Reason> {
        self.reasons.get(self.rows.get(row)?.reason?)
    }

    /// The branches that start at the element in a row.
    pub fn branches_of(&self, row: usize) -> Range<usize> {
        let before = |row| self.branches.partition_point(|it| it.point < row);
        before(row)..before(row + 1)
    }

    /// The element with a fragment, given where its text starts.
    pub fn element(&self, fragment: &str, start: u32) -> Option<&Element> {
        let element = &self.rows[self.row_of(fragment)?].element;
        (element.location.as_ref()?.start == start).then_some(element)
    }
}

impl Column {
    pub fn status(&self, row: usize) -> Status {
        status(&self.cells, row)
    }

    /// A branch is not traced in a test in which its rule's condition does not hold.
    pub fn branch_status(&self, branch: usize) -> Status {
        status(&self.branches, branch)
    }

    /// How many of some branches are taken.
    pub fn taken(&self, branches: Range<usize>) -> usize {
        self.branches
            .get(branches)
            .unwrap_or_default()
            .matches('c')
            .count()
    }
}

/// A fragment, and then those of the elements that contain it, from the inside out.
pub fn containers(fragment: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(fragment), |it| Some(it.rsplit_once("/@")?.0))
}

fn letter(covered: Option<bool>) -> char {
    match covered {
        Some(true) => 'c',
        Some(false) => 'n',
        None => '-',
    }
}

fn status(letters: &str, index: usize) -> Status {
    match letters.as_bytes().get(index) {
        Some(b'c') => Status::Covered,
        Some(b'n') => Status::NotCovered,
        _ => Status::NotTraced,
    }
}
