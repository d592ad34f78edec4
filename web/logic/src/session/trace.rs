//! The part of one test's trace that the page holds.

use std::ops::Range;
use std::rc::Rc;

use tracelight::report::TraceReport;

use crate::outcome::Outcome;
use crate::protocol::{Request, Revision, TRACE_WINDOW};

/// One request is in flight at a time, so that dragging the scroll bar piles up no replays.
#[derive(Debug, Default)]
pub struct Trace {
    pub test: usize,
    pub window: Option<Result<Rc<TraceReport>, String>>,
    /// The name of the test that the user picked, which outlasts edits that move it.
    picked: Option<String>,
    /// The rows in sight. There are none while another tab is open.
    needed: Range<usize>,
    /// Whether the window belongs to earlier results. It stays until the new one comes.
    outdated: bool,
    waiting: bool,
}

impl Trace {
    pub(super) fn pick(&mut self, test: usize, outcome: Option<&Outcome>) {
        let result = outcome.and_then(|outcome| outcome.tests.tests.get(test));
        self.picked = result.map(|result| result.name.clone());
        self.show(test);
    }

    pub(super) fn renew(&mut self, outcome: &Outcome) {
        let tests = &outcome.tests.tests;
        let picked = |index: &usize| tests.get(*index).map(|it| &it.name) == self.picked.as_ref();
        let mut candidates = std::iter::once(self.test).chain(0..tests.len());
        let test = candidates.find(|index| *index < tests.len() && picked(index));
        let same = Some(self.test).filter(|test| *test < tests.len());
        self.show(test.or(outcome.first_failure()).or(same).unwrap_or(0));
        self.outdated = true;
        self.waiting = false;
    }

    pub(super) fn need(&mut self, rows: Range<usize>) {
        self.needed = rows;
    }

    /// Gives up on a request that the worker will not answer.
    pub(super) fn abandon(&mut self) {
        self.waiting = false;
    }

    pub(super) fn receive(&mut self, test: usize, window: Result<TraceReport, String>) {
        self.waiting = false;
        if test == self.test {
            self.outdated = false;
            self.window = Some(window.map(Rc::new));
        }
    }

    pub(super) fn request(&mut self, revision: Revision) -> Option<Request> {
        let (start, end) = (self.needed.start as u64, self.needed.end as u64);
        let held = match &self.window {
            Some(Ok(it)) => it.from <= start && end.min(it.total) <= it.from + TRACE_WINDOW,
            Some(Err(_)) => true,
            None => false,
        };
        if self.waiting || self.needed.is_empty() || (held && !self.outdated) {
            return None;
        }
        self.waiting = true;
        Some(Request::Trace {
            revision,
            test: self.test,
            from: start.saturating_sub(TRACE_WINDOW / 2),
        })
    }

    fn show(&mut self, test: usize) {
        if test != self.test {
            self.test = test;
            self.window = None;
            self.needed = 0..self.needed.len();
        }
    }
}
