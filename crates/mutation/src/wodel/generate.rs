//! Goes through an operator's combinations of choices, or samples them if they are too many.

use std::collections::BTreeMap;

use model::{ElementId, Model, Store};

use super::Operator;
use super::choices::Choices;
use super::run::Run;
use crate::{Dice, Edit};

/// Up to this many combinations are counted exactly, however few of them are wanted.
const COUNTED: usize = 10_000;

/// The elements that one operator may look at while it counts, and again while it samples.
pub(super) const WORK: u64 = 10_000_000;

/// Applies operators to one file of a model.
pub struct Generator {
    store: Store,
    roots: Vec<ElementId>,
    seed: u64,
}

/// What an operator makes of a model.
#[derive(Clone, Debug)]
pub struct Brood {
    pub edits: Vec<Edit>,
    /// If these are only a sample, the number of all: exact up to some thousands, then an estimate.
    pub sampled_from: Option<u64>,
    dice: Dice,
}

impl Generator {
    pub fn new(model: &Model, document: usize, seed: u64) -> Generator {
        let mut store = model.store.clone();
        store.keep();
        let roots = model.documents.get(document).map(|own| own.roots.clone());
        Generator {
            store,
            roots: roots.unwrap_or_default(),
            seed,
        }
    }

    /// At most `limit` edits. An operator's name and the seed alone decide what is random in it.
    pub fn brood(&mut self, operator: &Operator, limit: usize) -> Brood {
        let limit = limit.min(operator.most.unwrap_or(usize::MAX));
        let mut dice = Dice::new(self.seed, operator.name.bytes().map(u64::from));
        let seed = dice.between(0, i64::MAX) as u64;
        let (edits, sampled_from) = match self.enumerate(operator, seed, limit.max(COUNTED)) {
            Some(edits) => (edits, None),
            None => self.sample(operator, seed, limit),
        };
        let mut brood = Brood {
            edits,
            sampled_from,
            dice,
        };
        brood.thin(limit);
        brood
    }

    fn enumerate(&mut self, operator: &Operator, seed: u64, most: usize) -> Option<Vec<Edit>> {
        let (mut choices, mut edits, mut work) = (Choices::default(), Vec::new(), 0);
        while edits.len() <= most && work < WORK {
            edits.extend(self.run(operator, seed, &mut choices, &mut work));
            if work < WORK && !choices.advance() {
                return Some(edits);
            }
        }
        None
    }

    /// The mean breadth of random walks estimates the size of a tree (Knuth, 1975).
    fn sample(&mut self, operator: &Operator, seed: u64, most: usize) -> (Vec<Edit>, Option<u64>) {
        let mut choices = Choices::default();
        choices.dice = Some(Dice::new(seed, [u64::MAX]));
        let mut edits = BTreeMap::new();
        let (mut walks, mut breadth, mut work) = (0.0_f64, 0.0, 0);
        while edits.len() < most && work < WORK {
            choices.shake();
            walks += 1.0;
            if let Some(edit) = self.run(operator, seed, &mut choices, &mut work) {
                breadth += choices.breadth();
                edits.insert(choices.path().collect::<Vec<_>>(), edit);
            }
        }
        // JSON's readers hold whole numbers exactly up to about here.
        let estimate = (breadth / walks.max(1.0)).min(1e15) as u64;
        let all = estimate.max(edits.len() as u64);
        (edits.into_values().collect(), Some(all))
    }

    fn run(
        &mut self,
        operator: &Operator,
        seed: u64,
        choices: &mut Choices,
        work: &mut u64,
    ) -> Option<Edit> {
        let mut run = Run::new(&mut self.store, &self.roots, choices, seed);
        let edit = run.block(&operator.commands);
        *work += run.work.get();
        self.store.undo();
        edit
    }
}

impl Brood {
    /// Cuts the largest broods down to one size, such that `limit` edits are left in all.
    pub fn share(broods: &mut [Brood], limit: usize) {
        let mut by_size: Vec<&mut Brood> = broods.iter_mut().collect();
        by_size.sort_by_key(|brood| brood.edits.len());
        let (mut room, count) = (limit, by_size.len());
        for (done, brood) in by_size.into_iter().enumerate() {
            brood.thin(room / (count - done));
            room -= brood.edits.len();
        }
    }

    fn thin(&mut self, most: usize) {
        if self.edits.len() > most {
            self.sampled_from.get_or_insert(self.edits.len() as u64);
            self.dice.thin(&mut self.edits, most);
        }
    }
}
