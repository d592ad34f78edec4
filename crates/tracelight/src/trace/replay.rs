//! A run of a test that numbers what happens in it. A clone is a checkpoint.

use std::collections::VecDeque;
use std::sync::Arc;

use language::{AleEngine, Fuel};
use model::{ActivityId, ElementId, Observer, Step, Store, Write};
use rustc_hash::FxHashMap;
use syntax::Span;
use tdl::{Listener, Message, MessageOutcome, Test, TestRun, Verdict};

use super::Stage;
use super::shapes::{Shapes, Target};

/// How many of the latest printed lines a run remembers, and the most bytes of each.
const PRINTED_LINES: usize = 100;
const LINE_BYTES: usize = 500;

#[derive(Clone)]
pub(crate) struct Replay {
    pub(crate) engine: AleEngine,
    run: TestRun,
    pub(crate) trail: Trail,
    /// The fuel so far. Giving a checkpoint the difference leads to this very state again.
    pub(crate) spent: u64,
    /// Present once the test is over.
    pub(crate) verdict: Option<Verdict>,
}

/// How far a run has come.
#[derive(Clone, Default)]
pub(crate) struct Trail {
    /// The number of entries so far, which is the position of the one that is being told.
    pub(crate) entries: u64,
    pub(crate) steps: u64,
    /// The elements whose steps are open in the current activity, outermost first.
    pub(crate) stack: Vec<ElementId>,
    /// The position of the latest earlier entry at which stepping stops.
    pub(crate) stop: Option<u64>,
    /// Where the latest message is written.
    pub(crate) message: Option<Span>,
    /// The number of lines printed, and the latest of them with their positions and steps.
    pub(crate) printed: u64,
    pub(crate) output: VecDeque<(u64, u64, Arc<str>)>,
    activity: ActivityId,
    suspended: FxHashMap<ActivityId, Vec<ElementId>>,
}

/// An entry of the trace as it happens, before any words are spent on it.
#[derive(Clone, Copy)]
pub(crate) enum Entry<'a> {
    Message(&'a Message),
    Step(&'a Store, Step<'a>),
    Change(&'a Store, Write, Target),
    Print(&'a str),
    Failure(&'a str, Option<Span>),
}

impl Replay {
    pub(crate) fn new(stage: &Stage) -> Replay {
        let mut engine = stage.start.clone();
        Replay {
            run: TestRun::new(&mut engine, stage.workspace.0.budget.fuel),
            engine,
            trail: Trail::default(),
            spent: 0,
            verdict: None,
        }
    }

    /// Whether the entry at a position is still to come.
    pub(crate) fn is_before(&self, position: u64) -> bool {
        self.trail.entries <= position && self.verdict.is_none()
    }

    /// Does about `fuel` units of work, and tells `listen` of each entry.
    pub(crate) fn advance(
        &mut self,
        stage: &Stage,
        test: &Test,
        fuel: u64,
        listen: impl FnMut(&Trail, Entry<'_>),
    ) {
        if self.verdict.is_some() {
            return;
        }
        let mut tracer = Tracer {
            shapes: &stage.shapes,
            trail: &mut self.trail,
            listen,
        };
        let (given, mut slice) = (Fuel::new(fuel), Fuel::new(fuel));
        let outcome = (self.run).advance(test, &mut self.engine, &mut slice, &mut tracer);
        self.spent += given.0.abs_diff(slice.0);
        if let Some(outcome) = outcome {
            if let Some(problem) = &outcome.problem {
                tracer.tell(Entry::Failure(&problem.message, problem.span));
            }
            self.verdict = Some(outcome.verdict);
        }
    }
}

impl Trail {
    /// How deep an entry lies: messages at 0, the steps that they cause at 1, and so on.
    pub(crate) fn level(&self, entry: Entry<'_>) -> u32 {
        match entry {
            Entry::Message(_) | Entry::Failure(..) => 0,
            Entry::Step(..) => self.stack.len() as u32,
            Entry::Change(..) | Entry::Print(_) => self.stack.len() as u32 + 1,
        }
    }
}

impl Entry<'_> {
    /// Stepping passes over changes and printed lines, which are what a step does.
    pub(crate) fn is_stop(self) -> bool {
        !matches!(self, Entry::Change(..) | Entry::Print(_))
    }
}

struct Tracer<'a, F> {
    shapes: &'a Shapes,
    trail: &'a mut Trail,
    listen: F,
}

impl<F: FnMut(&Trail, Entry<'_>)> Tracer<'_, F> {
    fn tell(&mut self, entry: Entry<'_>) {
        (self.listen)(self.trail, entry);
        if entry.is_stop() {
            self.trail.stop = Some(self.trail.entries);
        }
        self.trail.entries += 1;
    }
}

impl<F: FnMut(&Trail, Entry<'_>)> Listener for Tracer<'_, F> {
    fn message(&mut self, message: &Message) {
        // What a message itself changes is inside no step, whatever is suspended.
        self.switch(ActivityId(u32::MAX));
        self.trail.message = Some(message.span);
        self.tell(Entry::Message(message));
    }

    fn outcome(&mut self, outcome: &MessageOutcome) {
        let Some(problem) = &outcome.problem else {
            return;
        };
        let values = outcome.expected.as_ref().zip(outcome.actual.as_ref());
        let values = values.map_or(String::new(), |(expected, actual)| {
            format!(": expected {expected}, got {actual}")
        });
        let text = format!("{}{values}", problem.message);
        self.tell(Entry::Failure(&text, problem.span));
    }
}

impl<F: FnMut(&Trail, Entry<'_>)> Observer for Tracer<'_, F> {
    fn begin(&mut self, store: &Store, step: Step<'_>) {
        self.trail.steps += 1;
        self.trail.stack.push(step.element);
        self.tell(Entry::Step(store, step));
    }

    fn end(&mut self) {
        self.trail.stack.pop();
    }

    fn fail(&mut self) {
        self.trail.stack.clear();
    }

    fn switch(&mut self, activity: ActivityId) {
        let trail = &mut *self.trail;
        if trail.activity != activity {
            let resumed = trail.suspended.remove(&activity).unwrap_or_default();
            let left = std::mem::replace(&mut trail.stack, resumed);
            if !left.is_empty() {
                trail.suspended.insert(trail.activity, left);
            }
            trail.activity = activity;
        }
    }

    fn print(&mut self, line: &str) {
        let trail = &mut *self.trail;
        if trail.output.len() == PRINTED_LINES {
            trail.output.pop_front();
        }
        let kept = line[..line.floor_char_boundary(LINE_BYTES)].into();
        trail.output.push_back((trail.entries, trail.steps, kept));
        trail.printed += 1;
        self.tell(Entry::Print(line));
    }

    fn write(&mut self, store: &Store, write: Write) {
        if let Some(target) = self.shapes.target(store, write) {
            self.tell(Entry::Change(store, write, target));
        }
    }
}
