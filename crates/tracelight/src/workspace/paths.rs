//! The paths in a suite, which count from an Eclipse workspace that need not be there.

use syntax::{FileId, Sources, path};

/// How far above a suite its project's `.project` file is looked for.
const PROJECT_DEPTH: usize = 4;

/// The file that `MUTPath` means.
pub(super) fn model_path(
    sources: &Sources,
    suite: FileId,
    root: Option<&str>,
    written: &str,
) -> String {
    let inner = ["platform:/resource/", "/"]
        .iter()
        .find_map(|start| written.strip_prefix(start));
    let Some((root, inner)) = root.zip(inner) else {
        return model::resolve_path(sources, suite, written);
    };
    let plain = path::join(root, inner);
    if sources.exists(&plain) {
        return plain;
    }
    let in_root = inner
        .split_once('/')
        .map(|(_, rest)| path::join(root, rest));
    let others = in_root
        .into_iter()
        .chain([model::resolve_path(sources, suite, written)]);
    others
        .into_iter()
        .find(|own| sources.exists(own))
        .unwrap_or(plain)
}

/// The folder whose files a suite can import: its Eclipse project, or else the `opened` one.
pub(super) fn project(sources: &Sources, suite: &str, root: Option<&str>, opened: &str) -> String {
    let folder = path::parent(suite);
    let above = std::iter::successors(Some(folder.to_owned()), |inner| {
        Some(path::join(inner, ".."))
    });
    if let Some(marked) = above
        .take(PROJECT_DEPTH)
        .find(|own| sources.exists(&path::join(own, ".project")))
    {
        return marked;
    }
    match root
        .map(path::normalize)
        .filter(|root| path::is_inside(suite, root))
    {
        Some(root) => path::join(
            &root,
            path::relative(&root, folder)
                .split('/')
                .next()
                .unwrap_or_default(),
        ),
        None if path::is_inside(suite, opened) => opened.to_owned(),
        None => folder.to_owned(),
    }
}
