//! Mutants that are files already, each of which takes the place of the subject.

use std::sync::Arc;

use language::{AleEngine, Engine};
use model::Model;
use syntax::{Diagnostic, FileId, Sources, path};
use tdl::{Linker, Listener, Verdict};

use super::{Shared, perform};
use crate::workspace::{XMI_MODELS, has_any};
use crate::{Error, Workspace};

/// The workspace's models, read with a mutant in place of the subject.
pub(super) struct Ready {
    pub(super) sources: Sources,
    pub(super) file: FileId,
    pub(super) engines: Vec<AleEngine>,
}

/// The models below a folder, each folder's together, with `Output2` before `Output10`.
pub(super) fn list(workspace: &Workspace, folder: &str) -> Result<Vec<String>, Error> {
    let (contents, language) = (&*workspace.0, workspace.0.language()?);
    let descriptor = &language.descriptor;
    let own = descriptor.extension.as_deref().unwrap_or(&descriptor.name);
    let extensions = [XMI_MODELS, &[own, language.metamodel.name()]].concat();
    let mut paths = contents.sources.list(folder);
    paths.retain(|own| has_any(own, &extensions));
    // The original, if it lies among its mutants, is none of them.
    let is_used = |file| {
        contents
            .models
            .iter()
            .any(|own| own.engine().model().document(file).is_some())
    };
    paths.retain(|own| !contents.sources.find(own).is_some_and(is_used));
    paths.sort_by_cached_key(|own| (path::parent(own).to_owned(), own.len()));
    if paths.is_empty() {
        let error = Diagnostic::error(None, format!("there is no mutant in the folder `{folder}`"));
        let hint = format!("their names must end in `.model`, `.xmi` or `.{own}`");
        return Err(contents.error(error.hint(hint)));
    }
    Ok(paths)
}

impl Ready {
    pub(super) fn load(shared: &Shared, path: &str) -> Result<Ready, Error> {
        let (contents, language) = (&*shared.workspace.0, shared.workspace.0.language()?);
        let mut sources = contents.sources.clone();
        let file = sources
            .load(path)
            .map_err(|error| Error::new(&sources, error))?;
        let subject = shared.original.documents[shared.document].file;
        sources.redirect(&contents.sources.get(subject).path, file);
        let load = |opened: FileId| {
            let opened = if opened == subject { file } else { opened };
            let model = language.read_model(&mut sources, opened, contents.budget)?;
            let mut engine = AleEngine::new(Arc::clone(language), model, contents.budget)?;
            engine.renew(shared.budget);
            Ok(engine)
        };
        let engines: Result<_, Vec<Diagnostic>> = contents
            .models
            .iter()
            .map(|own| own.file)
            .map(load)
            .collect();
        let engines = engines.map_err(|errors| Error::new(&sources, errors))?;
        Ok(Ready {
            sources,
            file,
            engines,
        })
    }

    /// The first model that uses the mutant, as a test finds it, and the mutant's place in that.
    pub(super) fn rest(&mut self) -> Option<(&Model, usize)> {
        self.engines.iter_mut().find_map(|engine| {
            engine.reset();
            let mut documents = engine.model().documents.iter();
            Some((
                engine.model(),
                documents.position(|own| own.file == self.file)?,
            ))
        })
    }

    /// The names in a test are looked up afresh, since a mutant's elements are its own.
    pub(super) fn run(
        &mut self,
        shared: &Shared,
        test: usize,
        listener: &mut dyn Listener,
    ) -> Option<(Verdict, u64)> {
        let contents = &*shared.workspace.0;
        let (suite, engine) = (
            contents.suite.as_ref()?,
            &mut self.engines[contents.tests[test].1],
        );
        engine.reset();
        let test = Linker::new(suite, engine.interface(), engine.model())
            .link(test)
            .ok()?;
        Some(perform(engine, &test, shared.budget, listener))
    }
}
