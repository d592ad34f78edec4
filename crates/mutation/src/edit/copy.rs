//! Copies of elements.

use std::sync::Arc;

use model::{ElementId, Store, Value};
use rustc_hash::FxHashMap;

use super::{Refusal, saved_features};

/// References within the original lead to their counterparts within the copy.
pub(super) fn copy(
    store: &mut Store,
    original: ElementId,
    deep: bool,
) -> Result<ElementId, Refusal> {
    let metamodel = Arc::clone(store.metamodel());
    let count = if deep { usize::MAX } else { 1 };
    let originals: Vec<ElementId> = store.subtree(original).take(count).collect();
    let copies: FxHashMap<ElementId, ElementId> = (originals.iter())
        .map(|&own| (own, store.create(store.class(own))))
        .collect();
    for element in originals {
        for id in saved_features(store, element).collect::<Vec<_>>() {
            let feature = &metamodel[id];
            // To point at these would be to take them from the original.
            let is_exclusive = feature.containment
                || (feature.opposite).is_some_and(|back| !metamodel[back].is_many());
            let counterpart = |&value: &Value| match value.element() {
                Some(target) if copies.contains_key(&target) => {
                    Some(Value::Element(copies[&target]))
                }
                _ => (!is_exclusive).then_some(value),
            };
            let values = store.values(element, id).iter().filter_map(counterpart);
            let values: Vec<Value> = values.collect();
            if feature.is_many() {
                store.set_all(copies[&element], id, values)?;
            } else {
                let value = values.first().copied().unwrap_or(Value::Null);
                store.set(copies[&element], id, value)?;
            }
        }
    }
    Ok(copies[&original])
}
