//! Coverage as a dense table, which is cheap to send and to draw.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tracelight::report::{CoverageReport, CoverageRow, Diagnostic, Element, Status, Verdict};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matrix {
    pub rows: Vec<Row>,
    pub total: Column,
    pub tests: Vec<Column>,
    /// A coverage rule that could not be applied.
    pub problem: Option<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub element: Element,
    /// The number of elements that contain it.
    pub depth: usize,
    /// How many of the branches that start here any test takes, and how many there are.
    pub branches: Option<(usize, usize)>,
    /// Why it has its status in the total, as a clause that can follow "because".
    pub reason: Option<String>,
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
}

impl Matrix {
    pub fn new(mut report: CoverageReport) -> Matrix {
        let column = |row| Column::new(row, &report.elements);
        let total = column(&report.total);
        let tests = report.tests.iter().map(column).collect();
        let mut branches = BTreeMap::<&str, (usize, usize)>::new();
        for branch in &report.total.branches {
            let (taken, all) = branches.entry(&branch.element).or_default();
            *taken += usize::from(branch.covered);
            *all += 1;
        }
        let rows = report.elements.into_iter().map(|element| Row {
            depth: element.element.matches("/@").count(),
            branches: branches.get(element.element.as_str()).copied(),
            reason: report.reasons.remove(&element.element).map(|it| it.text),
            element,
        });
        let rows = rows.collect();
        Matrix {
            rows,
            total,
            tests,
            problem: report.problem,
        }
    }

    /// The element with a fragment, given where its text starts.
    pub fn element(&self, fragment: &str, start: u32) -> Option<&Element> {
        let starts = |row: &Row| row.element.location.as_ref().map(|it| it.start);
        let first = self.rows.partition_point(|row| starts(row) < Some(start));
        let rows = self.rows[first..].iter();
        let here = rows.take_while(|row| starts(row) == Some(start));
        here.map(|row| &row.element)
            .find(|it| it.element == fragment)
    }

    /// The total, then each test.
    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        std::iter::once(&self.total).chain(&self.tests)
    }
}

impl Column {
    fn new(row: &CoverageRow, elements: &[Element]) -> Column {
        let cell = |element: &Element| match row.elements.get(&element.element) {
            Some(Status::Covered) => 'c',
            Some(Status::NotCovered) => 'n',
            _ => '-',
        };
        Column {
            name: row.name.clone(),
            verdict: row.verdict,
            covered: row.covered,
            traced: row.traced,
            percent: row.percent,
            branch_percent: row.branch_percent,
            cells: elements.iter().map(cell).collect(),
        }
    }

    pub fn status(&self, row: usize) -> Status {
        match self.cells.as_bytes().get(row) {
            Some(b'c') => Status::Covered,
            Some(b'n') => Status::NotCovered,
            _ => Status::NotTraced,
        }
    }
}
