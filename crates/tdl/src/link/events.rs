//! Finds the event that a message names, and puts its arguments in order.

use language::{Event, EventId, EventKind, Ty};
use syntax::{Diagnostic, Name};

use super::{Linker, Unlinked};
use crate::ast::{Argument, DataForm};
use crate::test::{Action, Term};
use crate::{Sender, names};

impl<'a> Linker<'a> {
    /// The action of a message that names an event. `ty` is the type of a declared instance.
    pub(super) fn event(
        &mut self,
        sender: Sender,
        name: &Name,
        ty: Option<&str>,
        arguments: &[&'a Argument],
        reactive: bool,
    ) -> Result<Option<Action>, Unlinked> {
        if ty.is_some_and(|ty| self.model.store.metamodel().class(ty).is_some()) {
            return Ok(None);
        }
        let (interface, written) = (self.interface, ty.unwrap_or(&name.text));
        let sent =
            |id: &EventId| (interface[*id].kind == EventKind::Exposed) == (sender == Sender::Model);
        // Older suites spell some events in another letter case.
        let alike = |id: &EventId| {
            names::readings(written).any(|own| interface[*id].name.eq_ignore_ascii_case(own))
        };
        let mut namesakes: Vec<EventId> = interface.ids().filter(sent).filter(alike).collect();
        namesakes.sort_by_key(|&id| !names::readings(written).any(|own| interface[id].name == own));
        let given = arguments
            .iter()
            .filter(|argument| !matches!(argument.value.form, DataForm::Any));
        let fits = |id: &&EventId| {
            given
                .clone()
                .filter_map(|own| own.name.as_ref())
                .all(|own| parameter(&interface[**id], own).is_ok())
        };
        let Some(&id) = namesakes.iter().find(fits).or(namesakes.first()) else {
            let is_element = match ty {
                Some(ty) => self.class(ty).is_some() || !reactive,
                None => {
                    self.short && self.is_element(&name.text)
                        || !reactive
                        || interface.events.is_empty() && self.short
                }
            };
            if is_element || ty == Some(names::COMMAND_TYPE) {
                return Ok(None);
            }
            let verb = if sender == Sender::Model {
                "exposes"
            } else {
                "accepts"
            };
            let error = Diagnostic::error(
                name.span,
                format!("the language {verb} no event `{written}`"),
            );
            let known = interface
                .ids()
                .filter(sent)
                .map(|id| interface[id].name.as_str());
            return Err(Unlinked::Inconclusive(
                error.suggest(written, known.chain(self.element_names())),
            ));
        };
        let terms = self.arguments(&interface[id], arguments)?;
        Ok(Some(if sender == Sender::Tester {
            Action::Send(id, terms)
        } else {
            Action::Expect(id, terms)
        }))
    }

    /// A last parameter that is a collection takes all the remaining positional arguments.
    pub(super) fn arguments(
        &mut self,
        event: &Event,
        arguments: &[&'a Argument],
    ) -> Result<Vec<Term>, Diagnostic> {
        let mut terms = vec![Term::Any; event.parameters.len()];
        let gathers = matches!(event.parameters.last(), Some((_, Ty::List(..))));
        let mut position = 0;
        for Argument { name, value } in arguments {
            let index = name
                .as_ref()
                .map_or(Some(position), |name| parameter(event, name).ok());
            let ty = index.and_then(|index| event.parameters.get(index));
            self.untyped = self.short && ty.is_some_and(|(_, ty)| *ty.item() == Ty::Any);
            let term = self.term(value)?;
            match name {
                Some(_) if matches!(term, Term::Any) => {}
                Some(name) => terms[parameter(event, name)?] = term,
                None if gathers && position + 1 == terms.len() => {
                    match (&mut terms[position], term) {
                        (Term::List(items), term) => items.push(term),
                        (rest, term @ Term::List(_)) if !self.untyped => *rest = term,
                        (rest, term) => *rest = Term::List(vec![term]),
                    }
                }
                None => {
                    let message = format!("this is one argument too many for `{}`", event.name);
                    *terms
                        .get_mut(position)
                        .ok_or_else(|| Diagnostic::error(value.span, message))? = term;
                    position += 1;
                }
            }
        }
        Ok(terms)
    }
}

fn parameter(event: &Event, name: &Name) -> Result<usize, Diagnostic> {
    let known = || event.parameters.iter().map(|(own, _)| own.as_str());
    names::readings(&name.text)
        .find_map(|reading| known().position(|own| own == reading))
        .ok_or_else(|| {
            Diagnostic::error(
                name.span,
                format!("`{}` has no parameter `{}`", event.name, name.text),
            )
            .suggest(&name.text, known())
        })
}
