//! Highlighting, completion, hover and definitions, and a language's reference.
//!
//! Every answer holds while the text has errors. Each format says only what can stand at a word:
//! completion lists that, and hover picks from it the entry that the word spells. Names and types
//! come from the parsers, the scopes and the checker, and no particular language is known here.

mod cursor;
mod entry;
mod expression;
mod forgive;
mod format;
mod glossary;
mod highlight;
mod knowledge;
mod module;
mod reference;
mod relations;

use std::ops::Range;
use std::sync::Arc;

use language::{Budget, Language};
use syntax::{FileId, Sources};

use cursor::Cursor;
pub use entry::Entry;
use format::Format;
pub use highlight::Colour;
use knowledge::Knowledge;
pub use module::Module;
pub use reference::{Form, Place, Section};
pub use relations::RelationsAssistant;

/// Each answer reads its file anew, so a larger file is coloured only this far, and gets no others.
pub const ASSISTED_BYTES: usize = 500_000;

/// As much of a workspace as could be loaded.
#[derive(Clone)]
pub struct Assistant {
    /// Questions add the files that they read, so the spans of an answer are good in these.
    pub sources: Sources,
    pub language: Option<Arc<Language>>,
    pub budget: Budget,
    /// The model whose elements a suite names.
    pub model: Option<FileId>,
    /// The folder below which a suite's imports lie.
    pub root: String,
    /// The transformation, if the workspace is one.
    pub module: Option<Module>,
}

impl Assistant {
    /// The tokens to colour, in order.
    pub fn highlights(&self, file: FileId) -> Vec<(Range<usize>, Colour)> {
        let source = self.sources.get(file);
        let text = &source.text[..source.text.floor_char_boundary(ASSISTED_BYTES)];
        highlight::colours(Format::of(source), file, text, self.language.as_deref())
    }

    /// Where the word at an offset starts, and what could stand there, the likeliest first.
    pub fn completions(&mut self, file: FileId, offset: usize) -> Option<(usize, Vec<Entry>)> {
        self.at(file, offset, |format, knowledge, cursor| {
            let mut entries = entry::distinct(format.offers(knowledge, cursor));
            entry::fit(&mut entries, cursor);
            Some((cursor.word.start, entries))
        })
    }

    /// The word at an offset, and what it stands for.
    pub fn explain(&mut self, file: FileId, offset: usize) -> Option<(Range<usize>, Entry)> {
        self.at(file, offset, |format, knowledge, cursor| {
            let entry = format.explain(knowledge, cursor)?;
            Some((cursor.word.clone(), entry))
        })
    }

    /// How to write models and tests in the language, or else transformations and contracts.
    /// It is empty if the language has errors.
    pub fn reference(&self) -> Vec<Section> {
        if self.module.is_some() {
            return reference::of_transformations();
        }
        let knowledge = Knowledge::of_loaded(self);
        knowledge.map_or_else(Vec::new, reference::sections)
    }

    fn at<T>(
        &mut self,
        file: FileId,
        offset: usize,
        answer: impl FnOnce(Format, &mut Knowledge, &mut Cursor) -> Option<T>,
    ) -> Option<T> {
        let source = Arc::clone(self.sources.get(file));
        if source.text.len() > ASSISTED_BYTES || !source.text.is_char_boundary(offset) {
            return None;
        }
        let format = Format::of(&source);
        let tokens = format.tokens(&source.text, self.language.as_deref());
        let mut cursor = Cursor::new(file, &source.text, tokens, offset);
        let mut knowledge = match (format.defines_language(), &self.module) {
            (true, _) => Knowledge::around(self, &cursor)?,
            (false, Some(module)) => Knowledge::of_module(self, module, file)?,
            (false, None) => Knowledge::of_loaded(self)?,
        };
        let result = answer(format, &mut knowledge, &mut cursor);
        self.sources = knowledge.sources;
        result
    }
}
