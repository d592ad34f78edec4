//! Writes files whole or not at all, and never over what was read.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use tempfile::NamedTempFile;

use crate::disk::Disk;
use crate::failure::Failure;

#[derive(Serialize)]
pub(crate) struct Output {
    pub(crate) path: String,
    pub(crate) text: String,
}

/// Writes files of which none may exist yet.
pub(crate) fn create(outputs: &[Output]) -> Result<(), Failure> {
    if let Some(taken) = outputs
        .iter()
        .find(|own| fs::symlink_metadata(&own.path).is_ok())
    {
        let message = format!("`{}` is already there, so nothing was written", taken.path);
        return Err(Failure::hinted(message, "choose another folder"));
    }
    write(outputs, |draft, path| draft.persist_noclobber(path))
}

/// Writes files in place of any that are there, unless they are among the inputs.
pub(crate) fn replace(outputs: &[Output], disk: &Disk) -> Result<(), Failure> {
    for (index, Output { path, text }) in outputs.iter().enumerate() {
        let would_change = || !fs::read(path).is_ok_and(|old| old == text.as_bytes());
        let cause = if disk.has_read(Path::new(path)) && would_change() {
            "is one of the files that were read"
        } else if fs::metadata(path).is_ok_and(|own| !own.is_file()) {
            "is not a plain file"
        } else if outputs[..index].iter().any(|other| other.path == *path) {
            "is named twice"
        } else {
            continue;
        };
        let message = format!("`{path}` {cause}, so nothing was written");
        return Err(Failure::hinted(
            message,
            "choose another name for the output",
        ));
    }
    write(outputs, |draft, path| draft.persist(path))
}

/// Drafts all the files before it moves any into place, so that a full disk spoils none.
fn write(
    outputs: &[Output],
    place: fn(NamedTempFile, PathBuf) -> Result<fs::File, tempfile::PersistError>,
) -> Result<(), Failure> {
    let failed = |output: &Output, error: io::Error| {
        Failure::new(format!("cannot write `{}`: {}", output.path, error.kind()))
    };
    let drafts = outputs
        .iter()
        .map(|output| draft(output).map_err(|error| failed(output, error)));
    for (output, (draft, path)) in outputs.iter().zip(drafts.collect::<Result<Vec<_>, _>>()?) {
        place(draft, path).map_err(|error| failed(output, error.error))?;
    }
    Ok(())
}

fn draft(output: &Output) -> io::Result<(NamedTempFile, PathBuf)> {
    // A link stays a link, and its target gets the text.
    let path = fs::canonicalize(&output.path).or_else(|_| std::path::absolute(&output.path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // A temporary file would otherwise be readable by its owner alone.
    let mut draft = tempfile::Builder::new().make_in(folder, |own| fs::File::create_new(own))?;
    draft.write_all(output.text.as_bytes())?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok((draft, path))
}
