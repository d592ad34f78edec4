//! The parts of a language that an editor looks into.

use std::sync::Arc;

use model::Metamodel;
use notation::Scopes;
use script::Program;
use syntax::{FileId, Sources};

use crate::scopes::AleScopes;
use crate::{Budget, Interface, Language};

impl Language {
    /// The compiled semantics.
    pub fn semantics(&self) -> &Arc<Program> {
        &self.program
    }

    /// The scopes by which its models are linked.
    pub fn scopes(&self, budget: Budget) -> impl Scopes {
        AleScopes::new(self, budget)
    }
}

impl Interface {
    /// The events that can be read around the errors of some `.bi` files.
    pub fn sketch(sources: &Sources, files: &[FileId], metamodel: &Metamodel) -> Interface {
        let mut interface = Interface::default();
        for &file in files {
            let _ = interface.read(file, &sources.get(file).text, metamodel);
        }
        interface
    }
}
