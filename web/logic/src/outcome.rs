//! The results of one run, and what can be picked in them.

use std::collections::HashMap;
use std::rc::Rc;

use tracelight::report::{
    Element, Location, RankedElement, RankingReport, Status, TestReport, TieGroup, Verdict,
};

use crate::matrix::{Matrix, containers};
use crate::protocol::{Reports, Revision};
use crate::text::{Offsets, Pane};

const LEADERS: usize = 100;

/// Cloning or comparing one costs little however large its reports are, as a component needs.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub revision: Revision,
    pub tests: Rc<TestReport>,
    pub matrix: Rc<Matrix>,
    pub ranking: Result<Rc<Ranking>, String>,
    /// The path of each editor's file, and the offsets of the text that was run.
    pub files: [(String, Offsets); 3],
}

/// The one thing that is lit in every view.
#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    /// An element of the model, by its fragment.
    Element(String),
    Test(usize),
    Message(usize, usize),
}

impl Outcome {
    pub fn new(revision: Revision, reports: Reports, files: [(String, Offsets); 3]) -> Outcome {
        Outcome {
            revision,
            tests: Rc::new(reports.tests),
            matrix: Rc::new(reports.matrix),
            ranking: reports.ranking.map(|report| Rc::new(Ranking::new(report))),
            files,
        }
    }

    /// The editor that shows a location's file.
    pub fn pane(&self, location: &Location) -> Option<Pane> {
        let shows = |pane: &Pane| self.files[*pane as usize].0 == location.file;
        Pane::ALL.into_iter().find(shows)
    }

    /// The innermost thing that is written at a position of the text that was run.
    pub fn at(&self, pane: Pane, position: u32) -> Option<Selection> {
        let offset = self.files[pane as usize].1.offset(position);
        let holds = |location: &Location| {
            self.pane(location) == Some(pane) && (location.start..=location.end).contains(&offset)
        };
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
            Selection::Test(_) | Selection::Message(..) => None,
        }
    }

    /// The test that is selected, or that holds the selected message.
    pub fn test(&self) -> Option<usize> {
        match self {
            Selection::Element(_) => None,
            Selection::Test(test) | Selection::Message(test, _) => Some(*test),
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
    /// The finite scores that are drawn coldest and hottest.
    scale: (f64, f64),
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
        let mut ties = report.ties.iter().enumerate().peekable();
        let (mut rows, mut by_fragment) = (Vec::new(), HashMap::new());
        for (index, element) in report.ranking.iter().enumerate() {
            if let Some((tie, _)) = ties.next_if(|(_, tie)| tie.best == element.best) {
                rows.push(RankingRow::Tie(tie));
            }
            by_fragment.insert(element.element.element.clone(), rows.len());
            rows.push(RankingRow::Element(index));
        }
        let scores = report.ranking.iter().map(|ranked| ranked.score.0);
        let widen = |(low, high): (f64, f64), score: f64| (low.min(score), high.max(score));
        Ranking {
            scale: scores
                .filter(|it| it.is_finite())
                .fold((0.0, f64::MIN), widen),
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

    /// How suspicious an element is beside the others, from 0 to 1. Each formula has its own scale.
    pub fn heat(&self, element: &RankedElement) -> f64 {
        let (lowest, highest) = self.scale;
        match element.score.0 {
            f64::INFINITY => 1.0,
            score if highest > lowest => ((score - lowest) / (highest - lowest)).max(0.0),
            _ => 0.0,
        }
    }
}
