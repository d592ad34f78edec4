//! The entries of operations and events.

use language::{EventId, EventKind};
use script::{FunctionId, Ty};

use super::{Entry, arguments};
use crate::knowledge::Knowledge;

impl Knowledge {
    pub(crate) fn operation(&self, id: FunctionId) -> Entry {
        let function = &self.program[id];
        let mut about = format!("An operation of `{}`.", self.metamodel[function.class].name);
        if function.is_step {
            about += " Each call is a step of the trace.";
        }
        let gaps = function
            .parameters
            .iter()
            .map(|(name, _)| format!("‹{name}›"));
        let result = function.result.show(&self.metamodel);
        Entry {
            detail: format!("{}: {result}", self.signature(&function.parameters)),
            comment: self.comment(Some(function.span)),
            definition: Some(function.span),
            ..Entry::new("operation", &function.name, about)
        }
        .then(&arguments(gaps))
    }

    pub(crate) fn event(&self, id: EventId) -> Entry {
        let event = &self.interface[id];
        let about = match event.kind {
            EventKind::Accepted => "An event that a test can `send` to the model.",
            EventKind::Exposed => {
                "An event that the model gives out, and that a test can `expect`."
            }
            EventKind::Verb => "A statement that this language adds to its tests.",
        };
        let handler = self.handler(id).map(|own| self.program[own].span);
        Entry {
            detail: self.signature(&event.parameters),
            comment: self.comment(event.span).or_else(|| self.comment(handler)),
            definition: event.span,
            ..Entry::new("event", &event.name, about)
        }
    }

    pub(crate) fn events(&self, kind: EventKind) -> impl Iterator<Item = EventId> {
        self.interface
            .ids()
            .filter(move |&id| self.interface[id].kind == kind)
    }

    /// The operation that an event is tied to.
    pub(crate) fn handler(&self, event: EventId) -> Option<FunctionId> {
        self.program.function_ids().find(|&id| {
            let tags = ["accepts", "exposes"]
                .into_iter()
                .filter_map(|tag| self.program[id].tag(tag));
            tags.flat_map(|tag| &tag.arguments)
                .any(|name| name.text == self.interface[event].name)
        })
    }

    fn signature(&self, parameters: &[(String, Ty)]) -> String {
        arguments(
            parameters
                .iter()
                .map(|(name, ty)| format!("{name}: {}", ty.show(&self.metamodel))),
        )
    }
}
