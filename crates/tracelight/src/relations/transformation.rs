//! A processor that runs an ATL transformation on the models of a test case.

use std::sync::Arc;

use language::Fuel;
use metamorphic::{Datum, Project, ast};
use model::Value;
use script::Ty;
use syntax::{Diagnostic, FileId, Name, Sources};
use transform::{Budget, Evaluator, Queries, Query, Side, Stopped, Transformation};

use super::Contents;
use super::runner::{Input, Run, Runner, START_FUEL};
use crate::places;
use crate::report::Element;

#[derive(Clone)]
pub(super) struct Transformer {
    name: Name,
    transformation: Arc<Transformation>,
    budget: Budget,
    /// One for each model after `from`.
    origins: Vec<Origin>,
    written: Vec<Option<Name>>,
    queries: Arc<Queries>,
    /// One for each of those that are written.
    compiled: Vec<Option<Query>>,
    rules: Vec<Element>,
    current: Option<Box<transform::Run>>,
}

/// Where a source model comes from.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Domain(usize),
    Fixed(FileId),
}

pub(super) fn declare(
    contents: &mut Contents,
    project: &Project,
    written: &ast::Processor,
    module: &Name,
    outputs: Vec<Option<Name>>,
) -> Result<Transformer, Vec<Diagnostic>> {
    let stimuli = written.stimuli.as_ref().map(|own| own.span);
    if let Some(span) = stimuli.or(written.suspect.as_ref().map(|own| own.span)) {
        let message = "only a processor with a `language` can have this";
        return Err(Diagnostic::error(span, message).into());
    }
    let sources = &mut contents.sources;
    let transformation = load(sources, project, written, module)?;
    let warnings = transformation
        .metamodels
        .warnings
        .iter()
        .chain(&transformation.warnings);
    contents.problems.extend(warnings.cloned());
    let fixed = written
        .model
        .as_ref()
        .map(|path| project.load_file(sources, path))
        .transpose()?;
    let origins =
        origins(project, &transformation, fixed).map_err(|error| error.or_at(module.span))?;
    let (mut queries, root) = (
        Queries::new(&transformation),
        [("self".to_owned(), Ty::Element)],
    );
    let mut compile =
        |query: &Name| queries.compile(&script::parse_query(query)?, &root, Side::Target);
    let compiled = outputs
        .iter()
        .map(|query| query.as_ref().map(&mut compile).transpose());
    let compiled = compiled.collect::<Result<_, _>>()?;
    let rules = transformation.module.rules.iter().map(|rule| Element {
        element: rule.name.text.clone(),
        class: "Rule".into(),
        name: Some(rule.name.text.clone()),
        location: Some(places::location(sources, rule.span)),
        text: format!("rule {}", rule.name.text),
    });
    Ok(Transformer {
        name: written.name.clone(),
        budget: Budget {
            fuel: Some(contents.budget.fuel),
            memory: Some(contents.budget.memory),
        },
        origins,
        written: outputs,
        queries: Arc::new(queries),
        compiled,
        rules: rules.collect(),
        transformation: Arc::new(transformation),
        current: None,
    })
}

fn load(
    sources: &mut Sources,
    project: &Project,
    written: &ast::Processor,
    module: &Name,
) -> Result<Transformation, Vec<Diagnostic>> {
    let mut metamodels = Vec::new();
    for (name, path) in &written.metamodels {
        let file = project.load_file(sources, path)?;
        metamodels.push((name.text.clone(), sources.get(file).path.clone()));
    }
    let file = project.load_file(sources, module)?;
    Transformation::load(sources, file, &metamodels).map_err(|mut errors| {
        let hints = errors.iter_mut().flat_map(|own| &mut own.hints);
        for hint in hints.filter(|own| own.contains("`--metamodel ")) {
            *hint = r#"name its file in the processor, with `metamodel NAME "PATH"`"#.into();
        }
        errors
    })
}

/// Each source model is the first unused one of the test case that has its metamodel.
fn origins(
    project: &Project,
    transformation: &Transformation,
    mut fixed: Option<FileId>,
) -> Result<Vec<Origin>, Diagnostic> {
    let (metamodels, mut origins) = (&transformation.metamodels, Vec::new());
    for source in &transformation.module.sources {
        let (all, classes) = (
            &metamodels.metamodel,
            metamodels.classes(&source.metamodel.text),
        );
        let domain = (0..project.domains.len()).find(|&index| {
            let fits = classes
                .iter()
                .any(|&own| project.domains[index].is_of(&all[all[own].package]));
            fits && !origins.contains(&Origin::Domain(index))
        });
        let origin = domain
            .map(Origin::Domain)
            .or_else(|| fixed.take().map(Origin::Fixed));
        origins.push(origin.ok_or_else(|| {
            let (name, metamodel) = (&source.name.text, &source.metamodel.text);
            let message =
                format!("a test case has no model of `{metamodel}` to be the source `{name}`");
            Diagnostic::error(None, message).hint(r#"name one with `model "PATH"`"#)
        })?);
    }
    Ok(origins)
}

impl Runner for Transformer {
    fn advance(
        &mut self,
        project: &Project,
        sources: &mut Sources,
        case: &[Input],
        fuel: &mut Fuel,
    ) -> Option<Run> {
        let mut run = match self
            .current
            .take()
            .map_or_else(|| self.start(sources, case, fuel), Ok)
        {
            Ok(run) => run,
            Err(mut errors) => return Some(Run::failed(errors.swap_remove(0))),
        };
        if !run.advance(fuel) {
            self.current = Some(run);
            return None;
        } else if let Some(failure) = run.failure.take() {
            return Some(Run::failed(failure));
        }
        let root = [Value::from(run.roots(Side::Target).first().copied())];
        let mut evaluator = Evaluator::new(&run, self.budget);
        let outputs = Run::queried(project, &self.name, &self.written, |index, _| {
            let Some(query) = &self.compiled[index] else {
                return Ok(Datum::Null);
            };
            let value = (evaluator.evaluate(&self.queries, &mut run, query, &root))
                .map_err(|(Stopped::Invalid(error) | Stopped::Limit(error))| error)?;
            Datum::of(&run.model.store, value, project.outputs[index].sort)
                .map_err(|cause| Diagnostic::error(None, cause))
        });
        Some(Run {
            covered: run.record.rules,
            ..outputs
        })
    }

    fn suspects(&self) -> Option<&[Element]> {
        Some(&self.rules)
    }
}

impl Transformer {
    fn start(
        &self,
        sources: &mut Sources,
        case: &[Input],
        fuel: &mut Fuel,
    ) -> Result<Box<transform::Run>, Vec<Diagnostic>> {
        let files = self.origins.iter().map(|origin| match *origin {
            Origin::Domain(index) => case[index].file,
            Origin::Fixed(file) => file,
        });
        let model = self
            .transformation
            .read(sources, &files.collect::<Vec<_>>())?;
        fuel.0 -= START_FUEL + 100 * model.store.element_count() as i64;
        Ok(Box::new(transform::Run::new(
            Arc::clone(&self.transformation),
            model,
            self.budget,
            false,
        )))
    }
}
