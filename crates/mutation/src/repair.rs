//! Searches for single edits that make the whole suite pass, from the most suspicious place on.

mod findings;
mod fix;
mod ideas;
mod queue;
mod trial;
mod values;
mod words;

use language::Fuel;
use rustc_hash::FxHashSet;

use crate::survey::Entry;
use crate::{Bench, Edit, Patcher, Suspicion};
pub use findings::{Findings, Merit, Repair};
use fix::Fix;
use ideas::Ideas;
use queue::{Candidate, Pool};
use trial::{Gain, Trial};

/// This many edits are thought of for each that may be tried, to choose from.
const CHOICE: usize = 12;

/// The search ends once it has this many repairs.
const REPAIRS: usize = 50;

/// Many edits make endless loops, so at first each gets only this fraction of the bench's fuel.
/// If there is no repair in the end, the first few that ran dry get all of it.
const THRIFT: u64 = 8;
const SECOND_CHANCES: usize = 25;

/// What thinking of an edit, making one, and writing one into the text cost for each element.
const IDEA_FUEL: u64 = 200;
const EDIT_FUEL: u64 = 50;
const PATCH_FUEL: u64 = 5000;

/// A search in progress. The size of its slices makes no difference to what it finds.
pub struct RepairSearch {
    bench: Bench,
    patcher: Patcher,
    ideas: Ideas,
    /// Until there are enough edits to choose from.
    pool: Option<Pool>,
    queue: Vec<Candidate>,
    current: Option<(Candidate, Edit, Trial)>,
    /// Those that are due a second chance, until they get it.
    dry: Option<Vec<Candidate>>,
    limit: usize,
    tried: usize,
    findings: Findings,
    /// Those of the repaired models, since two edits can give one model.
    fingerprints: FxHashSet<u64>,
}

impl RepairSearch {
    /// Takes a bench that has been surveyed and has no edit, and tries at most `limit` edits.
    pub fn new(
        bench: Bench,
        patcher: Patcher,
        suspicion: &Suspicion,
        limit: usize,
    ) -> RepairSearch {
        RepairSearch {
            ideas: Ideas::new(&bench, suspicion),
            bench,
            patcher,
            pool: Some(Pool::default()),
            queue: Vec::new(),
            current: None,
            dry: Some(Vec::new()),
            limit,
            tried: 0,
            findings: Findings::default(),
            fingerprints: FxHashSet::default(),
        }
    }

    /// True once the search is over.
    pub fn advance(&mut self, suspicion: &Suspicion, slice: &mut Fuel) -> bool {
        while !slice.is_spent() {
            if let Some(pool) = self.pool.take() {
                self.think(pool, suspicion, slice);
            } else if let Some((candidate, edit, mut trial)) = self.current.take() {
                match trial.advance(&mut self.bench, slice) {
                    None => self.current = Some((candidate, edit, trial)),
                    Some(true) => self.credit(candidate.fix, edit, trial.gain, suspicion, slice),
                    Some(false) if trial.ran_dry && candidate.may_repair => {
                        if let Some(dry) =
                            self.dry.as_mut().filter(|own| own.len() < SECOND_CHANCES)
                        {
                            dry.push(candidate);
                        }
                    }
                    Some(false) => {}
                }
            } else if let Some(candidate) = self.next() {
                self.start(candidate, suspicion, slice);
            } else {
                return true;
            }
        }
        false
    }

    /// The number of edits so far.
    pub fn tried(&self) -> usize {
        self.tried
    }

    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    fn think(&mut self, mut pool: Pool, suspicion: &Suspicion, slice: &mut Fuel) {
        let wanted = CHOICE.saturating_mul(self.limit);
        let Some(&read) = suspicion
            .reads
            .get(pool.reads)
            .filter(|_| pool.len() < wanted)
        else {
            charge(slice, IDEA_FUEL * pool.len() as u64);
            self.queue = pool.into_queue(self.ideas.store(), &suspicion.failures);
            return;
        };
        let families = self.ideas.families(read);
        let count =
            families.iter().map(Vec::len).sum::<usize>() + self.ideas.store().element_count();
        charge(slice, IDEA_FUEL * count as u64);
        pool.add(families);
        self.pool = Some(pool);
    }

    fn next(&mut self) -> Option<Candidate> {
        let is_over =
            self.findings.all().len() >= REPAIRS || self.dry.is_some() && self.tried >= self.limit;
        if is_over {
            self.queue.clear();
        }
        if self.queue.is_empty() && self.findings.all().is_empty() {
            self.queue = self.dry.take()?;
            self.queue.reverse();
        }
        self.queue.pop()
    }

    fn start(&mut self, candidate: Candidate, suspicion: &Suspicion, slice: &mut Fuel) {
        let store = self.ideas.store();
        let is_repaired = !self.findings.all().is_empty();
        if self.findings.has_no_use_for(&candidate.fix, store)
            || is_repaired && !candidate.may_repair
        {
            return;
        }
        charge(slice, EDIT_FUEL * store.element_count() as u64);
        let Some(edit) = (candidate.fix.edit(store)).filter(|own| self.bench.apply(own).is_ok())
        else {
            return;
        };
        let is_first_chance = self.dry.is_some();
        self.tried += usize::from(is_first_chance);
        let fuel = self.bench.fuel() / if is_first_chance { THRIFT } else { 1 };
        let (failures, touched) = (&suspicion.failures, &candidate.touched);
        let trial = Trial::new(&self.bench, failures, touched, is_repaired, fuel);
        self.current = Some((candidate, edit, trial));
    }

    /// The edit is on the bench, where it has helped some failing test and broken no other.
    fn credit(
        &mut self,
        fix: Fix,
        edit: Edit,
        gain: Gain,
        suspicion: &Suspicion,
        slice: &mut Fuel,
    ) {
        let store = self.ideas.store();
        let culprit = fix.culprit(store);
        let owner = suspicion.owner(culprit).unwrap_or(culprit);
        if gain.passing.len() < suspicion.failures.len() {
            return self.findings.add_gain(owner, gain, &fix);
        }
        charge(slice, PATCH_FUEL * store.element_count() as u64);
        let (description, adds) = (fix.describe(store), fix.insertion(store).is_some());
        if let Some(text) = self.admit() {
            let used = self.used(slice);
            self.findings.add(Repair {
                edit,
                culprit,
                description,
                text,
                fix,
                owner,
                used,
                adds,
            });
        }
    }

    /// The text of the edited model, if it is a new one that a person could have written.
    fn admit(&mut self) -> Option<String> {
        self.fingerprints
            .insert(self.bench.fingerprint())
            .then_some(())?;
        self.bench.check().ok()?;
        let text = self.patcher.patch(self.bench.rest()).ok()?;
        (!self.patcher.adds_escapes(&text)).then_some(text)
    }

    /// The number of elements that the suite runs or reads, with the edit that is on the bench.
    fn used(&mut self, slice: &mut Fuel) -> usize {
        let mut used = FxHashSet::default();
        for test in 0..self.bench.test_count() {
            let Ok(record) = self.bench.watch(test) else {
                continue;
            };
            charge(slice, record.fuel);
            used.extend(record.log.timeline.iter().filter_map(|entry| match *entry {
                Entry::Step(element) => Some(element),
                Entry::Read(read, _) => Some(read.element()),
                _ => None,
            }));
        }
        used.len()
    }
}

fn charge(slice: &mut Fuel, fuel: u64) {
    slice.0 = slice.0.saturating_sub_unsigned(fuel);
}
