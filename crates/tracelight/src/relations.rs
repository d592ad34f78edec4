//! A workspace of metamorphic relations: a `.gotten` program, its models and its processors.

mod assist;
mod declare;
mod export;
mod follow_ups;
mod host;
mod job;
mod language;
mod open;
mod outline;
mod ranking;
mod results;
mod runner;
mod stored;
mod transformation;
mod tuples;

use std::sync::Arc;

use ::language::Budget;
use metamorphic::{Languages, Project};
use syntax::{Diagnostic, FileId, Files, Sources, has_errors};

use self::follow_ups::Recipes;
pub use self::follow_ups::{FollowUpJob, FollowUpSearch};
pub use self::host::Processor;
pub use self::job::{RelationsJob, Selection};
pub use self::results::RelationsResults;
use self::runner::Declared;
pub use self::tuples::TupleFilter;
use crate::report::Pairs;
use crate::{Error, places, report};

/// It never changes. After an edit, open another.
///
/// ```
/// use tracelight::{MemoryFiles, Relations, RelationsSetup, Selection};
///
/// let files = MemoryFiles::from_iter([
///     ("one/a.fsm", r#"machine A { initial S state S { on "a" / "x" -> S } }"#),
///     ("one/b.fsm", r#"machine B { initial S state S { on "a" / "y" -> S } state Idle {} }"#),
///     ("states.gotten", r#"
///         metamodel machine "fsm" models "one"
///         input Features { context FSM def: States: Int = ownedStates->size() }
///         output Features { Said: String }
///         MetamorphicRelations {
///             Idle = [States(m1) < States(m2) implies Said(m1) == Said(m2)]
///         }"#),
///     ("run.processor", r#"processor Run {
///         language "fsm"
///         stimuli { set unprocessedString = "aa" run }
///         output { Said = producedString }
///     }"#),
/// ]);
/// let relations = Relations::open(files, &RelationsSetup::default());
/// let total = relations.start(&Selection::default(), Vec::new())?.finish().report().total;
/// assert_eq!((total.failed, total.not_evaluable), (1, 1));
/// # Ok::<(), tracelight::Error>(())
/// ```
#[derive(Clone)]
pub struct Relations(pub(crate) Arc<Contents>);

/// Paths are separated by `/`. Whatever is left out comes from the workspace's `tracelight.json`,
/// or else from the files that are there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RelationsSetup {
    /// A workspace's folder, or a `.gotten` file. Empty is the top folder.
    pub path: String,
    /// The folder in which Eclipse's paths start, and from which models are named.
    pub root: Option<String>,
    /// `.processor` files. By default they are those beside the program.
    pub processors: Vec<String>,
    /// CSV files of recorded outputs.
    pub outputs: Vec<String>,
    /// The work that one run, event or query may do.
    pub fuel: Option<u64>,
    /// The megabytes that one run may take.
    pub memory: Option<u64>,
}

/// As much as could be loaded.
pub(crate) struct Contents {
    pub(crate) sources: Sources,
    pub(crate) budget: Budget,
    pub(crate) languages: Languages,
    /// As the setup or the manifest has it.
    pub(crate) root: Option<String>,
    /// The `.gotten` file, even if it has errors.
    pub(crate) program: Option<FileId>,
    /// The path of `tracelight.json`, even if there is none.
    pub(crate) manifest: String,
    pub(crate) recipes: Recipes,
    pub(crate) pairs: Option<Pairs>,
    pub(crate) project: Option<Arc<Project>>,
    pub(crate) processors: Vec<Declared>,
    /// An error here stops every job.
    pub(crate) problems: Vec<Diagnostic>,
}

impl Relations {
    /// Opens a workspace. That never fails: what is wrong is in [`Relations::diagnostics`], and
    /// comes back as the error of each job.
    pub fn open(files: impl Files + 'static, setup: &RelationsSetup) -> Relations {
        Relations(Arc::new(open::contents(files, setup)))
    }

    /// Every static error and warning.
    pub fn diagnostics(&self) -> Vec<report::Diagnostic> {
        let problems = self.0.problems.iter();
        problems
            .map(|own| places::diagnostic(&self.0.sources, own))
            .collect()
    }

    /// The text of a file that the workspace has read, to which the offsets in reports refer.
    pub fn source(&self, path: &str) -> Option<&str> {
        let sources = &self.0.sources;
        Some(&sources.get(sources.find_latest(path)?).text)
    }
}

impl Contents {
    /// The program with its models, unless something has an error.
    pub(crate) fn project(&self) -> Result<&Arc<Project>, Error> {
        self.project
            .as_ref()
            .filter(|_| !has_errors(&self.problems))
            .ok_or_else(|| {
                let errors = self.problems.iter().filter(|own| own.is_error());
                Error::new(&self.sources, errors.cloned().collect::<Vec<_>>())
            })
    }
}

fn unknown(what: &str, name: &str, known: &[&str]) -> Error {
    let error =
        Diagnostic::error(None, format!("there is no {what} `{name}`")).suggest(name, known);
    Error::unplaced(match known {
        [] => error,
        _ => error.hint(format!("the {what}s are {}", known.join(", "))),
    })
}
