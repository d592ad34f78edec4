//! A model in its language's notation.

use model::{ElementId, FeatureId, Model};
use syntax::TokenKind;

use super::derived;
use crate::Entry;
use crate::cursor::{Cursor, name_of};
use crate::knowledge::Knowledge;

pub(super) fn offers(knowledge: &mut Knowledge, cursor: &Cursor) -> Option<Vec<Entry>> {
    let language = knowledge.language.clone()?;
    let grammar = language.grammar();
    if grammar.is_derived() {
        return derived::offers(knowledge, cursor);
    }
    let scopes = &mut language.scopes(knowledge.budget);
    let expectation = grammar.expectation(&mut knowledge.sources, cursor.word_span(), scopes)?;
    let templates = grammar.templates();
    let keyword = |word: String| {
        let is_part = |own: char| own.is_alphanumeric() || own == '_';
        let mut starting = templates
            .iter()
            .filter(|own| own.text.split(|own| !is_part(own)).next() == Some(&word));
        let Some(template) = starting.next() else {
            return Entry::new("keyword", word, "");
        };
        let form = template
            .text
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        Entry {
            detail: knowledge.metamodel[template.class].name.clone(),
            comment: knowledge.class_comment(template.class),
            ..Entry::new(
                "keyword",
                &word,
                format!("As in `{}`.", form.replace(['‹', '›'], "")),
            )
        }
    };
    let elements = expectation
        .elements
        .into_iter()
        .map(|own| knowledge.nameable(own));
    let keywords = expectation
        .keywords
        .into_iter()
        .filter(|word| syntax::is_name(word));
    Some(elements.chain(keywords.map(keyword)).collect())
}

/// A name stands for its element, a value for its feature, and any other word for its class.
pub(super) fn explain(knowledge: &mut Knowledge, cursor: &mut Cursor) -> Option<Entry> {
    if cursor.word.is_empty() {
        cursor.word = cursor.range(cursor.index);
    }
    if cursor.kind == TokenKind::Comment
        || !(cursor.word.start..=cursor.word.end).contains(&cursor.offset)
    {
        return None;
    }
    let model = knowledge.sketch(cursor.file)?;
    let (store, name) = (&model.store, name_of(cursor.written()));
    let element = innermost(knowledge, &model, cursor)?;
    let class = store.class(element);
    for feature in written_features(knowledge, &model, element, cursor) {
        // A qualified name also names the containers of its target.
        let targets = store
            .values(element, feature)
            .iter()
            .filter_map(|value| value.element());
        let mut around = targets.flat_map(|target| store.ancestry(target));
        let is_exact = model.value_span(element, feature) != model.span(element);
        if is_exact
            && store.name(element) == Some(&name)
            && !knowledge.metamodel[feature].is_reference()
        {
            return Some(knowledge.element(&model, element));
        } else if let Some(named) = around.find(|&own| store.name(own) == Some(&name))
            && (is_exact || model.span(element) == Some(cursor.word_span()))
        {
            return Some(knowledge.element(&model, named));
        } else if is_exact {
            return Some(knowledge.feature(feature));
        }
    }
    let is_derived = knowledge.language.as_ref()?.grammar().is_derived();
    if let Some(feature) = knowledge
        .metamodel
        .feature(class, &name)
        .filter(|_| is_derived)
    {
        return Some(knowledge.feature(feature));
    }
    let is_punctuation = "()[]{},;".contains(cursor.written());
    (!is_punctuation).then(|| Entry {
        comment: knowledge.class_comment(class),
        about: knowledge.element(&model, element).about,
        ..knowledge.class(class)
    })
}

/// The least element whose text holds the word.
pub(super) fn innermost(
    knowledge: &Knowledge,
    model: &Model,
    cursor: &Cursor,
) -> Option<ElementId> {
    let elements = model.elements(model.documents.first()?);
    elements
        .filter(|&own| knowledge.holds(model.span(own), cursor))
        .last()
}

/// The attributes and references of an element whose values may be written at the word.
pub(super) fn written_features(
    knowledge: &Knowledge,
    model: &Model,
    element: ElementId,
    cursor: &Cursor,
) -> Vec<FeatureId> {
    let metamodel = &knowledge.metamodel;
    let mut features = metamodel.features_of(model.store.class(element)).to_vec();
    features.retain(|&id| {
        metamodel.is_saved(id)
            && !metamodel[id].containment
            && knowledge.holds(model.value_span(element, id), cursor)
    });
    features
}
