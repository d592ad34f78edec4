//! Reads the files that define a metamodel, in Ecore XMI or in Emfatic.
//!
//! Both readers declare what they meet and only note the names that it uses. Linking comes after,
//! so any declaration can use any other, in whichever file and format.

mod data_types;
mod ecore;
mod emfatic;
mod files;
mod link;
mod lookup;
mod outline;

use syntax::{Diagnostic, FileId, Sources, has_errors, limits};

use crate::Declarations;
use files::Loader;

/// Reads the files and those that they refer to. A success comes with its warnings.
pub fn read_metamodel(
    sources: &mut Sources,
    files: &[FileId],
) -> Result<(Declarations, Vec<Diagnostic>), Vec<Diagnostic>> {
    let mut loader = Loader::new(sources);
    for &file in files {
        loader.read(file);
    }
    loader.link();
    let mut diagnostics = loader.outline.diagnostics;
    diagnostics.sort_by_key(|diagnostic| !diagnostic.is_error());
    diagnostics.truncate(limits::DIAGNOSTICS);
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    if has_errors(&diagnostics) {
        Err(diagnostics)
    } else {
        Ok((loader.outline.declarations, diagnostics))
    }
}
