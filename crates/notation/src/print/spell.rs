//! Values as tokens.

use model::{ElementId, FeatureId, Store, Value};

use super::piece::Piece;
use crate::grammar::{Grammar, Terminal};

/// Whether the text has to say a feature. Of a pair of opposites, one end is enough.
pub(super) fn is_needed(
    grammar: &Grammar,
    store: &Store,
    element: ElementId,
    id: FeatureId,
) -> bool {
    let metamodel = &grammar.metamodel;
    if !metamodel.is_saved(id) || !store.is_set(element, id) {
        return false;
    }
    let saved = |back: &FeatureId| *back != id && metamodel.is_saved(*back);
    let Some(back) = metamodel[id].opposite.filter(saved) else {
        return true;
    };
    let preference = |end: FeatureId| {
        let unwritten = !grammar.written.contains(&end);
        (unwritten, metamodel[end].is_many(), end.index())
    };
    preference(id) < preference(back)
}

/// Whether a constant of the grammar stands for a value.
pub(super) fn means(store: &Store, text: &str, value: Value) -> bool {
    let metamodel = store.metamodel();
    match value {
        Value::Literal(own) => metamodel.literal(metamodel[own].owner, text) == Some(own),
        Value::Real(number) => text.parse() == Ok(number),
        _ => store.spell(value) == text,
    }
}

/// The value as a terminal, if that can spell it.
pub(super) fn terminal<'a>(
    grammar: &Grammar,
    store: &Store,
    terminal: Terminal,
    value: Value,
    carets: bool,
) -> Option<Piece<'a>> {
    let text = store.spell(value);
    let digits = text.strip_prefix('-').unwrap_or(&text);
    let number = || {
        let token = syntax::tokenize(digits, &crate::grammar::PLAIN).next();
        token
            .filter(|own| own.start == 0 && own.end as usize == digits.len())
            .map(|own| own.kind)
    };
    let token = match terminal {
        Terminal::String => syntax::quote(&text, '"'),
        Terminal::Id | Terminal::Name => {
            return path(grammar, &[&text], terminal == Terminal::Name, carets);
        }
        Terminal::Dotted => {
            let (names, wild) = text
                .strip_suffix(".*")
                .map_or((&*text, ""), |own| (own, ".*"));
            return match path(
                grammar,
                &names.split('.').collect::<Vec<_>>(),
                false,
                carets,
            )? {
                Piece::Value(names) => Some(Piece::Value(names + wild)),
                Piece::BareKeyword(names) => Some(Piece::BareKeyword(names + wild)),
                _ => None,
            };
        }
        Terminal::Int | Terminal::Real => match number()? {
            syntax::TokenKind::Integer => text.into_owned(),
            syntax::TokenKind::Real if terminal == Terminal::Real => text.into_owned(),
            _ => return None,
        },
    };
    Some(Piece::Value(token.into()))
}

/// Names joined by dots. Those that are no identifiers need to be `quoted`.
pub(super) fn path<'a>(
    grammar: &Grammar,
    parts: &[&str],
    quoted: bool,
    carets: bool,
) -> Option<Piece<'a>> {
    let mut is_bare = false;
    let tokens = parts.iter().map(|&part| {
        let is_keyword = grammar.keyword_ids.contains_key(part);
        if !syntax::is_name(part) {
            quoted.then(|| syntax::quote(part, '"'))
        } else if grammar.reserved.contains(part) || carets && is_keyword {
            Some(format!("^{part}"))
        } else {
            is_bare |= is_keyword;
            Some(part.to_owned())
        }
    });
    let text = tokens.collect::<Option<Vec<_>>>()?.join(".");
    Some(if is_bare {
        Piece::BareKeyword(text)
    } else {
        Piece::Value(text.into())
    })
}

/// A name as the derived notation has it.
pub(super) fn word(name: &str) -> String {
    if syntax::is_name(name) {
        name.to_owned()
    } else {
        syntax::quote(name, '"')
    }
}

/// An attribute's value as the derived notation has it.
pub(super) fn plain(store: &Store, value: Value) -> String {
    match value {
        Value::Text(text) => syntax::quote(store.text(text), '"'),
        Value::Literal(own) => {
            let literal = &store.metamodel()[own];
            word(if means(store, &literal.name, value) {
                &literal.name
            } else {
                &literal.text
            })
        }
        _ => store.spell(value).into_owned(),
    }
}
