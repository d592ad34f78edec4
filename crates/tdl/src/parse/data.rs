//! Values: literals, instances with their arguments, and collections.

use syntax::{Diagnostic, Name, Parsed, Parser, Span, TokenKind};

use crate::ast::{Argument, Data, DataForm};

pub(super) fn data(parser: &mut Parser<'_>) -> Parsed<Data> {
    let start = parser.span();
    let form = parser.nested(|parser| {
        Ok(match (parser.kind(), parser.peek()) {
            (TokenKind::String, _) if parser.peek_ahead(1) == "(" => {
                DataForm::Use(parser.string("a name")?, arguments(parser)?)
            }
            (TokenKind::String, _) => DataForm::Literal(string(parser)?),
            (TokenKind::Integer | TokenKind::Real, _) | (_, "-" | "true" | "false") => {
                DataForm::Bare(bare(parser)?)
            }
            (_, word @ ("?" | "null")) => {
                parser.bump();
                if word == "?" {
                    DataForm::Any
                } else {
                    DataForm::Null
                }
            }
            (_, "{") => {
                parser.bump();
                DataForm::Collection(parser.list("}", data)?)
            }
            (_, word @ ("*" | "omit")) => {
                return Err(Diagnostic::error(
                    start,
                    format!("the TDL value `{word}` is not supported"),
                ));
            }
            _ => DataForm::Use(parser.qualified_name(".", "a value")?, arguments(parser)?),
        })
    })?;
    Ok(Data {
        span: parser.span_from(start),
        form,
    })
}

/// The arguments in parentheses, if there are any.
pub(super) fn arguments(parser: &mut Parser<'_>) -> Parsed<Vec<Argument>> {
    if !parser.eat("(") {
        return Ok(Vec::new());
    }
    parser.list(")", |parser| {
        let name = (parser.peek_ahead(1) == "=")
            .then(|| parser.name("a member's name"))
            .transpose()?;
        if name.is_some() {
            parser.bump();
        }
        Ok(Argument {
            name,
            value: data(parser)?,
        })
    })
}

/// A string, whose span leaves out the quotes so that a query in it has true positions.
pub(super) fn string(parser: &mut Parser<'_>) -> Parsed<Name> {
    let Name { text, span } = parser.string("a string")?;
    Ok(Name {
        text,
        span: Span {
            start: span.start + 1,
            end: span.end - 1,
            ..span
        },
    })
}

/// A number or a truth value, which the short form writes without quotes.
fn bare(parser: &mut Parser<'_>) -> Parsed<Name> {
    let start = parser.span();
    let sign = if parser.eat("-") { "-" } else { "" };
    if !sign.is_empty() && !matches!(parser.kind(), TokenKind::Integer | TokenKind::Real) {
        return Err(parser.expected("a number"));
    }
    let text = format!("{sign}{}", parser.peek());
    Ok(Name {
        text,
        span: start.to(parser.bump()),
    })
}
