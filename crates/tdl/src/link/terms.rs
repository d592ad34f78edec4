//! Spells values out: declared instances are put in, and names are looked up in the model.

use model::{ClassId, Classifier, ElementId, LiteralId};
use rustc_hash::FxHashMap;
use syntax::{Diagnostic, Name, Parser, Span, limits};

use super::{Linker, shorthand};
use crate::ast::{Argument, Data, DataForm, Instance};
use crate::names;
use crate::test::{Head, Pattern, Term};

/// The most terms in one message. Instances that use one another can double it at each level.
const TERMS: usize = 100_000;

impl<'a> Linker<'a> {
    pub(super) fn term(&mut self, value: &'a Data) -> Result<Term, Diagnostic> {
        self.size += 1;
        if self.size > TERMS {
            return Err(Diagnostic::error(
                value.span,
                format!("this message goes past the limit of {TERMS} values"),
            ));
        } else if self.depth >= limits::NESTING {
            return Err(Parser::too_deep(value.span));
        }
        self.depth += 1;
        let term = match &value.form {
            DataForm::Any => Ok(Term::Any),
            DataForm::Null => Ok(Term::Null),
            // Where any value will do, quotes inside the literal keep `"12"` from being a number.
            DataForm::Literal(text) if self.untyped && crate::run::looks_typed(&text.text) => {
                Ok(Term::Literal(Name {
                    text: format!("\"{}\"", text.text),
                    span: text.span,
                }))
            }
            DataForm::Literal(text) | DataForm::Bare(text) => Ok(Term::Literal(text.clone())),
            DataForm::Collection(items) => items
                .iter()
                .map(|item| self.term(item))
                .collect::<Result<_, _>>()
                .map(Term::List),
            DataForm::Use(name, arguments) => match self.suite.instance(&name.text) {
                Some(instance) => self.declared(instance, arguments, value.span),
                None => self.undeclared(name, arguments, value.span),
            },
        };
        self.depth -= 1;
        term
    }

    fn declared(
        &mut self,
        instance: &'a Instance,
        arguments: &'a [Argument],
        span: Span,
    ) -> Result<Term, Diagnostic> {
        let (metamodel, ty) = (self.model.store.metamodel(), &instance.ty);
        let Some(class) = self.class(&ty.text) else {
            let of = names::readings(&ty.text).find_map(|name| metamodel.classifier(name));
            let literal = names::readings(&instance.name.text).find_map(|name| match of {
                Some(Classifier::Enum(of)) => metamodel.literal(of, name),
                _ => None,
            });
            return literal
                .map(|literal| self.literal(literal, span))
                .ok_or_else(|| {
                    let message = format!(
                        "the metamodel `{}` has no class `{}`",
                        metamodel.name(),
                        ty.text
                    );
                    Diagnostic::error(ty.span, message).suggest(&ty.text, metamodel.class_names())
                });
        };
        // Where instances refer to each other, the inner mention keeps only its literals.
        let again = self.open.contains(&instance.name.text.as_str());
        let own = instance.arguments.iter().filter(|own| {
            !again || matches!(own.value.form, DataForm::Literal(_) | DataForm::Bare(_))
        });
        self.open.push(&instance.name.text);
        let pattern = self.with_members(
            Pattern {
                head: Head::Class(class),
                members: Vec::new(),
                span,
            },
            own,
        );
        self.open.pop();
        self.with_members(pattern?, arguments).map(Term::Element)
    }

    fn undeclared(
        &mut self,
        name: &Name,
        arguments: &'a [Argument],
        span: Span,
    ) -> Result<Term, Diagnostic> {
        if self.short {
            let pattern = Pattern {
                span,
                ..self.named(name)
            };
            return self.with_members(pattern, arguments).map(Term::Element);
        }
        let metamodel = self.model.store.metamodel();
        let literal = names::readings(&name.text).find_map(|name| {
            metamodel
                .literal_ids()
                .find(|&id| metamodel[id].name == name)
        });
        literal
            .map(|literal| self.literal(literal, span))
            .ok_or_else(|| {
                let known = self
                    .suite
                    .instance_names()
                    .chain(names::COMMANDS)
                    .chain([names::QUERY]);
                Diagnostic::error(
                    name.span,
                    format!("no instance `{}` is declared", name.text),
                )
                .suggest(&name.text, known)
            })
    }

    /// What a name of the short form stands for: the root, elements so named, or else a class.
    pub(super) fn named(&self, name: &Name) -> Pattern {
        let elements = self.elements(&name.text);
        let class = self.model.store.metamodel().class(&name.text);
        let head = match (self.model.root(), class) {
            (Some(root), _) if name.text == names::ROOT => Head::Root(root),
            (_, Some(class)) if elements.is_empty() => Head::Class(class),
            _ => Head::Named(name.text.clone(), elements),
        };
        Pattern {
            head,
            members: Vec::new(),
            span: name.span,
        }
    }

    pub(super) fn is_element(&self, name: &str) -> bool {
        name == names::ROOT || !self.elements(name).is_empty() || self.class(name).is_some()
    }

    /// An argument overrides an earlier member of its name.
    fn with_members(
        &mut self,
        mut pattern: Pattern,
        arguments: impl IntoIterator<Item = &'a Argument>,
    ) -> Result<Pattern, Diagnostic> {
        for Argument { name, value } in arguments {
            let unnamed = || Diagnostic::error(value.span, "write `feature = value` here");
            let feature = self.feature(&pattern.head, name.as_ref().ok_or_else(unnamed)?);
            let term = self.term(value)?;
            let feature = match feature {
                // A pasted library may have members that this version of the metamodel lacks.
                Err(_) if matches!(term, Term::Any) => continue,
                Err(error) => {
                    let name = name.as_ref().filter(|_| self.short);
                    let expanded = name.and_then(|name| {
                        shorthand::expand(&self.model.store, &pattern.head, name, term)
                    });
                    let (feature, term) = expanded.ok_or(error)?;
                    match pattern
                        .members
                        .iter_mut()
                        .find(|(own, _)| own.text == feature.text)
                    {
                        Some((_, Term::List(terms))) => terms.push(term),
                        Some((_, earlier)) => *earlier = Term::List(vec![earlier.clone(), term]),
                        None => pattern.members.push((feature, term)),
                    }
                    continue;
                }
                Ok(feature) => feature,
            };
            match pattern
                .members
                .iter_mut()
                .find(|(own, _)| own.text == feature.text)
            {
                Some(member) => *member = (feature, term),
                None => pattern.members.push((feature, term)),
            }
        }
        Ok(pattern)
    }

    /// A member's name in the metamodel, if some element that the head allows can have it.
    fn feature(&self, head: &Head, written: &Name) -> Result<Name, Diagnostic> {
        let (store, metamodel) = (&self.model.store, self.model.store.metamodel());
        let classes: Vec<ClassId> = match head {
            Head::Class(class) => std::iter::once(*class)
                .chain(metamodel.subclasses(*class))
                .collect(),
            Head::Root(root) => vec![store.class(*root)],
            Head::Named(_, elements) if elements.is_empty() => return Ok(written.clone()),
            Head::Named(_, elements) => elements
                .iter()
                .map(|&element| store.class(element))
                .collect(),
        };
        let known = || {
            classes
                .iter()
                .flat_map(|&class| metamodel.feature_names(class))
        };
        match names::readings(&written.text).find(|name| known().any(|own| own == *name)) {
            Some(name) => Ok(Name {
                text: name.into(),
                span: written.span,
            }),
            None => {
                let message = format!(
                    "`{}` has no feature `{}`",
                    metamodel[classes[0]].name, written.text
                );
                let inside = shorthand::owner(head)
                    .into_iter()
                    .flat_map(|outer| store.subtree(outer).skip(1));
                let known = known().chain(inside.filter_map(|inner| store.name(inner)));
                Err(Diagnostic::error(written.span, message)
                    .suggest(written.text.trim_start_matches('_'), known))
            }
        }
    }

    /// The class that a type of the suite stands for, itself or through its supertypes.
    pub(super) fn class(&self, ty: &str) -> Option<ClassId> {
        let supertype = |name: &&str| {
            Some(
                self.suite
                    .data_type(name)?
                    .supertype
                    .as_ref()?
                    .text
                    .as_str(),
            )
        };
        let types = std::iter::successors(Some(ty), supertype).take(limits::NESTING);
        types
            .flat_map(names::readings)
            .find_map(|name| self.model.store.metamodel().class(name))
    }

    fn literal(&self, literal: LiteralId, span: Span) -> Term {
        Term::Literal(Name {
            text: self.model.store.metamodel()[literal].text.clone(),
            span,
        })
    }

    /// The elements with a name, or with the last part of a path such as `outer.inner`.
    fn elements(&self, path: &str) -> Vec<ElementId> {
        let last = path.rsplit('.').next().unwrap_or(path);
        let index = self.names();
        let candidates = index
            .get(path)
            .or_else(|| index.get(last))
            .into_iter()
            .flatten()
            .copied();
        candidates
            .filter(|&element| crate::run::has_path(&self.model.store, element, path))
            .collect()
    }

    /// In document order, so that a suggestion does not depend on hashing.
    pub(super) fn element_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let store = &self.model.store;
        store.attached().filter_map(|element| store.name(element))
    }

    fn names(&self) -> &FxHashMap<&'a str, Vec<ElementId>> {
        self.by_name.get_or_init(|| {
            let store = &self.model.store;
            let mut index: FxHashMap<&str, Vec<ElementId>> = FxHashMap::default();
            for (name, element) in store
                .attached()
                .filter_map(|element| Some((store.name(element)?, element)))
            {
                index.entry(name).or_default().push(element);
            }
            index
        })
    }
}
