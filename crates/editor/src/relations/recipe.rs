//! A `.followup` file.

use super::{Outline, RelationsAssistant};
use crate::cursor::Cursor;
use crate::{Entry, glossary};

pub(super) fn offers(
    assistant: &RelationsAssistant,
    outline: &Outline,
    cursor: &Cursor,
) -> Option<Vec<Entry>> {
    let relation = |own: &metamorphic::ast::Relation| Entry {
        definition: Some(own.name.span),
        ..Entry::new("value", &own.name.text, "A relation of the program.")
    };
    let classes = || {
        let heading = cursor.latest(|own| cursor.at(own) == "followups")?;
        let mut domains = outline.project.domains.iter();
        let domain = domains.find(|own| own.name.text == cursor.at(heading + 2))?;
        let knowledge = assistant.knowledge(domain.language.as_ref(), &domain.metamodel);
        super::program::class_or_feature(&knowledge, cursor)
    };
    match cursor.before(1) {
        _ if !cursor.is_name() => None,
        "for" => Some(outline.metamodels()),
        "using" => Some(outline.written.relations.iter().map(relation).collect()),
        "." | "]" | "{" => classes(),
        _ => Some(
            [
                glossary::entries("follow-up words"),
                outline.inputs(),
                classes().unwrap_or_default(),
            ]
            .concat(),
        ),
    }
}
