//! Puts the models of a test case into one store, so that one run can read them all.

use model::{EditError, ElementId, Model, Value};
use rustc_hash::FxHashMap;

/// Adds a copy of all the documents of a model that has the same metamodel.
pub fn graft(model: &mut Model, other: &Model) -> Result<(), EditError> {
    let (from, metamodel) = (&other.store, other.store.metamodel());
    let elements: Vec<ElementId> = from.attached().collect();
    let copies = elements
        .iter()
        .map(|&own| (own, model.store.create(from.class(own))));
    let copies: FxHashMap<ElementId, ElementId> = copies.collect();
    for element in elements {
        let copy = copies[&element];
        if let Some(span) = other.span(element) {
            model.set_span(copy, span);
        }
        for &feature in metamodel.features_of(from.class(element)) {
            if !metamodel.is_saved(feature) || !from.is_set(element, feature) {
                continue;
            }
            let values = from
                .values(element, feature)
                .iter()
                .map(|&value| match value {
                    Value::Element(target) => copies.get(&target).copied().into(),
                    Value::Text(text) => model.store.new_text(from.text(text)),
                    _ => value,
                });
            let values: Vec<Value> = values.collect();
            if metamodel[feature].is_many() {
                model.store.set_all(copy, feature, values)?;
            } else {
                model.store.set(
                    copy,
                    feature,
                    values.first().copied().unwrap_or(Value::Null),
                )?;
            }
        }
    }
    for document in &other.documents {
        let roots = document
            .roots
            .iter()
            .filter_map(|root| copies.get(root).copied());
        model.add_document(document.file, roots.collect());
    }
    Ok(())
}
