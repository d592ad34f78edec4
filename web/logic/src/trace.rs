//! Moving through one test's trace.

use serde::{Deserialize, Serialize};
use tracelight::report::TraceReport;

use crate::outcome::Outcome;
use crate::protocol::Question;

/// The number of entries in one answer.
pub const WINDOW: u64 = 4_000;

/// A point in a run, at which the diagram shows the model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Moment {
    /// An entry of a test's trace.
    Trace { test: usize, position: u64 },
    /// The end of these statements.
    Play(Vec<String>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    pub test: usize,
    pub position: u64,
    /// The name of the test that the user picked, which outlasts edits that move it.
    picked: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Show(usize),
}

impl Trace {
    pub(crate) fn update(&mut self, action: Action, outcome: Option<&Outcome>) {
        match action {
            Action::Show(test) => {
                let result = outcome.and_then(|outcome| outcome.tests.tests.get(test));
                self.picked = result.map(|result| result.name.clone());
                self.test = test;
            }
        }
    }

    /// Follows the test into newer results.
    pub(crate) fn renew(&mut self, outcome: &Outcome) {
        let tests = &outcome.tests.tests;
        let picked = |index: &usize| tests.get(*index).map(|it| &it.name) == self.picked.as_ref();
        let mut candidates = std::iter::once(self.test).chain(0..tests.len());
        let test = candidates.find(|index| *index < tests.len() && picked(index));
        let same = Some(self.test).filter(|test| *test < tests.len());
        self.test = test.or(outcome.first_failure()).or(same).unwrap_or(0);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entries {
    pub test: usize,
    pub from: u64,
}

impl Question for Entries {
    type Answer = TraceReport;
}
