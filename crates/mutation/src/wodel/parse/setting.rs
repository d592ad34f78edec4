//! What stands in `with {…}`.

use syntax::{Diagnostic, Parsed, Parser};

use super::Scope;
use super::names::{Classes, Kind, at_literal};
use crate::wodel::ast::{Member, NewValue, Setting};

/// The most letters of a random string.
const LETTERS: i64 = 10_000;

impl Scope<'_> {
    /// An optional `with {…}`.
    pub(super) fn settings(&self, parser: &mut Parser, classes: &Classes) -> Parsed<Vec<Setting>> {
        if !parser.eat("with") {
            return Ok(Vec::new());
        }
        parser.expect("{")?;
        parser.list("}", |parser| {
            if parser.peek_ahead(1) == "(" && parser.eat("swapref") {
                parser.expect("(")?;
                let first = self.member(parser, classes, Kind::Reference)?;
                parser.expect(",")?;
                let second = self.member(parser, classes, Kind::Reference)?;
                parser.expect(")")?;
                return Ok(Setting::Swap(first, second));
            }
            let member = self.member(parser, classes, Kind::Either)?;
            parser.expect("=")?;
            let value = self.new_value(parser, &member)?;
            Ok(Setting::Set(member, value))
        })
    }

    fn new_value(&self, parser: &mut Parser, member: &Member) -> Parsed<NewValue> {
        let start = parser.span();
        let targets = self.targets(member);
        let is_variable = |word| {
            let mut variables = self.results.iter().flat_map(|(own, _)| own);
            variables.any(|own| own.text == word)
        };
        if parser.eat("null") {
            Ok(NewValue::Nothing)
        } else if !is_variable("other") && parser.eat("other") {
            Ok(NewValue::Other)
        } else if parser.peek_ahead(1) == "-" && parser.eat("random") {
            let (value, sample) = random(parser)?;
            self.check_value(member, sample).map_err(|_| {
                let message = format!("`{}` cannot hold this", self.metamodel[member.0[0]].name);
                Diagnostic::error(parser.span_from(start), message)
            })?;
            Ok(value)
        } else if targets.is_empty() || at_literal(parser) {
            self.literal(parser, member).map(NewValue::Literal)
        } else {
            let (selection, classes) = self.selection(parser)?;
            if !classes.iter().any(|class| targets.contains(class)) {
                let message = format!(
                    "`{}` holds a `{}`, and this is a `{}`",
                    self.metamodel[member.0[0]].name,
                    self.title(&targets),
                    self.title(&classes)
                );
                return Err(Diagnostic::error(parser.span_from(start), message));
            }
            Ok(NewValue::Elements(selection))
        }
    }
}

/// What follows `random`, with a sample of the values that it gives.
fn random(parser: &mut Parser) -> Parsed<(NewValue, &'static str)> {
    parser.expect("-")?;
    if parser.eat("int") {
        let bounded = parser.at("(").then(|| bounds(parser, i64::MIN, i64::MAX));
        let (from, to) = bounded.transpose()?.unwrap_or((0, 1));
        Ok((NewValue::RandomInteger(from, to), "0"))
    } else if parser.eat("string") {
        let (from, to) = bounds(parser, 0, LETTERS)?;
        Ok((NewValue::RandomText(from, to), "some text"))
    } else {
        Err(parser.expected("`int` or `string`"))
    }
}

fn bounds(parser: &mut Parser, least: i64, most: i64) -> Parsed<(i64, i64)> {
    let start = parser.expect("(")?;
    let from = parser.integer()?;
    parser.expect(",")?;
    let to = parser.integer()?;
    parser.expect(")")?;
    let message = if from > to {
        "the first bound is greater than the second".into()
    } else if from < least || to > most {
        format!("the bounds must lie between {least} and {most}")
    } else {
        return Ok((from, to));
    };
    Err(Diagnostic::error(parser.span_from(start), message))
}
