//! The short form's way to name an element and leave its event to be understood.
//!
//! `send coin(50)` calls the one verb whose first parameter takes `coin`, and `expect beep` asks
//! for the one exposed event that could be about `beep`.

use language::{EventId, EventKind, Ty};
use model::Value;
use syntax::Diagnostic;

use super::Linker;
use super::shorthand::only;
use crate::Sender;
use crate::ast::{Argument, Data, DataForm};
use crate::test::{Action, Head, Term};

impl<'a> Linker<'a> {
    pub(super) fn implied_event(
        &mut self,
        sender: Sender,
        value: &'a Data,
    ) -> Result<Option<Action>, Diagnostic> {
        let (name, arguments) = match &value.form {
            DataForm::Use(name, arguments) => (name, &arguments[..]),
            DataForm::Literal(name) => (name, &[][..]),
            _ => return Ok(None),
        };
        let (interface, store) = (self.interface, &self.model.store);
        let expects = sender == Sender::Model;
        let event_names = || {
            let events = interface.events.iter();
            let ours = events.filter(|own| (own.kind == EventKind::Exposed) == expects);
            ours.map(|own| own.name.as_str())
        };
        let pattern = self.named(name);
        let Head::Named(_, elements) = &pattern.head else {
            return Ok(None);
        };
        if event_names().any(|own| own == name.text)
            || self.suite.instance(&name.text).is_some()
            || expects && !arguments.is_empty()
        {
            return Ok(None);
        }
        let kind = if expects {
            EventKind::Exposed
        } else {
            EventKind::Verb
        };
        let candidates = || interface.ids().filter(|&id| interface[id].kind == kind);
        let takes_it = |&id: &EventId| match interface[id].parameters.first() {
            Some((_, ty @ Ty::Class(_))) => {
                (elements.iter()).any(|&own| ty.accepts(store, Value::Element(own)))
            }
            _ => false,
        };
        // A faulty model may lack what is expected of it. That is a failure, not a misspelling.
        let resembles_event = |own: &str| own.eq_ignore_ascii_case(&name.text);
        let is_lacking = expects
            && !event_names().any(resembles_event)
            && syntax::closest(&name.text, event_names()).is_none();
        let Some(id) = only(candidates().filter(takes_it)).or_else(|| {
            only(candidates()).filter(|&id| is_lacking && !interface[id].parameters.is_empty())
        }) else {
            return Ok(None);
        };
        let mut rest = interface[id].clone();
        rest.parameters.remove(0);
        let arguments: Vec<&Argument> = arguments.iter().collect();
        let mut terms = self.arguments(&rest, &arguments)?;
        terms.insert(0, Term::Element(pattern));
        Ok(Some(if expects {
            Action::Expect(id, terms)
        } else {
            Action::Send(id, terms)
        }))
    }
}
