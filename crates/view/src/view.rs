//! A language's diagrams: those of its `.view` files, and the two that every language has.

use language::{Budget, Evaluator, Language};
use model::{Document, Metamodel, Model};
use syntax::{Diagnostic, FileId, Sources};

use crate::ast::Definition;
use crate::quotes::Quotes;
use crate::reader::Reader;
use crate::{Drawing, parse, scene};

/// A query of a view runs for many elements at each step, so it gets little fuel.
const QUERY_FUEL: u64 = 200_000;

/// The elements of a model past which only the top of its object tree is drawn.
const MOST_ELEMENTS: usize = 20_000;

pub struct View {
    /// With any of these, the diagrams of the files are not drawn.
    pub errors: Vec<Diagnostic>,
    definitions: Vec<Definition>,
    /// It has the queries compiled, and has never run.
    evaluator: Evaluator,
}

/// The model to draw.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub language: &'a Language,
    pub sources: &'a Sources,
    pub model: &'a Model,
    pub document: &'a Document,
}

impl View {
    pub const OBJECTS: &str = "Objects";
    pub const CLASSES: &str = "Classes";

    pub fn load(sources: &Sources, files: &[FileId], language: &Language) -> View {
        let (mut queries, mut errors) = (Vec::new(), Vec::new());
        let mut definitions: Vec<Definition> = Vec::new();
        for &file in files {
            let text = &sources.get(file).text;
            for own in parse::file(file, text, &language.metamodel, &mut queries, &mut errors) {
                let title = own.title.text.as_str();
                let others = definitions.iter().map(|other| other.title.text.as_str());
                if others
                    .chain([View::OBJECTS, View::CLASSES])
                    .any(|other| other.eq_ignore_ascii_case(title))
                {
                    let message = format!("there is already a diagram `{title}`");
                    errors.push(Diagnostic::error(own.title.span, message));
                } else {
                    definitions.push(own);
                }
            }
        }
        let mut evaluator = language.evaluator(Budget {
            fuel: QUERY_FUEL,
            ..Budget::default()
        });
        for query in &queries {
            errors.extend(evaluator.check(None, query.class, &query.text));
        }
        errors.sort_by_key(|error| error.span);
        View {
            errors,
            definitions,
            evaluator,
        }
    }

    pub fn titles(&self) -> impl Iterator<Item = &str> {
        let own = self.definitions.iter().map(|own| own.title.text.as_str());
        own.chain([View::OBJECTS, View::CLASSES])
    }

    /// Draws the diagram of the files that has this title, or else the object tree.
    pub fn draw(&self, title: &str, source: Source<'_>) -> Result<Drawing, Vec<Diagnostic>> {
        let Some(definition) = self.definitions.iter().find(|own| own.title.text == title) else {
            return Ok(Drawing::new(scene::objects(source), None)?);
        };
        if !self.errors.is_empty() {
            return Err(self.errors.clone());
        }
        if source
            .model
            .elements(source.document)
            .nth(MOST_ELEMENTS)
            .is_some()
        {
            return Err(scene::too_large(MOST_ELEMENTS, "elements").into());
        }
        let quotes = Quotes::new(source);
        let mut reader = Reader::new(source.model, self.evaluator.clone(), &quotes);
        let scene = scene::by_rules(definition, source, &mut reader)?;
        reader.finish()?;
        Ok(Drawing::new(scene, Some((self.evaluator.clone(), quotes)))?)
    }

    pub fn draw_classes(metamodel: &Metamodel) -> Result<Drawing, Diagnostic> {
        Drawing::new(scene::classes(metamodel), None)
    }
}
