//! The names, types and literals that ATL spells in its own way.

use syntax::{Name, Parsed, Parser, TokenKind};

use super::{Dialect, collection_kind, parse_expression};
use crate::ast::{Form, TypeName, Variable};

/// A name, which stands in double quotes if it is a keyword or has other characters.
pub fn name(parser: &mut Parser<'_>, what: &str) -> Parsed<Name> {
    if is_quoted(parser) {
        parser.string(what)
    } else {
        parser.name(what)
    }
}

/// A name, with its type if that is written.
pub fn variable(parser: &mut Parser<'_>) -> Parsed<Variable> {
    Ok(Variable {
        name: name(parser, "the name of a variable")?,
        ty: parser.eat(":").then(|| type_name(parser)).transpose()?,
    })
}

/// A class is named together with its metamodel, as in `Shop!Item`.
pub fn type_name(parser: &mut Parser<'_>) -> Parsed<TypeName> {
    let name = qualified(parser, "a type")?;
    let mut arguments = Vec::new();
    if is_generic(&name.text) && parser.eat("(") {
        arguments = parser.list(")", |parser| {
            if parser.peek_ahead(1) == ":" {
                self::name(parser, "the name of a part")?;
                parser.bump();
            }
            parser.nested(type_name)
        })?;
    }
    Ok(TypeName { name, arguments })
}

/// The form that stands next, unless the other dialects have it too.
pub(super) fn primary(parser: &mut Parser<'_>) -> Parsed<Option<Form>> {
    let start = parser.span();
    let is_class = parser.kind() == TokenKind::Name && parser.peek_ahead(1) == "!";
    Ok(Some(if parser.eat("#") {
        let literal = name(parser, "the name of a literal")?;
        Form::Name(Name {
            text: format!("#{}", literal.text),
            span: start.to(literal.span),
        })
    } else if is_class || is_quoted(parser) {
        Form::Name(qualified(parser, "a name")?)
    } else if is_generic(parser.peek()) && parser.peek_ahead(1) == "(" {
        Form::Name(type_name(parser)?.name)
    } else if parser.eat("OclUndefined") {
        Form::Null
    } else if parser.at("Map") && parser.peek_ahead(1) == "{" {
        parser.expect_all(&["Map", "{"])?;
        Form::Map(parser.list("}", |parser| {
            parser.expect("(")?;
            let key = parse_expression(parser, Dialect::Atl)?;
            parser.expect(",")?;
            let value = parse_expression(parser, Dialect::Atl)?;
            parser.expect(")")?;
            Ok((key, value))
        })?)
    } else {
        return Ok(None);
    }))
}

fn qualified(parser: &mut Parser<'_>, what: &str) -> Parsed<Name> {
    let mut whole = name(parser, what)?;
    let mut separator = "!";
    while parser.eat(separator) {
        let part = name(parser, "the name of a class")?;
        whole.text.extend([separator, &part.text]);
        whole.span = whole.span.to(part.span);
        separator = "::";
    }
    Ok(whole)
}

fn is_quoted(parser: &Parser<'_>) -> bool {
    parser.kind() == TokenKind::String && parser.peek().starts_with('"')
}

fn is_generic(name: &str) -> bool {
    collection_kind(name).is_some() || matches!(name, "Map" | "Collection" | "TupleType")
}
