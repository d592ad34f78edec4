//! Turns what the tester sends into changes of state and arguments of events.

use std::sync::Arc;

use language::Ty;
use model::{ElementId, FeatureId, Kind, Primitive, Store, Type, Value};
use syntax::{Diagnostic, Name};

use super::Matcher;
use super::matching::{has_path, is_state, word};
use crate::test::{Head, Pattern, Term};

/// Finds an element by the static members of a pattern, and writes the dynamic ones.
pub(super) fn set_state(store: &mut Store, pattern: &Pattern, fuel: u64) -> Result<(), Diagnostic> {
    let mut builder = Builder {
        store,
        fuel,
        creates: false,
    };
    let element = builder.find(pattern, &Ty::Element, &[])?;
    builder.write_state(element, pattern)
}

/// One value for each parameter of an event.
pub(super) fn arguments(
    store: &mut Store,
    parameters: &[(String, Ty)],
    terms: &[Term],
    fuel: u64,
) -> Result<Vec<Value>, Diagnostic> {
    let mut builder = Builder {
        store,
        fuel,
        creates: true,
    };
    let argument = |((name, ty), term): (&(String, Ty), &Term)| match (term, ty) {
        (Term::Any, Ty::List(..)) => builder.value(&Term::List(Vec::new()), ty, &[]),
        (Term::Any, _) => builder
            .only_instance(ty)
            .ok_or_else(|| Diagnostic::error(None, format!("the argument `{name}` is missing"))),
        _ => builder.value(term, ty, &[]),
    };
    parameters.iter().zip(terms).map(argument).collect()
}

/// Whether a literal would be read as something other than text, where any value will do.
pub(crate) fn looks_typed(text: &str) -> bool {
    matches!(text, "true" | "false" | "null") || text.parse::<i64>().is_ok()
}

struct Builder<'a> {
    store: &'a mut Store,
    fuel: u64,
    /// Whether instances of runtime classes are made, as for an event, or looked for.
    creates: bool,
}

impl Builder<'_> {
    fn write_state(&mut self, element: ElementId, pattern: &Pattern) -> Result<(), Diagnostic> {
        let metamodel = Arc::clone(self.store.metamodel());
        for (name, term) in &pattern.members {
            let Some(feature) = metamodel.feature(self.store.class(element), &name.text) else {
                continue;
            };
            if is_state(&metamodel, feature) {
                self.write(element, feature, name, term)?;
                continue;
            }
            // A static reference leads to elements whose own state may be given.
            let terms = if let Term::List(terms) = term {
                &terms[..]
            } else {
                std::slice::from_ref(term)
            };
            for term in terms {
                if let Term::Element(inner) = term
                    && !inner.members.is_empty()
                {
                    let matcher = Matcher::by_static_members(self.store, self.fuel);
                    let targets = self
                        .store
                        .values(element, feature)
                        .iter()
                        .filter_map(|value| value.element());
                    let target = matcher.only(inner, targets)?;
                    self.write_state(target, inner)?;
                }
            }
        }
        Ok(())
    }

    fn write(
        &mut self,
        element: ElementId,
        feature: FeatureId,
        name: &Name,
        term: &Term,
    ) -> Result<(), Diagnostic> {
        if matches!(term, Term::Any) {
            return Ok(());
        }
        let ty = Ty::of_feature(self.store.metamodel(), feature);
        let present = self.store.values(element, feature).to_vec();
        let value = self
            .value(term, &ty, &present)
            .map_err(|error| error.or_at(name.span))?;
        self.store
            .set(element, feature, value)
            .map_err(|error| Diagnostic::error(name.span, error.to_string()))
    }

    /// An instance is looked for among the `present` values before it is in the whole model.
    fn value(&mut self, term: &Term, ty: &Ty, present: &[Value]) -> Result<Value, Diagnostic> {
        let refers = matches!(ty, Ty::Class(_) | Ty::Element);
        match (term, ty) {
            (Term::List(_), Ty::Any) | (_, Ty::List(..)) => {
                let terms = if let Term::List(terms) = term {
                    &terms[..]
                } else {
                    std::slice::from_ref(term)
                };
                let items = terms
                    .iter()
                    .map(|term| self.value(term, ty.item(), present));
                let mut items = items.collect::<Result<Vec<_>, _>>()?;
                items.retain(|item| !item.is_null() || matches!(term, Term::List(_)));
                Ok(Value::List(Kind::Sequence, self.store.new_list(items)))
            }
            (Term::List(terms), _) => match &terms[..] {
                [only] => self.value(only, ty, present),
                _ => Err(Diagnostic::error(
                    None,
                    "this takes one value, not a collection",
                )),
            },
            (Term::Any | Term::Null, _) => Ok(Value::Null),
            (Term::Literal(literal), _) if literal.text == "null" && *ty != Ty::Text => {
                Ok(Value::Null)
            }
            (Term::Literal(literal), _) if refers => {
                let named = self
                    .store
                    .attached()
                    .filter(|&own| has_path(self.store, own, &literal.text));
                let head = Head::Named(literal.text.clone(), named.collect());
                self.element(
                    &Pattern {
                        head,
                        members: Vec::new(),
                        span: literal.span,
                    },
                    ty,
                    present,
                )
            }
            (Term::Literal(literal), _) => self
                .scalar(&literal.text, ty)
                .map_err(|error| error.or_at(literal.span)),
            (Term::Element(pattern), Ty::Class(_) | Ty::Element | Ty::Any) => {
                self.element(pattern, ty, present)
            }
            (Term::Element(pattern), _) => {
                let message = format!(
                    "expected a value of type `{}`, found an element",
                    ty.show(self.store.metamodel())
                );
                let word = word(self.store, pattern)
                    .ok_or_else(|| Diagnostic::error(pattern.span, message))?
                    .to_owned();
                self.scalar(&word, ty)
                    .map_err(|error| error.or_at(pattern.span))
            }
        }
    }

    /// Where any value will do, a literal is what it looks like.
    fn scalar(&mut self, text: &str, ty: &Ty) -> Result<Value, Diagnostic> {
        let metamodel = self.store.metamodel();
        let primitive = match ty {
            Ty::Enum(of) => return self.store.parse(Type::Enum(*of), text),
            Ty::Boolean => Primitive::Boolean,
            Ty::Integer => Primitive::Integer,
            Ty::Real => Primitive::Real,
            Ty::Any if text == "true" || text == "false" => Primitive::Boolean,
            Ty::Any if looks_typed(text) => Primitive::Integer,
            Ty::Any => {
                let quoted = text
                    .strip_prefix('"')
                    .and_then(|rest| rest.strip_suffix('"'));
                return Ok(self
                    .store
                    .new_text(quoted.filter(|inner| looks_typed(inner)).unwrap_or(text)));
            }
            _ => Primitive::Text,
        };
        match metamodel
            .data_type_ids()
            .find(|&id| metamodel[id].primitive == primitive)
        {
            Some(data) => self.store.parse(Type::Data(data), text),
            None => Ok(self.store.new_text(text)),
        }
    }

    fn element(
        &mut self,
        pattern: &Pattern,
        ty: &Ty,
        present: &[Value],
    ) -> Result<Value, Diagnostic> {
        let metamodel = Arc::clone(self.store.metamodel());
        let element = match pattern.head {
            Head::Class(class) if self.creates && metamodel.is_runtime_only(class) => {
                if metamodel[class].is_abstract || !Ty::Class(class).may_fit(ty, &metamodel) {
                    let message = format!(
                        "a `{}` cannot be made as a `{}`",
                        metamodel[class].name,
                        ty.show(&metamodel)
                    );
                    return Err(Diagnostic::error(pattern.span, message));
                }
                let element = self.store.create(class);
                for (name, term) in &pattern.members {
                    let lacks = || {
                        Diagnostic::error(
                            name.span,
                            format!("`{}` has no feature `{}`", metamodel[class].name, name.text),
                        )
                    };
                    self.write(
                        element,
                        metamodel.feature(class, &name.text).ok_or_else(lacks)?,
                        name,
                        term,
                    )?;
                }
                element
            }
            _ => self.find(pattern, ty, present)?,
        };
        if !self.creates {
            self.write_state(element, pattern)?;
        }
        Ok(Value::Element(element))
    }

    fn find(&self, pattern: &Pattern, ty: &Ty, present: &[Value]) -> Result<ElementId, Diagnostic> {
        let matcher = Matcher::by_static_members(self.store, self.fuel);
        let fits = |&element: &ElementId| ty.accepts(self.store, Value::Element(element));
        let found = matcher
            .only(pattern, matcher.candidates(pattern).filter(fits))
            .or_else(|error| {
                matcher
                    .only(pattern, present.iter().filter_map(|value| value.element()))
                    .map_err(|_| error)
            });
        found.map_err(
            |error| match matcher.only(pattern, matcher.candidates(pattern)) {
                Ok(other) => {
                    let message = format!(
                        "{} is no `{}`",
                        self.store.label(other),
                        ty.show(self.store.metamodel())
                    );
                    Diagnostic::error(pattern.span, message)
                }
                Err(_) => error,
            },
        )
    }

    /// An argument may be left out if only one element could be meant.
    fn only_instance(&self, ty: &Ty) -> Option<Value> {
        let Ty::Class(class) = ty else { return None };
        let mut instances = self.store.instances(*class);
        instances
            .next()
            .filter(|_| instances.next().is_none())
            .map(Value::Element)
    }
}
