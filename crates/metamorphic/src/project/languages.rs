//! The languages that programs and processors name.

use std::sync::Arc;

use language::{Descriptor, Language};
use syntax::{Diagnostic, FileId, Name, Sources, path};

use crate::Project;

/// It compiles each language once.
#[derive(Clone, Default)]
pub struct Languages {
    /// Each with the path of its `.dsl` file.
    built_ins: Vec<(Descriptor, String)>,
    loaded: Vec<(FileId, Arc<Language>)>,
}

impl Languages {
    pub fn new(built_ins: Vec<(Descriptor, String)>) -> Languages {
        Languages {
            built_ins,
            loaded: Vec::new(),
        }
    }

    /// The language that is meant by a built-in one's name, by a `.dsl` file or by its folder. It
    /// comes with that file.
    pub fn load(
        &mut self,
        sources: &mut Sources,
        project: &Project,
        written: &Name,
    ) -> Result<(FileId, Arc<Language>), Vec<Diagnostic>> {
        let file = self.find(sources, project, written)?;
        if let Some(known) = self.loaded.iter().find(|own| own.0 == file) {
            return Ok(known.clone());
        }
        let language = Arc::new(Language::load(sources, file)?);
        self.loaded.push((file, Arc::clone(&language)));
        Ok((file, language))
    }

    /// Of those that have been loaded, the one whose notation a file is in, or else the first.
    pub fn of_model(&self, file: &str) -> Option<Arc<Language>> {
        let mut all = self.loaded.iter().map(|(_, language)| language);
        let is_its = |own: &&Arc<Language>| {
            own.descriptor
                .extension
                .as_ref()
                .is_some_and(|own| path::has_extension(file, own))
        };
        all.clone().find(is_its).or(all.next()).cloned()
    }

    /// Each with its `.dsl` file.
    pub fn loaded(&self) -> impl Iterator<Item = &(FileId, Arc<Language>)> {
        self.loaded.iter()
    }

    /// Those of all that have been loaded.
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.loaded
            .iter()
            .flat_map(|(_, language)| &language.warnings)
    }

    fn find(
        &self,
        sources: &mut Sources,
        project: &Project,
        written: &Name,
    ) -> Result<FileId, Diagnostic> {
        let Name { text, span } = written;
        if let Some((_, path)) = self.built_ins.iter().find(|own| own.0.is_named(text)) {
            return sources.load(path);
        } else if path::has_extension(text, "dsl") {
            return project.load_file(sources, written);
        }
        let mut files = sources.list(&project.folder(sources, span.file, text));
        files.retain(|own| path::has_extension(own, "dsl"));
        if let [only] = &files[..] {
            return sources.load(only);
        }
        let names: Vec<&str> = self
            .built_ins
            .iter()
            .map(|own| path::stem(&own.1))
            .collect();
        Err(
            Diagnostic::error(*span, format!("there is no language `{text}`"))
                .suggest(text, &names)
                .hint(format!(
                    "name a `.dsl` file, or one of: {}",
                    names.join(", ")
                )),
        )
    }
}
