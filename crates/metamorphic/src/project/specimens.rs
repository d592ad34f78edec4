//! Finds and reads the sources in a folder of models, and the follow-ups below it.

use language::Budget;
use model::Model;
use rustc_hash::FxHashMap;
use syntax::{Diagnostic, FileId, Sources, Span, limits, path};

use crate::{Domain, Profile, Profiler, Project};

/// A model that test cases are made of.
pub struct Specimen {
    pub file: FileId,
    pub path: String,
    /// Its path from the project's root.
    pub name: String,
    pub model: Model,
    pub profile: Profile,
    /// Absent for a source.
    pub origin: Option<Origin>,
}

/// What a follow-up was made from, and for.
#[derive(Clone, Debug)]
pub struct Origin {
    pub source: usize,
    /// The name of its folder, in lower case.
    pub relation: String,
}

impl Project {
    /// The models of one domain. `mention` is where the program names their folder.
    pub(super) fn specimens(
        &self,
        sources: &mut Sources,
        index: usize,
        mention: Span,
        budget: Budget,
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<Specimen> {
        let domain = &self.domains[index];
        let found = self.find(sources, domain);
        if found.is_empty() {
            let message = format!("there is no model in the folder `{}`", domain.folder);
            let hint = format!(
                "the names of models end in .{}",
                domain.extensions().join(", .")
            );
            problems.push(Diagnostic::error(mention, message).hint(hint));
        }
        let (mut profiler, mut specimens) = (Profiler::new(domain, budget), Vec::new());
        for (path, origin) in found {
            let read = sources
                .load(&path)
                .map_err(|error| vec![error.or_at(mention)]);
            match read.and_then(|file| Ok((file, domain.read(sources, file, budget)?))) {
                Ok((file, mut model)) => {
                    let (profile, name) = (profiler.profile(&mut model), self.name(&path));
                    // What is wrong with a feature is likely to be so for many models.
                    for problem in &profile.problems {
                        if !problems.iter().any(|own| own.span == problem.span) {
                            problems.push(problem.clone().note(None, format!("in `{name}`")));
                        }
                    }
                    specimens.push(Specimen {
                        file,
                        path,
                        name,
                        model,
                        profile,
                        origin,
                    });
                }
                Err(errors) => problems.extend(errors),
            }
            if problems.len() >= limits::DIAGNOSTICS && syntax::has_errors(problems) {
                break;
            }
        }
        specimens
    }

    fn find(&self, sources: &mut Sources, domain: &Domain) -> Vec<(String, Option<Origin>)> {
        let (mut paths, extensions) = (sources.list(&domain.folder), domain.extensions());
        paths.retain(|own| {
            extensions
                .iter()
                .any(|extension| path::has_extension(own, extension))
                && !path::file_name(own).starts_with('.')
                && !self.belongs_elsewhere(sources, domain, own)
        });
        let inner: Vec<String> = paths
            .iter()
            .map(|own| path::relative(&domain.folder, own))
            .collect();
        let (mut found, mut stems) = (Vec::new(), FxHashMap::default());
        for (whole, inner) in paths.iter().zip(&inner).filter(|own| !own.1.contains('/')) {
            stems.entry(path::stem(inner)).or_insert(found.len());
            found.push((whole.clone(), None));
        }
        for (whole, inner) in paths.iter().zip(&inner) {
            if let [stem, relation, _] = inner.split('/').collect::<Vec<_>>()[..]
                && let Some(&source) = stems.get(stem)
            {
                let relation = relation.to_lowercase();
                found.push((whole.clone(), Some(Origin { source, relation })));
            }
        }
        found
    }

    /// Two metamodels may share a folder, and then a model's namespace tells whose it is.
    fn belongs_elsewhere(&self, sources: &mut Sources, domain: &Domain, path: &str) -> bool {
        let mut neighbours = (self.domains.iter())
            .filter(|own| own.folder == domain.folder && own.name != domain.name);
        neighbours.any(|other| {
            let file = sources.load(path).ok();
            let uri = file.and_then(|file| model::xmi_namespace(&sources.get(file).text));
            let has = |own: &Domain| {
                own.metamodel
                    .packages
                    .iter()
                    .any(|own| Some(&own.uri) == uri.as_ref())
            };
            has(other) && !has(domain)
        })
    }
}

impl Domain {
    /// EMF's own editors end the names of models in that of their package.
    fn extensions(&self) -> Vec<String> {
        let text = self
            .language
            .as_ref()
            .and_then(|own| own.descriptor.extension.as_deref());
        let all = ["model", "xmi"]
            .into_iter()
            .chain(text)
            .chain([self.metamodel.name()]);
        let mut extensions: Vec<String> = all.map(str::to_lowercase).collect();
        extensions.dedup();
        extensions
    }
}
