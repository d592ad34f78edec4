//! A workspace of metamorphic relations, whose files may be of several metamodels and languages.

mod processor;
mod program;
mod recipe;

use std::ops::Range;
use std::sync::Arc;

use language::Language;
use metamorphic::{Languages, Project, ast};
use model::Metamodel;
use script::Program;
use syntax::FileId;

use crate::cursor::Cursor;
use crate::format::Format;
use crate::knowledge::Knowledge;
use crate::{ASSISTED_BYTES, Assistant, Colour, Entry, Module, entry, glossary};

/// It answers for `.gotten`, `.processor` and `.followup` files, and hands the others on.
pub struct RelationsAssistant {
    pub assistant: Assistant,
    pub languages: Languages,
    /// The workspace's `.gotten` file.
    pub program: Option<FileId>,
    /// The folder in which Eclipse's paths start, if that is given.
    pub root: Option<String>,
}

/// What can be read of a program, with those of its metamodels that load.
struct Outline {
    written: ast::Program,
    project: Project,
}

impl RelationsAssistant {
    /// How to write programs, processors and follow-ups.
    pub fn reference() -> Vec<crate::Section> {
        crate::reference::of_relations()
    }

    /// As [`Assistant::highlights`].
    pub fn highlights(&mut self, file: FileId) -> Vec<(Range<usize>, Colour)> {
        if matches!(self.format(file), Format::Model | Format::Suite) {
            self.focus_on(file);
        }
        self.assistant.highlights(file)
    }

    /// As [`Assistant::completions`].
    pub fn completions(&mut self, file: FileId, offset: usize) -> Option<(usize, Vec<Entry>)> {
        if !self.format(file).is_of_relations() {
            self.focus_on(file);
            return self.assistant.completions(file, offset);
        }
        self.at(file, offset, |cursor, offers, _| {
            let mut entries = entry::distinct(offers);
            entry::fit(&mut entries, cursor);
            Some((cursor.word.start, entries))
        })
    }

    /// As [`Assistant::explain`].
    pub fn explain(&mut self, file: FileId, offset: usize) -> Option<(Range<usize>, Entry)> {
        let format = self.format(file);
        if !format.is_of_relations() {
            self.focus_on(file);
            return self.assistant.explain(file, offset);
        }
        self.at(file, offset, |cursor, mut entries, outline| {
            if cursor.is_name() && !matches!(cursor.before(1), "." | "->") {
                entries.extend(
                    [outline.inputs(), outline.outputs(), outline.variables(None)].concat(),
                );
                entries.extend(
                    format
                        .keywords()
                        .iter()
                        .flat_map(|own| glossary::entries(own)),
                );
            }
            let entry = entries
                .into_iter()
                .find(|own| own.is_named(cursor.written()))?;
            Some((cursor.word.clone(), entry))
        })
    }

    /// `answer` is given what can stand at the offset.
    fn at<T>(
        &mut self,
        file: FileId,
        offset: usize,
        answer: impl FnOnce(&Cursor, Vec<Entry>, &Outline) -> Option<T>,
    ) -> Option<T> {
        let (source, format) = (
            Arc::clone(self.assistant.sources.get(file)),
            self.format(file),
        );
        if source.text.len() > ASSISTED_BYTES || !source.text.is_char_boundary(offset) {
            return None;
        }
        let mut cursor = Cursor::new(
            file,
            &source.text,
            format.tokens(&source.text, None),
            offset,
        );
        let outline = self.outline(if format == Format::Relations {
            file
        } else {
            self.program?
        });
        let offers = match format {
            Format::Relations => program::offers(self, &outline, &mut cursor),
            Format::Recipe => recipe::offers(self, &outline, &cursor),
            _ => processor::offers(self, &outline, &cursor),
        };
        answer(&cursor, offers.unwrap_or_default(), &outline)
    }

    fn format(&self, file: FileId) -> Format {
        Format::of(self.assistant.sources.get(file))
    }

    fn outline(&mut self, file: FileId) -> Outline {
        let sources = &mut self.assistant.sources;
        let written = metamorphic::sketch(file, &sources.get(file).text).0;
        let project = Project::outline(
            sources,
            file,
            &written,
            self.root.as_deref(),
            &mut self.languages,
        )
        .0;
        Outline { written, project }
    }

    /// Tells the assistant which language or transformation a file belongs to.
    fn focus_on(&mut self, file: FileId) {
        self.assistant.module = (self.format(file) == Format::Atl).then(|| Module {
            file: Some(file),
            metamodels: Vec::new(),
        });
        // This loads the program's languages, whatever errors it has.
        self.program.map(|own| self.outline(own));
        self.assistant.language = self
            .languages
            .of_model(&self.assistant.sources.get(file).path);
    }

    fn knowledge(&self, language: Option<&Arc<Language>>, metamodel: &Arc<Metamodel>) -> Knowledge {
        let assistant = Assistant {
            language: language.cloned(),
            ..self.assistant.clone()
        };
        Knowledge::of_loaded(&assistant).unwrap_or_else(|| {
            Knowledge::new(&assistant, Arc::new(Program::new(Arc::clone(metamodel))))
        })
    }
}

impl Outline {
    fn metamodels(&self) -> Vec<Entry> {
        let about = "A kind of input, of which each test case has one model.";
        let entry = |own: &ast::Metamodel| Entry {
            definition: Some(own.name.span),
            ..Entry::new("type", &own.name.text, about)
        };
        self.written.metamodels.iter().map(entry).collect()
    }

    fn inputs(&self) -> Vec<Entry> {
        let features = self.written.inputs.iter().flat_map(|block| &block.features);
        let entry = |own: &ast::Input| {
            let body: Vec<&str> = own.body.text.split_whitespace().collect();
            feature(
                &own.declared,
                format!("An input feature: `{}`.", body.join(" ")),
            )
        };
        features.map(entry).collect()
    }

    fn outputs(&self) -> Vec<Entry> {
        let about = "An output feature, which each processor gives for each test case.";
        self.written
            .outputs
            .iter()
            .map(|own| feature(own, about.into()))
            .collect()
    }

    /// Those of which a feature can be read, or else all of them.
    fn variables(&self, feature: Option<&str>) -> Vec<Entry> {
        let has = |block: &&ast::Inputs| {
            block
                .features
                .iter()
                .any(|own| Some(own.declared.name.text.as_str()) == feature)
        };
        let owners: Vec<&String> = self
            .written
            .inputs
            .iter()
            .filter(has)
            .filter_map(|own| Some(&own.metamodel.as_ref()?.text))
            .collect();
        let metamodels = self
            .written
            .metamodels
            .iter()
            .filter(|own| owners.is_empty() || owners.contains(&&own.name.text));
        let entries = metamodels.flat_map(|own| {
            own.variables
                .iter()
                .zip(["first", "second"])
                .map(|(name, side)| Entry {
                    detail: own.name.text.clone(),
                    definition: Some(name.span),
                    ..Entry::new(
                        "variable",
                        &name.text,
                        format!("The `{}` model of the {side} test case.", own.name.text),
                    )
                })
        });
        entries.collect()
    }
}

fn feature(declared: &ast::Declared, about: String) -> Entry {
    Entry {
        detail: declared.sort.name().into(),
        definition: Some(declared.name.span),
        ..Entry::new("feature", &declared.name.text, about)
    }
}
