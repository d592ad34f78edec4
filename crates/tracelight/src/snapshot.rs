//! The state of a model at one moment of a run.

use language::AleEngine;
use model::ElementId;

use crate::Workspace;

/// A model as it is at one moment of a test, or of playing with it.
pub struct Snapshot {
    pub(crate) workspace: Workspace,
    pub(crate) engine: AleEngine,
    /// The elements whose steps are in progress, outermost first.
    pub(crate) stack: Vec<ElementId>,
}
