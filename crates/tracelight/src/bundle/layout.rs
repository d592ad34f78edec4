//! Which file of a workspace is what.

use syntax::{FileId, path};
use tdl::Suite;

use crate::report::{Kind, Layout};
use crate::workspace::{SUITES, XMI_MODELS, has_any};
use crate::{Transformation, Workspace, builtin};

impl Workspace {
    /// The files that are in use, and those that could take their places.
    pub fn layout(&self) -> Layout {
        let contents = &*self.0;
        let mut sources = contents.sources.clone();
        let path_of = |file: FileId| contents.sources.get(file).path.clone();
        let model = contents.subject.or(contents.open_model).map(path_of);
        let language = contents.language.as_ref().map(|own| &own.descriptor);
        let mut extensions = XMI_MODELS.to_vec();
        extensions.extend(language.and_then(|own| own.extension.as_deref()));
        extensions.extend(model.iter().filter_map(|own| Some(own.rsplit_once('.')?.1)));
        let files = sources.list(&contents.root);
        let of_kind = |extensions| {
            files
                .iter()
                .filter(move |own| has_any(own, extensions))
                .cloned()
        };
        let suite = contents.suite_file.map(path_of);
        let is_suite = |own: &String| {
            let has_tests =
                |sources: &syntax::Sources, file| Suite::has_tests(&sources.get(file).text);
            Some(own) == suite.as_ref()
                || sources
                    .load(own)
                    .is_ok_and(|file| has_tests(&sources, file))
        };
        let file = contents.language_file.as_ref();
        Layout {
            kind: Kind::Tests,
            language: file.cloned(),
            built_in: file
                .filter(|own| builtin::is_embedded(own))
                .map(|own| path::stem(own).into()),
            title: language.map(|own| own.title.clone().unwrap_or_else(|| own.name.clone())),
            models: of_kind(&extensions[..]).collect(),
            suites: of_kind(SUITES).filter(is_suite).collect(),
            rules: of_kind(&["cov"][..]).collect(),
            model: model.clone(),
            suite: suite.clone(),
        }
    }
}

impl Transformation {
    /// The files that are in use, and those that could take their places. If there are no
    /// contracts, it names the file in which they would be found.
    pub fn layout(&self) -> Layout {
        let contents = &*self.0;
        let path_of = |file: FileId| contents.sources.get(file).path.clone();
        let of_kind = |extension| {
            let mut files = contents.sources.list(&contents.folder);
            files.retain(|own| path::has_extension(own, extension));
            files
        };
        let (model, suites) = (contents.file.map(path_of), of_kind("ocl"));
        let usual = (model.is_some() && suites.is_empty())
            .then(|| path::join(&contents.folder, "contracts.ocl"));
        Layout {
            kind: Kind::Transformation,
            model,
            suite: contents.contracts.map(path_of).or(usual),
            models: of_kind("atl"),
            suites,
            ..Layout::default()
        }
    }
}
