//! How the engine reaches files without touching a disk itself.

use std::collections::BTreeMap;
use std::io;

use crate::path;

/// The files that a host lets the engine read. Paths are separated by `/`.
pub trait Files: Send + Sync {
    /// The bytes of a file.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// The paths of the files in a folder and in the folders below it. Each starts with `folder`;
    /// the empty path is the current folder. Anything that is no folder has none.
    fn list(&self, folder: &str) -> Vec<String>;
}

/// Files held in memory.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<String, Vec<u8>>);

impl MemoryFiles {
    /// Adds a file, or replaces the one at that path.
    pub fn insert(&mut self, path: &str, content: impl Into<Vec<u8>>) {
        self.0.insert(path::normalize(path), content.into());
    }
}

impl<P: AsRef<str>, C: Into<Vec<u8>>> FromIterator<(P, C)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(entries: I) -> MemoryFiles {
        let mut files = MemoryFiles::default();
        for (path, content) in entries {
            files.insert(path.as_ref(), content);
        }
        files
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0
            .get(path)
            .cloned()
            .ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.0
            .keys()
            .filter(|file| path::is_inside(file, folder))
            .cloned()
            .collect()
    }
}
