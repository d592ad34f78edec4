//! The semantics of a language.

use language::EventKind;
use model::ClassId;
use script::{Dialect, Ty};

use super::emfatic::types;
use crate::cursor::Cursor;
use crate::expression::{self, Code};
use crate::knowledge::Knowledge;
use crate::{Entry, glossary};

pub(super) fn offers(knowledge: &Knowledge, cursor: &Cursor) -> Vec<Entry> {
    // Going by the nearest heading, and not by the depth, forgives an earlier missing brace.
    let heading = cursor.latest(|own| cursor.at(own) == "class" && cursor.behind(own, 1) != ".");
    let mut braces = cursor.open_brackets();
    braces.retain(|&own| cursor.at(own) == "{" && Some(own) > heading);
    let all_types = || [types("ale types"), knowledge.classes(), knowledge.enums()].concat();
    let Some(heading) = heading.filter(|_| !braces.is_empty()) else {
        return match (cursor.before(2), cursor.before(1)) {
            ("open", "class") | (_, "extends" | "," | "::") => knowledge.classes(),
            (_, "class" | "behavior" | "." | "as") => Vec::new(),
            _ => glossary::entries("ale declarations"),
        };
    };
    let mut name = heading + 1;
    while matches!(cursor.at(name + 1), "." | "::") {
        name += 2;
    }
    let class = knowledge.metamodel.class(cursor.at(name));
    let definition =
        cursor.latest(|own| own > heading && matches!(cursor.at(own), "def" | "override"));
    let Some(definition) = definition.filter(|&own| braces.last() > Some(&own)) else {
        return in_class(knowledge, cursor, class).unwrap_or_else(|| {
            let is_fresh =
                matches!(cursor.before(1), "{" | "}" | ";" | ")") || cursor.before(2) == "@";
            let keywords = if is_fresh {
                glossary::entries("ale members")
            } else {
                Vec::new()
            };
            let is_name = all_types().iter().any(|own| own.label == cursor.before(1));
            if is_name {
                keywords
            } else {
                [keywords, all_types()].concat()
            }
        });
    };
    let code = |class| Code {
        start: cursor.range(definition).start,
        dialect: Dialect::Aql,
        class,
        model: None,
    };
    let Some(operands) = class.and_then(|class| code(class).offers(knowledge, cursor)) else {
        return match cursor.before(1) {
            ":" | "|" | "{" => all_types(),
            word if all_types().iter().any(|own| own.label == word) => Vec::new(),
            _ => glossary::entries("operators"),
        };
    };
    let functions = glossary::entries("ale functions")
        .into_iter()
        .map(Entry::rare)
        .collect();
    match cursor.before(1) {
        "." | "->" | "::" => operands,
        "{" | "}" | ";" => {
            let (rare, variables) = operands.into_iter().partition(|entry| entry.rare);
            [
                variables,
                glossary::entries("ale statements"),
                types("ale types"),
                functions,
                rare,
            ]
            .concat()
        }
        _ => [
            operands,
            functions,
            types("ale types").into_iter().map(Entry::rare).collect(),
        ]
        .concat(),
    }
}

/// Between the operations of a class. It is `None` where a keyword or a type is due.
fn in_class(knowledge: &Knowledge, cursor: &Cursor, class: Option<ClassId>) -> Option<Vec<Entry>> {
    let metamodel = &knowledge.metamodel;
    let events = |kind| {
        knowledge
            .events(kind)
            .map(|id| knowledge.event(id))
            .collect()
    };
    let bracket = cursor.open_brackets().pop()?;
    let tag = Some(cursor.behind(bracket, 1)).filter(|_| cursor.behind(bracket, 2) == "@");
    Some(match tag {
        _ if cursor.before(1) == "@" => glossary::entries("ale annotations"),
        Some("accepts") => events(EventKind::Accepted),
        Some("exposes") => events(EventKind::Exposed),
        Some("scope") => knowledge.features(class?, |id| {
            metamodel[id].is_reference() && !metamodel[id].containment
        }),
        _ if cursor.before(2) == "override" => {
            let mut inherited = expression::operations(knowledge, &Ty::Class(class?));
            inherited.retain(|entry| !entry.rare && !knowledge.holds(entry.definition, cursor));
            inherited
                .into_iter()
                .map(|entry| Entry {
                    insert: None,
                    ..entry
                })
                .collect()
        }
        _ => return None,
    })
}
