//! Selections, and the conditions after `where`.

use syntax::{Diagnostic, Parsed, Parser};

use super::Scope;
use super::names::{Classes, Kind, at_literal};
use crate::wodel::ast::{Member, Selection, Start, Test, Wanted};

impl Scope<'_> {
    pub(super) fn selection(&self, parser: &mut Parser) -> Parsed<(Selection, Classes)> {
        let (mut selection, classes) = self.unfiltered(parser)?;
        selection.condition = self.condition(parser, &classes)?;
        Ok((selection, classes))
    }

    /// A selection up to its `where`.
    pub(super) fn unfiltered(&self, parser: &mut Parser) -> Parsed<(Selection, Classes)> {
        let (mut selection, mut classes) = self.start(parser)?;
        while parser.eat("->") {
            let member = self.member(parser, &classes, Kind::Reference)?;
            classes = self.targets(&member);
            selection.path.push(member);
        }
        Ok((selection, classes))
    }

    /// A selection up to its first `->`.
    pub(super) fn start(&self, parser: &mut Parser) -> Parsed<(Selection, Classes)> {
        let (start, classes) = if parser.eat("one") {
            let class = self.class(parser)?;
            (Start::One(class), self.family(class))
        } else if parser.eat("all") {
            let class = self.class(parser)?;
            (Start::All(class), self.family(class))
        } else {
            let index = self.variable(parser)?;
            (Start::Variable(index), self.results[index].1.clone())
        };
        let selection = Selection {
            start,
            path: Vec::new(),
            condition: Vec::new(),
        };
        Ok((selection, classes))
    }

    fn variable(&self, parser: &mut Parser) -> Parsed<usize> {
        let name = parser.name("`one`, `all` or a variable")?;
        let names = || {
            let variables = self.results.iter().map(|(own, _)| own.as_ref());
            variables.map(|own| own.map(|own| own.text.as_str()))
        };
        let found = names().rposition(|own| own == Some(&name.text));
        found.ok_or_else(|| {
            let message = format!("there is no variable `{}` in this block", name.text);
            let error = Diagnostic::error(name.span, message);
            match self.metamodel.class(&name.text) {
                Some(_) => error.hint(format!("write `one {0}` or `all {0}`", name.text)),
                None => error.suggest(&name.text, names().flatten()),
            }
        })
    }

    /// An optional `where {…}`, in which `and` binds more tightly than `or`.
    pub(super) fn condition(
        &self,
        parser: &mut Parser,
        classes: &Classes,
    ) -> Parsed<Vec<Vec<Test>>> {
        let mut alternatives = Vec::new();
        if !parser.eat("where") {
            return Ok(alternatives);
        }
        parser.expect("{")?;
        while alternatives.is_empty() || parser.eat("or") {
            let mut tests = Vec::new();
            while tests.is_empty() || parser.eat("and") {
                tests.push(parser.nested(|parser| self.test(parser, classes))?);
            }
            alternatives.push(tests);
        }
        parser.expect("}")?;
        Ok(alternatives)
    }

    fn test(&self, parser: &mut Parser, candidates: &Classes) -> Parsed<Test> {
        let mut path: Vec<Member> = Vec::new();
        let mut classes = candidates.clone();
        let mut goes_on = !parser.eat("self") || parser.eat("->");
        while goes_on {
            let kind = match parser.peek_ahead(1) {
                "->" | "." => Kind::Reference,
                "in" => Kind::Attribute,
                _ => Kind::Either,
            };
            let member = self.member(parser, &classes, kind)?;
            classes = self.targets(&member);
            path.push(member);
            goes_on = parser.eat("->") || parser.eat(".");
        }
        let is_attribute = |own: &model::FeatureId| !self.metamodel[*own].is_reference();
        let attribute = path.last().filter(|own| own.0.iter().any(is_attribute));
        let negated = parser.at("<>") || parser.at("not");
        let wanted = match (parser.peek(), parser.peek_ahead(1), attribute) {
            ("is" | "not", "typed", _) if !classes.is_empty() => {
                parser.bump();
                parser.bump();
                Wanted::Class(self.class(parser)?)
            }
            ("in", _, Some(member)) => {
                parser.expect_all(&["in", "["])?;
                Wanted::Literals(parser.list("]", |parser| self.literal(parser, member))?)
            }
            ("=" | "<>" | "is", ..) => {
                parser.bump();
                match attribute {
                    _ if parser.eat("null") => Wanted::Nothing,
                    Some(member) if classes.is_empty() || at_literal(parser) => {
                        Wanted::Literals(vec![self.literal(parser, member)?])
                    }
                    _ => Wanted::Elements(self.selection(parser)?.0),
                }
            }
            _ if classes.is_empty() => return Err(parser.expected("`=`, `<>` or `in`")),
            _ => return Err(parser.expected("`=`, `<>`, `is typed` or `not typed`")),
        };
        Ok(Test {
            path,
            wanted,
            negated,
        })
    }
}
