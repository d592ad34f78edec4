//! Runs a test with the read log on, and keeps what it did and in which order.

use std::sync::Arc;

use language::{AleEngine, Engine, Fuel};
use model::{ActivityId, ElementId, FeatureId, Observer, Read, ReadLog, Step, Store, Value, Write};
use rustc_hash::{FxHashMap, FxHashSet};
use tdl::{Listener, Message, MessageOutcome, Sender, Test, TestOutcome, TestRun, Verdict};

use crate::bench::station::Ids;

/// Past this many entries, a timeline takes only messages and what is new to its test.
const ENTRIES: usize = 100_000;

/// The most bytes that are kept of a text in the run-time state.
const TEXT_BYTES: usize = 4096;

pub(crate) type Slot = (ElementId, FeatureId);

/// What one test did, in the ids of the bench's primary model.
#[derive(Clone)]
pub(crate) struct Record {
    pub(crate) outcome: TestOutcome,
    pub(crate) fuel: u64,
    pub(crate) log: Log,
}

#[derive(Clone, Default)]
pub(crate) struct Log {
    /// By the model and by the tester.
    pub(crate) reads: FxHashSet<Read>,
    pub(crate) stepped: FxHashSet<ElementId>,
    pub(crate) timeline: Vec<Entry>,
    /// What the tester read for each message that failed, by the message's position.
    pub(crate) compared: Vec<(usize, Read)>,
    /// Each text that the model has written.
    pub(crate) texts: FxHashMap<Slot, Growth>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Entry {
    /// The message at this position of the test begins.
    Message(usize),
    Step(ElementId),
    /// The model reads, in a step of this element if it is in one.
    Read(Read, Option<ElementId>),
    /// It exposes an event of this element.
    Event(Option<ElementId>),
    /// It writes a text, which is or is not the start of one that the test expects.
    Text(Slot, bool),
}

#[derive(Clone, Default)]
pub(crate) struct Growth {
    /// Its last value, or if it only grows, the last one that the test could be expecting.
    pub(crate) text: String,
    /// Whether it has shrunk, or the tester has set it.
    pub(crate) is_input: bool,
    has_strayed: bool,
}

/// A test in progress.
#[derive(Clone)]
pub(crate) struct Surveyor {
    run: TestRun,
    watcher: Watcher,
    fuel: u64,
}

#[derive(Clone)]
struct Watcher {
    reads: ReadLog,
    ids: Arc<Ids>,
    log: Log,
    /// The words in what the test expects.
    expected: Vec<String>,
    /// The position of each message, by where it is written.
    positions: FxHashMap<u32, usize>,
    message: usize,
    /// Whether the latest reads are the model's, as opposed to the tester's.
    is_model_running: bool,
    activity: ActivityId,
    open_steps: FxHashMap<ActivityId, Vec<Option<ElementId>>>,
}

impl Surveyor {
    pub(crate) fn new(test: &Test, engine: &mut AleEngine, ids: Arc<Ids>, fuel: u64) -> Surveyor {
        let reads = ReadLog::default();
        engine.reset();
        engine.store_mut().log_reads(Some(reads.clone()));
        // What the first values of run-time features depend on, every test depends on.
        engine.set_up().ok();
        let run = TestRun::new(engine, fuel);
        engine.store_mut().log_writes(true);
        let expecting = test
            .messages
            .iter()
            .filter(|own| own.sender == Sender::Model);
        let watcher = Watcher {
            reads,
            ids,
            log: Log::default(),
            expected: expecting.flat_map(Message::words).collect(),
            positions: test
                .messages
                .iter()
                .map(|own| own.span.start)
                .zip(0..)
                .collect(),
            message: 0,
            is_model_running: true,
            activity: ActivityId::default(),
            open_steps: FxHashMap::default(),
        };
        Surveyor {
            run,
            watcher,
            fuel: 0,
        }
    }

    pub(crate) fn advance(
        &mut self,
        test: &Test,
        engine: &mut AleEngine,
        slice: &mut Fuel,
    ) -> Option<Record> {
        let before = slice.0;
        let outcome = self.run.advance(test, engine, slice, &mut self.watcher);
        self.fuel += before.abs_diff(slice.0);
        let outcome = outcome?;
        self.watcher.catch_up();
        engine.store_mut().log_reads(None);
        engine.store_mut().log_writes(false);
        Some(Record {
            outcome,
            fuel: self.fuel,
            log: std::mem::take(&mut self.watcher.log),
        })
    }
}

impl Watcher {
    /// Takes in what has been read since the last call. Gives it back if the tester has read it.
    fn catch_up(&mut self) -> Vec<Read> {
        let step = self
            .open_steps
            .get(&self.activity)
            .and_then(|own| *own.last()?);
        let mut testers = Vec::new();
        for read in self.reads.take() {
            let read = match (read, read.map(|own| self.ids.get(&own).copied())) {
                (Read::Snapshot(_), own) if self.is_model_running => {
                    self.note(Entry::Event(own.map(Read::element)), false);
                    continue;
                }
                (_, Some(read)) => read,
                (_, None) => continue,
            };
            let is_new = self.log.reads.insert(read);
            if self.is_model_running {
                self.note(Entry::Read(read, step), is_new);
            } else {
                testers.push(read);
            }
        }
        testers
    }

    fn note(&mut self, entry: Entry, is_new: bool) {
        if is_new || self.log.timeline.len() < ENTRIES {
            self.log.timeline.push(entry);
        }
    }
}

impl Listener for Watcher {
    fn message(&mut self, message: &Message) {
        self.catch_up();
        self.is_model_running = false;
        self.message = self
            .positions
            .get(&message.span.start)
            .copied()
            .unwrap_or(0);
        self.note(Entry::Message(self.message), true);
    }

    fn outcome(&mut self, outcome: &MessageOutcome) {
        let reads = self.catch_up();
        self.is_model_running = false;
        if outcome.verdict == Verdict::Fail {
            (self.log.compared).extend(reads.into_iter().map(|read| (self.message, read)));
        }
    }
}

impl Observer for Watcher {
    fn begin(&mut self, _: &Store, step: Step<'_>) {
        self.catch_up();
        let element = self.ids.get(&step.element).copied();
        self.open_steps
            .entry(self.activity)
            .or_default()
            .push(element);
        if let Some(element) = element {
            let is_new = self.log.stepped.insert(element);
            self.note(Entry::Step(element), is_new);
        }
    }

    fn end(&mut self) {
        self.catch_up();
        self.open_steps.get_mut(&self.activity).and_then(Vec::pop);
    }

    fn fail(&mut self) {
        self.catch_up();
        self.open_steps.remove(&self.activity);
    }

    fn switch(&mut self, activity: ActivityId) {
        self.catch_up();
        self.open_steps.retain(|_, steps| !steps.is_empty());
        (self.activity, self.is_model_running) = (activity, true);
    }

    fn write(&mut self, store: &Store, write: Write) {
        let (Value::Text(after), Some(&element)) = (write.after, self.ids.get(&write.element))
        else {
            return;
        };
        let (slot, text) = ((element, write.feature), store.text(after));
        let is_expected = self.expected.iter().any(|word| word.starts_with(text));
        let growth = self.log.texts.entry(slot).or_default();
        growth.is_input |= matches!(write.before, Value::Text(own) if own.len() > after.len());
        growth.is_input |= !self.is_model_running && !text.is_empty();
        let strays = !is_expected && !std::mem::replace(&mut growth.has_strayed, true);
        if growth.is_input || !growth.has_strayed {
            text[..text.floor_char_boundary(TEXT_BYTES)].clone_into(&mut growth.text);
        }
        if self.is_model_running && !text.is_empty() {
            self.catch_up();
            self.note(Entry::Text(slot, is_expected), strays);
        }
    }
}
