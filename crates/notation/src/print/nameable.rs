//! The elements that a reference could name, each as the printer would write it.

use model::{ClassId, ElementId, FeatureId, Model, Type};
use syntax::Span;

use super::piece::Piece;
use super::spell;
use crate::grammar::Spelling;
use crate::names::Names;
use crate::outline::Outline;
use crate::{Grammar, Scopes};

/// Finding each name is a search through the others, and nobody reads a longer list.
const LISTED: usize = 1_000;

/// An element as an editor offers it. It outlives the model that it was found in.
#[derive(Clone, Debug)]
pub struct Nameable {
    pub written: String,
    pub class: ClassId,
    /// The class and name of its nearest named container.
    pub owner: Option<String>,
    /// Where its name is, or else all of it.
    pub span: Option<Span>,
}

impl Nameable {
    pub fn new(model: &Model, element: ElementId, written: String) -> Nameable {
        let store = &model.store;
        let class = store.class(element);
        let mut around = store.ancestry(element).skip(1);
        let name = store.metamodel().feature(class, "name");
        Nameable {
            written,
            class,
            owner: around
                .find(|&own| store.name(own).is_some())
                .map(|own| store.label(own)),
            span: name.map_or(model.span(element), |name| model.value_span(element, name)),
        }
    }
}

impl Grammar {
    /// What a reference can name in the derived notation, after the names in `qualifier`.
    pub fn nameable(
        &self,
        model: &mut Model,
        place: (ElementId, FeatureId),
        qualifier: &[String],
        scopes: &mut dyn Scopes,
    ) -> Vec<Nameable> {
        let ty = self.metamodel[place.1].ty;
        self.spelt(model, place, (ty, Spelling::ANY), qualifier, scopes)
    }

    /// The same, for a reference as a rule writes it.
    pub(crate) fn spelt(
        &self,
        model: &mut Model,
        (from, feature): (ElementId, FeatureId),
        (ty, spelling): (Type, Spelling),
        qualifier: &[String],
        scopes: &mut dyn Scopes,
    ) -> Vec<Nameable> {
        let Ok(scope) = scopes.scope(&mut model.store, from, feature).candidates else {
            return Vec::new();
        };
        let (store, outline) = (&model.store, Outline::new(model));
        let mut names = Names::new(store, &outline);
        let targets = scope.clone().unwrap_or_else(|| names.instances(store, ty));
        let nameable = |target: ElementId| {
            let path = if qualifier.is_empty() {
                names.shortest(store, from, target, ty, spelling, scope.as_deref())?
            } else {
                let around = names.backwards(store, target).skip(1).take(qualifier.len());
                let fits = store.metamodel().fits(store.class(target), ty);
                let is_inside = around.eq(qualifier.iter().rev().map(String::as_str));
                vec![store.name(target).filter(|_| fits && is_inside)?]
            };
            let written = match spell::path(self, &path, spelling.quoted, false)? {
                Piece::Value(text) => text.into_owned(),
                Piece::BareKeyword(text) => text,
                _ => return None,
            };
            Some(Nameable::new(model, target, written))
        };
        targets
            .into_iter()
            .take(LISTED)
            .filter_map(nameable)
            .collect()
    }
}
