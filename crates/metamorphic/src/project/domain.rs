//! One `metamodel` line: a kind of input, with its features and its models.

use std::ops::Range;
use std::sync::Arc;

use language::{Budget, Evaluator, Language};
use model::{ClassId, FeatureId, Metamodel, Model, Package};
use syntax::{Diagnostic, FileId, Name, Sources, Span, path};

use crate::{Languages, Project, Sort, Specimen, ast};

pub struct Domain {
    pub name: Name,
    pub variables: [Name; 2],
    pub metamodel: Arc<Metamodel>,
    /// With a language, models may be text, and features may call its operations.
    pub language: Option<Arc<Language>>,
    pub folder: String,
    pub features: Vec<InputFeature>,
    /// The features that each `sameExcept` leaves out. The first is empty, and serves `==`.
    pub masks: Vec<Vec<(ClassId, FeatureId)>>,
    /// The sources come first.
    pub specimens: Vec<Specimen>,
}

#[derive(Clone, Debug)]
pub struct InputFeature {
    pub name: Name,
    pub sort: Sort,
    /// Without a context, `self` is the root.
    pub class: Option<ClassId>,
    pub query: Name,
}

impl Domain {
    /// It has no features or models yet, and comes with its warnings.
    pub(super) fn load(
        sources: &mut Sources,
        project: &Project,
        written: &ast::Metamodel,
        languages: &mut Languages,
    ) -> Result<(Domain, Vec<Diagnostic>), Vec<Diagnostic>> {
        let is_file = ["ecore", "emf"]
            .iter()
            .any(|own| path::has_extension(&written.path.text, own));
        let (metamodel, language, warnings) = if is_file {
            let file = project.load_file(sources, &written.path)?;
            let (declarations, warnings) = model::read_metamodel(sources, &[file])?;
            (Arc::new(Metamodel::new(declarations)?), None, warnings)
        } else {
            let (_, language) = languages.load(sources, project, &written.path)?;
            (Arc::clone(&language.metamodel), Some(language), Vec::new())
        };
        let domain = Domain {
            name: written.name.clone(),
            variables: written.variables.clone(),
            metamodel,
            language,
            folder: project.folder(sources, project.file, &written.folder.text),
            features: Vec::new(),
            masks: vec![Vec::new()],
            specimens: Vec::new(),
        };
        Ok((domain, warnings))
    }

    pub fn read(
        &self,
        sources: &mut Sources,
        file: FileId,
        budget: Budget,
    ) -> Result<Model, Vec<Diagnostic>> {
        match &self.language {
            Some(language) => language.read_model(sources, file, budget),
            None => model::read_xmi(sources, &self.metamodel, file),
        }
    }

    /// Whether a package, as some other reading of a metamodel has it, is that of its models.
    pub fn is_of(&self, package: &Package) -> bool {
        let root = self
            .specimens
            .first()
            .and_then(|own| Some(own.model.store.class(own.model.root()?)));
        let own = root.map(|class| &self.metamodel[self.metamodel[class].package]);
        own.is_some_and(|own| {
            own.uri == package.uri && (own.name == package.name || !own.uri.is_empty())
        })
    }

    /// The positions of the models that are no follow-ups.
    pub fn sources(&self) -> Range<usize> {
        0..self.specimens.partition_point(|own| own.origin.is_none())
    }

    pub fn feature(&self, name: &str) -> Option<usize> {
        self.features.iter().position(|own| own.name.text == name)
    }

    /// The class that is named at a place.
    pub fn class(&self, name: &str, span: Span) -> Result<ClassId, Diagnostic> {
        self.metamodel.class(name).ok_or_else(|| {
            Diagnostic::error(span, format!("`{}` has no class `{name}`", self.name.text))
                .suggest(name, self.metamodel.class_names())
        })
    }

    pub(crate) fn evaluator(&self, budget: Budget) -> Evaluator {
        match &self.language {
            Some(language) => language.evaluator(budget),
            None => Evaluator::new(Arc::clone(&self.metamodel), budget),
        }
    }

    /// Gives their errors. A feature that has some is added all the same, to cause no more.
    pub(super) fn add_features(
        &mut self,
        written: &[ast::Input],
        budget: Budget,
    ) -> Vec<Diagnostic> {
        let (mut evaluator, mut problems) = (self.evaluator(budget), Vec::new());
        for ast::Input {
            context,
            declared,
            body,
        } in written
        {
            let class = context.as_ref().and_then(|name| {
                self.class(&name.text, name.span)
                    .map_err(|error| problems.push(error))
                    .ok()
            });
            problems.extend(
                class
                    .into_iter()
                    .flat_map(|class| evaluator.check(None, class, body)),
            );
            let (name, query) = (declared.name.clone(), body.clone());
            self.features.push(InputFeature {
                name,
                sort: declared.sort,
                class,
                query,
            });
        }
        problems
    }
}
