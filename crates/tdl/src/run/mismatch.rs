//! Says how the model differs from what a test expects.

use std::cmp::Reverse;

use model::{ElementId, Store, Value};
use syntax::{Diagnostic, Name};

use super::matching::is_state;
use super::{Matcher, MessageOutcome, Verdict};
use crate::test::{Head, Pattern, Term};

/// The most items of a collection, or candidates, that a message lists.
const LISTED: usize = 6;

/// From this length on, a hint says where two strings part.
const LONG_TEXT: usize = 16;

impl<'a> Matcher<'a> {
    /// Each pattern must match some element.
    pub(super) fn assert(&self, patterns: &'a [Pattern]) -> Result<MessageOutcome, Diagnostic> {
        let unmatched = patterns.iter().find(|pattern| {
            !self
                .candidates(pattern)
                .any(|own| self.matches(pattern, own))
        });
        self.within_budget()?;
        let Some(pattern) = unmatched else {
            return Ok(MessageOutcome::PASS);
        };
        let store = self.store;
        let Some(nearest) = self.nearest(pattern) else {
            let expected = show_pattern(store, pattern);
            return Ok(MessageOutcome::differs(
                self.none_such(pattern),
                expected,
                "no such element".into(),
            ));
        };
        let (pattern, nearest) = self.innermost_difference(pattern, nearest);
        let wrong = self.wrong_members(pattern, nearest);
        let value = |name: &str| feature_value(store, nearest, name);
        let label = store.whereabouts(nearest);
        Ok(match wrong[..] {
            [(name, _)] if name.text == "name" => {
                MessageOutcome::new(Verdict::Fail, self.none_such(pattern))
            }
            [(name, term)] => {
                let mut problem = Diagnostic::error(
                    pattern.span,
                    format!("`{}` of {label} is not as expected", name.text),
                );
                if let (Term::Literal(expected), Value::Text(actual)) = (term, value(&name.text)) {
                    problem
                        .hints
                        .extend(where_they_part(&expected.text, store.text(actual)));
                }
                MessageOutcome::differs(
                    problem,
                    show_term(store, term, value(&name.text)),
                    show_like(store, value(&name.text), term),
                )
            }
            _ => {
                let expected = wrong.iter().map(|(name, term)| {
                    format!(
                        "{} = {}",
                        name.text,
                        show_term(store, term, value(&name.text))
                    )
                });
                let actual = wrong.iter().map(|(name, term)| {
                    format!(
                        "{} = {}",
                        name.text,
                        show_like(store, value(&name.text), term)
                    )
                });
                let problem =
                    Diagnostic::error(pattern.span, format!("{label} is not as expected"));
                MessageOutcome::differs(problem, join(expected), join(actual))
            }
        })
    }

    fn wrong_members(&self, pattern: &'a Pattern, element: ElementId) -> Vec<&'a (Name, Term)> {
        pattern
            .members
            .iter()
            .filter(|member| !self.member_holds(member, element))
            .collect()
    }

    /// Follows a nested instance for as long as it alone is wrong, and clearly means one element
    /// that is fixed in the model.
    fn innermost_difference(
        &self,
        mut pattern: &'a Pattern,
        mut element: ElementId,
    ) -> (&'a Pattern, ElementId) {
        let fixed = Matcher::by_static_members(self.store, 0);
        while let [(name, Term::Element(inner))] = self.wrong_members(pattern, element)[..] {
            let value = feature_value(self.store, element, &name.text);
            let values = self
                .store
                .spread(&value)
                .iter()
                .filter_map(|own| own.element());
            match fixed.only(inner, values) {
                Ok(meant) if self.store.is_kept(meant) => (pattern, element) = (inner, meant),
                _ => break,
            }
        }
        (pattern, element)
    }

    /// The one element that a stimulus means, among some candidates.
    pub(super) fn only(
        &self,
        pattern: &'a Pattern,
        candidates: impl Iterator<Item = ElementId>,
    ) -> Result<ElementId, Diagnostic> {
        let found: Vec<ElementId> = candidates
            .filter(|&element| self.matches(pattern, element))
            .collect();
        self.within_budget()?;
        match found[..] {
            [element] => Ok(element),
            [] => Err(self.none_such(pattern)),
            _ => {
                let message = format!(
                    "{} elements match {}, but it must be one",
                    found.len(),
                    show_pattern(self.store, pattern)
                );
                let place = |&element: &ElementId| match self
                    .store
                    .ancestry(element)
                    .skip(1)
                    .find(|&own| self.store.name(own).is_some())
                {
                    Some(outer) => format!(
                        "{} in {}",
                        self.store.label(element),
                        self.store.label(outer)
                    ),
                    None => self.store.label(element),
                };
                Err(Diagnostic::error(pattern.span, message)
                    .hint(format!("they are {}", join(found.iter().map(place)))))
            }
        }
    }

    /// The candidate that was most likely meant: its static members hold, and then its first ones.
    fn nearest(&self, pattern: &'a Pattern) -> Option<ElementId> {
        let fixed = Matcher::by_static_members(self.store, 0);
        self.candidates(pattern).min_by_key(|&element| {
            let held: Vec<bool> = pattern
                .members
                .iter()
                .map(|member| self.member_holds(member, element))
                .collect();
            Reverse((fixed.matches(pattern, element), held))
        })
    }

    fn none_such(&self, pattern: &'a Pattern) -> Diagnostic {
        let store = self.store;
        let error = Diagnostic::error(
            pattern.span,
            format!(
                "no element of the model matches {}",
                show_pattern(store, pattern)
            ),
        );
        let name = pattern.members.iter().find_map(|(name, term)| match term {
            Term::Literal(literal) if name.text == "name" => Some(&literal.text),
            _ => None,
        });
        let names: Vec<&str> = self
            .candidates(pattern)
            .filter_map(|element| store.name(element))
            .collect();
        match (&pattern.head, name) {
            (Head::Named(name, elements), _) if elements.is_empty() => error.suggest(
                name,
                store.attached().filter_map(|element| store.name(element)),
            ),
            (_, Some(name)) if !names.contains(&name.as_str()) => {
                match syntax::closest(name, &names) {
                    None if !names.is_empty() => error.hint(format!(
                        "the names of its kind are {}",
                        join(names.iter().map(|own| format!("`{own}`")))
                    )),
                    _ => error.suggest(name, names),
                }
            }
            _ => match self
                .nearest(pattern)
                .and_then(|nearest| self.static_difference(pattern, nearest))
            {
                Some(hint) => error.hint(hint),
                None => error,
            },
        }
    }

    fn static_difference(&self, pattern: &Pattern, element: ElementId) -> Option<String> {
        let (name, _) = pattern
            .members
            .iter()
            .find(|member| !self.member_holds(member, element))?;
        let feature = self
            .store
            .metamodel()
            .feature(self.store.class(element), &name.text)?;
        let (label, value) = (
            self.store.label(element),
            self.store.show(self.store.get(element, feature)),
        );
        let fixed = !is_state(self.store.metamodel(), feature);
        fixed.then(|| {
            format!(
                "`{}` of {label} is {value}; it is not `dynamic`, so a test cannot set it",
                name.text
            )
        })
    }
}

pub(super) fn where_they_part(expected: &str, actual: &str) -> Option<String> {
    let shared = expected
        .chars()
        .zip(actual.chars())
        .take_while(|(a, b)| a == b)
        .count();
    (expected.len().max(actual.len()) >= LONG_TEXT && shared > 0)
        .then(|| format!("they differ from character {} on", shared + 1))
}

fn feature_value(store: &Store, element: ElementId, name: &str) -> Value {
    let feature = store.metamodel().feature(store.class(element), name);
    feature.map_or(Value::Null, |feature| store.get(element, feature))
}

/// A term for people. A literal has quotes unless it is held against something other than text.
pub(super) fn show_term(store: &Store, term: &Term, against: Value) -> String {
    match (term, store.spread(&against).first()) {
        (Term::Any, _) => "?".into(),
        (Term::Null, _) => "null".into(),
        (Term::Literal(literal), Some(Value::Text(_))) => syntax::quote(&literal.text, '"'),
        (Term::Literal(literal), None)
            if literal.text.parse::<f64>().is_err() && literal.text != "null" =>
        {
            syntax::quote(&literal.text, '"')
        }
        (Term::Literal(literal), _) => literal.text.clone(),
        (Term::Element(pattern), _) => show_pattern(store, pattern),
        (Term::List(terms), _) => format!(
            "{{{}}}",
            join(terms.iter().map(|term| show_term(store, term, against)))
        ),
    }
}

fn show_pattern(store: &Store, pattern: &Pattern) -> String {
    let mut members: Vec<_> = pattern
        .members
        .iter()
        .filter(|(_, term)| !matches!(term, Term::Any))
        .collect();
    let name = members
        .iter()
        .position(|(name, term)| name.text == "name" && matches!(term, Term::Literal(_)));
    let head = match (&pattern.head, name.map(|index| members.remove(index))) {
        (Head::Class(class), Some((_, Term::Literal(name)))) => {
            format!("{} {}", store.metamodel()[*class].name, name.text)
        }
        (Head::Class(class), _) => store.metamodel()[*class].name.clone(),
        (Head::Root(root), _) => store.label(*root),
        (Head::Named(name, elements), _) => match elements[..] {
            [element] => store.label(element),
            _ => name.clone(),
        },
    };
    with_members(
        head,
        members
            .iter()
            .map(|(name, term)| (&name.text, show_term(store, term, Value::Null))),
    )
}

/// A value for people, in as much depth as the term that it is held against.
pub(super) fn show_like(store: &Store, value: Value, term: &Term) -> String {
    match (value, term) {
        (Value::List(kind, list), _) if kind.is_collection() => {
            let like = if let Term::List(terms) = term {
                terms.first().unwrap_or(&Term::Any)
            } else {
                term
            };
            // What is inside several elements would make the text long, so they show in brief.
            let brief = |item: &Value| {
                if list.len() > LISTED {
                    store.show(*item)
                } else {
                    show_like(store, *item, &shallow(like))
                }
            };
            format!("{{{}}}", join(store.items(list).iter().map(brief)))
        }
        (Value::Element(element), Term::Element(pattern)) => {
            let has = |name: &str| {
                name != "name"
                    && store
                        .metamodel()
                        .feature(store.class(element), name)
                        .is_some()
            };
            let members = pattern
                .members
                .iter()
                .filter(|(name, term)| has(&name.text) && !matches!(term, Term::Any));
            let shown = members.map(|(name, term)| {
                (
                    &name.text,
                    show_like(store, feature_value(store, element, &name.text), term),
                )
            });
            with_members(store.label(element), shown)
        }
        _ => store.show(value),
    }
}

/// A term without its lists, which bounds how far showing a collection can branch.
fn shallow(term: &Term) -> Term {
    let Term::Element(pattern) = term else {
        return Term::Any;
    };
    let member = |(name, term): &(Name, Term)| match term {
        Term::Element(inner) => {
            let literals = inner
                .members
                .iter()
                .filter(|(_, term)| matches!(term, Term::Literal(_)));
            (
                name.clone(),
                Term::Element(Pattern {
                    members: literals.cloned().collect(),
                    ..inner.clone()
                }),
            )
        }
        _ => (name.clone(), Term::Null),
    };
    Term::Element(Pattern {
        members: pattern.members.iter().map(member).collect(),
        head: pattern.head.clone(),
        span: pattern.span,
    })
}

fn with_members<'n>(head: String, members: impl Iterator<Item = (&'n String, String)>) -> String {
    let members: Vec<String> = members
        .map(|(name, value)| format!("{name} = {value}"))
        .collect();
    if members.is_empty() {
        head
    } else {
        format!("{head}({})", members.join(", "))
    }
}

pub(super) fn join(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(LISTED);
    let listed = items.take(LISTED).collect::<Vec<_>>().join(", ");
    if more == 0 {
        listed
    } else {
        format!("{listed} and {more} more")
    }
}
