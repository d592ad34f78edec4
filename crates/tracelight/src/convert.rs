//! Writes a workspace's model and suite in their other forms, and its language's TDL library.

use language::Engine;
use syntax::path;

use crate::{Error, Workspace};

/// A way to write a model or a suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// The model as EMF saves it.
    Xmi,
    /// The model in its language's notation.
    Text,
    /// The suite in standard TDL.
    Tdl,
    /// The suite in the short form.
    Short,
}

impl Workspace {
    /// The model or the suite in a form. Paths in it count from `destination`, the file that it is
    /// meant for. Comments and layout are not carried over.
    pub fn convert(&self, form: Form, destination: &str) -> Result<String, Error> {
        let contents = &*self.0;
        let (language, destination) = (contents.language()?, path::normalize(destination));
        match form {
            Form::Xmi => {
                // The engine's model already has the first values of the features that ALE adds,
                // but those are transient, and so are not written.
                Ok(model::write_xmi(
                    contents.model()?.engine().model(),
                    &contents.sources,
                    &destination,
                ))
            }
            Form::Text => {
                let mut model = contents.model()?.engine().model().clone();
                // Links count from the model's own file, so that moves to the destination's folder.
                let mut sources = contents.sources.clone();
                model.documents[0].file = sources.add(&format!("{destination} to be"), "");
                language
                    .print_model(&mut model, &sources, contents.budget)
                    .map_err(|errors| Error::new(&sources, errors))
            }
            Form::Tdl | Form::Short => self.convert_suite(form, &destination),
        }
    }

    /// The name and the text of each file of the TDL library that standard suites import.
    pub fn library(&self) -> Result<Vec<(String, String)>, Error> {
        let language = self.0.language()?;
        let files = tdl::library(
            &language.metamodel,
            &language.interface,
            &language.descriptor.name,
        );
        Ok(files
            .into_iter()
            .map(|file| (format!("{}.tdlan2", file.package), file.text))
            .collect())
    }

    fn convert_suite(&self, form: Form, destination: &str) -> Result<String, Error> {
        let contents = &*self.0;
        let (suite, language) = (contents.suite()?, contents.language()?);
        let engines: Vec<_> = contents.models.iter().map(|model| model.engine()).collect();
        let mention = |model: &crate::workspace::LoadedModel| {
            let own = &contents.sources.get(model.file).path;
            if form == Form::Tdl
                && path::is_inside(own, &contents.root)
                && path::is_inside(destination, &contents.root)
            {
                return format!("/{}", path::relative(&contents.root, own));
            }
            path::relative(path::parent(destination), own)
        };
        let paths: Vec<String> = contents.models.iter().map(mention).collect();
        let tests = contents
            .tests
            .iter()
            .map(|(test, model)| (test, &engines[*model].model().store, paths[*model].as_str()));
        let text = if form == Form::Tdl {
            let package = suite
                .name()
                .unwrap_or(path::stem(&contents.sources.get(suite.file).path));
            tdl::to_standard_form(
                &tests.collect::<Vec<_>>(),
                package,
                &language.interface,
                &language.descriptor.name,
            )
        } else {
            let tests: Vec<_> = tests
                .map(|(test, store, path)| (test, store, (paths.len() > 1).then_some(path)))
                .collect();
            tdl::to_short_form(&tests, &language.interface)
        };
        text.map_err(|error| contents.error(error))
    }
}
