//! Turns what the rules matched into drafts of elements.

use std::collections::VecDeque;
use std::ops::Range;

use model::{ClassId, Type};
use rustc_hash::FxHashMap;
use syntax::{Diagnostic, Span};

use super::draft::{Draft, Drafts, Reference, Setting, Written};
use super::lex::Kind;
use super::terminals::Tokens;
use super::tree::{Event, Node, Tree};
use crate::grammar::{Grammar, Source};

struct Builder<'a> {
    grammar: &'a Grammar,
    tokens: Tokens<'a>,
    drafts: &'a mut Drafts,
    /// The suffixes after each token. Each element that ends there takes one, innermost first.
    suffixes: FxHashMap<usize, VecDeque<Span>>,
    /// The draft of each node. A missing part has none.
    built: Vec<Option<usize>>,
}

/// A value whose feature is not known until the class is.
enum Pending {
    Child(usize, Option<usize>),
    Tokens(usize, Range<usize>),
}

pub(super) fn build(
    grammar: &Grammar,
    tokens: Tokens,
    suffixes: &[(usize, Span)],
    tree: &Tree,
    drafts: &mut Drafts,
) {
    let mut builder = Builder {
        grammar,
        tokens,
        drafts,
        suffixes: FxHashMap::default(),
        built: vec![None; tree.nodes.len()],
    };
    for &(position, span) in suffixes {
        builder
            .suffixes
            .entry(position)
            .or_default()
            .push_back(span);
    }
    let used = tree.used();
    for (index, node) in tree
        .nodes
        .iter()
        .enumerate()
        .filter(|(index, _)| used[*index])
    {
        builder.built[index] = builder.node(node, &tree.events[node.events.clone()]);
    }
    builder.drafts.roots = tree
        .roots
        .iter()
        .filter_map(|&root| builder.built[root])
        .collect();
    for &span in builder.suffixes.values().flatten() {
        let error = Diagnostic::error(span, "no element ends before this escape");
        builder
            .drafts
            .errors
            .push(error.hint("put it right after the element that it is for"));
    }
}

impl Builder<'_> {
    fn node(&mut self, node: &Node, events: &[Event]) -> Option<usize> {
        let start = node.tokens.start;
        let Some(rule) = node.rule else {
            let lexeme = self.tokens.lexemes[start];
            let is_inline = lexeme.kind != Kind::Missing;
            return is_inline.then(|| self.drafts.inline(self.tokens.text, lexeme.span))?;
        };
        let mut class = match self.grammar.rules[rule].ty {
            Type::Class(class) => Some(class),
            _ => None,
        };
        let (mut passed, mut pending) = (None, Vec::new());
        for &event in events {
            match event {
                Event::Pass(inner) => passed = Some(self.built[inner]),
                Event::Child(to, inner) => pending.push(Pending::Child(to, self.built[inner])),
                Event::Value(to, from, end) => pending.push(Pending::Tokens(to, from..end)),
                Event::Create(own) => class = Some(own),
                Event::Wrap(own, to, end) => {
                    let inner = std::mem::take(&mut pending);
                    let head = passed
                        .take()
                        .unwrap_or_else(|| self.element(class?, inner, start..end));
                    pending.push(Pending::Child(to, head));
                    class = Some(own);
                }
            }
        }
        passed.unwrap_or_else(|| self.element(class?, pending, node.tokens.clone()))
    }

    fn element(
        &mut self,
        class: ClassId,
        pending: Vec<Pending>,
        range: Range<usize>,
    ) -> Option<usize> {
        let settings = pending
            .into_iter()
            .filter_map(|own| self.setting(class, own));
        let mut draft = Draft {
            class,
            settings: settings.collect(),
            span: self.tokens.span(range.clone()),
        };
        if !range.is_empty()
            && let Some(suffix) = self
                .suffixes
                .get_mut(&range.end)
                .and_then(VecDeque::pop_front)
        {
            self.drafts.amend(&mut draft, self.tokens.text, suffix);
        }
        Some(self.drafts.add(draft))
    }

    fn setting(&mut self, class: ClassId, pending: Pending) -> Option<Setting> {
        let (Pending::Child(id, _) | Pending::Tokens(id, _)) = pending;
        let (metamodel, assignment) = (&self.grammar.metamodel, &self.grammar.assignments[id]);
        let feature = metamodel.feature(class, &assignment.feature)?;
        let range = match pending {
            Pending::Tokens(_, range) => range,
            Pending::Child(_, child) => {
                let (span, value) = (self.drafts.drafts[child?].span, Written::Child(child?));
                return Some(Setting {
                    feature,
                    span,
                    value,
                });
            }
        };
        let span = self.tokens.span(range.clone());
        let mut parse = |text: &str| self.drafts.model.store.parse(metamodel[feature].ty, text);
        let value = match assignment.source {
            Source::Reference { ty, tentative, .. } => Ok(Written::Reference(Reference {
                target: self.tokens.target(range),
                ty,
                span,
                tentative: tentative.then_some(id),
            })),
            Source::Constant {
                ref text,
                keywords: 0,
            } => parse(text).map(Written::Constant),
            Source::Constant { ref text, .. } => parse(text).map(Written::Value),
            _ => parse(&self.tokens.value(range)).map(Written::Value),
        };
        let value = value
            .map_err(|error| self.drafts.errors.push(error.or_at(span)))
            .ok()?;
        Some(Setting {
            feature,
            span,
            value,
        })
    }
}
