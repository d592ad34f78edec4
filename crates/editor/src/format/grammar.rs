//! A `.grammar` file.

use model::ClassId;
use script::Ty;
use syntax::TokenKind;

use crate::cursor::Cursor;
use crate::knowledge::Knowledge;
use crate::{Entry, glossary};

pub(super) fn offers(knowledge: &Knowledge, cursor: &Cursor) -> Vec<Entry> {
    let metamodel = &knowledge.metamodel;
    let is_heading = |own: usize| {
        cursor.is(own, TokenKind::Name)
            && matches!(cursor.at(own + 1), ":" | "returns")
            && cursor.behind(own, 1) != "returns"
    };
    let rules = || {
        (0..cursor.tokens.len())
            .filter(|&own| is_heading(own))
            .map(|own| rule(knowledge, cursor, own))
    };
    let heading = cursor
        .latest(is_heading)
        .filter(|&own| Some(own) > cursor.latest(|own| cursor.at(own) == ";"));
    let Some(heading) = heading else {
        let declared = rules().filter(|own| {
            knowledge.holds(own.definition, cursor) && cursor.at(cursor.index + 1) == "returns"
        });
        return match cursor.before(1) {
            "" | ";" => declared
                .chain(knowledge.classes())
                .chain(glossary::entries("grammar declarations"))
                .collect(),
            "enum" => declared.chain(knowledge.enums()).collect(),
            "fragment" => rules()
                .filter(|own| knowledge.holds(own.definition, cursor))
                .collect(),
            _ => glossary::find(&["grammar words"], "returns")
                .into_iter()
                .collect(),
        };
    };
    let is_enum = cursor.behind(heading, 1) == "enum";
    let features = || {
        let class = made_class(knowledge, cursor, heading);
        knowledge.possible_features(&class.map_or(Ty::Any, Ty::Class))
    };
    let values = || {
        rules()
            .chain(glossary::entries("grammar terminals"))
            .collect::<Vec<_>>()
    };
    match cursor.before(1) {
        "returns" if is_enum => knowledge.enums(),
        "returns" | "[" | "::" => knowledge.classes(),
        _ if is_enum => match metamodel.classifier(type_name(cursor, heading)) {
            Some(model::Classifier::Enum(of)) => knowledge.values(&Ty::Enum(of)),
            _ => Vec::new(),
        },
        "<" => glossary::entries("grammar marks"),
        "{" => [knowledge.classes(), features()].concat(),
        "." => features(),
        "=" | "+=" if cursor.before(3) == "." => glossary::entries("grammar words"),
        "=" if cursor.before(3) == "{" => metamodel
            .literal_ids()
            .map(|id| knowledge.literal(id))
            .collect(),
        "=" | "+=" => values(),
        _ if cursor.at(cursor.index + 1).ends_with('=') => features(),
        _ => [features(), values(), glossary::entries("grammar words")].concat(),
    }
}

fn rule(knowledge: &Knowledge, cursor: &Cursor, heading: usize) -> Entry {
    let (made, span) = (type_name(cursor, heading), Some(cursor.span(heading)));
    let (detail, about) = match cursor.behind(heading, 1) {
        "fragment" => ("fragment", "Parts that several rules share.".to_owned()),
        "enum" => (
            "enum rule",
            format!("Gives a keyword for each value of `{made}`."),
        ),
        _ => ("rule", format!("A rule that says how `{made}` is written.")),
    };
    Entry {
        detail: detail.into(),
        comment: knowledge.comment(span),
        definition: span,
        ..Entry::new("operation", cursor.at(heading), about)
    }
}

fn type_name<'a>(cursor: &Cursor<'a>, heading: usize) -> &'a str {
    cursor.at(if cursor.at(heading + 1) == "returns" {
        heading + 2
    } else {
        heading
    })
}

/// The class of the latest action in the alternative at the cursor, or else that of the rule.
fn made_class(knowledge: &Knowledge, cursor: &Cursor, heading: usize) -> Option<ClassId> {
    let (mut around, mut class) = (
        Vec::new(),
        knowledge.metamodel.class(type_name(cursor, heading)),
    );
    let declared = class;
    for index in heading..cursor.index {
        match cursor.at(index) {
            "(" | "[" => around.push(class),
            ")" | "]" => drop(around.pop()),
            "|" => class = around.last().copied().unwrap_or(declared),
            name if cursor.behind(index, 1) == "{" => {
                class = knowledge.metamodel.class(name).or(class)
            }
            _ => {}
        }
    }
    class
}
