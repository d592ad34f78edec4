//! Gives an element another class, in place.

use std::sync::Arc;

use model::{ClassId, ElementId, Store, Value};

use super::{Refusal, holders};

pub(super) fn retype(store: &mut Store, element: ElementId, class: ClassId) -> Result<(), Refusal> {
    let metamodel = Arc::clone(store.metamodel());
    let mut held = holders(store, element).into_iter();
    if let Some((_, feature)) = held.find(|own| !metamodel.fits(class, metamodel[own.1].ty)) {
        let (feature, class) = (&metamodel[feature].name, &metamodel[class].name);
        return Err(Refusal(format!("`{feature}` cannot hold a `{class}`")));
    }
    let features = metamodel.features_of(store.class(element)).iter().copied();
    let lost: Vec<_> = features
        .filter(|&feature| metamodel.slot(class, feature).is_none())
        .map(|feature| (feature, store.get(element, feature)))
        .collect();
    for &(feature, _) in &lost {
        store.set(element, feature, Value::Null)?;
    }
    store.change_class(element, class);
    for (feature, value) in lost {
        if let Some(namesake) = metamodel.feature(class, &metamodel[feature].name) {
            // A value that does not fit is dropped, like that of a feature with no namesake.
            store.set(element, namesake, value).ok();
        }
    }
    Ok(())
}
