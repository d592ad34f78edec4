//! From text to syntax trees.

pub mod atl;
mod behavior;
mod expression;

use syntax::{Diagnostic, FileId, Lexicon, Name, Parsed, Parser};

use crate::ast::{Behavior, Expression};
pub(crate) use expression::{WITHOUT_NULLS, collection_kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// The expressions of ALE.
    Aql,
    /// Queries in tests, coverage rules and metamodels.
    Ocl,
    /// The expressions of transformations.
    Atl,
}

const SYMBOLS: &[&str] = &[
    "->", "::", ":=", "+=", "-=", "..", "<=", ">=", "<>", "==", "!=",
];

impl Dialect {
    pub fn lexicon(self) -> Lexicon<'static> {
        match self {
            Dialect::Aql => Lexicon {
                line_comments: &["//"],
                symbols: SYMBOLS,
            },
            Dialect::Ocl => Lexicon {
                line_comments: &["--", "//"],
                symbols: SYMBOLS,
            },
            Dialect::Atl => Lexicon {
                line_comments: &["--"],
                symbols: &["<:=", "<-", "->", "::", "..", "<=", ">=", "<>"],
            },
        }
    }
}

pub fn parse_behavior(file: FileId, text: &str) -> Result<Behavior, Vec<Diagnostic>> {
    let mut parser = Parser::new(file, text, &Dialect::Aql.lexicon());
    let behavior = behavior::behavior(&mut parser);
    parser.finish(behavior)
}

/// What can be read of an ALE file around its errors, and those errors.
pub fn sketch_behavior(file: FileId, text: &str) -> (Option<Behavior>, Vec<Diagnostic>) {
    let mut parser = Parser::new(file, text, &Dialect::Aql.lexicon());
    let behavior = behavior::behavior(&mut parser);
    (behavior.ok(), parser.diagnostics)
}

/// Parses a whole OCL query.
pub fn parse_query(query: &Name) -> Result<Expression, Vec<Diagnostic>> {
    let mut parser = Parser::embedded(query.span, &query.text, &Dialect::Ocl.lexicon());
    let expression = parse_expression(&mut parser, Dialect::Ocl);
    parser.finish(expression)
}

/// Takes the longest expression that stands next, for languages that embed expressions.
pub fn parse_expression(parser: &mut Parser<'_>, dialect: Dialect) -> Parsed<Expression> {
    expression::binary(parser, dialect, 0)
}
