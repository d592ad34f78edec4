//! A workspace's files apart from any disk, to be stored, sent and opened again.

mod digest;
mod layout;
mod link;
mod survey;

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use share::Quota;
use syntax::{Diagnostic, Files, MemoryFiles, Sources, path};

use crate::report::Ignored;
use crate::{Error, manifest};
pub use digest::Digest;
pub use link::Link;

/// Text files, by paths that stay inside the workspace's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bundle {
    files: BTreeMap<String, String>,
}

impl Bundle {
    /// It is an error if a path leads out of the folder, or if the files go past a limit.
    pub fn new(files: impl IntoIterator<Item = (String, String)>) -> Result<Bundle, Error> {
        let mut quota = Quota::default();
        let admit =
            |(path, text): (String, String)| Ok((quota.admit(&path, text.len() as u64)?, text));
        let files: Result<_, Diagnostic> = files.into_iter().map(admit).collect();
        Ok(Bundle {
            files: files.map_err(Error::unplaced)?,
        })
    }

    /// Takes files as they come from a disk, and gives those that it leaves out: what is hidden,
    /// and what is not text.
    pub fn read(
        files: impl IntoIterator<Item = (String, Vec<u8>)>,
    ) -> Result<(Bundle, Vec<Ignored>), Error> {
        let (mut texts, mut ignored) = (Vec::new(), Vec::new());
        for (file, bytes) in files.into_iter().filter(|(file, _)| !is_hidden(file)) {
            match text(&file, bytes) {
                Ok(text) => texts.push((file, text)),
                Err(error) => ignored.push(Ignored {
                    file,
                    reason: error.message,
                }),
            }
        }
        let bundle = Bundle::new(texts)?;
        bundle.require_known_version()?;
        Ok((bundle, ignored))
    }

    /// The path and the text of each file, in the order of the paths.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files
            .iter()
            .map(|(path, text)| (path.as_str(), text.as_str()))
    }

    /// Changes a setting in `tracelight.json`, which is added if there is none. `key` is a field,
    /// or `field.name` for an entry of one. `null` removes the setting.
    pub fn set(&mut self, key: &str, value: impl Into<serde_json::Value>) -> Result<(), Error> {
        let manifest = self.files.entry(manifest::FILE_NAME.into());
        let manifest = manifest.or_insert_with(|| r#"{"version": 1}"#.into());
        *manifest = share::with_setting(manifest, key, value.into()).map_err(|error| {
            let message = format!("`{}` has to be mended first: {error}", manifest::FILE_NAME);
            Error::unplaced(Diagnostic::error(None, message))
        })?;
        Ok(())
    }

    /// An error if a newer release wrote the manifest. Any other flaw in it can be mended by hand.
    fn require_known_version(&self) -> Result<(), Error> {
        let mut sources = Sources::new(Arc::new(self.clone()));
        let Ok(file) = sources.load(manifest::FILE_NAME) else {
            return Ok(());
        };
        let refusal = manifest::refuse_newer(file, &sources.get(file).text);
        refusal.map_err(|error| Error::new(&sources, error))
    }

    /// A zip of the files, beside `others` that need not be text.
    pub fn zip(&self, others: &[(String, Vec<u8>)]) -> Result<Vec<u8>, Error> {
        let own = self.files().map(|(path, text)| (path, text.as_bytes()));
        let others = others
            .iter()
            .map(|(path, bytes)| (path.as_str(), &bytes[..]));
        share::zip(own.chain(others)).map_err(Error::unplaced)
    }
}

impl Files for Bundle {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let text = self.files.get(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(text.clone().into_bytes())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let inside = self.files.keys().filter(|own| path::is_inside(own, folder));
        inside.cloned().collect()
    }
}

/// Eclipse's `.project` marks the folder whose packages a suite can import.
fn is_hidden(file: &str) -> bool {
    let hides = |part: &str| part.starts_with('.') && !matches!(part, "." | ".." | ".project");
    file.split(['/', '\\'])
        .any(|part| hides(part) || part == "__MACOSX")
}

/// A file in UTF-8 stays as it is. Any other is decoded as the engine would decode it.
pub(crate) fn text(file: &str, bytes: Vec<u8>) -> Result<String, Diagnostic> {
    let mut sources = Sources::new(Arc::new(MemoryFiles::from_iter([(file, &bytes[..])])));
    let id = match crate::workspace::has_any(file, &["atl", "ocl"]) {
        true => transform::load_code(&mut sources, file)?,
        false => sources.load(file)?,
    };
    let text = &sources.get(id).text;
    if bytes.ends_with(text.as_bytes()) {
        return Ok(String::from_utf8_lossy(&bytes).into_owned());
    }
    // The old declaration would make the next reader decode the text a second time.
    Ok(
        match text
            .strip_prefix("<?xml")
            .and_then(|rest| rest.split_once("?>"))
        {
            Some((_, rest)) => format!(r#"<?xml version="1.0" encoding="UTF-8"?>{rest}"#),
            None => text.clone(),
        },
    )
}
