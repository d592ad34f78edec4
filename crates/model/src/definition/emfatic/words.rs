//! Emfatic's small parts: names, types, multiplicities and annotations.

use rustc_hash::FxHashMap;
use syntax::{Diagnostic, Name, Parsed, Parser, TokenKind};

use super::Reader;
use crate::Annotation;
use crate::definition::outline::{Form, Mention, NodeId};

/// A `~` lets a keyword be a name. Keywords are contextual here, so it is never needed.
pub(super) fn name(parser: &mut Parser, what: &str) -> Parsed<Name> {
    parser.eat("~");
    parser.name(what)
}

pub(super) fn qualified_name(parser: &mut Parser, what: &str) -> Parsed<Name> {
    let mut whole = name(parser, what)?;
    while parser.eat(".") || parser.eat("$") {
        let part = name(parser, what)?;
        whole.text.extend([".", &part.text]);
        whole.span = whole.span.to(part.span);
    }
    Ok(whole)
}

pub(super) fn string_or_name(parser: &mut Parser, what: &str) -> Parsed<Name> {
    match parser.kind() {
        TokenKind::String => parser.string(what),
        _ => qualified_name(parser, what),
    }
}

pub(super) fn mention(scope: NodeId, name: Name) -> Mention {
    let form = Form::Dotted;
    Mention { name, scope, form }
}

/// A type with its lower and upper bound.
pub(super) fn typed(parser: &mut Parser) -> Parsed<(Name, u32, Option<u32>)> {
    let ty = raw_type(parser)?;
    let start = parser.span();
    if !parser.eat("[") {
        return Ok((ty, 0, Some(1)));
    }
    let (lower, upper) = if parser.at("]") || parser.eat("*") {
        (0, None)
    } else if parser.eat("+") {
        (1, None)
    } else if parser.eat("?") {
        (0, Some(1))
    } else {
        let lower = bound(parser)?;
        if !parser.eat("..") {
            (lower, Some(lower))
        } else if parser.eat("*") {
            (lower, None)
        } else if parser.eat("?") {
            (lower, Some(lower.max(1)))
        } else {
            (lower, Some(bound(parser)?))
        }
    };
    parser.expect("]")?;
    if upper.is_some_and(|upper| upper < lower) {
        let message = "the upper bound is less than the lower one";
        return Err(Diagnostic::error(parser.span_from(start), message));
    }
    Ok((ty, lower, upper))
}

fn bound(parser: &mut Parser) -> Parsed<u32> {
    let bound =
        (parser.peek().parse()).map_err(|_| parser.expected("a number, `*`, `+` or `?`"))?;
    parser.bump();
    Ok(bound)
}

/// A type without its arguments, which are read and dropped.
pub(super) fn raw_type(parser: &mut Parser) -> Parsed<Name> {
    let ty = qualified_name(parser, "a type")?;
    if parser.eat("<") {
        let argument = |parser: &mut Parser| {
            let is_named = !parser.eat("?") || parser.eat("extends") || parser.eat("super");
            is_named.then(|| raw_type(parser)).transpose()
        };
        parser.nested(|parser| parser.list(">", argument))?;
    }
    Ok(ty)
}

/// Each parameter in `<T extends A & B, U>`, with its first bound.
pub(super) fn type_parameters(parser: &mut Parser) -> Parsed<Vec<(Name, Option<Name>)>> {
    if !parser.eat("<") {
        return Ok(Vec::new());
    }
    parser.list(">", |parser| {
        let name = name(parser, "a type parameter")?;
        let bound = parser
            .eat("extends")
            .then(|| raw_type(parser))
            .transpose()?;
        while parser.eat("&") {
            raw_type(parser)?;
        }
        Ok((name, bound))
    })
}

pub(super) fn standard_labels() -> FxHashMap<String, String> {
    let labels = [
        ("ecore", "http://www.eclipse.org/emf/2002/Ecore"),
        ("genmodel", "http://www.eclipse.org/emf/2002/GenModel"),
        (
            "extendedmetadata",
            "http:///org/eclipse/emf/ecore/util/ExtendedMetaData",
        ),
    ];
    (labels
        .into_iter()
        .map(|(label, source)| (label.into(), source.into())))
    .collect()
}

impl Reader<'_> {
    pub(super) fn annotations(&mut self, parser: &mut Parser) -> Parsed<Vec<Annotation>> {
        let mut annotations = Vec::new();
        while parser.eat("@") {
            let is_label = parser.kind() != TokenKind::String;
            let written = string_or_name(parser, "the name of an annotation")?.text;
            let details = parser
                .eat("(")
                .then(|| parser.list(")", detail))
                .transpose()?;
            let details = details.unwrap_or_default();
            let label = written.to_lowercase();
            if label == "emfaticannotationmap" {
                let labels = details.into_iter();
                (self.labels).extend(labels.map(|(key, value)| (key.to_lowercase(), value.text)));
                continue;
            }
            let source = self.labels.get(&label).filter(|_| is_label).cloned();
            let source = source.unwrap_or(written);
            annotations.push(Annotation { source, details });
        }
        Ok(annotations)
    }
}

/// `key="value"`, or a value alone, whose key is then `value`.
fn detail(parser: &mut Parser) -> Parsed<(String, Name)> {
    let mut key = "value".to_owned();
    if !matches!(parser.peek_ahead(1), ")" | ",") {
        key = string_or_name(parser, "a key")?.text;
        parser.expect("=")?;
    }
    let quotes = u32::from(parser.kind() == TokenKind::String);
    let mut value = string_or_name(parser, "a value in quotes")?;
    value.span.start += quotes;
    value.span.end -= quotes;
    Ok((key, value))
}
