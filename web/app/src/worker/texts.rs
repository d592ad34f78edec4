//! The worker's copy of the page's files, which the page keeps up to date with what has changed.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use tracelight::Files;

/// A clone shares the texts.
#[derive(Clone, Default)]
pub(crate) struct Texts(BTreeMap<String, Arc<str>>);

impl Texts {
    pub(crate) fn update(&mut self, files: Vec<(String, String)>, is_whole: bool) {
        if is_whole {
            self.0.clear();
        }
        self.0
            .extend(files.into_iter().map(|(path, text)| (path, text.into())));
    }
}

impl Files for Texts {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        Ok(self
            .0
            .get(path)
            .ok_or(io::ErrorKind::NotFound)?
            .as_bytes()
            .into())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let start = if folder.is_empty() {
            String::new()
        } else {
            format!("{folder}/")
        };
        self.0
            .keys()
            .filter(|path| path.starts_with(&start))
            .cloned()
            .collect()
    }
}
