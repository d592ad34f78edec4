//! The default ranking of the results on screen, which sharpens while the worker has time.

use tracelight::report::RankingReport;
use tracelight::{LocateJob, Results};

use crate::router::say;

/// Short, since a keystroke that comes during a slice has to wait for its end.
const SLICE_FUEL: u64 = 1_000_000;

/// The first ranking may take this much, so that it comes with the verdicts of a small suite.
const FIRST_FUEL: u64 = 4_000_000;

/// Reports come after 1, 2, 4 and 8 slices, and from then on after this many more.
const REPORT_SLICES: u32 = 16;

pub(crate) struct Locating {
    job: LocateJob,
    slices: u32,
}

impl Locating {
    /// Gives the ranking to show at once, and what will sharpen it if anything can.
    pub(crate) fn start(
        results: &Results,
        formula: Option<&str>,
    ) -> (Result<RankingReport, String>, Option<Locating>) {
        if formula.is_some() {
            return (results.ranking(formula).map_err(say), None);
        }
        let mut job = match results.start_locating(None) {
            Ok(job) => job,
            Err(error) => return (Err(say(error)), None),
        };
        let (is_finished, slices) = (job.advance(FIRST_FUEL), 0);
        (
            Ok(job.report()),
            (!is_finished).then_some(Locating { job, slices }),
        )
    }

    /// Gives a report if one is due, and itself unless that is the last.
    pub(crate) fn advance(mut self) -> (Option<RankingReport>, Option<Locating>) {
        let is_finished = self.job.advance(SLICE_FUEL);
        self.slices += 1;
        let is_due = self.slices.is_power_of_two() || self.slices.is_multiple_of(REPORT_SLICES);
        (
            (is_due || is_finished).then(|| self.job.report()),
            (!is_finished).then_some(self),
        )
    }
}
