//! Which pairs of test cases each relation is judged on.

use rustc_hash::FxHashMap;
use syntax::{Diagnostic, limits};

use crate::{Project, Relation};

/// The most tuples of all relations together.
const TUPLES: usize = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairs {
    /// Every ordered pair of distinct test cases that are made of sources.
    Sources,
    /// Each source with each of its follow-ups for the relation, in that order.
    FollowUps,
    Both,
}

#[derive(Default)]
pub struct Tuples {
    /// Each test case that is in some tuple, as the position of one model in each domain.
    pub cases: Vec<Vec<usize>>,
    /// For each relation, the positions of the two cases of each tuple.
    pub pairs: Vec<Vec<[u32; 2]>>,
    positions: FxHashMap<Vec<usize>, u32>,
}

impl Project {
    /// GOTTEN's rule: the sources are paired only as long as there is no follow-up at all.
    pub fn usual_pairs(&self) -> Pairs {
        match self
            .domains
            .iter()
            .any(|own| own.sources().end < own.specimens.len())
        {
            true => Pairs::FollowUps,
            false => Pairs::Sources,
        }
    }

    pub fn tuples(&self, relations: &[&Relation], pairs: Pairs) -> Result<Tuples, Diagnostic> {
        let counts: Vec<usize> = self.domains.iter().map(|own| own.sources().end).collect();
        let mut tuples = Tuples::default();
        let mut room = TUPLES;
        let mut admit = |count: usize| {
            room = room.checked_sub(count).ok_or_else(|| {
                let limit = limits::grouped(TUPLES as u64);
                Diagnostic::error(
                    None,
                    format!("the models make more than the limit of {limit} tuples"),
                )
                .hint("choose fewer relations, or pair the sources only with their follow-ups")
            })?;
            Ok::<(), Diagnostic>(())
        };
        for relation in relations {
            let mut own = Vec::new();
            let cases = size(&counts);
            if pairs != Pairs::FollowUps && cases > 1 {
                admit(cases.saturating_mul(cases - 1))?;
                let cases: Vec<u32> = product(&counts).map(|case| tuples.position(case)).collect();
                for &first in &cases {
                    own.extend(
                        cases
                            .iter()
                            .filter(|&&own| own != first)
                            .map(|&second| [first, second]),
                    );
                }
            }
            let folder = relation.name.text.to_lowercase();
            for (index, domain) in self
                .domains
                .iter()
                .enumerate()
                .filter(|_| pairs != Pairs::Sources)
            {
                // Each other domain gives one source to both test cases, each of them in turn.
                let mut others = counts.clone();
                others[index] = 1;
                for (position, specimen) in domain.specimens.iter().enumerate() {
                    let Some(origin) = specimen
                        .origin
                        .as_ref()
                        .filter(|own| own.relation == folder)
                    else {
                        continue;
                    };
                    admit(size(&others))?;
                    own.extend(product(&others).map(|mut case| {
                        [origin.source, position].map(|model| {
                            case[index] = model;
                            tuples.position(case.clone())
                        })
                    }));
                }
            }
            tuples.pairs.push(own);
        }
        Ok(tuples)
    }
}

impl Tuples {
    fn position(&mut self, case: Vec<usize>) -> u32 {
        *self.positions.entry(case).or_insert_with_key(|case| {
            self.cases.push(case.clone());
            self.cases.len() as u32 - 1
        })
    }
}

fn size(counts: &[usize]) -> usize {
    counts
        .iter()
        .fold(1, |size, &count| size.saturating_mul(count))
}

/// Every choice of one number below each count, with the last one changing fastest.
fn product(counts: &[usize]) -> impl Iterator<Item = Vec<usize>> {
    (0..size(counts)).map(move |mut number| {
        let mut choice = vec![0; counts.len()];
        for (digit, count) in choice.iter_mut().zip(counts).rev() {
            (*digit, number) = (number % count, number / count);
        }
        choice
    })
}
