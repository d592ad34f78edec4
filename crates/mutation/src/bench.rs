//! Runs a suite's tests on an edited model, without loading anything again.

mod impact;
pub(crate) mod station;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use language::{AleEngine, Budget, Engine, Fuel, Language};
use model::{ElementId, Model};
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use syntax::{Diagnostic, FileId};
use tdl::{Linker, Listener, Suite, Test, TestOutcome, TestRun};

use crate::edit::{saved_features, targets};
use crate::survey::{Record, Slot, Surveyor};
use crate::{Datum, Edit, Refusal};
use impact::Impact;
use station::Station;

/// An edited model gets this many times the fuel of the costliest test, and at least the floor.
const FUEL_MULTIPLE: u64 = 20;
const FUEL_FLOOR: u64 = 1_000_000;

/// A suite with its models, and one edit at a time of the file that they share: the subject.
///
/// Edits name elements by their ids in [`Bench::model`]. A host with several threads surveys one
/// bench, and gives each thread a clone.
#[derive(Clone)]
pub struct Bench {
    fixed: Arc<Fixed>,
    /// One for each model of the suite.
    stations: Vec<Station>,
    /// What each test did on the unedited model, as far as the survey has got.
    records: Arc<Vec<Record>>,
    surveyor: Option<Surveyor>,
    applied: Option<(Edit, Impact)>,
    /// The errors that the language's checks find in the unedited model.
    known_errors: Arc<Vec<String>>,
}

/// What a bench is made of.
pub struct Parts {
    pub language: Arc<Language>,
    pub suite: Suite,
    /// Each test of the suite, in order, with the index of its engine.
    pub tests: Vec<(Test, usize)>,
    pub engines: Vec<AleEngine>,
    pub subject: FileId,
    /// What each stimulus and query of an edited model may use.
    pub budget: Budget,
}

struct Fixed {
    language: Arc<Language>,
    suite: Suite,
    tests: Vec<(Test, usize)>,
    budget: Budget,
    /// The first station that has the subject, and the subject's place among its documents.
    primary: usize,
    document: usize,
    /// The subject's elements that other files refer to, with the fragments that lead to them.
    linked: Vec<(ElementId, Option<String>)>,
}

/// One test's run on the model as it is edited.
pub struct Trial {
    pub outcome: TestOutcome,
    /// What it has spent.
    pub fuel: u64,
}

/// The fuel for each stimulus of a mutant, given what each test takes on the original. A test that
/// used up a budget tells nothing about what is enough.
pub fn mutant_fuel(costs: &[u64], budget: u64) -> u64 {
    let costliest = costs.iter().filter(|&&cost| cost < budget).max();
    let ample = costliest.map_or(0, |cost| cost.saturating_mul(FUEL_MULTIPLE));
    ample.max(FUEL_FLOOR).min(budget)
}

impl Bench {
    /// There is none if no model uses the subject.
    pub fn new(parts: Parts) -> Option<Bench> {
        let (primary, document) =
            parts
                .engines
                .iter()
                .enumerate()
                .find_map(|(index, engine)| {
                    let mut documents = engine.model().documents.iter();
                    Some((index, documents.position(|own| own.file == parts.subject)?))
                })?;
        let model = parts.engines[primary].model().clone();
        let station = |engine| Station::new(engine, &model, parts.subject, parts.budget);
        let mut stations: Vec<Station> = parts.engines.into_iter().map(station).collect();
        let linked: FxHashSet<ElementId> = stations.iter().flat_map(Station::linked).collect();
        Some(Bench {
            fixed: Arc::new(Fixed {
                language: parts.language,
                suite: parts.suite,
                tests: parts.tests,
                budget: parts.budget,
                primary,
                document,
                linked: (linked.into_iter().map(|own| (own, model.fragment(own)))).collect(),
            }),
            known_errors: Arc::new(errors(&mut stations[primary].engine)),
            stations,
            records: Arc::default(),
            surveyor: None,
            applied: None,
        })
    }

    /// Runs the tests on the unedited model, to learn what each reads. True once all have run.
    pub fn survey(&mut self, slice: &mut Fuel) -> bool {
        while let Some(&(ref test, station)) = self.fixed.tests.get(self.records.len()) {
            self.applied = None;
            let station = &mut self.stations[station];
            let mut surveyor = self.surveyor.take().unwrap_or_else(|| {
                station.revert();
                let ids = Arc::clone(&station.to_primary);
                Surveyor::new(test, &mut station.engine, ids, self.fixed.budget.fuel)
            });
            let Some(record) = surveyor.advance(test, &mut station.engine, slice) else {
                self.surveyor = Some(surveyor);
                return false;
            };
            Arc::make_mut(&mut self.records).push(record);
            self.revert();
        }
        true
    }

    /// The first model that uses the subject, as edited, and in the state that a run has left.
    pub fn model(&self) -> &Model {
        self.stations[self.fixed.primary].engine.model()
    }

    /// The same, in the state in which a test starts.
    pub fn rest(&mut self) -> &Model {
        self.stations[self.fixed.primary].engine.reset();
        self.model()
    }

    /// The subject's place among the documents of [`Bench::model`].
    pub fn document(&self) -> usize {
        self.fixed.document
    }

    /// The elements that the subject's file would hold, in document order.
    pub fn elements(&self) -> Vec<ElementId> {
        saved_elements(self.model(), self.fixed.document)
    }

    /// The index of [`Bench::model`] among the engines that the bench was made of.
    pub fn primary(&self) -> usize {
        self.fixed.primary
    }

    pub fn language(&self) -> &Arc<Language> {
        &self.fixed.language
    }

    pub fn test_count(&self) -> usize {
        self.fixed.tests.len()
    }

    /// What each stimulus of an edited model may use.
    pub fn fuel(&self) -> u64 {
        self.fixed.budget.fuel
    }

    /// Makes an edit of the subject, in place of the last one.
    pub fn apply(&mut self, edit: &Edit) -> Result<(), Refusal> {
        self.revert();
        let station = &mut self.stations[self.fixed.primary];
        let mut impact = Impact::foresee(edit, &station.engine.model().store);
        for write in station.apply(edit)? {
            impact.add(&station.engine.model().store, &write);
        }
        if impact.renames {
            station.forget_names();
        }
        self.applied = Some((edit.clone(), impact));
        Ok(())
    }

    /// Goes back to the unedited model.
    pub fn revert(&mut self) {
        (self.applied, self.surveyor) = (None, None);
        self.stations.iter_mut().for_each(Station::revert);
    }

    /// Refuses the edit if the language's checks find a new error, or another file's link breaks.
    pub fn check(&mut self) -> Result<(), Refusal> {
        let mut known: Vec<&String> = self.known_errors.iter().collect();
        for error in errors(&mut self.stations[self.fixed.primary].engine) {
            match known.iter().position(|own| **own == error) {
                Some(index) => drop(known.swap_remove(index)),
                None => return Err(Refusal(error)),
            }
        }
        let (model, mut linked) = (self.model(), self.fixed.linked.iter());
        if linked.any(|(element, fragment)| model.fragment(*element) != *fragment) {
            return Err(Refusal("another file would lose what it refers to".into()));
        }
        Ok(())
    }

    /// Two edits that give the subject the same elements and values give the same number.
    pub fn fingerprint(&mut self) -> u64 {
        self.rest();
        let (store, elements) = (&self.model().store, self.elements());
        let numbers: FxHashMap<ElementId, usize> = elements.iter().copied().zip(0..).collect();
        let mut hasher = FxHasher::default();
        for element in elements {
            store.class(element).hash(&mut hasher);
            for feature in saved_features(store, element) {
                let values = store.values(element, feature);
                values.len().hash(&mut hasher);
                for &value in values {
                    match value.element().and_then(|own| numbers.get(&own)) {
                        Some(number) => (u8::MAX, number).hash(&mut hasher),
                        None => Datum::of(store, value).hash(&mut hasher),
                    }
                }
            }
        }
        hasher.finish()
    }

    /// False if the test has read nothing that is edited, so that its outcome stays as it was.
    pub fn affects(&self, test: usize) -> bool {
        let Some((record, (_, impact))) = self.records.get(test).zip(self.applied.as_ref()) else {
            return true;
        };
        impact.renames
            || impact
                .touched
                .iter()
                .any(|read| record.log.reads.contains(read))
    }

    /// The engine of a test's model, as edited.
    pub fn engine(&mut self, test: usize) -> Result<&mut AleEngine, Refusal> {
        let station = &mut self.stations[self.fixed.tests[test].1];
        if let Some((edit, impact)) = self.applied.as_ref().filter(|_| station.lags()) {
            station.apply(edit)?;
            if impact.renames {
                station.forget_names();
            }
        }
        Ok(&mut station.engine)
    }

    /// Runs a test on the model as it is edited.
    pub fn run(&mut self, test: usize, listener: &mut dyn Listener) -> Result<Trial, Refusal> {
        self.run_within(self.fuel(), test, listener)
    }

    /// The same, with this much fuel for each stimulus.
    pub(crate) fn run_within(
        &mut self,
        fuel: u64,
        test: usize,
        listener: &mut dyn Listener,
    ) -> Result<Trial, Refusal> {
        let linked = self.linked_anew(test)?;
        let fixed = Arc::clone(&self.fixed);
        let (engine, test) = (
            self.engine(test)?,
            linked.as_ref().unwrap_or(&fixed.tests[test].0),
        );
        let mut run = TestRun::new(engine, fuel);
        loop {
            let mut slice = Fuel(i64::MAX);
            if let Some(outcome) = run.advance(test, engine, &mut slice, listener) {
                let fuel = i64::MAX.abs_diff(slice.0);
                return Ok(Trial { outcome, fuel });
            }
        }
    }

    /// Each test with what it did on the unedited model, once the survey is done.
    pub(crate) fn surveyed(&self) -> impl Iterator<Item = (&Test, &Record)> {
        self.fixed
            .tests
            .iter()
            .map(|own| &own.0)
            .zip(self.records.iter())
    }

    pub(crate) fn record(&self, test: usize) -> &Record {
        &self.records[test]
    }

    /// Like [`Bench::run`], with the read log on.
    pub(crate) fn watch(&mut self, test: usize) -> Result<Record, Refusal> {
        let (linked, fixed) = (self.linked_anew(test)?, Arc::clone(&self.fixed));
        let ids = Arc::clone(&self.stations[fixed.tests[test].1].to_primary);
        let (engine, test) = (
            self.engine(test)?,
            linked.as_ref().unwrap_or(&fixed.tests[test].0),
        );
        let mut surveyor = Surveyor::new(test, engine, ids, fixed.budget.fuel);
        loop {
            if let Some(record) = surveyor.advance(test, engine, &mut Fuel(i64::MAX)) {
                return Ok(record);
            }
        }
    }

    /// The elements that a reference may name, if the language has a rule for it.
    pub(crate) fn scope(&mut self, (element, feature): Slot) -> Option<Vec<ElementId>> {
        self.stations[self.fixed.primary]
            .engine
            .scope(element, feature)
    }

    /// The test as it would be linked with the edited model, if that can make a difference.
    fn linked_anew(&mut self, test: usize) -> Result<Option<Test>, Refusal> {
        if !self.applied.as_ref().is_some_and(|own| own.1.renames) {
            return Ok(None);
        }
        let fixed = Arc::clone(&self.fixed);
        let engine = self.engine(test)?;
        engine.reset();
        let mut linker = Linker::new(&fixed.suite, &fixed.language.interface, engine.model());
        Ok(Some(linker.link(test)?))
    }
}

/// The elements that a file holds, in document order, without those that only a run needs.
pub(crate) fn saved_elements(model: &Model, document: usize) -> Vec<ElementId> {
    let (store, mut elements) = (&model.store, Vec::new());
    let mut pending: Vec<_> = model.documents[document]
        .roots
        .iter()
        .rev()
        .copied()
        .collect();
    while let Some(element) = pending.pop() {
        elements.push(element);
        let first = pending.len();
        for feature in saved_features(store, element) {
            if store.metamodel()[feature].containment {
                pending.extend(targets(store, element, feature));
            }
        }
        pending[first..].reverse();
    }
    elements
}

fn errors(engine: &mut AleEngine) -> Vec<String> {
    let errors = engine
        .check_model()
        .into_iter()
        .filter(Diagnostic::is_error);
    errors.map(|error| error.message).collect()
}

/// Hosts with threads rely on this.
const _: &(dyn Send + Sync) = &std::marker::PhantomData::<Bench>;
