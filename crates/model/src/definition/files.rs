//! Finds and reads the file that a URI leads to.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use syntax::{Diagnostic, FileId, Parsed, Sources, has_errors, path};

use super::outline::{Meaning, NodeId, Outline};
use super::{ecore, emfatic};
use crate::uri::{ECORE, is_in_ecore_plugin};
use crate::{is_xml, resolve_path};

const XML_TYPE: &str = "http://www.eclipse.org/emf/2003/XMLType";

pub(super) struct Loader<'a> {
    pub(super) sources: &'a mut Sources,
    pub(super) outline: Outline,
    files: FxHashMap<FileId, NodeId>,
    /// Where each URI of each file leads.
    origins: FxHashMap<(NodeId, String), Parsed<Origin>>,
    /// The metamodel files in each folder, by the nsURIs that they declare.
    folders: FxHashMap<String, FxHashMap<String, FileId>>,
    ecore: Option<NodeId>,
    /// Whether errors have left declarations out, so that a name that finds nothing may be right.
    pub(super) has_gaps: bool,
}

/// What the part of a URI before its `#` names.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// A file, or a package by its nsURI.
    Node(NodeId),
    Ecore,
    XmlType,
}

impl<'a> Loader<'a> {
    pub(super) fn new(sources: &'a mut Sources) -> Loader<'a> {
        Loader {
            sources,
            outline: Outline::new(),
            files: FxHashMap::default(),
            origins: FxHashMap::default(),
            folders: FxHashMap::default(),
            ecore: None,
            has_gaps: false,
        }
    }

    /// The node of a file, which is read if it is new.
    pub(super) fn read(&mut self, file: FileId) -> NodeId {
        *self.files.entry(file).or_insert_with(|| {
            let before = self.outline.diagnostics.len();
            let node = declare(&mut self.outline, self.sources, file);
            self.has_gaps |= has_errors(&self.outline.diagnostics[before..]);
            node
        })
    }

    /// The file of Ecore's own classes. Most metamodels need none of them, and never see them.
    pub(super) fn ecore(&mut self) -> NodeId {
        let node = self.ecore.unwrap_or_else(|| {
            let file = self.sources.add("<Ecore>", ECORE_CLASSES);
            self.read(file)
        });
        *self.ecore.insert(node)
    }

    /// Where a URI that is written in a file leads.
    pub(super) fn origin(&mut self, from: NodeId, uri: &str) -> Parsed<Origin> {
        let key = (from, uri.to_owned());
        if let Some(known) = self.origins.get(&key) {
            return known.clone();
        }
        let origin = self.search(from, uri);
        self.origins.insert(key, origin.clone());
        origin
    }

    fn search(&mut self, from: NodeId, uri: &str) -> Parsed<Origin> {
        let Meaning::File(file) = self.outline[from].meaning else {
            return Ok(Origin::Node(from));
        };
        let in_plugin = |name| is_in_ecore_plugin(uri, name);
        if uri.is_empty() {
            return Ok(Origin::Node(from));
        } else if uri == ECORE || in_plugin("Ecore.ecore") {
            return Ok(Origin::Ecore);
        } else if uri == XML_TYPE || in_plugin("XMLType.ecore") {
            return Ok(Origin::XmlType);
        } else if let Some(package) = self.package(uri) {
            return Ok(Origin::Node(package));
        }
        let path = resolve_path(self.sources, file, uri);
        if !self.sources.exists(&path) {
            if let Some(neighbour) = self.neighbour(file, uri) {
                let node = self.read(neighbour);
                return Ok(Origin::Node(self.package(uri).unwrap_or(node)));
            }
            // Projects are often flattened into one folder when they are handed around.
            let is_namesake = |own: &FileId| {
                *own != file
                    && path::file_name(&self.sources.get(*own).path) == path::file_name(&path)
            };
            if let Some(given) = self.files.keys().copied().filter(is_namesake).min() {
                return Ok(Origin::Node(self.read(given)));
            }
            if path::file_name(uri) == "Ecore.ecore" {
                return Ok(Origin::Ecore);
            }
            if uri.contains("://") && !uri.starts_with("file:") {
                let known = self.outline.declarations.packages.iter();
                let message = format!("no metamodel has the namespace `{uri}`");
                return Err(Diagnostic::error(None, message)
                    .suggest(uri, known.map(|package| &*package.uri).chain([ECORE]))
                    .hint("put its `.ecore` or `.emf` file beside this one"));
            }
        }
        let file = self.sources.load(&path)?;
        Ok(Origin::Node(self.read(file)))
    }

    fn package(&self, uri: &str) -> Option<NodeId> {
        let mut packages = self.outline.declarations.packages.iter();
        Some(self.outline.packages[packages.position(|package| package.uri == uri)?])
    }

    /// The metamodel file that declares an nsURI, in or below the folder of another.
    fn neighbour(&mut self, of: FileId, uri: &str) -> Option<FileId> {
        let folder = path::parent(&self.sources.get(of).path).to_owned();
        let declared = self.folders.entry(folder).or_insert_with_key(|folder| {
            let mut paths = self.sources.list(folder);
            paths
                .retain(|own| path::has_extension(own, "ecore") || path::has_extension(own, "emf"));
            paths.sort_by_key(|own| own.matches('/').count());
            let mut declared = FxHashMap::default();
            for path in paths {
                let Ok(file) = self.sources.load(&path) else {
                    continue;
                };
                let mut outline = Outline::new();
                declare(&mut outline, self.sources, file);
                for package in outline.declarations.packages {
                    declared.entry(package.uri).or_insert(file);
                }
            }
            declared
        });
        declared.get(uri).copied()
    }
}

const ECORE_CLASSES: &str = include_str!("ecore.emf");

/// The names of Ecore's own classes, which can be listed without declaring them.
pub(super) fn ecore_class_names() -> impl Iterator<Item = &'static str> {
    ECORE_CLASSES.lines().filter_map(|line| {
        let line = line.trim_start_matches("abstract ");
        let rest = line
            .strip_prefix("class ")
            .or(line.strip_prefix("mapentry "))?;
        rest.split(' ').next()
    })
}

fn declare(outline: &mut Outline, sources: &Sources, file: FileId) -> NodeId {
    let source = Arc::clone(sources.get(file));
    let node = outline.add(None, "", Meaning::File(file));
    if is_xml(&source.text) || path::has_extension(&source.path, "ecore") {
        ecore::read(outline, node, file, &source.text);
    } else {
        emfatic::read(outline, node, file, &source.text);
    }
    node
}
