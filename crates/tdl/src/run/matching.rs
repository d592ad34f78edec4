//! Whether what a test says of an element or a value holds.

use std::cell::Cell;

use model::{ElementId, FeatureId, Metamodel, Store, Value};
use syntax::{Diagnostic, Name};

use crate::test::{Head, Pattern, Term};

/// The cost of holding one term against one value.
const TERM_FUEL: u64 = 8;

pub(super) struct Matcher<'a> {
    pub(super) store: &'a Store,
    /// Whether members that are runtime state are passed over, as when a stimulus will set them.
    static_only: bool,
    /// Nested instances can multiply the work at each level, so matching has a budget too.
    fuel: Cell<u64>,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(store: &'a Store, fuel: u64) -> Matcher<'a> {
        Matcher {
            store,
            static_only: false,
            fuel: Cell::new(fuel.max(1 << 24)),
        }
    }

    pub(super) fn by_static_members(store: &'a Store, fuel: u64) -> Matcher<'a> {
        Matcher {
            static_only: true,
            ..Matcher::new(store, fuel)
        }
    }

    /// An error if the answers so far were cut short.
    pub(super) fn within_budget(&self) -> Result<(), Diagnostic> {
        match self.fuel.get() {
            0 => Err(Diagnostic::error(
                None,
                "matching this does not end within the limit on fuel",
            )),
            _ => Ok(()),
        }
    }

    /// The elements of the live model that a pattern's head allows.
    pub(super) fn candidates(
        &self,
        pattern: &'a Pattern,
    ) -> Box<dyn Iterator<Item = ElementId> + '_> {
        match &pattern.head {
            Head::Root(root) => Box::new(std::iter::once(*root)),
            Head::Named(_, elements) if !elements.is_empty() => Box::new(elements.iter().copied()),
            head => Box::new(
                self.store
                    .attached()
                    .filter(move |&element| self.allows(head, element)),
            ),
        }
    }

    pub(super) fn matches(&self, pattern: &Pattern, element: ElementId) -> bool {
        self.allows(&pattern.head, element)
            && pattern
                .members
                .iter()
                .all(|member| self.member_holds(member, element))
    }

    pub(super) fn allows(&self, head: &Head, element: ElementId) -> bool {
        match head {
            Head::Class(class) => self.store.is_a(element, *class),
            Head::Root(root) if self.store.is_kept(element) => element == *root,
            Head::Named(_, elements) if self.store.is_kept(element) => elements.contains(&element),
            // An event carries a copy, which only its class and name can tell.
            Head::Root(root) => self.store.class(element) == self.store.class(*root),
            Head::Named(path, _) => self.store.name(element).is_some_and(|name| {
                path.strip_suffix(name)
                    .is_some_and(|outer| outer.is_empty() || outer.ends_with('.'))
            }),
        }
    }

    pub(super) fn member_holds(&self, (name, term): &(Name, Term), element: ElementId) -> bool {
        let metamodel = self.store.metamodel();
        metamodel
            .feature(self.store.class(element), &name.text)
            .is_some_and(|feature| {
                self.static_only && is_state(metamodel, feature)
                    || self.holds(term, self.store.get(element, feature))
            })
    }

    /// Of a collection, a single term asks that one item suit it, and a list that each find one.
    pub(super) fn holds(&self, term: &Term, value: Value) -> bool {
        self.fuel.set(self.fuel.get().saturating_sub(TERM_FUEL));
        match (term, value) {
            _ if self.fuel.get() == 0 => false,
            (Term::Any, _) => true,
            (Term::List(terms), _) => terms.iter().all(|term| self.holds(term, value)),
            (_, Value::List(kind, list)) if kind.is_collection() => match self.store.items(list) {
                [] => self.holds(term, Value::Null),
                items => items.iter().any(|&item| self.holds(term, item)),
            },
            (Term::Null, _) => value.is_null(),
            (Term::Literal(literal), _) => self.is_spelt(value, &literal.text),
            (Term::Element(pattern), Value::Element(element)) => self.matches(pattern, element),
            (Term::Element(pattern), _) => word(self.store, pattern)
                .is_some_and(|word| !value.is_null() && self.is_spelt(value, word)),
        }
    }

    fn is_spelt(&self, value: Value, text: &str) -> bool {
        match value {
            Value::Null => text == "null" || text.is_empty(),
            Value::Boolean(truth) => {
                text.eq_ignore_ascii_case(if truth { "true" } else { "false" })
            }
            Value::Integer(number) => text.trim().parse() == Ok(number),
            Value::Real(number) => text.trim().parse() == Ok(number),
            Value::Literal(literal) if self.store.metamodel()[literal].name == text => true,
            Value::Element(element) => has_path(self.store, element, text),
            _ => self.store.spell(value) == text,
        }
    }
}

/// The bare word that a pattern is, if it is one, which can also be read as a literal.
pub(crate) fn word<'a>(store: &'a Store, pattern: &'a Pattern) -> Option<&'a str> {
    match &pattern.head {
        _ if !pattern.members.is_empty() => None,
        Head::Named(name, _) => Some(name),
        Head::Class(class) => Some(&store.metamodel()[*class].name),
        Head::Root(_) => None,
    }
}

/// Whether a test may set a feature. In a runtime class that is all but what names the element.
pub(crate) fn is_state(metamodel: &Metamodel, id: FeatureId) -> bool {
    let feature = &metamodel[id];
    feature.dynamic || metamodel[feature.owner].dynamic && feature.name != "name" && !feature.is_id
}

/// Whether a path is an element's name, after those of any of its containers, joined by dots.
pub(crate) fn has_path(store: &Store, element: ElementId, path: &str) -> bool {
    let Some(mut rest) = store.name(element).and_then(|name| path.strip_suffix(name)) else {
        return false;
    };
    let mut around = store
        .ancestry(element)
        .skip(1)
        .filter_map(|outer| store.name(outer));
    while let Some(outer) = rest.strip_suffix('.') {
        let before = |name| {
            outer
                .strip_suffix(name)
                .filter(|rest: &&str| rest.is_empty() || rest.ends_with('.'))
        };
        let Some(shorter) = around.find_map(before) else {
            return false;
        };
        rest = shorter;
    }
    rest.is_empty()
}
