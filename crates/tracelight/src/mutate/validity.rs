//! Whether an edit gives a model that somebody could have written.

use language::Engine;
use model::{ElementId, Store};
use mutation::{Bench, Change, Datum, Edit};

use super::Shared;

impl Shared {
    /// The edit is on the bench. What is wrong with the original is not held against it.
    pub(super) fn admits(&self, bench: &mut Bench, edit: &Edit) -> bool {
        let has_holes = holes(&bench.rest().store) > holes(&self.original.store);
        !has_holes && self.is_in_scope(bench, edit) && bench.check().is_ok()
    }

    /// A text could not name an element that the language's `@scope` operations do not offer.
    fn is_in_scope(&self, bench: &mut Bench, edit: &Edit) -> bool {
        let Some(engine) = self.primary_test().and_then(|test| bench.engine(test).ok()) else {
            return true;
        };
        edit.0.iter().all(|change| match *change {
            Change::Insert {
                element,
                feature,
                value: Datum::Element(target),
                ..
            } if !engine.model().store.metamodel()[feature].containment => {
                (engine.scope(element, feature)).is_none_or(|scope| scope.contains(&target))
            }
            _ => true,
        })
    }
}

/// The number of features that have fewer values than the metamodel requires.
fn holes(store: &Store) -> usize {
    let metamodel = store.metamodel();
    let of_element = |element: ElementId| {
        let features = metamodel.features_of(store.class(element)).iter();
        features.filter(move |&&id| {
            let is_short = || store.values(element, id).len() < metamodel[id].lower as usize;
            metamodel[id].lower > 0 && metamodel.is_saved(id) && is_short()
        })
    };
    store.attached().flat_map(of_element).count()
}
