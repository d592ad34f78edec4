//! Says in plain words why an element has its status.

use syntax::Span;

use crate::rules::{Contents, Effect, Quantity, Rule, RuleId};
use crate::{Row, Status};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// A clause that can follow "because".
    pub text: String,
    /// The rule that decides, if one does.
    pub rule: Option<Span>,
    /// What the rule's author wrote about it.
    pub description: Option<String>,
    /// The counted element that passes its coverage on to this one, or would.
    pub through: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cause {
    /// With the node that the rule takes coverage from, if that is a single one.
    Rule(RuleId, Option<usize>),
    /// The subject's root stands for the root of the test's model.
    Driver,
    Inconclusive,
}

impl Row {
    pub fn reason(&self, element: usize) -> Reason {
        let status = self.status(element);
        let text = match (self.causes.get(&element), status) {
            (Some(&Cause::Rule(id, through)), _) => {
                let rule = self.rules.get(id);
                return Reason {
                    text: self.explain(rule, status == Status::Covered),
                    rule: Some(rule.span),
                    description: rule.description.clone(),
                    through: through.filter(|&number| number < self.traced.len()),
                };
            }
            (Some(Cause::Driver), Status::Covered) => {
                "it stands for the root of the test's model, which is covered"
            }
            (Some(Cause::Driver), _) => {
                "it stands for the root of the test's model, which is not covered"
            }
            (Some(Cause::Inconclusive), _) => "an inconclusive test covers nothing",
            (None, Status::Covered) => "it took a step",
            (None, Status::NotCovered) => "it can take a step, but took none",
            (None, Status::NotTraced) => "its class has no step, and no rule reaches it",
        };
        Reason {
            text: text.into(),
            rule: None,
            description: None,
            through: None,
        }
    }

    fn explain(&self, rule: &Rule, is_covered: bool) -> String {
        let metamodel = &self.metamodel;
        let context = &metamodel[rule.context].name;
        match &rule.effect {
            &Effect::Covers(reference, _) => {
                let reference = &metamodel[reference];
                let role = if reference.is_many() {
                    "one of the"
                } else {
                    "the"
                };
                let state = if is_covered {
                    "a covered"
                } else {
                    "an uncovered"
                };
                format!("it is {role} `{}` of {state} `{context}`", reference.name)
            }
            &Effect::CoveredBy(quantity, contents) => {
                let amount = match (quantity, is_covered) {
                    (Quantity::One, true) => "an element",
                    (Quantity::One, false) => "no element",
                    (Quantity::All, true) => "every element",
                    (Quantity::All, false) => "not every element",
                };
                let place = match contents {
                    Contents::Children(own) => format!("of its `{}`", metamodel[own].name),
                    Contents::Descendants(Some(own)) => {
                        format!("inside its `{}`", metamodel[own].name)
                    }
                    Contents::Descendants(None) => "inside it".into(),
                };
                format!("{amount} {place} is covered")
            }
            ignoring => {
                let mut text = format!("a rule ignores every `{context}`");
                if let Effect::IgnoreIf { inside, containers } = ignoring {
                    let names = containers
                        .iter()
                        .map(|&class| metamodel[class].name.as_str());
                    let verb = if *inside { "is" } else { "is not" };
                    text += &format!(" whose container {verb} of class {}", alternatives(names));
                } else if *ignoring == (Effect::Ignore { subtypes: false }) {
                    text += " that is of no subclass";
                }
                if let Some(condition) = &rule.condition {
                    text += &format!(" when `{}`", condition.text);
                }
                text
            }
        }
    }
}

/// Lists words as "`a`, `b` or `c`".
pub(crate) fn alternatives<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let quoted: Vec<String> = words.map(|word| format!("`{word}`")).collect();
    match quoted.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => quoted.concat(),
    }
}
