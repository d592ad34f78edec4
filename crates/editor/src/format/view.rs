//! A `.view` file.

use script::Dialect;
use syntax::TokenKind;

use crate::cursor::{Cursor, Words};
use crate::expression::Code;
use crate::knowledge::Knowledge;
use crate::{Entry, glossary};

/// The properties whose value is a word of their own, and no OCL.
const CHOICES: [&str; 5] = ["shape", "line", "jump", "part", "direction"];

pub(super) fn offers(knowledge: &Knowledge, cursor: &Cursor) -> Vec<Entry> {
    let is_heading =
        |own: usize| matches!(cursor.at(own), "node" | "edge") && cursor.behind(own, 1) != ".";
    let rule = cursor.latest(is_heading).filter(|&rule| {
        cursor
            .latest(|own| own > rule && cursor.at(own) == "{")
            .is_none_or(|brace| cursor.open_brackets().last() >= Some(&brace))
    });
    let Some(rule) = rule else {
        return match cursor.open_brackets().len() {
            0 => glossary::entries("view declarations"),
            _ if cursor.before(1) == ":" => Vec::new(),
            _ => glossary::entries("view rules"),
        };
    };
    if cursor.index == rule + 1 {
        return knowledge.classes();
    } else if cursor.before(1) == ":" && CHOICES.contains(&cursor.before(2)) {
        return Vec::new();
    }
    let property = cursor
        .latest(|own| is_property(cursor, own))
        .unwrap_or(0)
        .max(rule);
    // A value is a list of queries, of which the cursor is in the first that is still open.
    let starts = (property..cursor.index)
        .filter(|&own| matches!(cursor.at(own), "when" | ":" | "," | "[" | "="));
    let mut queries = starts.filter_map(|own| {
        let class = knowledge.metamodel.class(cursor.at(rule + 1))?;
        let code = Code {
            start: cursor.range(own).end,
            dialect: Dialect::Ocl,
            class,
            model: None,
        };
        code.offers(knowledge, cursor)
    });
    queries.next().unwrap_or_else(|| {
        let properties = glossary::entries("view properties")
            .into_iter()
            .map(|own| own.then(": "));
        properties
            .chain(glossary::entries("operators").into_iter().map(Entry::rare))
            .collect()
    })
}

/// `name:`, or `name 'label':`.
pub(crate) fn is_property(words: &Words, index: usize) -> bool {
    let colon = index + 1 + usize::from(words.is(index + 1, TokenKind::String));
    words.is(index, TokenKind::Name) && words.at(colon) == ":"
}
