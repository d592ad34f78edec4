//! The choices that one run of a block makes, and the way from one combination to the next.

use crate::{Datum, Dice};

/// Runs that begin with the same choices meet the same options, so those are worked out once.
#[derive(Default)]
pub(super) struct Choices {
    made: Vec<Choice>,
    /// How many of them the present run has come to.
    reached: usize,
    /// Without dice, a new choice takes its first option.
    pub(super) dice: Option<Dice>,
}

struct Choice {
    options: Vec<Datum>,
    taken: usize,
}

impl Choices {
    /// Whether the next choice is one that an earlier run has met.
    pub(super) fn knows_next(&self) -> bool {
        self.reached < self.made.len()
    }

    pub(super) fn offer(&mut self, options: Vec<Datum>) {
        let taken = self
            .dice
            .as_mut()
            .map_or(0, |dice| dice.below(options.len()));
        self.made.push(Choice { options, taken });
    }

    /// Nothing if there is no option, which ends the run without a mutant.
    pub(super) fn take(&mut self) -> Option<Datum> {
        let choice = self.made.get(self.reached)?;
        self.reached += 1;
        choice.options.get(choice.taken).cloned()
    }

    /// The options that the present run has taken so far.
    pub(super) fn path(&self) -> impl Iterator<Item = u64> + '_ {
        self.made[..self.reached].iter().map(|own| own.taken as u64)
    }

    /// The number of combinations there would be if all were like the present one.
    pub(super) fn breadth(&self) -> f64 {
        self.made
            .iter()
            .map(|own| own.options.len() as f64)
            .product()
    }

    /// Goes on to the next combination, like an odometer. False after the last.
    pub(super) fn advance(&mut self) -> bool {
        self.reached = 0;
        while let Some(last) = self.made.last_mut() {
            last.taken += 1;
            if last.taken < last.options.len() {
                return true;
            }
            self.made.pop();
        }
        false
    }

    /// Starts a combination that the dice choose.
    pub(super) fn shake(&mut self) {
        self.reached = 0;
        self.made.truncate(1);
        if let Some(first) = self.made.pop() {
            self.offer(first.options);
        }
    }
}
