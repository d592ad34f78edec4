//! Digests, by which the contents of different files are compared in constant time.

use std::cell::LazyCell;
use std::hash::{DefaultHasher, Hash, Hasher};

use model::{ClassId, ElementId, FeatureId, Store, Value};
use rustc_hash::FxHashMap;

pub(crate) fn of_text(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

/// Covers what a file would save of some elements and their contents, apart from the masked
/// features. A reference counts by its target's position, or if that lies outside, by its
/// attributes.
pub(crate) fn of_elements(
    store: &Store,
    roots: &[ElementId],
    mask: &[(ClassId, FeatureId)],
) -> u64 {
    let metamodel = store.metamodel();
    let counted = |element: ElementId| {
        let features = metamodel.features_of(store.class(element)).iter().copied();
        features.filter(move |&id| {
            let masks =
                |&(class, own): &(ClassId, FeatureId)| own == id && store.is_a(element, class);
            metamodel.is_saved(id) && !mask.iter().any(masks)
        })
    };
    let (mut elements, mut next) = (roots.to_vec(), 0);
    while let Some(&element) = elements.get(next) {
        let containments = counted(element).filter(|&id| metamodel[id].containment);
        let children = containments.flat_map(|id| store.values(element, id));
        elements.extend(children.filter_map(|child| child.element()));
        next += 1;
    }
    let positions = LazyCell::new(|| elements.iter().zip(0_u32..).collect::<FxHashMap<_, _>>());
    let attributes = |element: ElementId, hasher: &mut DefaultHasher| {
        metamodel[store.class(element)].name.hash(hasher);
        for id in counted(element).filter(|&id| !metamodel[id].is_reference()) {
            let values = store.values(element, id);
            values.len().hash(hasher);
            values
                .iter()
                .for_each(|&value| store.spell(value).hash(hasher));
        }
    };
    let mut hasher = DefaultHasher::new();
    for &element in &elements {
        attributes(element, &mut hasher);
        for id in counted(element).filter(|&id| metamodel[id].is_reference()) {
            let targets = store.values(element, id);
            targets.len().hash(&mut hasher);
            let linked = targets
                .iter()
                .copied()
                .filter(|_| !metamodel[id].containment);
            for target in linked.filter_map(Value::element) {
                match positions.get(&target) {
                    Some(position) => position.hash(&mut hasher),
                    None => attributes(target, &mut hasher),
                }
            }
        }
    }
    hasher.finish()
}
