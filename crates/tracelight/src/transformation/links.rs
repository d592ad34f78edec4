//! Which target elements each rule has made of which source elements.

use model::{Document, ElementId, FeatureId};
use rustc_hash::FxHashMap;
use transform::Run;

use super::Transformation;
use crate::report::{BoundValue, LinkedElement, LinksReport, TraceLink};
use crate::{Error, places};

impl Transformation {
    /// Transforms an input, by its position among [`Transformation::inputs`], for its trace links.
    pub fn links(&self, input: usize) -> Result<LinksReport, Error> {
        let compiled = self.0.compiled()?;
        let (sources, model) = self.0.read_input(input);
        let model = model.map_err(|errors| Error::new(&sources, errors))?;
        let mut run = Run::new(compiled.clone(), model, self.0.budget, true);
        run.finish();
        let (module, store, record) = (&compiled.module, &run.model.store, &run.record);
        let writes = record.writes.iter();
        let writers: FxHashMap<_, _> = writes
            .map(|own| ((own.element, own.feature), own.part))
            .collect();
        let describe = |(element, fragment): (ElementId, String)| {
            let (metamodel, class) = (store.metamodel(), store.class(element));
            let value = |&feature: &FeatureId| {
                let part = writers.get(&(element, feature));
                let is_given = metamodel.is_saved(feature) && store.is_set(element, feature);
                (is_given || part.is_some()).then(|| BoundValue {
                    feature: metamodel[feature].name.clone(),
                    value: store.show(store.get(element, feature)),
                    binding: part.map(|&own| places::location(&sources, compiled.parts[own].span)),
                })
            };
            LinkedElement {
                element: fragment,
                class: metamodel[class].name.clone(),
                name: store
                    .name(element)
                    .filter(|own| !own.is_empty())
                    .map(String::from),
                values: metamodel
                    .features_of(class)
                    .iter()
                    .filter_map(value)
                    .collect(),
            }
        };
        let list = |documents: &[Document]| {
            let all: Vec<_> = documents
                .iter()
                .flat_map(|own| run.model.fragments(own))
                .collect();
            let positions: FxHashMap<ElementId, usize> =
                all.iter().map(|own| own.0).zip(0..).collect();
            (all.into_iter().map(describe).collect(), positions)
        };
        let documents = &run.model.documents;
        let (source, from) = list(&documents[..module.sources.len()]);
        let (target, to) = list(&documents[documents.len() - module.targets.len()..]);
        let link = |link: &transform::Link| TraceLink {
            rule: module.rules[link.rule].name.text.clone(),
            sources: link
                .sources
                .iter()
                .filter_map(|own| from.get(own).copied())
                .collect(),
            targets: link
                .targets
                .iter()
                .filter_map(|own| to.get(&own.1).copied())
                .collect(),
        };
        let problems = run.failure.iter().chain(&record.warnings);
        Ok(LinksReport {
            source,
            target,
            links: record.links.iter().map(link).collect(),
            problems: problems
                .map(|own| places::diagnostic(&sources, own))
                .collect(),
            output: record.output.clone(),
        })
    }
}
