//! What a stored workspace may hold.

use syntax::{Diagnostic, limits, path};

use crate::refusal;

/// The number of files in a workspace.
const FILES: usize = 20_000;

/// Counts the files of one workspace against the limits.
#[derive(Default)]
pub struct Quota {
    files: usize,
    bytes: u64,
}

impl Quota {
    /// Gives the file's path in its normal form.
    pub fn admit(&mut self, name: &str, size: u64) -> Result<String, Diagnostic> {
        let normal = path::normalize(name);
        // Windows reads `C:x` as another drive, and drops the dots and spaces that end a name.
        let leaves =
            |part: &str| part.trim_end_matches(['.', ' ']).is_empty() || part.contains(':');
        if name.starts_with('\\')
            || normal.split('/').any(leaves)
            || name.contains(char::is_control)
        {
            let name = name.escape_debug();
            return Err(refusal(format!(
                "`{name}` is no path inside the workspace's folder"
            )));
        }
        (self.files, self.bytes) = (self.files + 1, self.bytes.saturating_add(size));
        let limit = if size > limits::FILE_BYTES as u64 {
            format!("{} MB for one file", limits::FILE_BYTES >> 20)
        } else if self.bytes > limits::WORKSPACE_BYTES as u64 {
            format!(
                "{} MB for all files together",
                limits::WORKSPACE_BYTES >> 20
            )
        } else if self.files > FILES {
            format!("{FILES} files")
        } else {
            return Ok(normal);
        };
        Err(refusal(format!(
            "`{normal}` goes past the limit of {limit}"
        )))
    }
}
