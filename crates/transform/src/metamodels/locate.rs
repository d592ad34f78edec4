//! Finds the file that a metamodel's name stands for.

use model::ECORE;
use syntax::{Diagnostic, FileId, Name, Sources, path};

#[derive(Clone, Copy)]
pub(super) enum Origin {
    File(FileId),
    Ecore,
}

impl Origin {
    pub(super) fn at(sources: &mut Sources, path: &str) -> Result<Origin, Diagnostic> {
        match path {
            ECORE => Ok(Origin::Ecore),
            _ => sources.load(path).map(Origin::File),
        }
    }
}

/// What is given comes first, then the module's `@path` and `@nsURI` comments, then a file of that
/// name in or below the module's folder.
pub(super) fn locate(
    sources: &mut Sources,
    name: &Name,
    given: &[(String, String)],
) -> Result<Origin, Diagnostic> {
    if let Some((_, path)) = given.iter().find(|(own, _)| *own == name.text) {
        return Origin::at(sources, path);
    }
    let module = sources.get(name.span.file).clone();
    let said = |key| setting(&module.text, key, &name.text);
    let path = said("@path").map(|own| model::resolve_path(sources, name.span.file, own));
    if let Some(path) = path.filter(|own| sources.exists(own)) {
        return Origin::at(sources, &path);
    }
    let uri = said("@nsURI");
    if uri == Some(ECORE) {
        return Ok(Origin::Ecore);
    }
    let mut files = sources.list(path::parent(&module.path));
    files.retain(|own| path::has_extension(own, "ecore") || path::has_extension(own, "emf"));
    files.sort_by_key(|own| own.matches('/').count());
    let is_named = |own: &&String| path::stem(own).eq_ignore_ascii_case(&name.text);
    if let Some(path) = files.iter().find(is_named) {
        return Origin::at(sources, path);
    }
    for path in files.iter().filter(|_| uri.is_some()) {
        if let Ok(file) = sources.load(path)
            && (sources.get(file).text).contains(&format!("\"{}\"", uri.unwrap_or_default()))
        {
            return Ok(Origin::File(file));
        }
    }
    if name.text.eq_ignore_ascii_case("ecore") || name.text == "MOF" {
        return Ok(Origin::Ecore);
    }
    let message = format!("there is no metamodel `{}`", name.text);
    let stems = files.iter().map(|own| path::stem(own));
    let known = given.iter().map(|(own, _)| own.as_str()).chain(stems);
    Err(Diagnostic::error(name.span, message)
        .suggest(&name.text, known)
        .hint(format!(
            "name its file with `--metamodel {}=FILE`, or under `metamodels` in `tracelight.json`",
            name.text
        )))
}

/// The value in a comment line such as `-- @path NAME=VALUE`.
pub(crate) fn setting<'a>(text: &'a str, key: &'a str, name: &str) -> Option<&'a str> {
    let mut values = settings(text, key).filter_map(|own| own.split_once('='));
    let (_, value) = values.find(|(own, _)| own.trim() == name)?;
    Some(value.trim())
}

/// What follows a key such as `@path` in each comment line that starts with it.
pub(crate) fn settings<'a>(text: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines().filter_map(move |line| {
        let comment = line.trim_start().strip_prefix("--")?;
        Some(comment.trim_start().strip_prefix(key)?.trim())
    })
}
