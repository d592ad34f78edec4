//! An open transformation: an ATL module with its metamodels, its inputs and its contracts.

mod generation;
mod job;
mod links;
mod open;

use std::sync::{Arc, OnceLock};

use model::Model;
use syntax::{Diagnostic, FileId, Files, Source, Sources, has_errors};
use transform::{Budget, Generator};

use crate::formulas::OwnFormula;
use crate::{Error, builtin, places, report};
pub use generation::{Generation, generate};
pub use job::TransformJob;

/// Like a [`crate::Workspace`], it never changes.
///
/// ```
/// use tracelight::{MemoryFiles, Transformation, TransformationSetup};
///
/// let files = MemoryFiles::from_iter(tracelight::example_files("atl/uml2er")?);
/// let transformation = Transformation::open(files, &TransformationSetup::default());
/// assert!(transformation.transform(0)?.targets[0].text.contains("ERModel"));
/// # Ok::<(), tracelight::Error>(())
/// ```
#[derive(Clone)]
pub struct Transformation(pub(crate) Arc<Contents>);

/// Paths are separated by `/`. Whatever is left out comes from the workspace's `tracelight.json`,
/// or else from the files that are there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TransformationSetup {
    /// A workspace's folder, or an `.atl` file. Empty is the top folder.
    pub path: String,
    /// The `.atl` file, in place of the one that the workspace names.
    pub transformation: Option<String>,
    pub contracts: Option<String>,
    /// The file of a metamodel, by the name that the module gives it.
    pub metamodels: Vec<(String, String)>,
    /// Files, or folders of them. Each in turn is the first source model that `models` lacks.
    pub inputs: Vec<String>,
    /// The file of a source model that is the same for all inputs, by its name in the module.
    pub models: Vec<(String, String)>,
    /// Further inputs, which exist in memory only.
    pub generate: Option<Generation>,
    /// The work that one run may do.
    pub fuel: Option<u64>,
    /// The megabytes that one run may take.
    pub memory: Option<u64>,
}

/// As much as could be loaded.
#[derive(Clone)]
pub(crate) struct Contents {
    pub(crate) sources: Sources,
    /// The workspace's folder.
    pub(crate) folder: String,
    /// The `.atl` file.
    pub(crate) file: Option<FileId>,
    pub(crate) compiled: Option<Arc<transform::Transformation>>,
    /// The files that are given for its metamodels.
    pub(crate) metamodels: Vec<(String, String)>,
    pub(crate) contracts: Option<FileId>,
    pub(crate) inputs: Vec<Input>,
    pub(crate) budget: Budget,
    pub(crate) formulas: Vec<OwnFormula>,
    pub(crate) problems: Vec<Diagnostic>,
    /// The file of each source model, unless it is the input.
    models: Vec<Option<FileId>>,
    generator: Option<(Generator, Generation)>,
}

/// It is read anew for each run, so that many need no more memory than the largest.
#[derive(Clone)]
pub(crate) struct Input {
    pub(crate) path: String,
    /// Its number among those that are generated, if it is one of them.
    generated: Option<u64>,
    /// Its text, once a host has asked for that.
    shown: OnceLock<Option<Arc<Source>>>,
}

impl Transformation {
    /// Opens a transformation. That never fails: what is wrong is in
    /// [`Transformation::diagnostics`], and comes back as the error of each job that it stops.
    pub fn open(files: impl Files + 'static, setup: &TransformationSetup) -> Transformation {
        Transformation(Arc::new(open::contents(builtin::sources(files), setup)))
    }

    /// Every static error and warning.
    pub fn diagnostics(&self) -> Vec<report::Diagnostic> {
        let Contents {
            sources, problems, ..
        } = &*self.0;
        problems
            .iter()
            .chain(&self.contract_problems())
            .map(|own| places::diagnostic(sources, own))
            .collect()
    }

    /// The text of one of its files or inputs, to which the offsets in reports refer.
    pub fn source(&self, path: &str) -> Option<&str> {
        let contents = &*self.0;
        if let Some(file) = contents.sources.find_latest(path) {
            return Some(&contents.sources.get(file).text);
        }
        let input = contents.inputs.iter().find(|own| own.path == path)?;
        let shown = input.shown.get_or_init(|| {
            let mut sources = contents.sources.clone();
            let loaded = contents.load_input(&mut sources, input).ok();
            let file = loaded.or(sources.find_latest(path))?;
            Some(Arc::clone(sources.get(file)))
        });
        Some(&shown.as_ref()?.text)
    }

    /// The path of each input. Those that are generated come last.
    pub fn inputs(&self) -> Vec<String> {
        self.0.inputs.iter().map(|own| own.path.clone()).collect()
    }

    /// The names of the models after `create`.
    pub fn targets(&self) -> Result<Vec<String>, Error> {
        let targets = self.0.compiled()?.module.targets.iter();
        Ok(targets.map(|own| own.name.text.clone()).collect())
    }
}

impl Contents {
    /// The module, unless there is a static error.
    pub(crate) fn compiled(&self) -> Result<&Arc<transform::Transformation>, Error> {
        let compiled = self
            .compiled
            .as_ref()
            .filter(|_| !has_errors(&self.problems));
        compiled.ok_or_else(|| {
            let errors = self.problems.iter().filter(|own| own.is_error());
            Error::new(&self.sources, errors.cloned().collect::<Vec<_>>())
        })
    }

    /// An input's source models, with sources that also have its text.
    pub(crate) fn read_input(&self, input: usize) -> (Sources, Result<Model, Vec<Diagnostic>>) {
        let mut sources = self.sources.clone();
        let mut read = || {
            let (Some(compiled), Some(input)) = (&self.compiled, self.inputs.get(input)) else {
                return Err(no_input().into());
            };
            let file = self.load_input(&mut sources, input)?;
            let files: Vec<FileId> = self.models.iter().map(|own| own.unwrap_or(file)).collect();
            compiled.read(&mut sources, &files)
        };
        let model = read();
        (sources, model)
    }

    fn load_input(&self, sources: &mut Sources, input: &Input) -> Result<FileId, Diagnostic> {
        match (input.generated, &self.generator) {
            (Some(number), Some((generator, generation))) => {
                Ok(sources.add(&input.path, generation.text(generator, number)?))
            }
            _ => sources.load(&input.path),
        }
    }
}

pub(crate) fn no_input() -> Diagnostic {
    Diagnostic::error(None, "there is no input to transform")
        .hint("put models in a folder `inputs`, name some, or ask for `--generate 100`")
}
