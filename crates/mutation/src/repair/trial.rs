//! Holds one edit against the suite, and gives up on it as early as it can.

use std::cmp::Reverse;

use language::Fuel;
use model::Read;
use rustc_hash::FxHashSet;
use tdl::{TestOutcome, Verdict};

use super::values::distinct;
use crate::Bench;
use crate::suspicion::Failure;

/// The failing tests that an edit helps, if it breaks no other.
#[derive(Clone, Debug, Default)]
pub(super) struct Gain {
    /// Those that get further, the ones that pass included.
    pub(super) further: FxHashSet<usize>,
    pub(super) passing: FxHashSet<usize>,
}

/// The runs of one edit, one test at a time.
pub(super) struct Trial {
    /// The tests still to run, the next one last.
    pending: Vec<usize>,
    /// How many of the first tests may show no gain before the edit is given up.
    patience: usize,
    /// Whether the edit is of no use unless every test passes.
    wants_all: bool,
    /// For each stimulus.
    fuel: u64,
    pub(super) gain: Gain,
    /// Whether more fuel might have given another answer.
    pub(super) ran_dry: bool,
}

impl Trial {
    /// Takes a bench that has the edit. The failures come shortest first.
    pub(super) fn new(
        bench: &Bench,
        failures: &[Failure],
        touched: &[Read],
        wants_all: bool,
        fuel: u64,
    ) -> Trial {
        // An edit with two ends may help only the tests that come by one of them.
        let witness = |read| failures.iter().find(|own| own.reads.contains(read));
        let witnesses = distinct(touched.iter().filter_map(witness).map(|own| own.test));
        let patience = witnesses.len();
        let mut passing: Vec<usize> = (0..bench.test_count()).collect();
        passing.retain(|&test| bench.record(test).outcome.verdict == Verdict::Pass);
        passing.sort_by_key(|&test| Reverse(bench.record(test).fuel));
        let failing = failures.iter().map(|own| own.test);
        let mut pending = distinct(witnesses.into_iter().chain(failing).chain(passing));
        pending.retain(|&test| bench.affects(test));
        pending.reverse();
        Trial {
            pending,
            patience,
            wants_all,
            fuel,
            gain: Gain::default(),
            ran_dry: false,
        }
    }

    /// Runs the next test. Once the trial is over, it tells whether the edit is of any use.
    pub(super) fn advance(&mut self, bench: &mut Bench, slice: &mut Fuel) -> Option<bool> {
        let Some(test) = self.pending.pop() else {
            return Some(!self.gain.further.is_empty());
        };
        let Ok(run) = bench.run_within(self.fuel, test, &mut ()) else {
            return Some(false);
        };
        super::charge(slice, run.fuel);
        let (before, after) = (&bench.record(test).outcome, &run.outcome);
        let passes = after.verdict == Verdict::Pass;
        self.ran_dry |= !passes && run.fuel >= self.fuel;
        if !passes && (self.wants_all || before.verdict == Verdict::Pass) {
            return Some(false);
        }
        if before.verdict == Verdict::Fail {
            let is_further = after.verdict == Verdict::Fail && progress(after) > progress(before);
            self.gain
                .further
                .extend((passes || is_further).then_some(test));
            self.gain.passing.extend(passes.then_some(test));
            self.patience = self.patience.saturating_sub(1);
        }
        (self.patience == 0 && self.gain.further.is_empty()).then_some(false)
    }
}

/// How far a test gets: the messages before the first that fails, and how much of a text agrees.
fn progress(outcome: &TestOutcome) -> (usize, usize) {
    let failed = outcome
        .messages
        .iter()
        .position(|own| own.verdict == Verdict::Fail);
    let agreeing = failed.and_then(|at| {
        let message = &outcome.messages[at];
        let (expected, actual) = (message.expected.as_ref()?, message.actual.as_ref()?);
        let pairs = expected
            .strip_prefix('"')?
            .chars()
            .zip(actual.strip_prefix('"')?.chars());
        Some(pairs.take_while(|(a, b)| a == b).count())
    });
    (
        failed.unwrap_or(outcome.messages.len()),
        agreeing.unwrap_or(0),
    )
}
