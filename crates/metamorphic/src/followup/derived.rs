//! The search for the smallest changes that make a premise true, with no `.followup` file.
//!
//! Each edit is first tried alone. Further follow-ups take longer strides, and if one edit is not
//! enough, a climb adds those that bring the premise nearer.

use mutation::Dice;

use super::knobs::{features_read, knobs, unit};
use super::step::{Action, Plan, Slot, number};
use super::workbench::{Trial, Workbench};

/// The elements that all the trials of one search may look at, and the bounds on those trials.
const EFFORT: usize = 4_000_000;
const TRIALS: std::ops::RangeInclusive<usize> = 400..=3_000;
/// The most edits that a climb makes.
const HEIGHT: usize = 64;
/// The most units by which a number moves.
const REACH: f64 = 1e9;

struct Search<'b, 'a> {
    bench: &'b mut Workbench<'a>,
    dice: &'b mut Dice,
    knobs: Vec<Action>,
    /// Whether a positive number stays positive, and 0 does not become negative.
    keeps_signs: bool,
    last_trial: usize,
    digests: Vec<u64>,
    plans: Vec<Plan>,
}

pub(super) fn search(bench: &mut Workbench, count: usize, dice: &mut Dice) -> Vec<Plan> {
    let knobs = knobs(bench, dice);
    if knobs.is_empty() {
        let copy = Plan::default();
        let holds = bench.attempt(&copy).is_some_and(|own| own.distance == 0.0);
        return Vec::from_iter((holds && count > 0).then_some(copy));
    }
    let trials = (EFFORT / bench.elements.len().max(1)).clamp(*TRIALS.start(), *TRIALS.end());
    let mut search = Search {
        digests: vec![bench.quest.source().profile.contents[0]],
        bench,
        dice,
        knobs,
        keeps_signs: true,
        last_trial: 0,
        plans: Vec::new(),
    };
    // A count of 0 or less is seldom meant, even where no check says so. It is the last resort.
    for keeps_signs in [true, false] {
        if search.plans.is_empty() {
            search.keeps_signs = keeps_signs;
            search.last_trial = search.bench.trials + trials + 4 * count;
            search.find(count);
        }
    }
    search.plans.sort_by_key(Plan::size);
    search.plans
}

impl Search<'_, '_> {
    fn find(&mut self, count: usize) {
        let nothing = Plan::default();
        let Some(start) = self.bench.attempt(&nothing) else {
            return;
        };
        let (mut singles, mut useful) = (Vec::new(), Vec::new());
        for knob in self.knobs.clone() {
            let found = self.stretch(&nothing, start.distance, &knob);
            if let Some((plan, trial)) = found.filter(|own| own.1.distance == 0.0) {
                useful.push(plan.0[0].action.clone());
                singles.push((plan, trial));
            }
        }
        // `a >= b` holds if nothing changes, but is tested better if something does.
        let read = features_read(&self.bench.quest);
        singles.sort_by_key(|(plan, trial)| {
            let is_same = |&own: &usize| trial.profile.features[own] == start.profile.features[own];
            // One value is a smaller change than a whole element.
            (read.iter().all(is_same), plan.0[0].action.slot().is_none())
        });
        for (plan, trial) in singles {
            if self.plans.len() < count {
                self.offer(plan, &trial);
            }
        }
        let shifts = useful.iter().filter(|own| matches!(own, Action::Shift(..)));
        for shift in shifts.cycle().take(8 * count) {
            let plan = nothing.with(self.stride(shift));
            if self.plans.len() < count
                && let Some(trial) = self.attempt(&plan)
            {
                self.offer(plan, &trial);
            }
        }
        let is_alone = self.plans.is_empty();
        let firsts = if is_alone { self.knobs.clone() } else { useful };
        for round in 0..40 * count {
            if self.plans.len() >= count || self.is_spent() {
                break;
            }
            let mut plan = Plan::default();
            for _ in 0..if is_alone {
                round.min(1)
            } else {
                2 + round % 2
            } {
                let knob = &firsts[self.dice.below(firsts.len())];
                plan = plan.with(self.stride(knob));
            }
            if let Some(mut plan) = self.climb(plan) {
                if is_alone {
                    plan = self.bench.shrink(plan, |_, _| true);
                }
                if let Some(trial) = self.bench.attempt(&plan) {
                    self.offer(plan, &trial);
                }
            }
        }
    }

    fn is_spent(&self) -> bool {
        self.bench.trials >= self.last_trial
    }

    fn attempt(&mut self, plan: &Plan) -> Option<Trial> {
        let is_in_range = |slot: Slot| {
            let by = plan.shift_of(slot);
            by >= 0.0 || -by <= self.room(&Plan::default(), slot)
        };
        let mut slots = plan.0.iter().filter_map(|own| own.action.slot());
        (!self.is_spent() && slots.all(is_in_range)).then(|| self.bench.attempt(plan))?
    }

    fn offer(&mut self, plan: Plan, trial: &Trial) {
        let digest = trial.profile.contents[0];
        if trial.distance == 0.0 && !self.digests.contains(&digest) {
            self.digests.push(digest);
            if self.bench.is_valid(&plan) {
                self.plans.push(plan);
            }
        }
    }

    /// By how much a number can still fall.
    fn room(&self, plan: &Plan, slot: Slot) -> f64 {
        let store = &self.bench.model.store;
        match number(store, slot).filter(|&own| self.keeps_signs && own >= 0.0) {
            Some(own) => (own - unit(store, slot)).max(0.0) + plan.shift_of(slot),
            None => f64::INFINITY,
        }
    }

    /// The same edit, and if it is a shift, a longer one. Halves and doubles often cancel out.
    fn stride(&mut self, action: &Action) -> Action {
        let &Action::Shift(slot, by) = action else {
            return action.clone();
        };
        let store = &self.bench.model.store;
        let unit = unit(store, slot);
        let (least, size) = (
            by.abs() / unit,
            number(store, slot).unwrap_or(0.0).abs() / unit,
        );
        let most = if by < 0.0 && size > least {
            size
        } else {
            size + 2.0 * least + 4.0
        };
        let units = match self.dice.below(3) {
            0 if by < 0.0 => (size / 2.0).floor(),
            0 => size.floor(),
            _ => self.dice.between(least as i64, most.min(REACH) as i64) as f64,
        };
        Action::Shift(slot, units.max(least) * unit.copysign(by))
    }

    /// Adds edits while they bring the premise nearer. Those that the plan starts with stay.
    fn climb(&mut self, mut plan: Plan) -> Option<Plan> {
        let fixed: Vec<Slot> = plan.0.iter().filter_map(|own| own.action.slot()).collect();
        let mut distance = self.attempt(&plan)?.distance;
        for _ in 0..HEIGHT {
            if distance == 0.0 {
                return Some(plan);
            }
            let mut knobs = self.knobs.clone();
            knobs.retain(|own| own.slot().is_none_or(|slot| !fixed.contains(&slot)));
            let first = self.dice.below(knobs.len());
            knobs.rotate_left(first);
            let (better, trial) = knobs.iter().find_map(|knob| {
                (self.stretch(&plan, distance, knob)).filter(|own| own.1.distance < distance)
            })?;
            (plan, distance) = (better, trial.distance);
        }
        None
    }

    /// Adds an edit. A shift doubles while that does no harm, and is then the least that is enough.
    fn stretch(&mut self, plan: &Plan, distance: f64, knob: &Action) -> Option<(Plan, Trial)> {
        let &Action::Shift(slot, unit) = knob else {
            let longer = plan.with(knob.clone());
            return self.attempt(&longer).map(|trial| (longer, trial));
        };
        let room = if unit < 0.0 {
            self.room(plan, slot)
        } else {
            f64::INFINITY
        };
        let most = (room / unit.abs()).floor().min(REACH);
        let mut at = |units: f64| {
            let longer = plan.with(Action::Shift(slot, units * unit));
            self.attempt(&longer).map(|trial| (longer, trial))
        };
        let (mut best, mut nearest, mut short, mut units) = (None, distance, 0.0, 0.0_f64);
        while units < most && (best.is_none() || nearest > 0.0) {
            (short, units) = (units, (units * 2.0).clamp(1.0, most));
            match at(units).filter(|own| own.1.distance <= nearest) {
                Some(found) => (nearest, best) = (found.1.distance, Some(found)),
                None => return best,
            }
        }
        while nearest == 0.0 && units - short > 1.0 {
            let middle = ((short + units) / 2.0).floor();
            match at(middle).filter(|own| own.1.distance == 0.0) {
                Some(found) => (units, best) = (middle, Some(found)),
                None => short = middle,
            }
        }
        best
    }
}
