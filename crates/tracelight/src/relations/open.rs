//! Works out which files a setup means, and reads them.

use std::sync::Arc;

use language::Budget;
use metamorphic::{Languages, Project};
use syntax::{Diagnostic, Files, Sources, path};

use super::{Contents, Recipes, RelationsSetup, declare};
use crate::builtin;
use crate::manifest;

const PROGRAM: &str = "gotten";
const PROCESSORS: &str = "processor";

pub(super) fn contents(files: impl Files + 'static, setup: &RelationsSetup) -> Contents {
    let mut sources = builtin::sources(files);
    let built_ins = builtin::languages(&mut sources).into_iter();
    let mut contents = Contents {
        sources,
        budget: Budget::default(),
        languages: Languages::new(built_ins.map(|own| (own.descriptor, own.path)).collect()),
        root: None,
        program: None,
        manifest: String::new(),
        recipes: Recipes::default(),
        pairs: None,
        project: None,
        processors: Vec::new(),
        problems: Vec::new(),
    };
    if let Err(errors) = contents.load(setup) {
        contents.problems.extend(errors);
    }
    contents
        .problems
        .extend(contents.languages.warnings().cloned());
    contents
}

impl Contents {
    fn load(&mut self, setup: &RelationsSetup) -> Result<(), Vec<Diagnostic>> {
        let setup = self.complete(setup)?;
        let Contents {
            sources,
            budget,
            languages,
            problems,
            ..
        } = self;
        budget.fuel = setup.fuel.unwrap_or(budget.fuel);
        budget.memory = setup
            .memory
            .map_or(budget.memory, |own| own.saturating_mul(1 << 20));
        self.root = setup.root;
        let file = *self.program.insert(sources.load(&setup.path)?);
        // They are read first, so that an editor has them even if the program has errors.
        let mut read = |paths: &[String]| -> Vec<_> {
            let files = paths.iter().map(|own| sources.load(own));
            files
                .filter_map(|file| file.map_err(|error| problems.push(error)).ok())
                .collect()
        };
        let (processors, outputs) = (read(&setup.processors), read(&setup.outputs));
        let project = Project::load(sources, file, self.root.as_deref(), languages, *budget)?;
        problems.extend(project.warnings.iter().cloned());
        declare::written(self, &project, &processors);
        declare::recorded(self, &project, &outputs);
        self.recipes = Recipes::read(&mut self.sources, &project);
        self.problems.extend(self.recipes.warnings());
        self.project = Some(Arc::new(project));
        Ok(())
    }

    /// Fills in the manifest and the defaults. The path is then that of the program.
    fn complete(&mut self, setup: &RelationsSetup) -> Result<RelationsSetup, Diagnostic> {
        let (mut setup, sources) = (setup.clone(), &mut self.sources);
        let opened = path::normalize(&setup.path);
        let is_folder = opened.is_empty() || !sources.list(&opened).is_empty();
        let folder = if is_folder {
            &opened
        } else {
            path::parent(&opened)
        };
        if !is_folder {
            sources.load(&opened)?;
        }
        let manifest = crate::workspace::read_manifest(sources, folder)?;
        self.manifest = path::join(folder, manifest::FILE_NAME);
        let inside = |own: &String| path::join(folder, own);
        let is_part = path::has_extension(&opened, PROCESSORS)
            || path::has_extension(&opened, "followup")
            || path::file_name(&opened) == manifest::FILE_NAME;
        setup.path = match &manifest.relations {
            _ if !is_folder && !is_part => opened.clone(),
            Some(program) => inside(program),
            None => only_program(sources, folder)?,
        };
        if path::has_extension(&opened, PROCESSORS) {
            setup.processors.push(opened.clone());
        }
        if setup.processors.is_empty() {
            setup.processors = match &manifest.processors {
                Some(files) => files.iter().map(inside).collect(),
                None => beside(sources, &setup.path),
            };
        }
        if setup.outputs.is_empty() {
            setup.outputs = manifest.outputs.iter().map(inside).collect();
        }
        setup.root = setup.root.or(manifest.root.as_ref().map(inside));
        (setup.fuel, setup.memory) = (
            setup.fuel.or(manifest.fuel),
            setup.memory.or(manifest.memory),
        );
        self.pairs = manifest.pairs;
        Ok(setup)
    }
}

fn only_program(sources: &Sources, folder: &str) -> Result<String, Diagnostic> {
    let mut programs = sources.list(folder);
    programs.retain(|own| path::has_extension(own, PROGRAM));
    let folder = if folder.is_empty() { "." } else { folder };
    match &programs[..] {
        [only] => Ok(only.clone()),
        [] => Err(Diagnostic::error(
            None,
            format!("there is no `.gotten` file in `{folder}`"),
        )),
        _ => Err(Diagnostic::error(
            None,
            format!("there are several `.gotten` files in `{folder}`"),
        )
        .hint(format!("name one of {}", programs.join(", ")))),
    }
}

fn beside(sources: &Sources, program: &str) -> Vec<String> {
    let folder = path::parent(program);
    let mut files = sources.list(folder);
    files.retain(|own| path::parent(own) == folder && path::has_extension(own, PROCESSORS));
    files
}
