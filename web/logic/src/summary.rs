//! The line that says how things stand.

use tracelight::report::{Location, Severity, TestReport, Verdict};

use crate::outcome::{Outcome, Selection};
use crate::session::{Phase, Session};
use crate::words::{count, percent};

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub verdict: Verdict,
    pub headline: String,
    /// What follows the headline, such as the coverage.
    pub detail: Option<String>,
    pub suspect: Option<Lead>,
}

/// The most suspicious thing, and how many others tie with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Lead {
    pub selection: Selection,
    pub location: Option<Location>,
    pub text: String,
    pub tied: usize,
}

impl Summary {
    pub fn new(outcome: &Outcome) -> Summary {
        let (verdict, headline) = headline(&outcome.tests);
        let total = outcome.matrix.total.percent;
        Summary {
            verdict,
            headline,
            detail: total.map(|_| format!("coverage {}", percent(total))),
            suspect: outcome
                .suspects()
                .iter()
                .find(|it| it.is_suspect())
                .map(|it| Lead {
                    selection: Selection::of(&it.element),
                    location: it.element.location.clone(),
                    text: it.element.text.clone(),
                    tied: it.worst - it.best,
                }),
        }
    }
}

fn headline(report: &TestReport) -> (Verdict, String) {
    let total = report.tests.len();
    match (report.failed, report.inconclusive) {
        _ if total == 0 => (Verdict::Inconclusive, "No tests yet".into()),
        (0, 0) if total == 1 => (Verdict::Pass, "The test passes".into()),
        (0, 0) => (Verdict::Pass, format!("All {total} tests pass")),
        (0, open) => (
            Verdict::Inconclusive,
            format!("{open} of {total} tests inconclusive"),
        ),
        (failed, 0) => (Verdict::Fail, format!("{failed} of {total} tests fail")),
        (failed, open) => (
            Verdict::Fail,
            format!("{failed} of {total} tests fail, {open} inconclusive"),
        ),
    }
}

/// Why the text in the editors has no results of its own, if that is so.
pub fn obstacle(session: &Session) -> Option<String> {
    let diagnostics = session.diagnostics.iter();
    let errors = diagnostics.filter(|it| it.severity == Severity::Error);
    match (&session.phase, errors.count()) {
        (Phase::Unavailable, _) => Some("The engine could not be loaded".into()),
        (Phase::Crashed, _) => Some("The engine crashed and was restarted".into()),
        (Phase::Stopped, _) => Some("Stopped".into()),
        _ if !session.blocked => None,
        (_, errors) => Some(format!("{} to fix", count(errors as u64, "error"))),
    }
}
