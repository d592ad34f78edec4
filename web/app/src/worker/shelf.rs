//! The workspaces that the page may ask about.

use std::any::{Any, TypeId};
use std::collections::HashMap;

use logic::protocol::Revision;
use tracelight::{Results, Workspace};

use crate::texts::Texts;

const FORGOTTEN: &str = "The engine no longer holds these results. Run the tests again.";

#[derive(Default)]
pub(crate) struct Shelf {
    /// Oldest first: the one whose results are on screen, and any newer ones.
    held: Vec<Held>,
    /// The results that the page showed when it asked.
    pub shown: Option<Revision>,
    /// The files of the latest text.
    pub texts: Texts,
    /// Whether the tests of the latest text are running.
    pub is_testing: bool,
}

/// One state of the files.
pub(crate) struct Held {
    revision: Revision,
    pub workspace: Workspace,
    pub results: Option<Results>,
    scratch: HashMap<TypeId, Box<dyn Any>>,
}

impl Shelf {
    pub(crate) fn add(&mut self, revision: Revision, workspace: Workspace, keep: Option<Revision>) {
        self.held.retain(|it| Some(it.revision) == keep);
        let scratch = HashMap::new();
        self.held.push(Held {
            revision,
            workspace,
            results: None,
            scratch,
        });
    }

    /// The text in the editors, whatever errors it has.
    pub(crate) fn latest(&mut self) -> Result<&mut Held, String> {
        self.held.last_mut().ok_or_else(|| FORGOTTEN.into())
    }

    /// The text whose results are on screen or, while there are none, the latest.
    pub(crate) fn tested(&mut self) -> Result<&mut Held, String> {
        let Some(shown) = self.shown else {
            return self.latest();
        };
        let held = self.held.iter_mut().find(|it| it.revision == shown);
        held.ok_or_else(|| FORGOTTEN.into())
    }

    pub(crate) fn results(&mut self) -> Result<&Results, String> {
        self.tested()?
            .results
            .as_ref()
            .ok_or_else(|| FORGOTTEN.into())
    }
}

impl Held {
    /// Lends a value that is worth keeping between questions, until the text changes.
    pub(crate) fn with<T: Default + 'static, R>(
        &mut self,
        work: impl FnOnce(&Workspace, &mut T) -> R,
    ) -> R {
        let kept = self.scratch.remove(&TypeId::of::<T>());
        let mut value: Box<T> = kept.and_then(|it| it.downcast().ok()).unwrap_or_default();
        let result = work(&self.workspace, &mut value);
        self.scratch.insert(TypeId::of::<T>(), value);
        result
    }
}
