//! Zip files.

use std::io::{Cursor, Read, Write};

use syntax::Diagnostic;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::{Quota, refusal};

/// The same files give the same bytes, since the zip holds no time.
pub fn zip<'a>(
    files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
) -> Result<Vec<u8>, Diagnostic> {
    let write = || -> ZipResult<Vec<u8>> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, content) in files {
            writer.start_file(path, SimpleFileOptions::default())?;
            writer.write_all(content)?;
        }
        Ok(writer.finish()?.into_inner())
    };
    write().map_err(|error| refusal(format!("the zip cannot be written: {error}")))
}

/// The path and the content of each plain file.
pub fn unzip(
    name: &str,
    bytes: &[u8],
    quota: &mut Quota,
) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
    let damaged = |error: &dyn std::error::Error| {
        refusal(format!("`{name}` cannot be read as a zip: {error}"))
    };
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| damaged(&error))?;
        if entry.is_file() {
            let size = entry.size();
            let path = quota.admit(&entry.name().map_err(|error| damaged(&error))?, size)?;
            let mut content = Vec::new();
            // The byte beyond the stated size lets the reader reach the end and test the checksum.
            let read = entry.take(size + 1).read_to_end(&mut content);
            if read.map_err(|error| damaged(&error))? as u64 != size {
                return Err(refusal(format!(
                    "`{name}` is damaged: `{path}` has the wrong size"
                )));
            }
            files.push((path, content));
        }
    }
    Ok(files)
}
