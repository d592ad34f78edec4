//! Looks up the classes, features and literals that a program names.

use model::{ClassId, FeatureId, Store, Type};
use syntax::{Diagnostic, Parsed, Parser, TokenKind};

use super::Scope;
use crate::wodel::ast::Member;

/// The classes that some elements can have, the most general first.
pub(super) type Classes = Vec<ClassId>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Attribute,
    Reference,
    Either,
}

impl Scope<'_> {
    pub(super) fn class(&self, parser: &mut Parser) -> Parsed<ClassId> {
        let name = parser.qualified_name("::", "a class")?;
        self.metamodel.class(&name.text).ok_or_else(|| {
            Diagnostic::error(name.span, format!("there is no class `{}`", name.text))
                .suggest(&name.text, self.metamodel.class_names())
        })
    }

    pub(super) fn concrete_class(&self, parser: &mut Parser) -> Parsed<ClassId> {
        let start = parser.span();
        let class = self.class(parser)?;
        if self.metamodel[class].is_abstract {
            let message = format!("`{}` is abstract", self.metamodel[class].name);
            let error = Diagnostic::error(parser.span_from(start), message);
            return Err(error.hint("name one of its subclasses"));
        }
        Ok(class)
    }

    pub(super) fn family(&self, class: ClassId) -> Classes {
        let others = self.metamodel.subclasses(class).filter(|&own| own != class);
        std::iter::once(class).chain(others).collect()
    }

    pub(super) fn title(&self, classes: &Classes) -> &str {
        classes.first().map_or("", |&own| &self.metamodel[own].name)
    }

    /// Every feature that one of the classes has.
    pub(super) fn features(&self, classes: &Classes) -> Vec<FeatureId> {
        let of_class = |&class: &ClassId| self.metamodel.features_of(class).iter().copied();
        let mut features: Vec<FeatureId> = classes.iter().flat_map(of_class).collect();
        features.sort();
        features.dedup();
        features
    }

    /// A feature of only some subclasses will do, since Wodel has no casts.
    pub(super) fn member(
        &self,
        parser: &mut Parser,
        classes: &Classes,
        kind: Kind,
    ) -> Parsed<Member> {
        let name = parser.name("a feature")?;
        let (metamodel, known) = (self.metamodel, self.features(classes));
        let mut found = known.clone();
        found.retain(|&own| metamodel[own].name == name.text);
        if found.is_empty() {
            let message = format!("`{}` has no feature `{}`", self.title(classes), name.text);
            let names = known.iter().map(|&own| &metamodel[own].name);
            return Err(Diagnostic::error(name.span, message).suggest(&name.text, names));
        }
        let wants_reference = kind == Kind::Reference;
        found.retain(|&own| {
            kind == Kind::Either || metamodel[own].is_reference() == wants_reference
        });
        if found.is_empty() {
            let what = if wants_reference {
                "an attribute, not a reference"
            } else {
                "a reference, not an attribute"
            };
            let message = format!("`{}` is {what}", name.text);
            return Err(Diagnostic::error(name.span, message));
        }
        Ok(Member(found))
    }

    /// The classes of the elements that a feature can hold. An attribute has none.
    pub(super) fn targets(&self, member: &Member) -> Classes {
        let of_feature = |&feature: &FeatureId| match self.metamodel[feature].ty {
            Type::Class(class) => self.family(class),
            Type::Element => self.metamodel.class_ids().collect(),
            Type::Data(_) | Type::Enum(_) => Vec::new(),
        };
        member.0.iter().flat_map(of_feature).collect()
    }

    /// Takes a literal, which must be a value of the attribute.
    pub(super) fn literal(&self, parser: &mut Parser, member: &Member) -> Parsed<String> {
        let start = parser.span();
        let text = match parser.kind() {
            TokenKind::String => parser.string("a value")?.text,
            _ if parser.at("true") || parser.at("false") => parser.name("a value")?.text,
            _ if parser.eat("{") => {
                let name = parser.name("a literal's name")?;
                parser.expect("}")?;
                name.text
            }
            _ if at_literal(parser) => {
                parser.eat("-");
                if !matches!(parser.kind(), TokenKind::Integer | TokenKind::Real) {
                    return Err(parser.expected("a number"));
                }
                parser.bump();
                parser.text(parser.span_from(start)).replace(' ', "")
            }
            _ => return Err(parser.expected("a value, such as `'text'`, `1` or `true`")),
        };
        self.check_value(member, &text)
            .map_err(|error| error.or_at(parser.span_from(start)))?;
        Ok(text)
    }

    /// The error has no place.
    pub(super) fn check_value(&self, member: &Member, text: &str) -> Parsed<()> {
        let mut store = Store::new(self.metamodel.clone());
        let attempt = |&own: &FeatureId| store.parse(self.metamodel[own].ty, text).map(drop);
        let attempts = member.0.iter().map(attempt);
        attempts
            .reduce(|first, next| next.or(first))
            .unwrap_or(Ok(()))
    }
}

pub(super) fn at_literal(parser: &Parser) -> bool {
    let is_token = matches!(
        parser.kind(),
        TokenKind::String | TokenKind::Integer | TokenKind::Real
    );
    is_token || ["true", "false", "-", "{"].contains(&parser.peek())
}
