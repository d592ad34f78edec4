//! The entries of a model's elements.

use model::{ElementId, Model};
use notation::{Nameable, words};
use script::Ty;

use super::{Entry, capital};
use crate::cursor::spell;
use crate::knowledge::Knowledge;

/// Nobody reads a longer list, and each entry crosses to the page.
const ELEMENTS_LISTED: usize = 2_000;

impl Knowledge {
    pub(crate) fn element(&self, model: &Model, element: ElementId) -> Entry {
        let name = model.store.name(element).map(spell).unwrap_or_default();
        self.nameable(Nameable::new(model, element, name))
    }

    /// The named elements of a type, in the order of their file.
    pub(crate) fn elements(&self, model: &Model, ty: &Ty) -> Vec<Entry> {
        let store = &model.store;
        let fits = |&own: &ElementId| match *ty {
            Ty::Class(class) => store.is_a(own, class),
            _ => true,
        };
        let named = store
            .attached()
            .filter(|&own| store.name(own).is_some())
            .filter(fits);
        named
            .take(ELEMENTS_LISTED)
            .map(|own| self.element(model, own))
            .collect()
    }

    pub(crate) fn nameable(&self, element: Nameable) -> Entry {
        let class = &self.metamodel[element.class].name;
        let place = element
            .owner
            .map(|owner| format!(" in `{owner}`"))
            .unwrap_or_default();
        Entry {
            detail: class.clone(),
            comment: self
                .comment(element.span)
                .or_else(|| self.class_comment(element.class)),
            definition: element.span,
            ..Entry::new(
                "element",
                element.written,
                format!("{}{place}.", capital(&words::one(class))),
            )
        }
    }
}
