//! The order in which edits are tried.

use model::{Read, Store};
use rustc_hash::FxHashMap;

use super::fix::Fix;
use crate::suspicion::Failure;

/// How much later an edit comes if some failing test never reads what it changes.
const PARTIAL: u64 = 8;

/// Edits that have been thought of.
#[derive(Default)]
pub(super) struct Pool {
    /// Each with its cost, and the number of those that were thought of before it.
    costs: FxHashMap<Fix, (u64, usize)>,
    /// The number of reads that have had their turn, and of those that gave any edit.
    pub(super) reads: usize,
    rank: u64,
}

pub(super) struct Candidate {
    pub(super) fix: Fix,
    pub(super) touched: Vec<Read>,
    /// Whether every failing test reads something that it changes, as a repair needs.
    pub(super) may_repair: bool,
}

impl Pool {
    /// Takes the edits for the next most suspicious read. An edit's cost is a product, so that the
    /// likeliest edits of many places come before the far-fetched ones of the first place.
    pub(super) fn add(&mut self, families: Vec<Vec<Fix>>) {
        self.reads += 1;
        self.rank += u64::from(families.iter().any(|family| !family.is_empty()));
        for (fix, nth) in families
            .into_iter()
            .flat_map(|own| own.into_iter().zip(1..))
        {
            let cost = (self.rank + 2) * (nth + 2) * u64::from(fix.size()).pow(2);
            let order = self.costs.len();
            let known = self.costs.entry(fix).or_insert((cost, order));
            known.0 = known.0.min(cost);
        }
    }

    pub(super) fn len(&self) -> usize {
        self.costs.len()
    }

    /// The first to try comes last.
    pub(super) fn into_queue(self, store: &Store, failures: &[Failure]) -> Vec<Candidate> {
        let costed = self.costs.into_iter().map(|(fix, (cost, order))| {
            let touched = fix.touches(store);
            let is_helped = |own: &Failure| touched.iter().any(|read| own.reads.contains(read));
            let may_repair = failures.iter().all(is_helped);
            let cost = if may_repair { cost } else { cost * PARTIAL };
            (
                (cost, order),
                Candidate {
                    fix,
                    touched,
                    may_repair,
                },
            )
        });
        let mut queue: Vec<_> = costed.collect();
        queue.sort_by_key(|own| std::cmp::Reverse(own.0));
        queue.into_iter().map(|own| own.1).collect()
    }
}
