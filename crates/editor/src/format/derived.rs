//! A model in the notation that every metamodel has: `Class name { feature: value }`.

use model::{ClassId, FeatureId, Type};
use script::Ty;

use super::model_text::innermost;
use crate::cursor::{Cursor, name_of};
use crate::knowledge::Knowledge;
use crate::{Entry, forgive};

pub(super) fn offers(knowledge: &mut Knowledge, cursor: &Cursor) -> Option<Vec<Entry>> {
    let (metamodel, open) = (knowledge.metamodel.clone(), cursor.open_brackets());
    let Some(&brace) = open.iter().rfind(|&&own| cursor.at(own) == "{") else {
        return Some(elements(knowledge, Type::Element))
            .filter(|_| cursor.starts_line() || cursor.index == 0);
    };
    let class = [2, 1]
        .into_iter()
        .find_map(|distance| metamodel.class(cursor.behind(brace, distance)))?;
    let mut start = cursor.index;
    while cursor.behind(start, 1) == "." && start > 1 {
        start -= 2;
    }
    let list = open.last().copied().filter(|&own| own != brace);
    let first = list.unwrap_or(start);
    if cursor.behind(first, 1) != ":" {
        let is_title = metamodel.class(cursor.before(1)).is_some() && !cursor.starts_line();
        return (!is_title).then(|| features(knowledge, class));
    }
    let feature = metamodel.feature(class, &name_of(cursor.behind(first, 2)))?;
    let ty = metamodel[feature].ty;
    if metamodel[feature].containment {
        return Some(elements(knowledge, ty))
            .filter(|_| metamodel.class(cursor.before(1)).is_none());
    } else if !metamodel[feature].is_reference() {
        return Some(knowledge.values(&Ty::of(&metamodel, ty)));
    }
    // A missing value would take the next feature's name for its own.
    let unfinished = match list {
        Some(_) if start == cursor.index => cursor.word.start,
        Some(_) => cursor.range(start).start,
        None => cursor.range(first - 2).start,
    };
    let file = forgive::blank(
        &mut knowledge.sources,
        cursor.file,
        std::slice::from_ref(&(unfinished..cursor.word.end)),
    );
    let mut model = knowledge.sketch(file)?;
    let place = (innermost(knowledge, &model, cursor)?, feature);
    let qualifier: Vec<String> = (start..cursor.index)
        .step_by(2)
        .map(|own| name_of(cursor.at(own)))
        .collect();
    let language = knowledge.language.as_ref()?;
    let scopes = &mut language.scopes(knowledge.budget);
    let targets = language
        .grammar()
        .nameable(&mut model, place, &qualifier, scopes);
    Some(
        targets
            .into_iter()
            .map(|own| knowledge.nameable(own))
            .collect(),
    )
}

fn elements(knowledge: &Knowledge, ty: Type) -> Vec<Entry> {
    let element = |class| {
        let is_named = knowledge.metamodel.feature(class, "name").is_some();
        knowledge.class(class).then(if is_named {
            " ‹name› { ‹› }"
        } else {
            " { ‹› }"
        })
    };
    knowledge.concrete_classes(ty).map(element).collect()
}

fn features(knowledge: &Knowledge, class: ClassId) -> Vec<Entry> {
    let metamodel = &knowledge.metamodel;
    let feature = |&id: &FeatureId| {
        let rest = if metamodel[id].is_many() {
            ": [‹›]"
        } else {
            ": "
        };
        Entry {
            rare: metamodel[id].dynamic,
            ..knowledge.feature(id)
        }
        .then(rest)
    };
    metamodel
        .features_of(class)
        .iter()
        .filter(|&&id| metamodel.is_saved(id))
        .map(feature)
        .collect()
}
