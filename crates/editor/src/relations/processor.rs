//! A `.processor` file.

use language::EventKind;
use model::ClassId;
use script::Dialect;
use syntax::{Name, TokenKind};
use transform::Metamodels;

use super::{Outline, RelationsAssistant};
use crate::cursor::{Cursor, name_of};
use crate::expression::Code;
use crate::format::short_test;
use crate::knowledge::Knowledge;
use crate::{Entry, glossary};

pub(super) fn offers(
    assistant: &mut RelationsAssistant,
    outline: &Outline,
    cursor: &Cursor,
) -> Option<Vec<Entry>> {
    let open = cursor.is_name().then(|| cursor.open_brackets())?;
    let (outer, inner) = match open[..] {
        [] => {
            return (cursor.before(1) != "processor")
                .then(|| glossary::entries("processor declarations"));
        }
        [_] => return Some(parts(outline, cursor)),
        [outer, inner, ..] => (outer, inner),
    };
    let known = knowledge(assistant, outline, cursor, outer);
    if cursor.behind(inner, 1) == "stimuli" {
        return match cursor.before(1) {
            "$" => Some(outline.inputs()),
            _ => known.map(|(knowledge, root)| stimuli(&knowledge, root, cursor)),
        };
    }
    let starts_body = |own: usize| {
        own > inner
            && cursor.at(own) == "="
            && outline.project.output(cursor.behind(own, 1)).is_some()
    };
    let in_body = cursor
        .latest(starts_body)
        .zip(known)
        .and_then(|(equals, (knowledge, class))| {
            let start = cursor.range(equals).end;
            Code {
                start,
                dialect: Dialect::Ocl,
                class,
                model: None,
            }
            .offers(&knowledge, cursor)
        });
    Some(in_body.unwrap_or_else(|| {
        outline
            .outputs()
            .into_iter()
            .map(|own| own.then(" = "))
            .collect()
    }))
}

fn parts(outline: &Outline, cursor: &Cursor) -> Vec<Entry> {
    if cursor.before(1) == "suspect" {
        return vec![
            Entry::new(
                "value",
                "model",
                "Failed tuples rank the elements of the model.",
            ),
            Entry::new(
                "value",
                "language",
                "Failed tuples rank the operations and statements of the semantics.",
            ),
        ];
    }
    let metadata = outline.written.metadata.iter().map(|own| {
        super::feature(own, "What each processor has to say of itself.".into()).then(" = \"‹›\"")
    });
    glossary::entries("processor parts")
        .into_iter()
        .chain(metadata)
        .collect()
}

fn stimuli(knowledge: &Knowledge, root: ClassId, cursor: &Cursor) -> Vec<Entry> {
    let events = |kind| {
        knowledge
            .events(kind)
            .map(|id| knowledge.event(id))
            .collect()
    };
    match cursor.before(1) {
        "set" | "check" => knowledge.features(root, |_| true),
        "send" => events(EventKind::Accepted),
        "expect" => events(EventKind::Exposed),
        _ => short_test::statements(knowledge, None),
    }
}

/// What runs in the processor whose block starts at a brace, with the class of `self`.
fn knowledge(
    assistant: &mut RelationsAssistant,
    outline: &Outline,
    cursor: &Cursor,
    brace: usize,
) -> Option<(Knowledge, ClassId)> {
    let block = || (brace..cursor.tokens.len()).take_while(|&own| cursor.at(own) != "processor");
    let path = |index: usize| {
        let is_there = cursor.is(index, TokenKind::String);
        is_there.then(|| Name {
            text: name_of(cursor.at(index)),
            span: cursor.span(index),
        })
    };
    let part = |word: &str| {
        block()
            .filter(|&own| cursor.at(own) == word)
            .find_map(|own| path(own + 1))
    };
    let (project, sources) = (&outline.project, &mut assistant.assistant.sources);
    if let Some(name) = part("language") {
        let (_, language) = assistant.languages.load(sources, project, &name).ok()?;
        let root = language
            .main_class()
            .or(language.metamodel.class_ids().next())?;
        return Some((
            assistant.knowledge(Some(&language), &language.metamodel),
            root,
        ));
    }
    let given = block()
        .filter(|&own| cursor.at(own) == "metamodel")
        .filter_map(|own| {
            let file = project.load_file(sources, &path(own + 2)?).ok()?;
            Some((
                cursor.at(own + 1).to_owned(),
                sources.get(file).path.clone(),
            ))
        });
    let given: Vec<(String, String)> = given.collect();
    let file = project.load_file(sources, &part("transformation")?).ok()?;
    let module = transform::parse(file, &sources.get(file).text).ok()?;
    let metamodel = Metamodels::load(sources, &module, &given).ok()?.metamodel;
    // The last class stands for the module, and has no feature that could be offered by mistake.
    let class = metamodel.class_ids().last()?;
    Some((assistant.knowledge(None, &metamodel), class))
}
