//! The results of one run, and what can be picked in them.

use std::collections::HashMap;
use std::rc::Rc;

use tracelight::report::{
    Element, Location, RankedElement, RankingReport, Status, TestReport, TieGroup, Verdict,
};

use crate::kinds::{Focus, Ran, Showing};
use crate::ladder::{Scale, rows};
use crate::marks::{self, LineMark};
use crate::matrix::{Matrix, containers};
use crate::protocol::{Reports, Revision};
use crate::summary::Summary;
use crate::text::Pane;

const LEADERS: usize = 100;

/// Cloning or comparing one costs little however large its reports are, as a component needs.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub revision: Revision,
    pub tests: Rc<TestReport>,
    pub matrix: Rc<Matrix>,
    pub ranking: Result<Rc<Ranking>, String>,
    pub files: Ran,
}

/// The one thing that is lit in every view.
#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    /// An element of the model, by its fragment, or of a spectrum.
    Element(String),
    Test(usize),
    Message(usize, usize),
    Rule(String),
    /// A guard, a binding or the like, by the offset at which it starts.
    Part(u32),
    Contract(String),
    Relation(String),
}

impl Outcome {
    pub fn new(revision: Revision, reports: Reports, files: Ran) -> Outcome {
        Outcome {
            revision,
            tests: Rc::new(reports.tests),
            matrix: Rc::new(reports.matrix),
            ranking: reports.ranking.map(|report| Rc::new(Ranking::new(report))),
            files,
        }
    }

    /// The test whose trace is shown until another is picked: the first that fails.
    pub fn first_failure(&self) -> Option<usize> {
        let mut tests = self.tests.tests.iter();
        tests.position(|test| test.verdict == Verdict::Fail)
    }

    pub fn suspects(&self) -> &[RankedElement] {
        let ranking = self.ranking.as_ref();
        ranking.map_or(&[], |ranking| &ranking.report.ranking)
    }

    /// The most suspicious of the elements that a test covers.
    pub fn suspect_in(&self, test: usize) -> Option<&RankedElement> {
        let column = self.matrix.tests.get(test)?;
        self.suspects().iter().find(|suspect| {
            let row = self.matrix.row_of(&suspect.element.element);
            row.is_some_and(|row| column.status(row) == Status::Covered)
        })
    }
}

impl Showing for Outcome {
    fn revision(&self) -> Revision {
        self.revision
    }

    fn files(&self) -> &Ran {
        &self.files
    }

    fn summary(&self, _: &Focus) -> Summary {
        Summary::new(self)
    }

    fn gutter(&self, _: &Focus, pane: Pane) -> Vec<LineMark> {
        marks::gutter(self, pane)
    }

    fn at(&self, pane: Pane, position: u32) -> Option<Selection> {
        let holds = |location: &Location| self.holds(pane, position, location);
        if pane == Pane::Model {
            let elements = self.matrix.rows.iter().rev().map(|row| &row.element);
            return elements
                .filter_map(|element| Some((element, element.location.as_ref()?)))
                .filter(|(_, location)| holds(location))
                .min_by_key(|(_, location)| location.end - location.start)
                .map(|(element, _)| Selection::Element(element.element.clone()));
        }
        let mut tests = self.tests.tests.iter().enumerate();
        tests.find_map(|(index, test)| {
            let message = test.messages.iter().position(|it| holds(&it.location));
            let message = message.map(|message| Selection::Message(index, message));
            message.or_else(|| holds(&test.location).then_some(Selection::Test(index)))
        })
    }

    fn location(&self, selection: &Selection) -> Option<&Location> {
        let tests = &self.tests.tests;
        match *selection {
            Selection::Test(test) => Some(&tests.get(test)?.location),
            Selection::Message(test, at) => Some(&tests.get(test)?.messages.get(at)?.location),
            _ => {
                let row = self.matrix.row_of(selection.element()?)?;
                self.matrix.rows[row].element.location.as_ref()
            }
        }
    }
}

impl PartialEq for Outcome {
    fn eq(&self, other: &Outcome) -> bool {
        let [ours, theirs] = [self, other].map(|it| it.ranking.as_ref().map(Rc::as_ptr));
        Rc::ptr_eq(&self.tests, &other.tests) && ours == theirs
    }
}

impl Selection {
    pub fn of(element: &Element) -> Selection {
        Selection::Element(element.element.clone())
    }

    pub fn element(&self) -> Option<&str> {
        match self {
            Selection::Element(fragment) => Some(fragment),
            _ => None,
        }
    }

    /// The test that is selected, or that holds the selected message.
    pub fn test(&self) -> Option<usize> {
        match self {
            Selection::Test(test) | Selection::Message(test, _) => Some(*test),
            _ => None,
        }
    }
}

/// The ranking as rows, with a heading above each group of ties.
#[derive(Debug)]
pub struct Ranking {
    pub report: RankingReport,
    pub rows: Vec<RankingRow>,
    /// The report with only its first few elements, which is all that a diagram marks.
    pub leaders: RankingReport,
    by_fragment: HashMap<String, usize>,
    scale: Scale,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RankingRow {
    /// An index into the report's `ties`.
    Tie(usize),
    /// An index into the report's `ranking`.
    Element(usize),
}

impl Ranking {
    pub fn new(mut report: RankingReport) -> Ranking {
        let rest = report.ranking.split_off(LEADERS.min(report.ranking.len()));
        let mut leaders = report.clone();
        (leaders.ties, leaders.search) = (Vec::new(), None);
        report.ranking.extend(rest);
        let rows = rows(report.ranking.iter().map(|it| it.best), &report.ties);
        let named = |(row, kind): (usize, &RankingRow)| match *kind {
            RankingRow::Element(index) => {
                Some((report.ranking[index].element.element.clone(), row))
            }
            RankingRow::Tie(_) => None,
        };
        let by_fragment = rows.iter().enumerate().filter_map(named).collect();
        Ranking {
            scale: Scale::new(report.ranking.iter().map(|it| it.score)),
            report,
            leaders,
            rows,
            by_fragment,
        }
    }

    pub fn element(&self, row: usize) -> Option<&RankedElement> {
        match self.rows.get(row)? {
            RankingRow::Element(index) => self.report.ranking.get(*index),
            RankingRow::Tie(_) => None,
        }
    }

    /// The row of an element or, if it has no rank, of the nearest one that contains it.
    pub fn row_of(&self, fragment: &str) -> Option<usize> {
        containers(fragment).find_map(|it| self.by_fragment.get(it).copied())
    }

    pub fn tie(&self, element: &RankedElement) -> Option<&TieGroup> {
        let ties = &self.report.ties;
        ties.get(
            ties.binary_search_by_key(&element.best, |tie| tie.best)
                .ok()?,
        )
    }

    pub fn heat(&self, element: &RankedElement) -> f64 {
        self.scale.heat(element.score)
    }
}
