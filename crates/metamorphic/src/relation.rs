//! A checked relation: what it says of a pair of test cases, and its text with the values in it.

use std::fmt::{Display, Write};

use syntax::{Name, Sources, Span, TokenKind};

use crate::{Datum, Side, Term, lexicon};

#[derive(Clone, Debug)]
pub struct Relation {
    pub name: Name,
    pub span: Span,
    /// The formula on one line, without comments.
    pub text: String,
    pub premise: Term,
    pub conclusion: Term,
    /// The output features that it reads of each side.
    pub outputs: [Vec<usize>; 2],
    /// Each gap with the text before it, and the text after the last.
    gaps: Vec<(String, Gap)>,
    rest: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    Failed,
    /// The premise is false, so the relation says nothing.
    NotEvaluable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    pub domain: usize,
    pub side: usize,
}

/// A variable on its own, or with the feature that is read of it.
#[derive(Clone, Debug)]
pub(crate) struct Gap {
    pub(crate) span: Span,
    pub(crate) variable: Variable,
    pub(crate) feature: Option<(String, Term)>,
}

impl Relation {
    pub(crate) fn new(
        sources: &Sources,
        written: &crate::ast::Relation,
        [premise, conclusion]: [Term; 2],
        mut gaps: Vec<Gap>,
    ) -> Relation {
        let mut outputs = [Vec::new(), Vec::new()];
        for part in premise.parts().into_iter().chain(conclusion.parts()) {
            if let &Term::Output { side, feature } = part {
                outputs[side].push(feature);
            }
        }
        gaps.sort_by_key(|gap| gap.span);
        let whole = written.formula.span;
        let mut start = whole.start;
        let mut up_to = |end: Span| {
            let before = Span {
                start,
                end: end.start,
                ..whole
            };
            start = end.end;
            one_line(sources.text(before))
        };
        let gaps = gaps.into_iter().map(|gap| (up_to(gap.span), gap)).collect();
        Relation {
            name: written.name.clone(),
            span: written.span,
            text: one_line(sources.text(whole)),
            premise,
            conclusion,
            outputs,
            gaps,
            rest: up_to(Span {
                start: whole.end,
                ..whole
            }),
        }
    }

    pub fn judge(&self, pair: &[Side<'_>; 2]) -> Outcome {
        if !self.premise.holds(pair) {
            Outcome::NotEvaluable
        } else if self.conclusion.holds(pair) {
            Outcome::Passed
        } else {
            Outcome::Failed
        }
    }

    /// The formula with `(Feature(model) = value)` in place of each feature.
    pub fn filled<'a, V: Display>(
        &self,
        pair: &[Side<'_>; 2],
        model: impl Fn(Variable) -> &'a str,
        value: impl Fn(Datum) -> V,
    ) -> String {
        let mut text = String::with_capacity(2 * self.text.len());
        for (before, gap) in &self.gaps {
            text.push_str(before);
            match &gap.feature {
                Some((name, term)) => {
                    text.extend(["(", name, "(", model(gap.variable), ") = "]);
                    // Writing to a string cannot fail.
                    let _ = write!(text, "{})", value(term.value(pair)));
                }
                None => text.push_str(model(gap.variable)),
            }
        }
        text + &self.rest
    }
}

/// Whatever lies between two tokens becomes one space, or none just inside a parenthesis.
fn one_line(text: &str) -> String {
    let (lexicon, mut line, mut end) = (lexicon(), String::new(), 0);
    let tokens = syntax::tokenize(text, &lexicon).filter(|own| own.kind != TokenKind::Comment);
    let last = text.len()..text.len();
    for range in tokens
        .map(|own| own.start as usize..own.end as usize)
        .chain([last])
    {
        let word = &text[range.clone()];
        line.extend((range.start > end && word != ")" && !line.ends_with('(')).then_some(' '));
        line.push_str(word);
        end = range.end;
    }
    line
}
