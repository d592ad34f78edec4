//! The second pass: finds the targets of references, and reads the files that they lead to.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use syntax::{Diagnostic, FileId, Parsed, Sources, Span};

use super::Errors;
use super::elements::{self, Mention};
use super::fragments::{Fragments, Miss};
use crate::{ElementId, FeatureId, Model, resolve_path};

/// The number of words in an ID up to which it is recognised in a list of references.
const ID_WORDS: usize = 8;

/// One value of a reference.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) element: ElementId,
    pub(super) feature: FeatureId,
    pub(super) target: ElementId,
    /// Where in the element's file it is written.
    pub(super) offset: u32,
}

pub(super) struct Linker<'a> {
    sources: &'a mut Sources,
    model: &'a mut Model,
    errors: &'a mut Errors,
    /// The references of each document.
    mentions: Vec<Vec<Mention>>,
    /// Where each path in the current document leads, or `None` if that has been reported.
    paths: FxHashMap<String, Option<usize>>,
    fragments: Fragments,
    links: Vec<Link>,
    /// Whether elements were left out for their errors. That shifts positions, so a reference
    /// that finds nothing may be right.
    has_gaps: bool,
}

enum Failure<'a> {
    Fragment(Miss<'a>),
    File(Box<Diagnostic>),
    Reported,
}

impl<'a> Linker<'a> {
    pub(super) fn new(
        sources: &'a mut Sources,
        model: &'a mut Model,
        errors: &'a mut Errors,
    ) -> Self {
        Linker {
            sources,
            model,
            errors,
            mentions: Vec::new(),
            paths: FxHashMap::default(),
            fragments: Fragments::default(),
            links: Vec::new(),
            has_gaps: false,
        }
    }

    pub(super) fn read(mut self, file: FileId) -> Vec<Link> {
        let mut document = self.document(file);
        while let Some(mentions) = self.mentions.get_mut(document).map(std::mem::take) {
            let source = Arc::clone(self.sources.get(self.model.documents[document].file));
            self.paths.clear();
            self.links.reserve(mentions.len());
            for mention in &mentions {
                if self.errors.is_full() {
                    break;
                }
                let written = || source.text.get(mention.span.range()).unwrap_or_default();
                self.mention(
                    document,
                    mention,
                    mention.text.as_deref().unwrap_or_else(written),
                );
            }
            document += 1;
        }
        self.links
    }

    /// The position of a file among the documents. It is read if it is new.
    fn document(&mut self, file: FileId) -> usize {
        let documents = &self.model.documents;
        (documents.iter().position(|own| own.file == file)).unwrap_or_else(|| {
            let text = &self.sources.get(file).text;
            let (mentions, has_gaps) = elements::read(self.model, file, text, self.errors);
            self.has_gaps |= has_gaps;
            self.mentions.push(mentions);
            self.mentions.len() - 1
        })
    }

    fn mention(&mut self, document: usize, mention: &Mention, text: &str) {
        let (links, errors) = (self.links.len(), self.errors.0.len());
        let is_sound = if mention.is_href {
            self.word(document, mention, text, text.trim_ascii())
        } else {
            let mut is_sound = true;
            for word in text.split_ascii_whitespace() {
                is_sound &= self.errors.is_full() || self.word(document, mention, text, word);
            }
            is_sound
        };
        let is_many = self.model.store.metamodel()[mention.feature].is_many();
        if (!is_sound || !is_many && self.links.len() > links + 1)
            && let Some(targets) = self.spaced_ids(document, text)
        {
            self.links.truncate(links);
            self.errors.0.truncate(errors);
            for target in targets {
                self.link(mention, target, mention.span);
            }
        }
    }

    /// Links to what one word of a reference names. False if it names nothing.
    fn word(&mut self, document: usize, mention: &Mention, text: &str, word: &str) -> bool {
        let mut span = mention.span;
        if mention.text.is_none() {
            span.start += (word.as_ptr().addr() - text.as_ptr().addr()) as u32;
            span.end = span.start + word.len() as u32;
        }
        let error = match self.target(document, word, mention.is_href) {
            Ok(target) => {
                self.link(mention, target, span);
                return true;
            }
            Err(_) if is_type_before_link(text, word) => return true,
            Err(Failure::Reported) => return false,
            Err(Failure::Fragment(_)) if self.has_gaps => return false,
            Err(Failure::File(error)) => error.or_at(span),
            Err(Failure::Fragment(miss)) => {
                let name = &self.model.store.metamodel()[mention.feature].name;
                let message = format!("`{name}` refers to `{word}`, which does not exist");
                (self.fragments).explain(self.model, &miss, Diagnostic::error(span, message))
            }
        };
        self.errors.push(error);
        false
    }

    fn target<'t>(
        &mut self,
        document: usize,
        word: &'t str,
        is_href: bool,
    ) -> Result<ElementId, Failure<'t>> {
        let miss = match self.fragments.find(self.model, document, word) {
            Ok(target) => return Ok(target),
            Err(miss) => miss,
        };
        let (document, fragment) = match word.split_once('#') {
            Some(("", fragment)) => (document, fragment),
            Some((path, fragment)) => (self.linked(document, path)?, fragment),
            None if is_href && word.contains('.') => (self.linked(document, word)?, "/"),
            None => return Err(Failure::Fragment(miss)),
        };
        (self.fragments.find(self.model, document, fragment)).map_err(Failure::Fragment)
    }

    fn linked(&mut self, from: usize, written: &str) -> Result<usize, Failure<'static>> {
        if let Some(&known) = self.paths.get(written) {
            return known.ok_or(Failure::Reported);
        }
        let document = self.load(from, written).map(|file| self.document(file));
        (self.paths).insert(written.to_owned(), document.as_ref().ok().copied());
        document.map_err(|error| Failure::File(error.into()))
    }

    fn load(&mut self, from: usize, written: &str) -> Parsed<FileId> {
        if written.contains("://") && !written.starts_with("file:") {
            let message = format!("`{written}` is not a file, and a model can link only to files");
            return Err(Diagnostic::error(None, message));
        }
        let path = resolve_path(self.sources, self.model.documents[from].file, written);
        self.sources.load(&path)
    }

    /// Reads a reference as IDs that have spaces in them, which EMF writes as they are.
    fn spaced_ids(&mut self, document: usize, text: &str) -> Option<Vec<ElementId>> {
        let mut find = |id: &str| self.fragments.find(self.model, document, id).ok();
        if let Some(target) = find(text) {
            return Some(vec![target]);
        }
        let words: Vec<&str> = text.split(' ').collect();
        let (mut rest, mut targets) = (&words[..], Vec::new());
        while !rest.is_empty() {
            let mut lengths = (1..=rest.len().min(ID_WORDS)).rev();
            let (target, length) = lengths.find_map(|n| Some((find(&rest[..n].join(" "))?, n)))?;
            targets.push(target);
            rest = &rest[length..];
        }
        Some(targets)
    }

    fn link(&mut self, mention: &Mention, target: ElementId, span: Span) {
        let (store, metamodel) = (&self.model.store, self.model.store.metamodel());
        let feature = &metamodel[mention.feature];
        if metamodel.fits(store.class(target), feature.ty) {
            self.links.push(Link {
                element: mention.element,
                feature: mention.feature,
                target,
                offset: span.start,
            });
        } else if !self.has_gaps {
            let (name, ty) = (&feature.name, metamodel.type_name(feature.ty));
            let label = store.label(target);
            let message = format!("`{name}` has the type `{ty}`, so it cannot hold {label}");
            let error = Diagnostic::error(span, message);
            self.errors
                .push(error.note(self.model.span(target), "the target"));
        }
    }
}

/// EMF may put the target's class before a link to another file, as in `p:State a.xmi#/`.
fn is_type_before_link(text: &str, word: &str) -> bool {
    let after = &text[word.as_ptr().addr() - text.as_ptr().addr() + word.len()..];
    let next = after.split_ascii_whitespace().next();
    word.contains(':') && !word.contains('#') && next.is_some_and(|next| next.contains('#'))
}
