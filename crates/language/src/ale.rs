//! The engine that runs a model by its language's ALE files.

use std::sync::Arc;

use model::{ClassId, ElementId, FeatureId, Kind, List, Model, Observer, Store, Text, Value};
use notation::Scopes;
use script::{FunctionId, Ty};
use syntax::{Diagnostic, Name};
use vm::{Fuel, Status};

use crate::roles::nearest;
use crate::scopes::AleScopes;
use crate::{
    Budget, Engine, Evaluator, EventId, EventKind, Interface, Language, Occurrence, Progress,
    QueryError, Stimulus,
};

/// A clone is a checkpoint of the whole run.
#[derive(Clone)]
pub struct AleEngine {
    language: Arc<Language>,
    model: Model,
    evaluator: Evaluator,
    /// If the latest stimulus must run to its end, the number of activities that came before it.
    must_finish: Option<usize>,
}

impl AleEngine {
    /// Sets a model up: the features that the semantics adds get their first values.
    pub fn new(
        language: Arc<Language>,
        model: Model,
        budget: Budget,
    ) -> Result<AleEngine, Diagnostic> {
        let mut engine = AleEngine {
            evaluator: language.evaluator(budget),
            language,
            model,
            must_finish: None,
        };
        engine.set_up()?;
        engine.model.store.keep();
        engine.evaluator.reset();
        Ok(engine)
    }

    /// Works out the first values of the features that the semantics adds.
    pub fn set_up(&mut self) -> Result<(), Diagnostic> {
        let (language, model) = (&self.language, &mut self.model);
        for &(feature, function) in &language.program.initializers {
            let owner = language.metamodel[feature].owner;
            for element in model.store.instances(owner).collect::<Vec<_>>() {
                let result = self.evaluator.call(&mut model.store, function, element);
                result
                    .map_err(|failure| self.evaluator.explain(model, &failure, "a first value"))?;
            }
        }
        Ok(())
    }

    /// Changes the model that tests start from, until [`AleEngine::revert`] or the next edit.
    pub fn edit<T, E: From<Diagnostic>>(
        &mut self,
        change: impl FnOnce(&mut Store) -> Result<T, E>,
    ) -> Result<T, E> {
        self.revert();
        let result = change(&mut self.model.store);
        let result = result.and_then(|own| Ok(self.set_up().map(|()| own)?));
        if result.is_ok() {
            self.model.store.keep_edit();
        }
        self.reset();
        result
    }

    /// Goes back to the model as it was loaded and set up.
    pub fn revert(&mut self) {
        self.model.store.undo_edit();
        self.reset();
    }

    /// Takes another budget, and forgets what the names in queries stood for.
    pub fn renew(&mut self, budget: Budget) {
        self.evaluator = self.language.evaluator(budget);
        self.reset();
    }

    /// The elements that a reference may name, if the language has a rule for it.
    pub fn scope(&mut self, element: ElementId, feature: FeatureId) -> Option<Vec<ElementId>> {
        self.reset();
        let mut scopes = AleScopes::new(&self.language, self.evaluator.budget);
        let scope = scopes.scope(&mut self.model.store, element, feature);
        self.reset();
        scope.candidates.ok()?
    }

    /// What the language's checks say of the model as it was set up.
    pub fn check_model(&mut self) -> Vec<Diagnostic> {
        self.reset();
        self.language
            .check_model(&mut self.model, self.evaluator.budget)
    }

    /// The errors of a query, without evaluating it.
    pub fn check_query(&mut self, class: ClassId, query: &Name) -> Vec<Diagnostic> {
        self.evaluator.check(Some(&self.model.store), class, query)
    }

    fn start_run(&mut self) -> Result<(), Diagnostic> {
        let Language { program, roles, .. } = &*self.language;
        let root = self.model.root();
        let entry = |entries: &[FunctionId]| {
            nearest(
                program,
                entries.iter().copied(),
                self.model.store.class(root?),
            )
        };
        let (Some(main), init) = (entry(&roles.mains), entry(&roles.inits)) else {
            let label = root
                .map(|root| self.model.store.label(root))
                .unwrap_or_default();
            let error = Diagnostic::error(
                None,
                format!("the semantics has no `@main` operation for the root, {label}"),
            );
            return Err(match roles.mains.first() {
                Some(&main) => error.note(program[main].span, "this one is for another class"),
                None => error.hint("this language's models are driven by events alone"),
            });
        };
        // The newest activity runs first.
        self.evaluator.machine.start(program, main, &[root.into()]);
        if let Some(init) = init {
            let empty = program[init].parameters.iter().map(|(_, ty)| match ty {
                Ty::Text => Value::Text(Text::EMPTY),
                _ => Value::List(Kind::Sequence, List::EMPTY),
            });
            let arguments: Vec<Value> = std::iter::once(root.into()).chain(empty).collect();
            self.evaluator.machine.start(program, init, &arguments);
        }
        Ok(())
    }

    /// Gives whether the event runs to completion.
    fn start_event(&mut self, id: EventId, mut arguments: Vec<Value>) -> Result<bool, Diagnostic> {
        let Language {
            program,
            roles,
            interface,
            ..
        } = &*self.language;
        let (event, store) = (&interface[id], &self.model.store);
        if event.kind == EventKind::Verb || arguments.is_empty() {
            arguments.insert(0, self.model.root().into());
        }
        let handlers = roles
            .handlers
            .iter()
            .filter(|handler| handler.0 == id)
            .map(|handler| handler.1);
        let handler = arguments[0]
            .element()
            .and_then(|own| nearest(program, handlers.clone(), store.class(own)));
        let Some(handler) = handler else {
            let message = format!(
                "no operation of {} accepts `{}`",
                store.show(arguments[0]),
                event.name
            );
            return Err(Diagnostic::error(None, message));
        };
        self.evaluator.machine.start(program, handler, &arguments);
        let made = arguments
            .iter()
            .filter_map(|value| value.element())
            .filter(|&own| !store.is_kept(own));
        for element in made.flat_map(|own| store.subtree(own)) {
            for &(feature, function) in program.initializers.iter().rev() {
                if store.is_a(element, program.metamodel[feature].owner)
                    && !store.is_set(element, feature)
                {
                    self.evaluator
                        .machine
                        .start(program, function, &[Value::Element(element)]);
                }
            }
        }
        let mut handlers = handlers;
        Ok(event.kind == EventKind::Verb
            || handlers.any(|own| program[own].tag("runToCompletion").is_some()))
    }

    fn progress(&self, status: Status) -> Progress {
        match status {
            Status::Idle => Progress::Idle,
            Status::Paused => Progress::Paused,
            Status::Failed(failure) => {
                Progress::Failed(self.evaluator.explain(&self.model, &failure, "the model"))
            }
        }
    }
}

impl Engine for AleEngine {
    fn interface(&self) -> &Interface {
        &self.language.interface
    }

    fn model(&self) -> &Model {
        &self.model
    }

    fn store_mut(&mut self) -> &mut Store {
        &mut self.model.store
    }

    fn reset(&mut self) {
        self.model.store.undo();
        self.evaluator.reset();
        self.must_finish = None;
    }

    fn start(&mut self, stimulus: Stimulus) -> Result<(), Diagnostic> {
        let earlier = self.evaluator.machine.activity_count();
        let must_finish = match stimulus {
            Stimulus::Run => self.start_run().map(|()| true),
            Stimulus::RunAsynchronously => self.start_run().map(|()| false),
            Stimulus::Resume => {
                self.evaluator.machine.wake();
                Ok(false)
            }
            Stimulus::Event(id, arguments) => self.start_event(id, arguments),
        }?;
        self.must_finish = must_finish.then_some(earlier);
        Ok(())
    }

    fn advance(&mut self, fuel: &mut Fuel, observer: &mut dyn Observer) -> Progress {
        let Evaluator {
            machine, program, ..
        } = &mut self.evaluator;
        let status = machine.run(program, &mut self.model.store, fuel, observer);
        self.progress(status)
    }

    fn interrupt(&mut self, budget: u64, observer: &mut dyn Observer) -> Result<(), Diagnostic> {
        let Evaluator {
            machine, program, ..
        } = &mut self.evaluator;
        let store = &mut self.model.store;
        let status = if self
            .must_finish
            .is_some_and(|earlier| machine.activity_count() > earlier)
        {
            machine
                .abort(program, store, observer)
                .map_or(Status::Idle, |failure| Status::Failed(failure.into()))
        } else {
            // The next event should not land in the middle of a step, so that gets a little more.
            machine.finish_step(program, store, &mut Fuel::new(budget / 16 + 1000), observer)
        };
        match self.progress(status) {
            Progress::Failed(error) => Err(error),
            Progress::Idle | Progress::Paused => Ok(()),
        }
    }

    fn stop(&mut self, observer: &mut dyn Observer) {
        self.evaluator
            .machine
            .abort(&self.evaluator.program, &self.model.store, observer);
    }

    fn take_event(&mut self) -> Option<Occurrence> {
        let (event, arguments) = self.evaluator.machine.take_event()?;
        let count = self.language.interface[EventId(event)].parameters.len();
        let arguments = self.model.store.items(arguments.slice(0..count)).to_vec();
        Some(Occurrence {
            event: EventId(event),
            arguments,
        })
    }

    fn query(
        &mut self,
        class: ClassId,
        element: ElementId,
        query: &Name,
    ) -> Result<Value, QueryError> {
        self.evaluator.query(&mut self.model, class, element, query)
    }
}
