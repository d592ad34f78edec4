//! Completion, hover, definitions and the reference, for an editor.

use std::ops::Range;

use editor::{Assistant, Entry, Place};
use syntax::{FileId, Sources};

use crate::report::{Completions, Explanation, ReferenceSection, Snippet, SnippetPlace, Word};
use crate::{Workspace, places};

impl Workspace {
    /// What could stand at an offset of any file. It works while the file has errors.
    pub fn completions(&self, path: &str, offset: u32) -> Option<Completions> {
        self.assist(path, |assistant, file| {
            let found = assistant.completions(file, offset as usize)?;
            Some(completions(&assistant.sources, found))
        })
    }

    /// What the word at an offset stands for, and where that is defined.
    pub fn explain(&self, path: &str, offset: u32) -> Option<Explanation> {
        self.assist(path, |assistant, file| {
            let found = assistant.explain(file, offset as usize)?;
            Some(explanation(&assistant.sources, found))
        })
    }

    /// How to write models and tests in the workspace's language. It is empty if that has errors.
    pub fn reference(&self) -> Vec<ReferenceSection> {
        let snippet = |form: editor::Form| Snippet {
            text: form.text,
            about: form.about,
            place: match form.place {
                Place::Model => SnippetPlace::Model,
                Place::Notation => SnippetPlace::Nowhere,
                Place::Suite => SnippetPlace::Suite,
                Place::Test => SnippetPlace::Test,
                Place::Condition => SnippetPlace::Condition,
            },
        };
        let section = |section: editor::Section| ReferenceSection {
            title: section.title.into(),
            introduction: section.introduction.into(),
            snippets: section.forms.into_iter().map(snippet).collect(),
        };
        self.assistant()
            .reference()
            .into_iter()
            .map(section)
            .collect()
    }

    pub(crate) fn assist<T>(
        &self,
        path: &str,
        answer: impl FnOnce(&mut Assistant, FileId) -> Option<T>,
    ) -> Option<T> {
        let mut assistant = self.assistant();
        let read = assistant.sources.find_latest(path);
        let file = read.or_else(|| assistant.sources.load(path).ok())?;
        answer(&mut assistant, file)
    }

    fn assistant(&self) -> Assistant {
        Assistant {
            sources: self.0.sources.clone(),
            language: self.0.language.clone(),
            budget: self.0.budget,
            model: self.0.open_model,
            root: self.0.root.clone(),
        }
    }
}

pub(crate) fn completions(sources: &Sources, (start, entries): (usize, Vec<Entry>)) -> Completions {
    Completions {
        start: start as u32,
        words: entries
            .into_iter()
            .map(|entry| word(sources, entry))
            .collect(),
    }
}

pub(crate) fn explanation(sources: &Sources, (range, entry): (Range<usize>, Entry)) -> Explanation {
    Explanation {
        start: range.start as u32,
        end: range.end as u32,
        word: word(sources, entry),
    }
}

fn word(sources: &Sources, entry: Entry) -> Word {
    Word {
        label: entry.label,
        insert: entry.insert,
        kind: entry.kind.into(),
        detail: entry.detail,
        about: entry.about,
        comment: entry.comment,
        definition: entry.definition.map(|span| places::location(sources, span)),
        rare: entry.rare,
    }
}
