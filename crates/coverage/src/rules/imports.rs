//! Finding the files that rule files import.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use syntax::{Diagnostic, FileId, Name, Sources, path};

use super::ast::{File, Import};
use super::parse;

/// Parses some files and all that they import. Each is read once, so a cycle is harmless.
pub(super) fn read_all(
    sources: &mut Sources,
    given: &[FileId],
    root: &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<File> {
    let mut finder = Finder {
        sources,
        given,
        root,
        rulesets: FxHashMap::default(),
    };
    let mut pending: VecDeque<FileId> = given.iter().copied().collect();
    let mut seen = FxHashSet::default();
    let mut files = Vec::new();
    while let Some(id) = pending.pop_front() {
        if !seen.insert(id) {
            continue;
        }
        let source = Arc::clone(finder.sources.get(id));
        let file = match parse::file(id, &source.text) {
            Ok(file) => file,
            Err(errors) => {
                diagnostics.extend(errors);
                continue;
            }
        };
        let folder = path::parent(&source.path);
        for import in &file.imports {
            let found = match import {
                Import::Path(written) => finder.by_path(written, id),
                Import::Ruleset(name) => finder.by_name(name, folder),
            };
            match found {
                Ok(imported) => pending.push_back(imported),
                Err(error) => diagnostics.push(error),
            }
        }
        files.push(file);
    }
    files
}

struct Finder<'a> {
    sources: &'a mut Sources,
    given: &'a [FileId],
    root: &'a str,
    /// For each importing folder, the rulesets in sight, nearest first.
    rulesets: FxHashMap<String, Vec<(String, FileId)>>,
}

impl Finder<'_> {
    fn by_path(&mut self, written: &Name, from: FileId) -> Result<FileId, Diagnostic> {
        let text = &written.text;
        let in_root = text
            .trim_start_matches("platform:/resource")
            .strip_prefix('/');
        let path = in_root
            .map(|inner| path::join(self.root, inner))
            .filter(|path| self.sources.exists(path))
            .unwrap_or_else(|| model::resolve_path(self.sources, from, text));
        self.sources
            .load(&path)
            .map_err(|error| error.or_at(written.span))
    }

    fn by_name(&mut self, name: &Name, folder: &str) -> Result<FileId, Diagnostic> {
        if !self.rulesets.contains_key(folder) {
            let in_sight = self.in_sight(folder);
            self.rulesets.insert(folder.to_owned(), in_sight);
        }
        let rulesets = &self.rulesets[folder];
        let find = |wanted: &str| rulesets.iter().find(|(own, _)| own == wanted);
        let found = find(&name.text).or_else(|| name.text.rsplit("::").find_map(find));
        found.map(|&(_, file)| file).ok_or_else(|| {
            let message = format!("no `.cov` file has a ruleset named `{}`", name.text);
            Diagnostic::error(name.span, message)
                .suggest(&name.text, rulesets.iter().map(|(own, _)| own))
        })
    }

    fn in_sight(&mut self, folder: &str) -> Vec<(String, FileId)> {
        let mut paths = self.sources.list(folder);
        paths.sort_by_key(|file| path::parent(file) != folder);
        paths.extend(self.sources.list(self.root));
        paths.retain(|file| path::has_extension(file, "cov"));
        let mut files = self.given.to_vec();
        // A file that cannot be read names no ruleset, and need not be the one that is wanted.
        files.extend(paths.iter().filter_map(|file| self.sources.load(file).ok()));
        let named = |file| {
            Some((
                parse::ruleset_name(file, &self.sources.get(file).text)?,
                file,
            ))
        };
        files.into_iter().filter_map(named).collect()
    }
}
