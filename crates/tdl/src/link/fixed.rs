//! Finds where a test tries to set a feature that is no runtime state.

use model::{FeatureId, Store};
use syntax::{Name, Span};

use super::shorthand::owner;
use crate::Test;
use crate::run::is_state;
use crate::test::{Action, Head, Pattern, Term};

impl Test {
    /// Each member of a stimulus that is not `dynamic`, and that cannot be there to find an element.
    pub fn fixed_features(&self, store: &Store) -> Vec<(Span, FeatureId)> {
        let patterns = self
            .messages
            .iter()
            .flat_map(|message| match &message.action {
                Ok(Action::Set(patterns)) => &patterns[..],
                _ => &[],
            });
        let mut found = Vec::new();
        for pattern in patterns {
            // Beside one that sets something, a static member says which element is meant.
            if owner(&pattern.head).is_none() && sets_state(store, pattern) {
                continue;
            }
            for member @ (name, term) in &pattern.members {
                let is_idle = !matches!(term, Term::Any) && !member_sets(store, pattern, member);
                let is_no_name = |&id: &FeatureId| {
                    store.metamodel()[id].name != "name" && !store.metamodel()[id].is_id
                };
                let id = feature(store, pattern, name).filter(|id| is_idle && is_no_name(id));
                found.extend(id.map(|id| (name.span, id)));
            }
        }
        found
    }
}

fn sets_state(store: &Store, pattern: &Pattern) -> bool {
    (pattern.members.iter()).any(|member| member_sets(store, pattern, member))
}

fn member_sets(store: &Store, pattern: &Pattern, (name, term): &(Name, Term)) -> bool {
    let inner = match term {
        Term::Any => return false,
        Term::List(terms) => &terms[..],
        single => std::slice::from_ref(single),
    };
    feature(store, pattern, name).is_some_and(|id| is_state(store.metamodel(), id))
        || (inner.iter()).any(|own| matches!(own, Term::Element(own) if sets_state(store, own)))
}

fn feature(store: &Store, pattern: &Pattern, name: &Name) -> Option<FeatureId> {
    let metamodel = store.metamodel();
    let of = |class| metamodel.feature(class, &name.text);
    match &pattern.head {
        Head::Class(class) => of(*class).or_else(|| metamodel.subclasses(*class).find_map(of)),
        Head::Root(root) => of(store.class(*root)),
        Head::Named(_, elements) => elements.iter().find_map(|&own| of(store.class(own))),
    }
}
