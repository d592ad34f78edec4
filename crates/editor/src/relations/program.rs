//! A `.gotten` file.

use script::Dialect;

use super::{Outline, RelationsAssistant};
use crate::cursor::Cursor;
use crate::expression::Code;
use crate::knowledge::Knowledge;
use crate::{Entry, glossary};

pub(super) fn offers(
    assistant: &RelationsAssistant,
    outline: &Outline,
    cursor: &mut Cursor,
) -> Option<Vec<Entry>> {
    let open = cursor.open_brackets();
    let knowledge = |domain: &metamorphic::Domain| {
        assistant.knowledge(domain.language.as_ref(), &domain.metamodel)
    };
    let domains = &outline.project.domains;
    match open
        .first()
        .map(|&brace| (brace, cursor.behind(brace, 2), cursor.behind(brace, 1)))
    {
        Some((brace, "input", _)) => {
            let named = domains
                .iter()
                .find(|own| own.name.text == cursor.behind(brace, 3));
            inputs(&knowledge(named.or(domains.first())?), cursor, brace)
        }
        _ if !cursor.is_name() => None,
        None if matches!(cursor.before(1), "metamodel" | "with" | ",") => None,
        None => Some(sections(outline)),
        Some((_, _, "MetamorphicRelations")) if open.len() > 1 => {
            let paren = open[open.len() - 1];
            let first = cursor.at(paren + 1);
            let compared = domains
                .iter()
                .find(|own| own.variables.iter().any(|own| own.text == first));
            match cursor.behind(paren, 1) {
                "sameExcept" if cursor.index > paren + 4 => {
                    class_or_feature(&knowledge(compared?), cursor)
                }
                called => Some(formula(outline, cursor, called)),
            }
        }
        Some(_) => (cursor.before(1) == ":").then(|| glossary::entries("relations types")),
    }
}

fn sections(outline: &Outline) -> Vec<Entry> {
    let metamodels = outline
        .metamodels()
        .into_iter()
        .map(|own| own.then(" input Features {\n  ‹›\n}"));
    glossary::entries("relations sections")
        .into_iter()
        .chain(metamodels)
        .collect()
}

fn inputs(knowledge: &Knowledge, cursor: &mut Cursor, brace: usize) -> Option<Vec<Entry>> {
    // OCL's own variables are declared as `Name: Type =` too.
    let starts_body = |own: usize| {
        cursor.at(own) == "="
            && cursor.behind(own, 2) == ":"
            && !matches!(cursor.behind(own, 4), "let" | ";" | ",")
    };
    let latest =
        cursor.latest(|own| own > brace && (starts_body(own) || cursor.at(own) == "context"));
    let Some(equals) = latest.filter(|&own| cursor.at(own) == "=") else {
        return cursor
            .is_name()
            .then(|| match (cursor.before(2), cursor.before(1)) {
                (_, "context") => knowledge.classes(),
                ("def", ":") => Vec::new(),
                (_, ":") => glossary::entries("relations types"),
                _ => glossary::entries("relations inputs"),
            });
    };
    let class = match cursor.behind(equals, 7) {
        "context" => knowledge.metamodel.class(cursor.behind(equals, 6)),
        _ => knowledge.metamodel.class_ids().next(),
    }?;
    let start = match cursor.in_string() && cursor.index == equals + 1 {
        true => cursor.enter_string(&Dialect::Ocl.lexicon()),
        false => cursor.range(equals).end,
    };
    let code = Code {
        start,
        dialect: Dialect::Ocl,
        class,
        model: None,
    };
    cursor.is_name().then(|| {
        let after_value = || {
            [
                glossary::entries("relations inputs"),
                glossary::entries("operators"),
            ]
            .concat()
        };
        code.offers(knowledge, cursor).unwrap_or_else(after_value)
    })
}

/// `called` is the word before the innermost bracket.
fn formula(outline: &Outline, cursor: &Cursor, called: &str) -> Vec<Entry> {
    let features = [outline.inputs(), outline.outputs()].concat();
    if cursor.before(1) == "->" {
        return glossary::entries("relations sets");
    } else if called == "sameExcept" || features.iter().any(|own| own.label == called) {
        return outline.variables(Some(called));
    }
    let features = features.into_iter().map(|own| {
        let variables = outline.variables(Some(&own.label));
        own.then(&format!(
            "(‹{}›)",
            variables.first().map_or("m1", |own| &own.label)
        ))
    });
    features
        .chain(outline.variables(None))
        .chain(glossary::entries("relations formulas"))
        .collect()
}

/// Either half of `Class.feature`.
pub(super) fn class_or_feature(knowledge: &Knowledge, cursor: &Cursor) -> Option<Vec<Entry>> {
    Some(match cursor.before(1) {
        "." => knowledge.features(knowledge.metamodel.class(cursor.before(2))?, |own| {
            knowledge.metamodel.is_saved(own)
        }),
        _ => knowledge.classes(),
    })
}
