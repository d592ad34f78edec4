//! Weighs each element by what the tests read of it, and how near that was to their going wrong.

pub(crate) mod clues;
mod signs;
mod symptom;

use std::cmp::Reverse;

use model::{ElementId, Read, Store};
use rustc_hash::{FxHashMap, FxHashSet};
use tdl::Verdict;

use crate::Bench;
use crate::edit::saved_features;
use crate::survey::{Entry, Record};
use clues::Clues;
use signs::Lapse;
use symptom::Symptom;

/// Shares are whole numbers of these parts, so that their sums do not depend on the tests' order.
const WHOLE: u64 = 1 << 20;

/// The most failing tests, the shortest ones, that are held against every element that never runs.
const CLOSELY_READ: usize = 16;

/// What the survey of a bench says about where the fault is.
pub struct Suspicion {
    /// The shortest first.
    pub(crate) failures: Vec<Failure>,
    /// All that they read before going wrong, the most suspicious first.
    pub(crate) reads: Vec<Read>,
    evidence: FxHashMap<ElementId, Evidence>,
    /// For each element, the nearest ranked one that is it or contains it.
    owners: FxHashMap<ElementId, ElementId>,
}

pub(crate) struct Failure {
    pub(crate) test: usize,
    symptom: Symptom,
    pub(crate) clues: Clues,
    /// What the model read before it went wrong.
    pub(crate) reads: FxHashSet<Read>,
}

/// The greater is the more suspicious. Each field decides only among those that tie so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Evidence {
    /// The signs, over the failing tests, that it was due to run, if no test ever runs it.
    pub missed: u32,
    /// The failing and the passing tests that use the most suspicious of its features.
    pub failing: u32,
    pub passing: Reverse<u32>,
    /// The failing tests that got stuck in it.
    pub stuck: u32,
    /// Whether it has anything of its own to get wrong, apart from parts that are ranked.
    has_substance: bool,
    /// Its share of the blame for events that did not come.
    pub silent: u64,
    /// Ochiai for that feature, over the stretches between one right output and the next.
    sharpness: u64,
    has_run: bool,
    /// The sum, over the failing tests, of 1 / (1 + the steps from its first use to the failure).
    nearness: u64,
    depth: usize,
    /// The fewest such steps.
    pub distance: Reverse<u64>,
}

/// How the tests use one feature of an element, or run it.
#[derive(Clone, Copy, Default)]
struct Usage {
    failing: u32,
    passing: u32,
    /// The stretches that end in a wrong output, and those that end in a right one.
    bad: u32,
    good: u32,
    nearness: u64,
    distance: Option<u64>,
}

/// A read, or else a step of the element.
type Use = (ElementId, Option<Read>);

impl Suspicion {
    /// Takes a bench that has been surveyed and has no edit, and the elements that get a rank.
    pub fn new(bench: &Bench, ranked: &[ElementId]) -> Suspicion {
        let store = &bench.model().store;
        let mut suspicion = Suspicion {
            failures: Vec::new(),
            reads: Vec::new(),
            evidence: ranked
                .iter()
                .map(|&own| (own, Evidence::default()))
                .collect(),
            owners: FxHashMap::default(),
        };
        suspicion.describe_elements(bench);
        let mut tests: Vec<_> = bench.surveyed().enumerate().collect();
        tests.retain(|(_, (_, record))| record.outcome.verdict != Verdict::Inconclusive);
        tests.sort_by_key(|&(_, (test, record))| (record.fuel, &test.name.text));
        let runs = |own| bench.language().takes_steps(store.class(own));
        let mut idle = ranked.to_vec();
        idle.retain(|own| !suspicion.evidence[own].has_run && runs(*own));

        let mut usage = FxHashMap::default();
        for (index, (test, record)) in tests {
            let symptom = Symptom::of(test, record);
            let (entries, reads) = tally(record, symptom.cut, &mut usage);
            if record.outcome.verdict == Verdict::Fail {
                let failure = Failure {
                    test: index,
                    clues: Clues::new(test, record, &symptom),
                    symptom,
                    reads,
                };
                let idle = if suspicion.failures.len() < CLOSELY_READ {
                    &idle[..]
                } else {
                    &[]
                };
                let lapse = Lapse {
                    store,
                    failure: &failure,
                    entries,
                };
                suspicion.read_signs(&lapse, idle, runs);
                suspicion.failures.push(failure);
            }
        }
        suspicion.weigh(store, usage);
        suspicion
    }

    pub fn evidence(&self, element: ElementId) -> Evidence {
        self.evidence.get(&element).copied().unwrap_or_default()
    }

    /// The ranked element that answers for this one.
    pub(crate) fn owner(&self, element: ElementId) -> Option<ElementId> {
        self.owners.get(&element).copied()
    }

    fn blame(&mut self, element: ElementId, change: impl FnOnce(&mut Evidence)) {
        if let Some(evidence) = self
            .owner(element)
            .and_then(|own| self.evidence.get_mut(&own))
        {
            change(evidence);
        }
    }

    fn describe_elements(&mut self, bench: &Bench) {
        let (store, mut depths) = (&bench.model().store, FxHashMap::<_, usize>::default());
        for element in bench.elements() {
            let container = store.container(element);
            let depth = container
                .and_then(|own| depths.get(&own))
                .map_or(0, |own| own + 1);
            depths.insert(element, depth);
            let Some(evidence) = self.evidence.get_mut(&element) else {
                let owner = container.and_then(|own| self.owner(own));
                self.owners.extend(owner.map(|own| (element, own)));
                self.blame(element, |own| own.has_substance = true);
                continue;
            };
            evidence.depth = depth;
            evidence.has_substance = saved_features(store, element).any(|id| {
                let feature = &store.metamodel()[id];
                !(feature.containment || feature.is_many() || feature.dynamic)
                    && feature.name != "name"
                    && !store.get(element, id).is_null()
            });
            self.owners.insert(element, element);
        }
        for element in bench.surveyed().flat_map(|own| &own.1.log.stepped) {
            self.evidence
                .entry(*element)
                .and_modify(|own| own.has_run = true);
        }
    }

    fn read_signs(&mut self, lapse: &Lapse, idle: &[ElementId], runs: impl Fn(ElementId) -> bool) {
        let silent = lapse.silent();
        for &element in &silent {
            self.blame(element, |own| own.silent += WHOLE / silent.len() as u64);
        }
        if let Some(element) = lapse.dead_end(runs) {
            self.blame(element, |own| own.stuck += 1);
        }
        for (element, signs) in lapse.due(idle) {
            self.blame(element, |own| own.missed += signs);
        }
    }

    /// Gives each element the evidence of its most suspicious use.
    fn weigh(&mut self, store: &Store, usage: FxHashMap<Use, Usage>) {
        let mut reads = Vec::new();
        for ((element, read), usage) in usage.into_iter().filter(|own| own.1.failing > 0) {
            let mut slot = 0;
            if let Some(Read::Slot(_, id)) = read {
                let metamodel = store.metamodel();
                // The fault is in what the author wrote, and not in the state of a run.
                if metamodel[id].dynamic || !(metamodel.is_saved(id) || metamodel.is_container(id))
                {
                    continue;
                }
                slot = 1 + id.index();
            }
            let stretches = self.failures.len() as f64 * f64::from(usage.bad + usage.good);
            let evidence = Evidence {
                failing: usage.failing,
                passing: Reverse(usage.passing),
                sharpness: (WHOLE as f64 * f64::from(usage.bad) / stretches.sqrt()).round() as u64,
                nearness: usage.nearness,
                distance: Reverse(usage.distance.unwrap_or(0)),
                ..self
                    .owner(element)
                    .map(|own| self.evidence(own))
                    .unwrap_or_default()
            };
            self.blame(element, |own| *own = evidence.max(*own));
            reads.extend(read.map(|read| (Reverse(evidence), element, slot, read)));
        }
        reads.sort_by_key(|&(evidence, element, slot, _)| (evidence, element, slot));
        // Among those that the same numbers of tests use, the features take turns, so that a search
        // gets past a crowd of elements of one kind.
        let mut turns = FxHashMap::<_, usize>::default();
        let mut reads: Vec<_> = (reads.into_iter())
            .map(|(Reverse(own), _, slot, read)| {
                let level = Reverse((own.missed, own.failing, own.passing));
                let turn = turns.entry((level, slot)).or_default();
                *turn += 1;
                ((level, *turn), read)
            })
            .collect();
        reads.sort_by_key(|own| own.0);
        self.reads = reads.into_iter().map(|own| own.1).collect();
        for evidence in self.evidence.values_mut().filter(|own| own.failing == 0) {
            // Nothing tells these apart.
            *evidence = Evidence {
                missed: evidence.missed,
                ..Evidence::default()
            };
        }
    }
}

/// Counts what a test uses up to a cut. Gives its last stretch, and all that it has read.
fn tally<'a>(
    record: &'a Record,
    cut: usize,
    usage: &mut FxHashMap<Use, Usage>,
) -> (&'a [Entry], FxHashSet<Read>) {
    let (log, fails) = (&record.log, record.outcome.verdict == Verdict::Fail);
    let is_output = |entry: &Entry| match entry {
        Entry::Event(_) => true,
        Entry::Text(slot, is_expected) => *is_expected && !log.texts[slot].is_input,
        _ => false,
    };
    let timeline = &log.timeline[..cut];
    let mut steps_left = timeline
        .iter()
        .filter(|own| matches!(own, Entry::Step(_)))
        .count() as u64;
    let (mut used, mut last) = (FxHashSet::default(), &[][..]);
    let mut stretches = timeline.split_inclusive(is_output).peekable();
    while let Some(stretch) = stretches.next() {
        let (is_bad, mut met) = (fails && stretches.peek().is_none(), FxHashSet::default());
        for entry in stretch {
            let key = match *entry {
                Entry::Step(element) => (element, None),
                Entry::Read(read, _) => (read.element(), Some(read)),
                _ => continue,
            };
            steps_left -= u64::from(key.1.is_none());
            if !met.insert(key) {
                continue;
            }
            let usage = usage.entry(key).or_default();
            *(if is_bad {
                &mut usage.bad
            } else {
                &mut usage.good
            }) += 1;
            match (used.insert(key), fails) {
                (true, true) => {
                    usage.failing += 1;
                    usage.nearness += WHOLE / (1 + steps_left);
                    usage.distance = Some(usage.distance.unwrap_or(u64::MAX).min(steps_left));
                }
                (true, false) => usage.passing += 1,
                (false, _) => {}
            }
        }
        last = stretch;
    }
    (last, used.into_iter().filter_map(|own| own.1).collect())
}
