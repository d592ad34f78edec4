//! Which reads an edit gives another answer to.

use model::{ElementId, Read, Store, Write};

use crate::edit::{exchanged, holders};
use crate::{Change, Edit};

#[derive(Clone)]
pub(super) struct Impact {
    pub(super) touched: Vec<Read>,
    /// Whether a name in a test may now stand for something else.
    pub(super) renames: bool,
    /// The id of the first element that the edit makes.
    first_new: usize,
}

impl Impact {
    /// What only the unedited model can tell.
    pub(super) fn foresee(edit: &Edit, store: &Store) -> Impact {
        let retyped = edit.0.iter().filter_map(|change| match *change {
            Change::Retype { element, .. } if store.is_kept(element) => Some(element),
            _ => None,
        });
        Impact {
            touched: retyped
                .clone()
                .flat_map(|own| ways_to(store, own))
                .collect(),
            renames: retyped.into_iter().any(|own| store.name(own).is_some()),
            first_new: store.element_count(),
        }
    }

    pub(super) fn add(&mut self, store: &Store, write: &Write) {
        self.touched.push(Read::Slot(write.element, write.feature));
        if store.metamodel()[write.feature].containment {
            (self.touched).extend(exchanged(store, write).into_iter().map(Read::Container));
        }
        self.renames |= changes_names(store, write, self.first_new);
    }
}

/// Whoever has looked at an element's class has come to it by one of these reads.
fn ways_to(store: &Store, element: ElementId) -> impl Iterator<Item = Read> + '_ {
    let slots = holders(store, element).into_iter();
    (slots.map(|(holder, feature)| Read::Slot(holder, feature)))
        .chain(store.children(element).map(Read::Container))
}

/// Whether a write gives an element another name, or makes a name come or go.
fn changes_names(store: &Store, write: &Write, first_new: usize) -> bool {
    let feature = &store.metamodel()[write.feature];
    if !feature.containment {
        return feature.name == "name" || feature.is_id;
    }
    let comes_or_goes = |own: &ElementId| own.index() >= first_new || store.place(*own).is_none();
    (exchanged(store, write).into_iter().filter(comes_or_goes))
        .flat_map(|own| store.subtree(own))
        .any(|own| store.name(own).is_some())
}
