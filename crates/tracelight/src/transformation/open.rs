//! Works out which files a transformation's setup means, and reads them.

use std::sync::{Arc, OnceLock};

use syntax::{Diagnostic, FileId, Sources, path};
use transform::{Budget, load_code};

use super::{Contents, Input, TransformationSetup};
use crate::manifest::{self, Manifest};
use crate::workspace::{XMI_MODELS, has_any, read_manifest};

/// The folder that holds the inputs if nothing names any.
const INPUTS: &str = "inputs";

/// The folder in which generated inputs seem to be.
const GENERATED: &str = "generated";

pub(super) fn contents(sources: Sources, setup: &TransformationSetup) -> Contents {
    let mut contents = Contents {
        sources,
        folder: String::new(),
        file: None,
        compiled: None,
        metamodels: Vec::new(),
        contracts: None,
        inputs: Vec::new(),
        budget: Budget::default(),
        formulas: Vec::new(),
        problems: Vec::new(),
        models: Vec::new(),
        generator: None,
    };
    if let Err(errors) = contents.load(setup.clone()) {
        contents.problems.extend(errors);
    }
    contents
}

impl Contents {
    fn load(&mut self, mut setup: TransformationSetup) -> Result<(), Vec<Diagnostic>> {
        let opened = path::normalize(&setup.path);
        let mut folder = manifest::folder_of(&opened);
        if !folder.is_empty() && self.sources.list(folder).is_empty() {
            setup.transformation.get_or_insert(opened.clone());
            folder = path::parent(&opened);
        }
        self.folder = folder.into();
        let mut manifest = read_manifest(&mut self.sources, folder)?;
        self.formulas = std::mem::take(&mut manifest.formulas);
        setup.complete(manifest, folder);
        self.metamodels.clone_from(&setup.metamodels);
        self.budget.fuel = setup.fuel;
        self.budget.memory = setup.memory.map(|own| own.saturating_mul(1 << 20));

        let beside = |extension| {
            let mut files = self.sources.list(folder);
            files.retain(|own| path::parent(own) == folder && path::has_extension(own, extension));
            files
        };
        let only_contracts = || {
            <[String; 1]>::try_from(beside("ocl"))
                .ok()
                .map(|[only]| only)
        };
        let contracts = setup.contracts.take().or_else(only_contracts);
        let module = match setup.transformation.take() {
            Some(path) => path,
            None => self.only_module(beside("atl"), folder)?,
        };
        match contracts
            .map(|path| load_code(&mut self.sources, &path))
            .transpose()
        {
            Ok(file) => self.contracts = file,
            Err(error) => self.problems.push(error),
        }
        let file = *self.file.insert(load_code(&mut self.sources, &module)?);
        let compiled = transform::Transformation::load(&mut self.sources, file, &setup.metamodels)?;
        self.problems
            .extend(compiled.metamodels.warnings.iter().cloned());
        self.problems.extend(compiled.warnings.iter().cloned());
        self.warn_of_unused_metamodels(&compiled);
        let compiled = Arc::clone(self.compiled.insert(Arc::new(compiled)));
        Ok(self.find_inputs(&compiled, setup, folder)?)
    }

    fn warn_of_unused_metamodels(&mut self, compiled: &transform::Transformation) {
        let models = compiled.module.models();
        let used: Vec<_> = models.map(|own| &own.metamodel.text).collect();
        for (name, path) in (self.metamodels.iter()).filter(|(name, _)| !used.contains(&name)) {
            let message = format!("the module has no metamodel `{name}`, so `{path}` is not used");
            self.problems
                .push(Diagnostic::warning(None, message).suggest(name, &used));
        }
    }

    fn only_module(&mut self, mut files: Vec<String>, folder: &str) -> Result<String, Diagnostic> {
        let sources = &mut self.sources;
        files.retain(|own| {
            let parsed =
                load_code(sources, own).map(|file| transform::parse(file, &sources.get(file).text));
            !matches!(parsed, Ok(Ok(library)) if library.sources.is_empty())
        });
        let folder = if folder.is_empty() { "." } else { folder };
        let message = match &files[..] {
            [only] => return Ok(only.clone()),
            [] => format!("`{folder}` has no transformation"),
            _ => format!(
                "`{folder}` has several transformations: `{}`",
                files.join("`, `")
            ),
        };
        Err(Diagnostic::error(None, message).hint("name an `.atl` file"))
    }

    fn find_inputs(
        &mut self,
        compiled: &transform::Transformation,
        mut setup: TransformationSetup,
        folder: &str,
    ) -> Result<(), Diagnostic> {
        let declared = &compiled.module.sources;
        self.models = vec![None; declared.len()];
        for (name, path) in &setup.models {
            let names = declared.iter().map(|own| &own.name.text);
            let Some(model) = names.clone().position(|own| own == name) else {
                let message = format!("the module has no source model `{name}`");
                return Err(Diagnostic::error(None, message).suggest(name, names));
            };
            if self.models[model].is_none() {
                self.models[model] = Some(self.sources.load(path)?);
            }
        }
        let mut open = declared
            .iter()
            .zip(&self.models)
            .filter(|own| own.1.is_none());
        let has_inputs = !setup.inputs.is_empty() || setup.generate.is_some();
        let Some((varying, _)) = open.next() else {
            let files = self.models.iter().flatten().take(1);
            let path = |&file: &FileId| self.sources.get(file).path.clone();
            self.inputs = files.map(|file| Input::new(path(file), None)).collect();
            return Ok(());
        };
        if let Some((model, _)) = open.next() {
            let (name, span) = (&model.name.text, model.name.span);
            let problem = if has_inputs {
                Diagnostic::error
            } else {
                Diagnostic::warning
            };
            let problem = problem(span, format!("no file is given for the model `{name}`"));
            return Err(problem.hint(format!("name one, as in `--in {name}=FILE`")));
        }
        let usual = path::join(folder, INPUTS);
        if !has_inputs && !self.sources.list(&usual).is_empty() {
            setup.inputs.push(usual);
        }
        for given in &setup.inputs {
            let files = self.models_at(&path::normalize(given));
            self.inputs
                .extend(files.into_iter().map(|path| Input::new(path, None)));
        }
        if let Some(generation) = setup.generate {
            let generator = generation.prepare(&compiled.metamodels, &varying.metamodel.text)?;
            let folder = path::join(folder, GENERATED);
            let input = |own| Input::new(path::join(&folder, &generation.name(own)), Some(own));
            self.inputs.extend((0..generation.count).map(input));
            self.generator = Some((generator, generation));
        }
        Ok(())
    }

    /// The models in a folder, whatever their extension if none has a usual one. Or else the file.
    fn models_at(&self, given: &str) -> Vec<String> {
        let mut files = self.sources.list(given);
        files.retain(|own| !path::file_name(own).starts_with('.'));
        let is_usual = |own: &String| has_any(own, XMI_MODELS) || path::has_extension(own, "ecore");
        if files.iter().any(is_usual) {
            files.retain(is_usual);
        }
        if files.is_empty() {
            files.push(given.to_owned());
        }
        files
    }
}

impl TransformationSetup {
    /// What is given comes before what the manifest says.
    fn complete(&mut self, manifest: Manifest, folder: &str) {
        let inside = |own: String| match own.contains("://") {
            true => own,
            false => path::join(folder, &own),
        };
        let named = |(name, path)| (name, inside(path));
        self.transformation = self
            .transformation
            .take()
            .or(manifest.transformation.map(inside));
        self.contracts = self.contracts.take().or(manifest.contracts.map(inside));
        self.metamodels
            .extend(manifest.metamodels.into_iter().map(named));
        self.models.extend(manifest.models.into_iter().map(named));
        if self.inputs.is_empty() && self.generate.is_none() {
            self.inputs = manifest.inputs.into_iter().map(inside).collect();
            self.generate = manifest.generate;
        }
        self.fuel = self.fuel.or(manifest.fuel);
        self.memory = self.memory.or(manifest.memory);
    }
}

impl Input {
    fn new(path: String, generated: Option<u64>) -> Input {
        Input {
            path,
            generated,
            shown: OnceLock::new(),
        }
    }
}
