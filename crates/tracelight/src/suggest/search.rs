//! Varies a suite's stimuli in rounds, until some run covers more or tells a rival from the model.
//!
//! As in a fuzzer, a run that covers something in a new way is kept, to be varied in turn.

use std::hash::{BuildHasher, Hash};
use std::ops::RangeInclusive;

use coverage::{Row, Subject};
use language::{AleEngine, Budget, Engine, Fuel};
use mutation::{Dice, Edit};
use rustc_hash::{FxBuildHasher, FxHashSet};
use tdl::{Test, Verdict};

use super::goal::{Aim, Goal};
use super::probes::{Probes, Sight};
use super::redundancy::spare;
use super::runs::Run;
use super::stimuli::{Script, Stimuli, Words};
use crate::Workspace;
use crate::mutate::perform;
use crate::trace::Stage;

/// The variations in a round, and how many of them are tried on one rival, and on all.
const VARIATIONS: usize = 64;
const TRIES: RangeInclusive<usize> = 3..=24;
const ALL_TRIES: usize = 1_000;

/// The most rounds, and the most in a row that find nothing new.
const ROUNDS: usize = 100;
const BARREN_ROUNDS: usize = 16;

/// The most runs that are kept to be varied.
const POOL: usize = 500;

/// A goal is given up after this many runs of which no test could be written.
const MISSES: usize = 6;

pub(crate) struct Quest<'a> {
    pub(crate) workspace: &'a Workspace,
    /// The index of the workspace's model in whose ids the edits are given.
    pub(crate) model: usize,
    /// Tests record what the model does with this edit, and are to fail with those of the rivals.
    pub(crate) base: Edit,
    pub(crate) rivals: Vec<Edit>,
    /// What the suite covers, if tests are to cover the rest.
    pub(crate) covered: Option<&'a Row>,
    /// For each stimulus, and for the whole search.
    pub(crate) budget: Budget,
    pub(crate) effort: u64,
    pub(crate) seed: u64,
}

/// A test that has been run on the model, where it passes, and on each rival that it kills.
pub(crate) struct Finding {
    /// Its body in the short form.
    pub(crate) lines: Vec<String>,
    /// What it was made for, and all that it achieves.
    pub(crate) purpose: Aim,
    pub(crate) aims: Vec<Aim>,
}

pub(crate) struct Search {
    pub(super) stage: Stage,
    pub(super) budget: Budget,
    pub(super) probes: Probes,
    /// The model, and a copy that takes the rivals' edits.
    pub(super) engine: AleEngine,
    pub(super) double: AleEngine,
    /// What the probes see before any stimulus.
    pub(super) rest: Sight,
    pub(super) rivals: Vec<Edit>,
    pub(super) goals: Vec<Goal>,
    pub(super) findings: Vec<Finding>,
    pub(super) subject: Option<Subject>,
    stimuli: Stimuli,
    /// The stimuli of the tests that fail. To record what they do would contradict those tests.
    pub(super) disputed: Vec<Script>,
    dice: Dice,
    /// The runs of this round, and the next goal to hold them against.
    batch: Vec<Run>,
    next_goal: usize,
    tries: usize,
    pool: Vec<Run>,
    /// Digests of the scripts so far, and of the ways in which they have covered the model.
    known: FxHashSet<u64>,
    round: usize,
    fruitful_round: usize,
    pub(super) spent: u64,
    effort: u64,
}

impl Search {
    pub(crate) fn new(quest: Quest) -> Search {
        let contents = &*quest.workspace.0;
        let mut engine = contents.models[quest.model].engine().clone();
        engine.renew(quest.budget);
        // An edit that is refused leaves the model as it was.
        engine.edit(|store| quest.base.apply(store)).ok();
        let stage = Stage::new(quest.workspace, engine.clone());
        let tests = contents.tests.iter().filter(|own| own.1 == quest.model);
        let tests: Vec<&Test> = tests.map(|own| &own.0).collect();
        let probes = Probes::new(&stage, &tests);
        let rest = probes.look(&mut engine, true);
        let stimuli = Stimuli::new(&stage, &tests);
        let mut fails = |test| perform(&mut engine, test, quest.budget, &mut ()).0 == Verdict::Fail;
        let disputed = (tests.iter().zip(&stimuli.seeds))
            .filter(|(test, script)| !script.is_empty() && fails(test))
            .map(|(_, script)| script.clone())
            .collect();
        engine.reset();
        let subject = quest.workspace.subject(engine.model());
        let elements: Vec<_> = subject.iter().flat_map(Subject::elements).collect();
        let uncovered = quest
            .covered
            .map(|row| Goal::uncovered(row, stage.store(), &elements));
        let (mut goals, mut double) = (uncovered.unwrap_or_default(), engine.clone());
        let traced = |element| {
            let number = subject.as_ref()?.number(element)?;
            quest.covered?.traced().contains(number).then_some(number)
        };
        let rivals = quest.rivals.iter().enumerate();
        goals.extend(rivals.map(|(index, edit)| Goal::kill(index, edit, &mut double, traced)));
        Search {
            stimuli,
            disputed,
            stage,
            budget: quest.budget,
            probes,
            engine,
            double,
            rest,
            rivals: quest.rivals,
            next_goal: goals.len(),
            tries: 0,
            goals,
            findings: Vec::new(),
            subject,
            dice: Dice::new(quest.seed, []),
            batch: Vec::new(),
            pool: Vec::new(),
            known: FxHashSet::default(),
            round: 0,
            fruitful_round: 0,
            spent: 0,
            effort: quest.effort,
        }
    }

    /// True once the search is over.
    pub(crate) fn advance(&mut self, slice: &mut Fuel) -> bool {
        while self.spent < self.effort && self.open().next().is_some() {
            if slice.is_spent() {
                return false;
            }
            let before = self.spent;
            if self.next_goal < self.goals.len() {
                self.pursue(self.next_goal);
                self.next_goal += 1;
            } else if self.round < ROUNDS.min(self.fruitful_round + BARREN_ROUNDS) {
                self.explore();
            } else {
                break;
            }
            slice.0 = slice.0.saturating_sub_unsigned(self.spent - before);
        }
        true
    }

    /// In hundredths, by whichever limit is nearest.
    pub(crate) fn progress(&self) -> (usize, usize) {
        let by_work = self.spent.saturating_mul(100) / self.effort.max(1);
        (
            (100 * self.round / ROUNDS).max(by_work as usize).min(100),
            100,
        )
    }

    /// Whether it has ended for want of fuel, and not for want of ideas.
    pub(super) fn is_cut_short(&self) -> bool {
        self.spent >= self.effort && self.open().next().is_some()
    }

    /// Without those that achieve nothing beyond the others.
    pub(crate) fn findings(&self) -> impl Iterator<Item = &Finding> {
        let merits: Vec<Vec<Aim>> = self.findings.iter().map(|own| own.aims.clone()).collect();
        let spare = spare(&merits, 0..merits.len());
        let kept = self
            .findings
            .iter()
            .enumerate()
            .filter(move |own| !spare.contains(&own.0));
        kept.map(|own| own.1)
    }

    pub(super) fn open(&self) -> impl Iterator<Item = Aim> + '_ {
        self.goals
            .iter()
            .filter(|own| !own.is_met)
            .map(|own| own.aim)
    }

    /// The first round has the suite's own stimuli, since often only an assertion is missing.
    fn explore(&mut self) {
        let scripts = match self.round {
            0 => self.stimuli.seeds.clone(),
            _ => (0..VARIATIONS).map(|_| self.variation()).collect(),
        };
        (self.round, self.next_goal) = (self.round + 1, 0);
        self.batch.clear();
        self.tries = (ALL_TRIES / self.open().count().max(1)).clamp(*TRIES.start(), *TRIES.end());
        for script in scripts {
            let is_wanted = self.spent < self.effort && self.is_new(&script);
            let Some(run) = is_wanted.then(|| self.try_out(script)).flatten() else {
                continue;
            };
            if self.pool.len() < POOL && self.is_new(&run.reached) {
                self.fruitful_round = self.round;
                self.pool.push(run.clone());
            }
            self.batch.push(run);
        }
        self.batch
            .sort_by_key(|run| run.script.iter().map(|own| own.len() + 10).sum::<usize>());
    }

    fn variation(&mut self) -> Script {
        let open: Vec<&Goal> = self.goals.iter().filter(|own| !own.is_met).collect();
        let goal = self.dice.pick(&open).copied();
        let runs = if self.dice.below(3) == 0 {
            &self.batch
        } else {
            &self.pool
        };
        let is_strict = self.dice.below(4) > 0;
        let is_near = |run: &&Run| {
            goal.is_some_and(|own| {
                own.is_near(&run.reads) && (own.is_touched(&run.reached) || !is_strict)
            })
        };
        let near: Vec<&Run> = runs.iter().filter(is_near).collect();
        let parent = self
            .dice
            .pick(&near)
            .copied()
            .or_else(|| self.dice.pick(&self.pool));
        let (parent, no_clue) = (parent.map_or(&[][..], |own| &own.script), Words::default());
        self.stimuli.vary(
            parent,
            goal.map_or(&no_clue, |own| &own.words),
            &mut self.dice,
        )
    }

    fn is_new(&mut self, item: &impl Hash) -> bool {
        self.known.insert(FxBuildHasher.hash_one(item))
    }

    /// Holds the runs of this round against one goal.
    fn pursue(&mut self, index: usize) {
        let goal = &self.goals[index];
        if goal.is_met || goal.misses >= MISSES {
            return;
        }
        let (aim, batch) = (goal.aim, std::mem::take(&mut self.batch));
        let is_hopeful = |run: &&Run| {
            run.reached.contains(&aim) || matches!(aim, Aim::Kill(_)) && goal.is_near(&run.reads)
        };
        let (mut hopeful, mut others): (Vec<&Run>, Vec<&Run>) =
            (batch.iter().filter(is_hopeful)).partition(|run| goal.is_touched(&run.reached));
        if self.round > 1 {
            self.dice.thin(&mut hopeful, self.tries);
        }
        self.dice.thin(&mut others, self.tries / 3);
        hopeful.extend(others);
        if !hopeful.is_empty()
            && self.mount(aim)
            && let Some(run) = hopeful.into_iter().find(|run| self.serves(run, aim))
        {
            match self.write_test(run.clone(), aim) {
                Some(()) => self.fruitful_round = self.round,
                None => self.goals[index].misses += 1,
            }
        }
        self.batch = batch;
    }
}
