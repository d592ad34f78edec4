//! Makes a follow-up as small as it can be while it still shows what it showed.

use super::knobs::unit;
use super::step::{Action, Plan};
use super::workbench::Workbench;

/// The most smaller plans that are tried.
const TRIALS: usize = 200;
/// A shift first tries this many of its smallest amounts, since a fault need not be monotonic.
const SMALLEST: u32 = 4;

impl Workbench<'_> {
    /// The result is valid, differs from the source, makes the premise true and passes `shows`.
    pub fn shrink(
        &mut self,
        mut plan: Plan,
        mut shows: impl FnMut(&mut Self, &Plan) -> bool,
    ) -> Plan {
        let (last_trial, source) = (self.trials + TRIALS, self.quest.source());
        let mut will_do = |bench: &mut Self, plan: &Plan| {
            let trial = (bench.trials < last_trial)
                .then(|| bench.attempt(plan))
                .flatten();
            trial.is_some_and(|own| {
                own.distance == 0.0 && own.profile.contents[0] != source.profile.contents[0]
            }) && bench.is_valid(plan)
                && shows(bench, plan)
        };

        let mut singles: Vec<Plan> = plan.0.iter().map(|own| Plan(vec![own.clone()])).collect();
        singles.dedup();
        singles.retain(|_| plan.size() > 1);
        if let Some(single) = singles
            .into_iter()
            .take(TRIALS / 4)
            .find(|own| will_do(self, own))
        {
            plan = single;
        }
        let mut length = plan.size() / 2;
        while length > 0 {
            let (mut start, size) = (0, plan.size());
            while start < plan.size() {
                let mut shorter = plan.clone();
                shorter.0.drain(start..plan.size().min(start + length));
                match will_do(self, &shorter) {
                    true => plan = shorter,
                    false => start += length,
                }
            }
            // What one removal has made needless is looked for again.
            length = if plan.size() < size {
                length.min(plan.size() / 2)
            } else {
                length / 2
            };
        }

        // The amounts of a `.followup` file are its author's, and stay.
        for index in 0..plan.size() {
            let (Action::Shift(slot, by), None) = (&plan.0[index].action, plan.0[index].operation)
            else {
                continue;
            };
            let (slot, unit) = (*slot, unit(&self.model.store, *slot).copysign(*by));
            let (mut short, mut enough) = (0.0, (by / unit).round());
            while enough - short > 1.0 {
                let is_small = short < f64::from(SMALLEST);
                let units = if is_small {
                    short + 1.0
                } else {
                    ((short + enough) / 2.0).floor()
                };
                let mut smaller = plan.clone();
                smaller.0[index].action = Action::Shift(slot, units * unit);
                match will_do(self, &smaller) {
                    true => (plan, enough) = (smaller, units),
                    false => short = units,
                }
            }
        }
        plan
    }
}
