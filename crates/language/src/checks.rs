//! A language's static checks of a model: its `@check` operations and its OCL invariants.

use model::{ElementId, Model, Value};
use script::FunctionId;
use syntax::{Diagnostic, limits};
use vm::Cause;

use crate::{Budget, Evaluator, Language};

impl Language {
    /// What the checks say of each element. The model is left as it was.
    pub(crate) fn check_model(&self, model: &mut Model, budget: Budget) -> Vec<Diagnostic> {
        let program = &self.program;
        let checks: Vec<Vec<FunctionId>> = (self.metamodel.class_ids())
            .map(|class| {
                let applies =
                    |&&id: &&FunctionId| self.metamodel.conforms(class, program[id].class);
                let operations = self
                    .roles
                    .checks
                    .iter()
                    .filter(applies)
                    .filter_map(|&id| program.dispatch(id, class));
                let mut checks: Vec<_> = operations
                    .chain(program.invariants.iter().filter(applies).copied())
                    .collect();
                checks.sort_by_key(|id| id.0);
                checks.dedup();
                checks
            })
            .collect();
        let store = &model.store;
        let elements: Vec<ElementId> = store
            .attached()
            .filter(|&own| !checks[store.class(own).index()].is_empty())
            .collect();
        let mut evaluator = self.evaluator(budget);
        let mut problems = Vec::new();
        'elements: for element in elements {
            for &check in &checks[model.store.class(element).index()] {
                if !self.check(&mut evaluator, model, element, check, &mut problems)
                    || problems.len() >= limits::DIAGNOSTICS
                {
                    break 'elements;
                }
            }
        }
        model.store.undo();
        problems
    }

    /// False if the check went past a limit, after which trying further elements would take long.
    fn check(
        &self,
        evaluator: &mut Evaluator,
        model: &mut Model,
        element: ElementId,
        check: FunctionId,
        problems: &mut Vec<Diagnostic>,
    ) -> bool {
        let result = evaluator.call(&mut model.store, check, element);
        let (function, span) = (&self.program[check], model.span(element));
        problems.extend(
            evaluator
                .machine
                .warnings
                .drain(..)
                .map(|message| Diagnostic::warning(span, message)),
        );
        let is_invariant = self.program.invariants.contains(&check);
        let broken = |cause: &str| {
            let message = format!(
                "{} breaks the invariant `{}`{cause}",
                model.store.label(element),
                function.name
            );
            Diagnostic::error(span, message).note(function.span, "the invariant")
        };
        match result {
            Ok(Value::Boolean(true)) => {}
            Ok(_) => problems.extend(is_invariant.then(|| broken(""))),
            Err(failure) if failure.cause != Cause::Error => {
                problems.push(evaluator.explain(
                    model,
                    &failure,
                    &format!("the check `{}`", function.name),
                ));
                return false;
            }
            Err(failure) if is_invariant => {
                problems.push(broken(&format!(": {}", failure.message)))
            }
            Err(failure) => {
                let place = failure
                    .callers
                    .iter()
                    .find_map(|caller| model.span(caller.element?));
                problems.push(Diagnostic::error(place.or(span), failure.message));
            }
        }
        true
    }
}
