//! Splits rules into forms, each of which writes elements of one class or passes one through.
//!
//! The checker needs this to know whose feature an assignment sets, and the printer to run
//! `{Class.left=current}` backwards.

use model::{ClassId, Type};
use syntax::{Diagnostic, Parsed, Span};

use super::{Count, Grammar, Pattern, Rule};

/// The number of forms that a rule may split into.
const FORMS: usize = 1_000;

#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub(crate) origin: Origin,
    /// They hold no action and no unassigned call.
    pub(crate) parts: Vec<Pattern>,
    pub(crate) rule: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Origin {
    /// A new element, of the rule's own class unless an action names one.
    New(Option<(ClassId, Span)>),
    /// A new element that starts with another, which is written in the context `head`.
    Wrap {
        class: ClassId,
        assignment: usize,
        head: usize,
    },
    /// The element that another context writes, after `before` of the parts.
    Pass { context: usize, before: usize },
}

impl Form {
    /// The class of the element that this form makes, if it makes one.
    pub(crate) fn class(&self, grammar: &Grammar) -> Option<ClassId> {
        match (self.origin, grammar.rules[self.rule].ty) {
            (Origin::New(Some((class, _))) | Origin::Wrap { class, .. }, _)
            | (Origin::New(None), Type::Class(class)) => Some(class),
            _ => None,
        }
    }
}

struct Splitter<'a> {
    rule: (usize, &'a Rule),
    contexts: &'a mut Vec<Vec<Form>>,
}

pub(super) fn contexts(grammar: &Grammar) -> Result<Vec<Vec<Form>>, Vec<Diagnostic>> {
    let mut contexts = vec![Vec::new(); grammar.rules.len()];
    let mut errors = Vec::new();
    for (index, rule) in grammar.rules.iter().enumerate() {
        let mut splitter = Splitter {
            rule: (index, rule),
            contexts: &mut contexts,
        };
        match splitter.split(&rule.body, splitter.start(Origin::New(None))) {
            Ok(forms) => contexts[index] = forms,
            Err(error) => errors.push(error),
        }
    }
    super::check::verdict(errors).map(|()| contexts)
}

impl Splitter<'_> {
    /// What the forms become when the pattern follows them.
    fn split(&mut self, pattern: &Pattern, mut forms: Vec<Form>) -> Parsed<Vec<Form>> {
        if forms.is_empty() || pattern.is_refusal() {
            return Ok(Vec::new());
        }
        let decides = pattern.contains(&|part| {
            matches!(
                part,
                Pattern::Call(..) | Pattern::Create(..) | Pattern::Wrap(..)
            )
        });
        match pattern {
            Pattern::Sequence(parts) => {
                for part in parts {
                    forms = self.split(part, forms)?;
                }
            }
            Pattern::Choice(alternatives) if decides => {
                let before = std::mem::take(&mut forms);
                for alternative in alternatives {
                    forms.extend(self.split(alternative, before.clone())?);
                    self.limit(&forms)?;
                }
            }
            Pattern::Repeat(body, Count::Optional, _) if decides => {
                forms.extend(self.split(body, forms.clone())?);
                self.limit(&forms)?;
            }
            Pattern::Repeat(body, count, _) if decides => {
                let context = self.context(forms);
                forms = self.start(Origin::Pass { context, before: 0 });
                let rounds = self.split(body, forms.clone())?;
                self.contexts[context].extend(rounds.iter().cloned());
                if *count == Count::AtLeastOne {
                    forms = rounds;
                }
            }
            &Pattern::Wrap(class, assignment) => {
                let head = self.context(forms);
                forms = self.start(Origin::Wrap {
                    class,
                    assignment,
                    head,
                });
            }
            &Pattern::Create(class, span) => {
                for form in &mut forms {
                    decide(form, Origin::New(Some((class, span))), span)?;
                }
            }
            &Pattern::Call(context, span) => {
                for form in &mut forms {
                    let before = form.parts.len();
                    decide(form, Origin::Pass { context, before }, span)?;
                }
            }
            _ => forms
                .iter_mut()
                .for_each(|form| form.parts.push(pattern.clone())),
        }
        Ok(forms)
    }

    fn start(&self, origin: Origin) -> Vec<Form> {
        vec![Form {
            origin,
            parts: Vec::new(),
            rule: self.rule.0,
        }]
    }

    fn context(&mut self, forms: Vec<Form>) -> usize {
        self.contexts.push(forms);
        self.contexts.len() - 1
    }

    fn limit(&self, forms: &[Form]) -> Parsed<()> {
        if forms.len() <= FORMS {
            return Ok(());
        }
        let message = format!("this rule goes past the limit of {FORMS} ways to choose a class");
        Err(Diagnostic::error(self.rule.1.span, message))
    }
}

fn decide(form: &mut Form, origin: Origin, span: Span) -> Parsed<()> {
    if !matches!(form.origin, Origin::New(None)) {
        let error = Diagnostic::error(span, "the rule already has its element at this point");
        return Err(error.hint("to keep both, write `feature=Rule` or `{Class.feature=current}`"));
    }
    form.origin = origin;
    Ok(())
}
