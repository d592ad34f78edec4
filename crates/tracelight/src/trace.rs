//! Replays one test with the write log on, and keeps a window on what happens.

mod entries;
mod names;
mod replay;
mod shapes;
mod stage;
mod state;

use std::ops::Range;

pub(crate) use self::names::is_word;
pub(crate) use self::replay::{Entry, Replay, Trail};
pub(crate) use self::shapes::{Shapes, Slot, Target};
pub(crate) use self::stage::Stage;
use crate::report::TraceReport;
use crate::{Error, Workspace, results};

impl Workspace {
    /// The entries of a test's trace at some positions, from 0. The whole test runs for it, but
    /// only those entries take memory. To read many windows, use [`Workspace::debug`].
    pub fn trace(&self, test: usize, window: Range<u64>) -> Result<TraceReport, Error> {
        let stage = Stage::of_test(self, test)?;
        let test = &self.0.tests[test].0;
        let (mut replay, mut entries) = (Replay::new(&stage), Vec::new());
        let verdict = loop {
            replay.advance(&stage, test, u64::MAX, |trail, entry| {
                if window.contains(&trail.entries) {
                    entries.push(stage.describe(trail, entry));
                }
            });
            if let Some(verdict) = replay.verdict {
                break verdict;
            }
        };
        Ok(TraceReport {
            test: test.name.text.clone(),
            verdict: results::verdict(verdict),
            steps: replay.trail.steps,
            total: replay.trail.entries,
            from: window.start.min(replay.trail.entries),
            entries,
        })
    }
}
