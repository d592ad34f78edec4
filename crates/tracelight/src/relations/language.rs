//! A processor that runs test cases by a language's semantics.

mod coverage;

use std::sync::Arc;

use language::{AleEngine, Budget, Engine, Fuel, Language};
use metamorphic::{Datum, Project, Script, Stimuli, ast, probes};
use model::Model;
use rustc_hash::FxHashMap;
use syntax::{Diagnostic, FileId, Name, Sources, has_errors};
use tdl::{Linker, Suite, Test, TestOutcome, TestRun, Verdict};

use self::coverage::{Coverage, Lookout};
use super::Contents;
use super::runner::{Input, Run, Runner, START_FUEL};
use crate::report::Element;

/// How many times its fuel a run gets when each of its statements has a probe.
const PROBED_FUEL: u64 = 16;

#[derive(Clone)]
pub(super) struct Interpreter {
    name: Name,
    descriptor: FileId,
    language: Arc<Language>,
    budget: Budget,
    /// The model that is the root of every run, if the processor names one.
    fixed: Option<FileId>,
    /// The domains whose models are of this language, and so take part in the runs.
    members: Vec<usize>,
    stimuli: Stimuli,
    queries: Vec<Option<Name>>,
    coverage: Coverage,
    /// As this language reads them.
    models: FxHashMap<FileId, Model>,
    current: Option<Box<Underway>>,
}

#[derive(Clone)]
struct Underway {
    engine: AleEngine,
    script: Script,
    /// The file that holds the script.
    file: FileId,
    test: Test,
    run: TestRun,
}

/// Checks a processor's block, as far as the first test case shows its mistakes.
pub(super) fn declare(
    contents: &mut Contents,
    project: &Project,
    written: &ast::Processor,
    name: &Name,
    queries: Vec<Option<Name>>,
) -> Result<Interpreter, Vec<Diagnostic>> {
    let Contents {
        sources,
        languages,
        budget,
        ..
    } = contents;
    let (descriptor, language) = languages.load(sources, project, name)?;
    let fixed = written
        .model
        .as_ref()
        .map(|path| project.load_file(sources, path))
        .transpose()?;
    let members = (0..project.domains.len()).filter(|&index| {
        language
            .metamodel
            .packages
            .iter()
            .any(|own| project.domains[index].is_of(own))
    });
    let mut members: Vec<usize> = members.collect();
    // The first model gives a run its root, in whatever order the program names the metamodels.
    let main = language
        .main_class()
        .map(|class| &language.metamodel[language.metamodel[class].package]);
    members.sort_by_key(|&index| !main.is_some_and(|own| project.domains[index].is_of(own)));
    if fixed.is_none() && members.is_empty() {
        let message = "no metamodel of the program is this language's, so there is nothing to run";
        return Err(Diagnostic::error(name.span, message)
            .hint("name a model with `model \"PATH\"`")
            .into());
    } else if let Some((name, _)) = written.metamodels.first() {
        return Err(Diagnostic::error(name.span, "a language brings its own metamodels").into());
    }
    let suspects_model = written
        .suspect
        .as_ref()
        .map_or(fixed.is_some(), |own| own.text == "model");
    let coverage = match suspects_model {
        true => Coverage::of_elements(sources, &project.root, &language, *budget)?,
        false => Coverage::Unseen,
    };
    let mut interpreter = Interpreter {
        name: written.name.clone(),
        descriptor,
        language,
        budget: *budget,
        fixed,
        members,
        stimuli: Stimuli::new(project, written)?,
        queries,
        coverage,
        models: FxHashMap::default(),
        current: None,
    };
    let first = Input::all(project, &vec![0; project.domains.len()]);
    let mut engine = interpreter.prepare(sources, &first)?.engine;
    let root = engine
        .model()
        .root()
        .map(|root| engine.model().store.class(root));
    let queries = interpreter
        .queries
        .iter()
        .flatten()
        .zip(std::iter::repeat(root).map_while(|own| own));
    let errors: Vec<_> = queries
        .flat_map(|(query, class)| engine.check_query(class, query))
        .collect();
    if has_errors(&errors) {
        Err(errors)
    } else {
        Ok(interpreter)
    }
}

impl Runner for Interpreter {
    fn advance(
        &mut self,
        project: &Project,
        sources: &mut Sources,
        case: &[Input],
        fuel: &mut Fuel,
    ) -> Option<Run> {
        let mut underway = match self.current.take() {
            Some(underway) => underway,
            None => match self.prepare(sources, case) {
                Ok(underway) => {
                    let model = underway.engine.model();
                    fuel.0 -= START_FUEL + 100 * model.store.element_count() as i64;
                    let source = self.fixed.unwrap_or_else(|| case[self.members[0]].source);
                    self.coverage.begin(sources, &self.language, model, source);
                    Box::new(underway)
                }
                Err(mut errors) => return Some(Run::failed(errors.swap_remove(0))),
            },
        };
        let Underway {
            engine,
            script,
            file,
            test,
            run,
        } = &mut *underway;
        let Some(outcome) = run.advance(test, engine, fuel, &mut Lookout(&mut self.coverage))
        else {
            self.current = Some(underway);
            return None;
        };
        let covered = self.coverage.end(engine);
        let run = match failure(outcome) {
            Some(problem) => Run::failed(script.trace_back(*file, problem)),
            None => Run::queried(project, &self.name, &self.queries, |index, query| {
                let root = engine.model().root().unwrap_or(model::ElementId(0));
                let value = engine.query(engine.model().store.class(root), root, query);
                let value = value.map_err(|error| error.into_diagnostics().swap_remove(0))?;
                Datum::of(&engine.model().store, value, project.outputs[index].sort)
                    .map_err(|cause| Diagnostic::error(None, cause))
            }),
        };
        Some(Run {
            covered,
            ..run.on(&script.text)
        })
    }

    fn suspects(&self) -> Option<&[Element]> {
        Some(self.coverage.suspects())
    }

    fn observant(&self, sources: &mut Sources) -> Option<Box<dyn Runner>> {
        let Coverage::Unseen = self.coverage else {
            return None;
        };
        let (language, probes) =
            probes::instrument(sources, self.descriptor, &self.language).ok()?;
        Some(Box::new(Interpreter {
            language: Arc::new(language),
            budget: Budget {
                fuel: self.budget.fuel.saturating_mul(PROBED_FUEL),
                ..self.budget
            },
            coverage: Coverage::of_statements(sources, &probes),
            models: FxHashMap::default(),
            queries: Vec::new(),
            ..self.clone()
        }))
    }
}

impl Interpreter {
    /// Puts a test case's models together, and links the stimuli against them.
    fn prepare(
        &mut self,
        sources: &mut Sources,
        case: &[Input],
    ) -> Result<Underway, Vec<Diagnostic>> {
        let members = self.members.iter().map(|&domain| case[domain].file);
        let files: Vec<FileId> = self.fixed.into_iter().chain(members).collect();
        for &file in &files {
            if !self.models.contains_key(&file) {
                self.models
                    .insert(file, self.language.read_model(sources, file, self.budget)?);
            }
        }
        let mut model = self.models[&files[0]].clone();
        for file in &files[1..] {
            metamorphic::graft(&mut model, &self.models[file])
                .map_err(|error| Diagnostic::error(self.name.span, error.to_string()))?;
        }
        let mut engine = AleEngine::new(Arc::clone(&self.language), model, self.budget)?;
        let profiles: Vec<_> = case.iter().map(|own| own.profile).collect();
        let script = self.stimuli.script(sources, &profiles);
        let file = sources.add("<stimuli>", script.text.clone());
        let (interface, names) = (
            &self.language.interface,
            [self.language.metamodel.name().to_owned()],
        );
        let test = Suite::load(sources, file, "<stimuli>", &names, interface)
            .and_then(|suite| Linker::new(&suite, interface, engine.model()).link(0))
            .and_then(|test| match test.problems().cloned().collect::<Vec<_>>() {
                errors if has_errors(&errors) => Err(errors),
                _ => Ok(test),
            })
            .map_err(|errors| {
                errors
                    .into_iter()
                    .map(|own| script.trace_back(file, own))
                    .collect::<Vec<_>>()
            })?;
        let run = TestRun::new(&mut engine, self.budget.fuel);
        Ok(Underway {
            engine,
            script,
            file,
            test,
            run,
        })
    }
}

fn failure(outcome: TestOutcome) -> Option<Diagnostic> {
    let mut failed = outcome
        .messages
        .into_iter()
        .filter(|own| own.verdict != Verdict::Pass);
    failed
        .find_map(|own| own.problem)
        .map(|problem| *problem)
        .or(outcome.problem)
}
