//! Resolves a suite's names against a language and a model.

mod events;
mod fixed;
mod gates;
mod implied;
mod shorthand;
mod terms;

use std::cell::OnceCell;

use language::Interface;
use model::{ElementId, Model};
use rustc_hash::FxHashMap;
use syntax::{Diagnostic, Name};

use crate::ast::{self, Argument, Channel, Data, DataForm, Form, Route};
use crate::test::{Action, Pattern, Term};
use crate::{Message, Sender, Suite, Test, names};

/// Links the tests that run one model.
pub struct Linker<'a> {
    suite: &'a Suite,
    interface: &'a Interface,
    model: &'a Model,
    by_name: OnceCell<FxHashMap<&'a str, Vec<ElementId>>>,
    /// Whether the test is in the short form, where a name needs no declaration.
    short: bool,
    /// Whether the current value is a short test's argument for a parameter of any type.
    untyped: bool,
    /// The declared instances that are being spelt out, outermost first.
    open: Vec<&'a str>,
    /// The number of terms in the current message, and how deep the current one lies.
    size: usize,
    depth: usize,
}

/// A message that cannot be carried out, or a suite that is no valid TDL.
enum Unlinked {
    Inconclusive(Diagnostic),
    Error(Diagnostic),
}

impl From<Diagnostic> for Unlinked {
    fn from(error: Diagnostic) -> Unlinked {
        Unlinked::Error(error)
    }
}

impl<'a> Linker<'a> {
    pub fn new(suite: &'a Suite, interface: &'a Interface, model: &'a Model) -> Linker<'a> {
        Linker {
            suite,
            interface,
            model,
            by_name: OnceCell::new(),
            short: false,
            untyped: false,
            open: Vec::new(),
            size: 0,
            depth: 0,
        }
    }

    /// Links the test at a position of [`Suite::models`]. In the standard form an undeclared name
    /// is an error. In the short form names come from the model, so one that is missing there
    /// only makes its own test inconclusive.
    pub fn link(&mut self, index: usize) -> Result<Test, Vec<Diagnostic>> {
        let written = &self.suite.packages[0].tests[index];
        self.short = written.configuration.is_none();
        let components = written
            .configuration
            .as_ref()
            .map(|name| self.components(name))
            .transpose()?;
        let name = written
            .annotations
            .value(names::TITLE)
            .unwrap_or(&written.name)
            .clone();
        let mut test = Test {
            name,
            declaration: written.declaration,
            messages: Vec::new(),
            minds_left_overs: false,
            end: None,
            waits: Vec::new(),
        };
        let mut errors = Vec::new();
        for (behaviour, ast::Behaviour { span, form }) in written.behaviours.iter().enumerate() {
            let (sender, content, action) = match form {
                Form::Wait(time) => {
                    test.waits.push((test.messages.len(), time.text.clone()));
                    continue;
                }
                Form::Terminate => {
                    test.end.get_or_insert(test.messages.len());
                    continue;
                }
                Form::Check(text) => (Sender::Model, *span, Ok(Action::Check(text.clone()))),
                Form::Message(Route::Implied(sender, channel), value) => {
                    (*sender, *span, self.action(*sender, *channel, value, true))
                }
                Form::Message(Route::Gates { from, to }, value) => {
                    match self.route(components.as_deref().unwrap_or_default(), from, to) {
                        Ok((sender, channel)) => (
                            sender,
                            value.span,
                            self.action(sender, channel, value, gates::is_reactive(from)),
                        ),
                        Err(error) => (Sender::Tester, value.span, Err(error.into())),
                    }
                }
            };
            let action = action.map_err(|unlinked| match unlinked {
                Unlinked::Error(error) if !self.short => errors.push_mut(error).clone(),
                Unlinked::Error(error) | Unlinked::Inconclusive(error) => error,
            });
            test.minds_left_overs |= match action {
                Ok(Action::Expect(..)) => true,
                Ok(Action::Send(..)) => !self.short,
                _ => false,
            };
            test.messages.push(Message {
                sender,
                span: *span,
                content,
                behaviour,
                action,
            });
        }
        test.minds_left_overs &= !written.annotations.has(names::IGNORES_LEFT_OVERS);
        if errors.is_empty() {
            Ok(test)
        } else {
            Err(errors)
        }
    }

    /// `reactive` says that a name which is nothing else was meant to be an event.
    fn action(
        &mut self,
        sender: Sender,
        channel: Channel,
        value: &'a Data,
        reactive: bool,
    ) -> Result<Action, Unlinked> {
        (self.size, self.untyped) = (0, false);
        if (sender, channel) == (Sender::Model, Channel::Query) {
            return Ok(Action::Answer(self.term(value)?));
        }
        if self.short
            && channel == Channel::General
            && let Some(action) = self.implied_event(sender, value)?
        {
            return Ok(action);
        }
        if let DataForm::Use(name, arguments) = &value.form
            && channel != Channel::State
        {
            let declared = self.suite.instance(&name.text);
            let ty = declared.map(|instance| instance.ty.text.as_str());
            let arguments: Vec<&Argument> = declared
                .iter()
                .flat_map(|own| &own.arguments)
                .chain(arguments)
                .collect();
            let command = names::COMMANDS.into_iter().find(|own| *own == name.text);
            match (sender, command) {
                (Sender::Tester, Some(command)) => return Ok(Action::Command(command)),
                (Sender::Tester, _)
                    if ty.map_or(name.text == names::QUERY, |ty| ty == names::QUERY_TYPE) =>
                {
                    return Ok(self.query(name, &arguments)?);
                }
                _ => {}
            }
            if let Some(action) = self.event(sender, name, ty, &arguments, reactive)? {
                return Ok(action);
            }
        }
        let patterns = match self.term(value)? {
            Term::List(items) => items
                .into_iter()
                .map(|item| self.instance_only(item, value))
                .collect(),
            single => self
                .instance_only(single, value)
                .map(|pattern| vec![pattern]),
        }?;
        Ok(if sender == Sender::Tester {
            Action::Set(patterns)
        } else {
            Action::Assert(patterns)
        })
    }

    fn query(&mut self, name: &Name, arguments: &[&'a Argument]) -> Result<Action, Diagnostic> {
        let (mut text, mut context) = (None, None);
        for argument in arguments {
            match (
                argument.name.as_ref().map(|name| name.text.as_str()),
                &argument.value.form,
            ) {
                (Some("query" | "context"), DataForm::Any) => {}
                (Some("query"), DataForm::Literal(query)) => text = Some(query.clone()),
                (Some("context"), _) => {
                    let term = self.term(&argument.value)?;
                    context = Some(self.instance_only(term, &argument.value)?);
                }
                _ => {
                    return Err(Diagnostic::error(
                        argument.value.span,
                        "a query takes `query = \"…\"` and an optional `context`",
                    ));
                }
            }
        }
        let text = text.ok_or_else(|| {
            Diagnostic::error(name.span, "the query has no text").hint("add `(query = \"…\")`")
        })?;
        Ok(Action::Query { context, text })
    }

    fn instance_only(&self, term: Term, written: &Data) -> Result<Pattern, Diagnostic> {
        match term {
            Term::Element(pattern) => Ok(pattern),
            Term::Literal(name) if self.short => Ok(self.named(&name)),
            _ => Err(Diagnostic::error(
                written.span,
                "expected an element of the model, a command or an event",
            )),
        }
    }
}
