//! One run of a transformation, on one set of source models.

use std::sync::Arc;

use model::{Document, ElementId, Model, Value};
use syntax::{Diagnostic, Sources};
use vm::{Cause, Failure, Fuel};

use crate::budget::Metered;
use crate::host::{Host, Models, State};
use crate::{Budget, Record, Side, Transformation};

/// The most calls in progress that an error lists.
const CALLS_SHOWN: usize = 4;

#[derive(Clone, Debug)]
pub struct Run {
    pub transformation: Arc<Transformation>,
    /// Its first documents are the sources. Once the run is over, its last are the targets.
    pub model: Model,
    pub failure: Option<Diagnostic>,
    pub record: Record,
    pub(crate) models: Models,
    /// Dropped once the run is over.
    running: Option<(Metered, State)>,
}

impl Run {
    /// The model comes from [`Transformation::read`]. With `details`, the record is complete.
    pub fn new(
        transformation: Arc<Transformation>,
        mut model: Model,
        budget: Budget,
        details: bool,
    ) -> Run {
        let models = Models::new(&model, &transformation.module);
        let mut metered = Metered::new(budget, &model.store);
        let module = Value::Element(model.store.create(transformation.metamodels.module));
        metered.machine.held.push(module);
        (metered.machine).start(&transformation.program, transformation.main, &[module]);
        let mut record = Record::default();
        record.rules.grow(transformation.module.rules.len());
        record.parts.grow(transformation.parts.len());
        Run {
            running: Some((metered, State::new(&transformation, details))),
            transformation,
            model,
            failure: None,
            record,
            models,
        }
    }

    /// Spends about as much fuel as there is, and tells whether the run is over.
    pub fn advance(&mut self, fuel: &mut Fuel) -> bool {
        let Some((metered, state)) = &mut self.running else {
            return true;
        };
        let mut host = Host {
            transformation: &self.transformation,
            models: &mut self.models,
            record: &mut self.record,
            ids: &mut self.model.ids,
            state,
        };
        let (program, store) = (&self.transformation.program, &mut self.model.store);
        let Some(outcome) = metered.advance(program, store, fuel, &mut host) else {
            return false;
        };
        let at_work = state.at_work();
        self.failure = outcome.err().map(|own| self.explain(&own, at_work));
        self.running = None;
        // A module can write to its sources, but contracts are about them as they were read.
        self.model.store.restore_kept();
        let module = &self.transformation.module;
        for target in module.sources.len()..module.models().count() {
            self.model.documents.push(Document {
                file: module.name.span.file,
                roots: self.models.roots(&self.model.store, target).collect(),
            });
        }
        self.model.store.keep();
        true
    }

    pub fn finish(&mut self) {
        while !self.advance(&mut Fuel::new(u64::MAX)) {}
    }

    /// The side of an element's model. One in a file that a source only links to has none.
    pub fn side(&self, element: ElementId) -> Option<Side> {
        let is_source = self.models.home(element)? < self.transformation.module.sources.len();
        Some(if is_source {
            Side::Source
        } else {
            Side::Target
        })
    }

    pub fn roots(&self, side: Side) -> Vec<ElementId> {
        let models = self.transformation.models_on(side).models();
        let roots = models.flat_map(|model| self.models.roots(&self.model.store, model));
        roots.collect()
    }

    /// A target model of a run that is over, by its position after `create`.
    pub fn xmi(&mut self, sources: &Sources, target: usize) -> String {
        let (all, targets) = (&self.model.documents, &self.transformation.module.targets);
        let only = all.iter().rev().nth(targets.len() - 1 - target);
        let only = only.cloned().into_iter().collect();
        let all = std::mem::replace(&mut self.model.documents, only);
        let text = model::write_xmi(&self.model, sources, "");
        self.model.documents = all;
        text
    }

    /// The number of elements in a target model.
    pub fn size(&self, target: usize) -> usize {
        self.models
            .size(self.transformation.module.sources.len() + target)
    }

    /// A failure at its line, with the rule and the source element that were at work.
    fn explain(
        &self,
        failure: &Failure,
        at_work: Option<(usize, Option<ElementId>)>,
    ) -> Diagnostic {
        let Transformation {
            module, program, ..
        } = &*self.transformation;
        let (rule, element) = at_work.unzip();
        let element = element.flatten();
        let on = element.map(|own| format!(" on {}", self.model.store.label(own)));
        let subject = match rule {
            Some(rule) => format!("the rule `{}`", module.rules[rule].name.text),
            None => format!("the module `{}`", module.name.text),
        };
        let cause = match failure.cause {
            Cause::Error => failure.message.replace(" null", " OclUndefined"),
            _ => failure.message.clone(),
        };
        let message = format!("{subject} fails{}: {cause}", on.unwrap_or_default());
        let mut places: Vec<_> = failure.callers.iter().collect();
        places.retain(|own| !program[own.function].behavior.is_empty());
        places.retain(|own| !own.span.range().is_empty());
        places.dedup_by_key(|own| own.span);
        let in_rule = rule.map(|rule| module.rules[rule].name.span);
        let span = places.first().map(|own| own.span).or(in_rule);
        let mut error = Diagnostic::error(span.unwrap_or(module.name.span), message);
        for pair in places.windows(2).take(CALLS_SHOWN) {
            let called = &program[pair[0].function].behavior;
            error = error.note(pair[1].span, format!("`{called}` is called here"));
        }
        if let Some(span) = element.and_then(|own| self.model.span(own)) {
            error = error.note(span, "the source element");
        }
        match failure.cause {
            Cause::Fuel => error.hint("look for an endless loop, or allow more fuel"),
            Cause::Depth => error.hint("look for a helper or rule that calls itself for ever"),
            _ => error,
        }
    }
}
