//! A metamodel in Emfatic, and a `.bi` file, which uses its types.

use syntax::TokenKind;

use crate::cursor::Cursor;
use crate::knowledge::Knowledge;
use crate::{Entry, glossary};

pub(super) fn offers(knowledge: &Knowledge, cursor: &Cursor) -> Vec<Entry> {
    let (metamodel, open) = (&knowledge.metamodel, cursor.open_brackets());
    let heading = |brace: usize| {
        let keyword = (0..brace)
            .rev()
            .find(|&own| matches!(cursor.at(own), "class" | "interface" | "enum" | "package"));
        keyword.map_or("", |own| cursor.at(own))
    };
    let block = open
        .iter()
        .rfind(|&&own| cursor.at(own) == "{")
        .map_or("package", |&own| heading(own));
    let plain = || [types("emfatic types"), knowledge.enums()].concat();
    let is_modifier = |word| {
        !matches!(word, "attr" | "val" | "ref" | "op")
            && glossary::find(&["emfatic members"], word).is_some()
    };
    let is_fresh = matches!(
        cursor.before(1),
        "" | ";" | "{" | "}" | ")" | "!" | "abstract"
    ) || cursor.before(2) == "@"
        || cursor.starts_line()
        || is_modifier(cursor.before(1));
    match (cursor.before(1), block) {
        ("@", _) => glossary::entries("emfatic annotations"),
        ("#", _) => {
            let name = cursor.latest(|own| cursor.is(own, TokenKind::Name));
            let class = name.and_then(|own| metamodel.class(cursor.at(own)));
            class.map_or_else(Vec::new, |class| {
                knowledge.features(class, |id| metamodel[id].is_reference())
            })
        }
        ("attr", _) => plain(),
        ("extends" | "val" | "ref", _) | (",", "package") => knowledge.classes(),
        ("op" | "(" | ",", "class" | "interface") => [knowledge.classes(), plain()].concat(),
        (_, "class" | "interface") if is_fresh => glossary::entries("emfatic members"),
        (_, "package") if is_fresh => glossary::entries("emfatic declarations"),
        _ if cursor.before(2) == "class" => glossary::entries("emfatic supertypes"),
        _ => Vec::new(),
    }
}

pub(super) fn in_interface(knowledge: &Knowledge, cursor: &Cursor) -> Vec<Entry> {
    match (cursor.before(1), cursor.open_brackets().is_empty()) {
        (":" | ".", false) => [
            knowledge.classes(),
            knowledge.enums(),
            types("emfatic types"),
        ]
        .concat(),
        ("event" | "BehavioralInterface", _) | (_, false) => Vec::new(),
        _ => glossary::entries("interface"),
    }
}

pub(super) fn types(section: &str) -> Vec<Entry> {
    glossary::entries(section)
        .into_iter()
        .map(|entry| Entry {
            kind: "type",
            ..entry
        })
        .collect()
}
