//! Makes a small model of a metamodel that comes with none.

use std::cmp::Reverse;
use std::sync::Arc;

use model::{ClassId, ElementId, FeatureId, Metamodel, Model, Store, Value};
use rustc_hash::FxHashSet;
use syntax::FileId;

use super::stubs::{is_own, parts};

/// A first model should fit on a screen or two.
const ELEMENTS: usize = 24;

/// The class that can hold the most others. Of equals, one that nothing contains comes first.
pub(super) fn root_class(metamodel: &Metamodel) -> Option<ClassId> {
    let classes = || metamodel.class_ids().filter(|&own| is_own(metamodel, own));
    let children: Vec<FxHashSet<ClassId>> = (metamodel.class_ids())
        .map(|class| {
            let held =
                |id: FeatureId| classes().filter(move |&own| metamodel.fits(own, metamodel[id].ty));
            parts(metamodel, class).flat_map(held).collect()
        })
        .collect();
    let reach = |class: ClassId| {
        let (mut seen, mut waiting) = (FxHashSet::from_iter([class]), vec![class]);
        while let Some(next) = waiting.pop() {
            waiting.extend(
                children[next.index()]
                    .iter()
                    .filter(|&&own| seen.insert(own)),
            );
        }
        seen.len()
    };
    let is_contained = |class| children.iter().any(|own| own.contains(&class));
    classes().min_by_key(|&class| (Reverse(reach(class)), is_contained(class)))
}

/// One element for each containment, with names, and with the references that are required.
pub(super) fn model(metamodel: &Arc<Metamodel>, root: ClassId, file: FileId) -> Model {
    let mut model = Model::new(Arc::clone(metamodel));
    let store = &mut model.store;
    let mut elements = vec![store.create(root)];
    let (mut shown, mut next) = (FxHashSet::default(), 0);
    while let Some(&element) = elements.get(next) {
        next += 1;
        for feature in parts(metamodel, store.class(element)) {
            let is_wanted = shown.insert(feature) || metamodel[feature].lower > 0;
            // The class that needs the fewest parts of its own is the soonest complete.
            let needs = |&class: &ClassId| {
                (parts(metamodel, class).filter(|&own| metamodel[own].lower > 0)).count()
            };
            let class = (metamodel.class_ids())
                .filter(|&own| is_own(metamodel, own) && metamodel.fits(own, metamodel[feature].ty))
                .min_by_key(needs);
            if let Some(class) = class.filter(|_| is_wanted && elements.len() < ELEMENTS) {
                let child = store.create(class);
                elements
                    .extend(put(store, element, feature, Value::Element(child)).then_some(child));
            }
        }
    }
    for index in 0..elements.len() {
        fill(store, &elements, index);
    }
    model.add_document(file, vec![elements[0]]);
    model.store.keep();
    model
}

fn fill(store: &mut Store, elements: &[ElementId], index: usize) {
    let metamodel = Arc::clone(store.metamodel());
    let (element, class) = (elements[index], store.class(elements[index]));
    for &id in metamodel.features_of(class) {
        let feature = &metamodel[id];
        if !metamodel.is_saved(id) || feature.dynamic || store.is_set(element, id) {
            continue;
        }
        let value = if metamodel.is_text(feature.ty) && (feature.name == "name" || feature.is_id) {
            let earlier = elements[..index]
                .iter()
                .filter(|&&own| store.class(own) == class);
            let name = format!(
                "{}{}",
                metamodel[class].name.to_lowercase(),
                earlier.count() + 1
            );
            Some(store.new_text(&name))
        } else if feature.lower > 0 && !feature.containment {
            let fits = |&&own: &&ElementId| metamodel.fits(store.class(own), feature.ty);
            elements.iter().find(fits).map(|&own| Value::Element(own))
        } else {
            None
        };
        if let Some(value) = value {
            put(store, element, id, value);
        }
    }
}

/// Tells whether the store took the value. A sample can do without one that it refuses.
fn put(store: &mut Store, element: ElementId, feature: FeatureId, value: Value) -> bool {
    if store.metamodel()[feature].is_many() {
        store.add(element, feature, value).is_ok()
    } else {
        store.set(element, feature, value).is_ok()
    }
}
