//! The ways in which Eclipse's files mention one another.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use syntax::{FileId, Sources, path};

/// The namespace of Ecore itself.
pub const ECORE: &str = "http://www.eclipse.org/emf/2002/Ecore";

/// Whether a URI leads to a file of this name in EMF's own plug-in, wherever that is installed.
pub(crate) fn is_in_ecore_plugin(uri: &str, name: &str) -> bool {
    uri.contains("org.eclipse.emf.ecore") && path::file_name(uri) == name
}

/// The path of the file that `from` mentions as `written`.
///
/// A mention may be relative, percent-encoded, `platform:/resource/PROJECT/path`,
/// `platform:/plugin/PROJECT/path` or `/PROJECT/path`. A project's folder often has another name
/// on disk, so each folder above `from` is tried with and without the project's name. If no such
/// file exists, the result is the likeliest path, for the error to name.
pub fn resolve_path(sources: &Sources, from: FileId, written: &str) -> String {
    let folder = path::parent(&sources.get(from).path);
    let decoded = decode(written).replace('\\', "/");
    let in_workspace = ["platform:/resource/", "platform:/plugin/", "/"]
        .iter()
        .find_map(|scheme| decoded.strip_prefix(scheme));
    let Some(in_workspace) = in_workspace else {
        let plain = path::join(folder, decoded.strip_prefix("file:").unwrap_or(&decoded));
        let literal = path::join(folder, written);
        let is_literal = literal != plain && !sources.exists(&plain) && sources.exists(&literal);
        return if is_literal { literal } else { plain };
    };
    let in_project = (in_workspace.split_once('/')).map_or(in_workspace, |(_, rest)| rest);
    let folders = folders_above(folder);
    let below = |tail| folders.iter().map(move |above| path::join(above, tail));
    below(in_workspace)
        .chain(below(in_project))
        .chain(decoded.starts_with('/').then(|| path::normalize(&decoded)))
        .chain([path::join(folder, path::file_name(in_project))])
        .find(|candidate| sources.exists(candidate))
        .unwrap_or_else(|| path::join(folder, in_project))
}

/// A folder and those above it, nearest first.
fn folders_above(folder: &str) -> Vec<String> {
    /// A relative path does not tell how many folders lie above its start.
    const BEYOND_START: usize = 4;
    let named = folder.split('/').filter(|part| !matches!(*part, "" | ".."));
    let beyond = if folder.starts_with('/') {
        0
    } else {
        BEYOND_START
    };
    std::iter::successors(Some(folder.to_owned()), |inner| {
        Some(path::join(inner, ".."))
    })
    .take(1 + named.count() + beyond)
    .collect()
}

pub(crate) fn decode(text: &str) -> Cow<'_, str> {
    (percent_decode_str(text).decode_utf8()).unwrap_or(Cow::Borrowed(text))
}

/// A path as it stands before the `#` of a link. As in EMF, other scripts stay as they are.
pub fn encode(path: &str) -> String {
    const RESERVED: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'%').add(b'?').add(b':');
    let mut encoded = String::new();
    for piece in path.split_inclusive(|_| true) {
        match piece.is_ascii() {
            true => encoded.extend(utf8_percent_encode(piece, RESERVED)),
            false => encoded.push_str(piece),
        }
    }
    encoded
}
