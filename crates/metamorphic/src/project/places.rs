//! The paths in a program, which may count from an Eclipse workspace that is not there.

use syntax::{Diagnostic, FileId, Name, Sources, path};

use crate::Project;
use crate::ast::Program;

/// How many folders above a file its Eclipse workspace is looked for.
const DEPTH: usize = 6;

impl Project {
    /// The path of the folder that a file mentions.
    pub fn folder(&self, sources: &Sources, from: FileId, written: &str) -> String {
        locate(sources, from, written, Some(&self.root), |own| {
            !sources.list(own).is_empty()
        })
        .1
    }

    /// Reads the file that is mentioned at a place.
    pub fn load_file(&self, sources: &mut Sources, written: &Name) -> Result<FileId, Diagnostic> {
        let exists = |own: &str| sources.exists(own);
        let (_, path) = locate(
            sources,
            written.span.file,
            &written.text,
            Some(&self.root),
            exists,
        );
        sources
            .load(&path)
            .map_err(|error| error.or_at(written.span))
    }
}

/// The folder in which the path of the program's first models starts.
pub(super) fn root(sources: &Sources, file: FileId, program: &Program) -> String {
    let written = program
        .metamodels
        .first()
        .map_or("", |own| &own.folder.text);
    locate(sources, file, written, None, |own| {
        !sources.list(own).is_empty()
    })
    .0
}

/// Gives the folder in which a path starts, and the whole path. A project's folder often has
/// another name on disk, so `/PROJECT/rest` is also tried without the project's name.
fn locate(
    sources: &Sources,
    from: FileId,
    written: &str,
    root: Option<&str>,
    exists: impl Fn(&str) -> bool,
) -> (String, String) {
    let folder = path::parent(&sources.get(from).path);
    let below = |base: &str, rest: &str| (base.to_owned(), path::join(base, rest));
    let starts = ["platform:/resource/", "/"];
    let Some(inner) = starts.iter().find_map(|start| written.strip_prefix(start)) else {
        return below(folder, written);
    };
    let above = std::iter::successors(Some(folder.to_owned()), |own| Some(path::join(own, "..")));
    let bases: Vec<String> = root
        .map(String::from)
        .into_iter()
        .chain(above.take(DEPTH))
        .collect();
    let in_project = inner
        .split_once('/')
        .map(|(_, rest)| rest)
        .filter(|rest| !rest.is_empty());
    let rests = [inner].into_iter().chain(in_project);
    let mut candidates = rests.flat_map(|rest| bases.iter().map(move |base| below(base, rest)));
    (candidates.find(|own| exists(&own.1))).unwrap_or_else(|| below(&bases[0], inner))
}
