//! Replays one test with the write log on, and keeps a window on what happens.

use std::ops::Range;

use language::{Engine, Fuel};
use model::{ActivityId, ElementId, Observer, Step, Store, Value, Write};
use rustc_hash::FxHashMap;
use syntax::{Diagnostic, Sources, Span};
use tdl::{Listener, Message, MessageOutcome, TestRun};

use crate::report::{Change, EntryKind, TraceEntry, TraceReport};
use crate::{Error, Workspace, places, results};

impl Workspace {
    /// The entries of a test's trace at some positions, from 0. The whole test runs for it, but
    /// only those entries take memory, so a trace of any length can be read a window at a time.
    pub fn trace(&self, test: usize, window: Range<u64>) -> Result<TraceReport, Error> {
        let contents = &*self.0;
        contents.suite()?;
        contents.require_checked()?;
        let missing = || {
            Diagnostic::error(
                None,
                format!("the suite has only {} tests", contents.tests.len()),
            )
        };
        let (test, model) = contents
            .tests
            .get(test)
            .ok_or_else(|| contents.error(missing()))?;
        let mut engine = contents.models[*model].engine().clone();
        let model = engine.model();
        let counted = model
            .documents
            .iter()
            .filter(|own| Some(own.file) == contents.subject);
        let mut tracer = Tracer {
            sources: &contents.sources,
            fragments: counted
                .flat_map(|document| model.fragments(document))
                .collect(),
            spans: (0..model.store.element_count() as u32)
                .map(|index| model.span(ElementId(index)))
                .collect(),
            window: window.clone(),
            entries: Vec::new(),
            total: 0,
            steps: 0,
            depths: FxHashMap::default(),
            activity: ActivityId::default(),
            depth: 0,
        };
        let mut run = TestRun::new(&mut engine, contents.budget.fuel);
        engine.store_mut().log_writes(true);
        let outcome = loop {
            if let Some(outcome) =
                run.advance(test, &mut engine, &mut Fuel::new(u64::MAX), &mut tracer)
            {
                break outcome;
            }
        };
        outcome
            .problem
            .iter()
            .for_each(|problem| tracer.failure(problem.message.clone(), problem.span));
        let Tracer {
            steps,
            total,
            entries,
            ..
        } = tracer;
        let verdict = results::verdict(outcome.verdict);
        Ok(TraceReport {
            test: test.name.text.clone(),
            verdict,
            steps,
            total,
            from: window.start.min(total),
            entries,
        })
    }
}

struct Tracer<'a> {
    sources: &'a Sources,
    fragments: FxHashMap<ElementId, String>,
    spans: Vec<Option<Span>>,
    window: Range<u64>,
    entries: Vec<TraceEntry>,
    total: u64,
    steps: u64,
    /// The open steps of each suspended activity, and then those of the current one.
    depths: FxHashMap<ActivityId, u32>,
    activity: ActivityId,
    depth: u32,
}

impl Tracer<'_> {
    /// Counts an entry, and gives it to be filled in if it is in the window.
    fn add(
        &mut self,
        kind: EntryKind,
        element: Option<ElementId>,
        span: Option<Span>,
    ) -> Option<&mut TraceEntry> {
        self.total += 1;
        if !self.window.contains(&(self.total - 1)) {
            return None;
        }
        let span = span.or_else(|| *self.spans.get(element?.index())?);
        Some(self.entries.push_mut(TraceEntry {
            kind,
            depth: if matches!(kind, EntryKind::Message | EntryKind::Failure) {
                0
            } else {
                self.depth
            },
            text: String::new(),
            step: None,
            operation: None,
            element: element.and_then(|own| self.fragments.get(&own)).cloned(),
            location: span.map(|span| places::location(self.sources, span)),
            change: None,
        }))
    }

    fn failure(&mut self, text: String, span: Option<Span>) {
        if let Some(entry) = self.add(EntryKind::Failure, None, span) {
            entry.text = text;
        }
    }
}

impl Listener for Tracer<'_> {
    fn message(&mut self, message: &Message) {
        // What a message itself changes is inside no step, whatever is suspended.
        self.switch(ActivityId(u32::MAX));
        let sources = self.sources;
        if let Some(entry) = self.add(EntryKind::Message, None, Some(message.span)) {
            entry.text = places::one_line(sources, message.content);
        }
    }

    fn outcome(&mut self, outcome: &MessageOutcome) {
        let Some(problem) = &outcome.problem else {
            return;
        };
        let values = outcome.expected.as_ref().zip(outcome.actual.as_ref());
        let values = values.map_or(String::new(), |(expected, actual)| {
            format!(": expected {expected}, got {actual}")
        });
        self.failure(format!("{}{values}", problem.message), problem.span);
    }
}

impl Observer for Tracer<'_> {
    fn begin(&mut self, store: &Store, step: Step<'_>) {
        self.steps += 1;
        let number = self.steps;
        if let Some(entry) = self.add(EntryKind::Step, Some(step.element), None) {
            entry.text = store.label(step.element);
            (entry.step, entry.operation) = (Some(number), Some(step.operation.into()));
        }
        self.depth += 1;
    }

    fn end(&mut self) {
        self.depth = self.depth.saturating_sub(1);
    }

    fn fail(&mut self) {
        self.depth = 0;
    }

    fn switch(&mut self, activity: ActivityId) {
        self.depths
            .extend((self.depth > 0).then_some((self.activity, self.depth)));
        (self.activity, self.depth) = (activity, self.depths.remove(&activity).unwrap_or(0));
    }

    fn print(&mut self, line: &str) {
        if let Some(entry) = self.add(EntryKind::Print, None, None) {
            entry.text = line.into();
        }
    }

    fn write(
        &mut self,
        store: &Store,
        Write {
            element,
            feature,
            before,
            after,
        }: Write,
    ) {
        // Putting a new element together is no change of state until the element is attached.
        let is_loose = !store.is_kept(element) && store.container(element).is_none();
        let is_same = match (before, after) {
            (Value::List(..), Value::List(..)) => {
                store.spread(&before).is_empty() && store.spread(&after).is_empty()
            }
            _ => store.weight(before) < 64 && store.equal(before, after),
        };
        if is_loose
            || is_same
            || store.metamodel().is_container(feature)
            || store.is_internal(element, feature)
        {
            return;
        }
        if let Some(entry) = self.add(EntryKind::Change, Some(element), None) {
            let feature = store.metamodel()[feature].name.clone();
            entry.text = store.whereabouts(element);
            entry.change = Some(Change {
                feature,
                before: store.show(before),
                after: store.show(after),
            });
        }
    }
}
