//! The short form's way to reach state below a named element.
//!
//! If `outer` has no feature `inner` but contains an element of that name, `outer.inner = value`
//! speaks of the one dynamic attribute that this element and its contents have.

use model::{ElementId, Store};
use syntax::Name;

use crate::run::is_state;
use crate::test::{Head, Pattern, Term};

/// The member of `head` that says the same as `name = term`, by nested instances.
pub(super) fn expand(store: &Store, head: &Head, name: &Name, term: Term) -> Option<(Name, Term)> {
    let metamodel = store.metamodel();
    let outer = owner(head)?;
    let named = |&inner: &ElementId| store.name(inner) == Some(&name.text);
    let inner = only(store.children(outer).filter(named))
        .or_else(|| only(store.subtree(outer).skip(1).filter(named)))?;
    let attributes = store.subtree(inner).flat_map(|element| {
        let features = metamodel.features_of(store.class(element)).iter().copied();
        features
            .filter(|&own| is_state(metamodel, own) && !metamodel[own].is_reference())
            .map(move |own| (element, own))
    });
    let (mut element, feature) = only(attributes)?;
    let here = |text: &str| Name {
        text: text.into(),
        span: name.span,
    };
    let mut member = (here(&metamodel[feature].name), term);
    while element != outer {
        let class = store.class(element);
        let own_name = store
            .name(element)
            .filter(|_| metamodel.feature(class, "name").is_some());
        let members = own_name
            .map(|own| (here("name"), Term::Literal(here(own))))
            .into_iter()
            .chain([member]);
        let pattern = Pattern {
            head: Head::Class(class),
            members: members.collect(),
            span: name.span,
        };
        let (container, holder) = store
            .place(element)
            .filter(|&(_, holder)| !metamodel[holder].is_many() || !is_state(metamodel, holder))?;
        (element, member) = (
            container,
            (here(&metamodel[holder].name), Term::Element(pattern)),
        );
    }
    Some(member)
}

/// The one element that a head stands for.
pub(super) fn owner(head: &Head) -> Option<ElementId> {
    match head {
        Head::Root(root) => Some(*root),
        Head::Named(_, elements) => only(elements.iter().copied()),
        Head::Class(_) => None,
    }
}

pub(super) fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
