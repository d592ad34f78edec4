//! The second pass: finds the targets of references, and reads the files that they lead to.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use syntax::{Diagnostic, FileId, Sources, Span};

use super::Errors;
use super::connect::connect;
use super::elements::{self, Mention};
use super::fragments::{Fragments, Miss};
use super::positions::Positions;
use crate::{ElementId, FeatureId, Model, linked_file};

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

impl Link {
    /// Whether EMF cannot yet find the target when it meets the link. An element is not in its
    /// container until its attributes have been read, so that is true of the element itself too.
    pub(super) fn is_forward(&self) -> bool {
        self.target >= self.element
    }
}

pub(super) struct Linker<'a> {
    sources: &'a mut Sources,
    model: &'a mut Model,
    errors: &'a mut Errors,
    /// The references of each document.
    mentions: Vec<Vec<Mention>>,
    /// The children of each document that are written as links.
    children: Vec<Vec<Mention>>,
    /// How many documents have those in place.
    contained: usize,
    documents: FxHashMap<FileId, usize>,
    /// Where each path in each document leads, or `None` if that has been reported.
    paths: Vec<FxHashMap<String, Option<usize>>>,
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
            children: Vec::new(),
            contained: 0,
            documents: FxHashMap::default(),
            paths: Vec::new(),
            fragments: Fragments::default(),
            links: Vec::new(),
            has_gaps: false,
        }
    }

    pub(super) fn read(mut self, files: &[FileId]) -> Vec<Link> {
        for &file in files {
            self.document(file);
        }
        let mut document = 0;
        while let Some(mentions) = self.mentions.get_mut(document).map(std::mem::take) {
            self.resolve(document, &mentions);
            document += 1;
        }
        self.links
    }

    /// The position of a file among the documents. It is read if it is new.
    fn document(&mut self, file: FileId) -> usize {
        let document = self.mentions.len();
        if let Some(&known) = self.documents.get(&file) {
            return known;
        }
        self.documents.insert(file, document);
        let text = &self.sources.get(file).text;
        let (mut mentions, has_gaps) = elements::read(self.model, file, text, self.errors);
        let metamodel = self.model.store.metamodel();
        let children = mentions.extract_if(.., |mention| metamodel[mention.feature].containment);
        self.children.push(children.collect());
        self.mentions.push(mentions);
        self.paths.push(FxHashMap::default());
        self.has_gaps |= has_gaps;
        if self.contained == document {
            self.contain();
        }
        document
    }

    /// Puts the children that are links in their place first, since positions count them too.
    /// The files that they lead to join this loop, so that a chain of files does not recurse.
    fn contain(&mut self) {
        let others = std::mem::take(&mut self.links);
        while let Some(children) = self.children.get_mut(self.contained).map(std::mem::take) {
            if !children.is_empty() {
                self.resolve(self.contained, &children);
                connect(self.model, std::mem::take(&mut self.links), self.errors);
            }
            self.contained += 1;
        }
        self.links = others;
    }

    fn resolve(&mut self, document: usize, mentions: &[Mention]) {
        let source = Arc::clone(self.sources.get(self.model.documents[document].file));
        let positions = Positions::new(&self.model.store, &self.model.documents[document]);
        self.links.reserve(mentions.len());
        for mention in mentions {
            let written = || source.text.get(mention.span.range()).unwrap_or_default();
            let text = mention.text.as_deref().unwrap_or_else(written);
            let before = self.links.len();
            if !self.errors.is_full() && self.positional(&positions, mention, text).is_none() {
                self.links.truncate(before);
                self.mention(document, mention, text);
            }
        }
    }

    /// Links a reference if it is sound and has nothing but positions in its own file.
    fn positional(&mut self, positions: &Positions, mention: &Mention, text: &str) -> Option<()> {
        let metamodel = self.model.store.metamodel();
        let ty = metamodel[mention.feature].ty;
        let mut rest = text.as_bytes().trim_ascii_start();
        loop {
            let offset = mention.span.start + (text.len() - rest.len()) as u32;
            let (target, class, after) = positions.follow(rest)?;
            self.links.push(metamodel.fits(class, ty).then_some(Link {
                element: mention.element,
                feature: mention.feature,
                target,
                offset,
            })?);
            rest = after.trim_ascii_start();
            if rest.is_empty() {
                return Some(());
            }
        }
    }

    fn mention(&mut self, document: usize, mention: &Mention, text: &str) {
        let (mut targets, mut misses) = (Vec::new(), Vec::new());
        let words = text.split(|mark: char| !mention.is_href && mark.is_ascii_whitespace());
        for word in words.filter(|word| !word.is_empty()) {
            let mut span = mention.span;
            if mention.text.is_none() {
                span.start += offset_in(text, word) as u32;
                span.end = span.start + word.len() as u32;
            }
            match self.target(document, word.trim_ascii(), mention.is_href) {
                Ok(target) => targets.push((target, span)),
                Err(Failure::Reported) => {}
                Err(Failure::File(error)) => self.errors.push(error.or_at(span)),
                Err(Failure::Fragment(_)) if is_type_before_link(text, word) => {}
                Err(Failure::Fragment(miss)) => misses.push((word, span, miss)),
            }
        }
        let is_many = self.model.store.metamodel()[mention.feature].is_many();
        if (!misses.is_empty() || !is_many && targets.len() > 1)
            && let Some(spaced) = self.spaced_ids(document, text)
            && (!misses.is_empty() || spaced.len() == 1)
        {
            targets = spaced.into_iter().map(|own| (own, mention.span)).collect();
            misses.clear();
        }
        for (target, span) in targets {
            self.link(mention, target, span);
        }
        for (word, span, miss) in misses {
            if self.has_gaps || self.errors.is_full() {
                break;
            }
            let name = &self.model.store.metamodel()[mention.feature].name;
            let message = format!("`{name}` refers to `{word}`, which does not exist");
            let error = Diagnostic::error(span, message);
            (self.errors).push(self.fragments.explain(self.model, &miss, error));
        }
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
        if let Some(&known) = self.paths[from].get(written) {
            return known.ok_or(Failure::Reported);
        }
        let (metamodel, file) = (
            self.model.store.metamodel(),
            self.model.documents[from].file,
        );
        let document =
            linked_file(self.sources, metamodel, file, written).map(|own| self.document(own));
        self.paths[from].insert(written.to_owned(), document.as_ref().ok().copied());
        document.map_err(|error| Failure::File(error.into()))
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
    let after = &text[offset_in(text, word) + word.len()..];
    let next = after.split_ascii_whitespace().next();
    word.contains(':') && !word.contains('#') && next.is_some_and(|next| next.contains('#'))
}

fn offset_in(text: &str, word: &str) -> usize {
    word.as_ptr().addr() - text.as_ptr().addr()
}
