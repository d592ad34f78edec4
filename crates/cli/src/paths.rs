//! Gives the engine all paths in one form, since it compares them as text.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf, is_separator};
use std::{env, fs};

use tracelight::Setup;
use tracelight::report::Kind;

use crate::arguments::Input;
use crate::failure::Failure;

/// Paths count from the current folder if all of them are inside it, and are absolute otherwise.
pub(crate) struct Paths {
    current: PathBuf,
    are_inside: bool,
}

impl Paths {
    /// `outputs` are the files to be written that mention those of the input.
    pub(crate) fn new(input: &Input, outputs: &[&str]) -> Result<Paths, Failure> {
        let current = env::current_dir()
            .map_err(|error| Failure::new(format!("cannot find the current folder: {error}")))?;
        let files = [&input.model, &input.suite, &input.subject, &input.root];
        let are_inside = (files.into_iter().flatten())
            .chain([&input.path])
            .chain(input.language.iter().filter(|own| !is_language_name(own)))
            .chain(input.rules.iter().filter(|own| *own != "none"))
            .map(String::as_str)
            .chain(outputs.iter().copied())
            .all(|path| absolute(&current, path).starts_with(&current));
        Ok(Paths {
            current,
            are_inside,
        })
    }

    pub(crate) fn setup(&self, input: &Input) -> Setup {
        let file = |path: &Option<String>| path.as_deref().map(|path| self.spell(path));
        let name_or_file = |value: &Option<String>, is_name: fn(&str) -> bool| {
            let value = value.as_deref()?;
            let path = self.spell(value);
            Some(match value {
                _ if is_name(value) => value.to_owned(),
                _ if is_name(&path) => format!("./{path}"),
                _ => path,
            })
        };
        let mut setup = Setup::default();
        setup.path = self.spell(&input.path);
        setup.language = name_or_file(&input.language, is_language_name);
        setup.rules = name_or_file(&input.rules, |rules| rules == "none");
        (setup.model, setup.suite) = (file(&input.model), file(&input.suite));
        (setup.subject, setup.root) = (file(&input.subject), file(&input.root));
        (setup.fuel, setup.memory) = (input.fuel, input.memory);
        setup
    }

    pub(crate) fn spell(&self, path: &str) -> String {
        let path = absolute(&self.current, path);
        let inside = path
            .strip_prefix(&self.current)
            .ok()
            .filter(|_| self.are_inside);
        inside
            .unwrap_or(&path)
            .to_string_lossy()
            .replace(MAIN_SEPARATOR, "/")
    }
}

/// A built-in language wins over a folder of its name, which can still be had as `./NAME`.
pub(crate) fn is_language_name(value: &str) -> bool {
    let is_built_in = || {
        let examples = tracelight::examples();
        examples
            .iter()
            .any(|own| own.kind == Kind::Tests && own.id.split('/').next() == Some(value))
    };
    let looks_like_path = value.contains(is_separator) || value.ends_with(".dsl");
    !looks_like_path && (!Path::new(value).exists() || is_built_in())
}

fn absolute(current: &Path, path: &str) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in current.join(path).components() {
        if part == Component::ParentDir {
            // Above a link is the folder that holds its target.
            if whole.is_symlink() {
                whole = fs::canonicalize(&whole).unwrap_or(whole);
            }
            whole.pop();
        } else {
            whole.push(part);
        }
    }
    whole
}
