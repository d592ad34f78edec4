//! The state of a model at one moment of a run.

use language::{AleEngine, Engine};
use model::{ElementId, Value};
use syntax::{Name, Span};

use crate::{Error, Workspace};

/// A model as it is at one moment of a test, or of playing with it.
pub struct Snapshot {
    pub(crate) workspace: Workspace,
    pub(crate) engine: AleEngine,
    /// The elements whose steps are in progress, outermost first.
    pub(crate) stack: Vec<ElementId>,
}

impl Snapshot {
    /// Evaluates OCL with the root as `self`. The value is good until the next query.
    pub(crate) fn evaluate(&mut self, expression: String) -> Result<Value, Error> {
        let contents = &*self.workspace.0;
        let mut sources = contents.sources.clone();
        let query = Name {
            span: Span::new(sources.add("<query>", &expression), 0..expression.len()),
            text: expression,
        };
        let model = self.engine.model();
        let missing = || contents.error(contents.no_model.clone());
        let root = model.root().ok_or_else(missing)?;
        let value = self.engine.query(model.store.class(root), root, &query);
        value.map_err(|error| Error::new(&sources, error.into_diagnostics()))
    }
}
