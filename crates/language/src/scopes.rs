//! Lets a language's `@scope` operations say what a name in a text model can refer to.

use model::{ElementId, FeatureId, Store};
use notation::{Scope, Scopes};
use syntax::Diagnostic;
use vm::Cause;

use crate::roles::nearest;
use crate::{Budget, Evaluator, Language};

pub(crate) struct AleScopes<'a> {
    language: &'a Language,
    evaluator: Evaluator,
    /// Whether an operation has used up its budget, which every later call would do too.
    exhausted: Option<Diagnostic>,
}

impl AleScopes<'_> {
    pub(crate) fn new(language: &Language, budget: Budget) -> AleScopes<'_> {
        AleScopes {
            language,
            evaluator: language.evaluator(budget),
            exhausted: None,
        }
    }
}

impl Scopes for AleScopes<'_> {
    fn restart(&mut self) {
        self.evaluator.reset();
    }

    fn scope(&mut self, store: &mut Store, element: ElementId, feature: FeatureId) -> Scope {
        let Language { roles, program, .. } = self.language;
        let operations = roles
            .scopes
            .iter()
            .filter(|scope| scope.0 == feature)
            .map(|scope| scope.1);
        let Some(function) = nearest(program, operations, store.class(element)) else {
            return Scope {
                candidates: Ok(None),
                reads: Vec::new(),
            };
        };
        if let Some(error) = &self.exhausted {
            return Scope {
                candidates: Err(error.clone()),
                reads: Vec::new(),
            };
        }
        self.evaluator.machine.reads = Some(Vec::new());
        let candidates = match self.evaluator.call(store, function, element) {
            Ok(value) => Ok(Some(
                store
                    .spread(&value)
                    .iter()
                    .filter_map(|item| item.element())
                    .collect(),
            )),
            Err(failure) => {
                let name = &program[function].name;
                let message = match failure.cause {
                    Cause::Fuel => format!("the scope `{name}` does not end within its fuel"),
                    _ => failure.message,
                };
                let place = failure.callers.first().map(|caller| caller.span);
                let error =
                    Diagnostic::error(None, message).note(place, format!("in the scope `{name}`"));
                self.exhausted = (failure.cause != Cause::Error).then(|| error.clone());
                Err(error)
            }
        };
        Scope {
            candidates,
            reads: self.evaluator.machine.reads.take().unwrap_or_default(),
        }
    }
}
