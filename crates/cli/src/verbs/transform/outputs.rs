//! Where `transform` writes each target model.

use std::path::Path;

use super::named_file;
use crate::failure::Failure;

pub(super) struct Outputs {
    /// The file or the folder of each target model that is written, by the model's name.
    places: Vec<(String, Place)>,
    /// The folder that all inputs are in, whose folders an output folder gets too.
    common: usize,
}

enum Place {
    File(String),
    Folder(String),
    /// A folder for several models, whose files say which they are.
    Shared(String),
}

impl Outputs {
    pub(super) fn new(
        given: &[String],
        targets: &[String],
        inputs: &[String],
        is_batch: bool,
    ) -> Result<Outputs, Failure> {
        let place =
            |path: String| match is_batch || path.ends_with('/') || Path::new(&path).is_dir() {
                true => Place::Folder(path),
                false => Place::File(path),
            };
        let mut places = Vec::new();
        for (index, own) in given.iter().enumerate() {
            let named = named_file(own).ok().filter(|own| targets.contains(&own.0));
            match (named, targets) {
                (Some((name, path)), _) => places.push((name, place(path))),
                (None, _) if given.len() == targets.len() && !own.contains('=') => {
                    places.push((targets[index].clone(), place(own.clone())));
                }
                (None, [only]) if given.len() == 1 => {
                    places.push((only.clone(), place(own.clone())))
                }
                (None, _) if given.len() == 1 && Path::new(own).extension().is_none() => {
                    let shared = |name: &String| (name.clone(), Place::Shared(own.clone()));
                    places.extend(targets.iter().map(shared));
                }
                (None, _) => {
                    return Err(Failure::hinted(
                        format!("`{own}` does not say which target model it is for"),
                        format!("write `--out NAME=FILE` for `{}`", targets.join("`, `")),
                    ));
                }
            }
        }
        let first = inputs.first().map_or("", String::as_str);
        let ends = first.match_indices('/').map(|(slash, _)| slash + 1);
        let shared =
            ends.take_while(|&end| inputs.iter().all(|own| own.starts_with(&first[..end])));
        Ok(Outputs {
            places,
            common: shared.last().unwrap_or(0),
        })
    }

    pub(super) fn path(&self, input: &str, model: &str) -> Option<String> {
        let (folder, extension) = match &self.places.iter().find(|own| own.0 == model)?.1 {
            Place::File(path) => return Some(path.clone()),
            Place::Folder(folder) => (folder, "xmi".to_owned()),
            Place::Shared(folder) => (folder, format!("{model}.xmi")),
        };
        // Nothing of an input's path may lead out of the folder.
        let parts = input[self.common..].split('/');
        let inner = parts.filter(|part| !matches!(*part, "" | "..") && !part.ends_with(':'));
        let path = inner.fold(Path::new(folder).to_owned(), |path, part| path.join(part));
        Some(path.with_extension(extension).to_string_lossy().into())
    }
}
