//! Evaluates a model's input features, and digests its content.

use language::{Budget, Evaluator, QueryError};
use model::{ClassId, FeatureId, Model};
use syntax::Diagnostic;

use crate::{Datum, Domain, InputFeature, content};

/// All that relations can ask of one model.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub features: Vec<Datum>,
    /// A digest for each of the domain's masks.
    pub contents: Vec<u64>,
    /// Why features are null. A warning says that one is `invalid` for this model.
    pub problems: Vec<Diagnostic>,
}

/// It compiles each feature once, and serves any number of models of one domain.
#[derive(Clone)]
pub struct Profiler {
    evaluator: Evaluator,
    features: Vec<InputFeature>,
    masks: Vec<Vec<(ClassId, FeatureId)>>,
}

impl Profiler {
    pub fn new(domain: &Domain, budget: Budget) -> Profiler {
        Profiler {
            evaluator: domain.evaluator(budget),
            features: domain.features.clone(),
            masks: domain.masks.clone(),
        }
    }

    pub fn profile(&mut self, model: &mut Model) -> Profile {
        let mut problems = Vec::new();
        let features = (0..self.features.len()).map(|index| {
            (self
                .feature(model, index)
                .map_err(|problem| problems.push(problem)))
            .unwrap_or_default()
        });
        let features = features.collect();
        let roots = model.documents.first().map_or(&[][..], |main| &main.roots);
        let contents = self
            .masks
            .iter()
            .map(|mask| content::of_elements(&model.store, roots, mask));
        Profile {
            features,
            contents: contents.collect(),
            problems,
        }
    }

    /// `self` is the first instance of the context, and the feature is null if there is none.
    pub fn feature(&mut self, model: &mut Model, index: usize) -> Result<Datum, Diagnostic> {
        let InputFeature {
            name,
            sort,
            class,
            query,
        } = &self.features[index];
        let element = match class {
            Some(class) => model.store.instances(*class).next(),
            None => model.root(),
        };
        let Some(element) = element else {
            return Ok(Datum::Null);
        };
        let class = class.unwrap_or(model.store.class(element));
        // Compiled without a store, the query names no element, and so is good for every model.
        if let Some(error) = self
            .evaluator
            .check(None, class, query)
            .into_iter()
            .find(Diagnostic::is_error)
        {
            return Err(error);
        }
        self.evaluator.reset();
        let (span, cause) = match self.evaluator.query(model, class, element, query) {
            Ok(value) => match Datum::of(&model.store, value, *sort) {
                Ok(datum) => return Ok(datum),
                Err(cause) => (Some(query.span), cause),
            },
            Err(QueryError::Invalid(error)) => (error.span, error.message),
            Err(error) => return Err(error.into_diagnostics().swap_remove(0)),
        };
        Err(Diagnostic::warning(
            span,
            format!("`{}` is taken as null: {cause}", name.text),
        ))
    }
}
