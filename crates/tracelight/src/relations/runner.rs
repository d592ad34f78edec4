//! What all kinds of processor have in common.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use language::Fuel;
use metamorphic::{Datum, Profile, Project, Recorded};
use syntax::{Diagnostic, FileId, Name, Sources};

use crate::report::{Element, ProcessorInfo, UnjudgedCause};

/// The fuel that starting a run takes from its slice, so that a slice of many short ones ends too.
pub(super) const START_FUEL: i64 = 20_000;

/// The most bytes of a generated input that a run keeps.
const GENERATED_BYTES: usize = 4000;

/// A processor of the workspace.
pub(crate) struct Declared {
    pub(crate) info: ProcessorInfo,
    make: Box<dyn Fn() -> Box<dyn Runner> + Send + Sync>,
}

/// A processor at work. It is given the same `sources` each time, and may add to them.
pub(crate) trait Runner: Send {
    /// Goes on with a test case until the fuel is spent, or the run is over.
    fn advance(
        &mut self,
        project: &Project,
        sources: &mut Sources,
        case: &[Input],
        fuel: &mut Fuel,
    ) -> Option<Run>;

    /// What its runs have numbered in [`Run::covered`]. It is absent if it cannot see inside them.
    fn suspects(&self) -> Option<&[Element]> {
        None
    }

    /// If seeing what runs cover is costly, a slower runner that does, for when a tuple has failed.
    fn observant(&self, _sources: &mut Sources) -> Option<Box<dyn Runner>> {
        None
    }
}

/// One model of a test case.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub(crate) file: FileId,
    pub(crate) profile: &'a Profile,
    /// The model that it is a follow-up of, or else its own file.
    pub(crate) source: FileId,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    pub(crate) outputs: Vec<Datum>,
    /// Each output feature that has no value, and why.
    pub(crate) missing: Vec<(usize, UnjudgedCause, Diagnostic)>,
    /// Why there are no outputs at all.
    pub(crate) failure: Option<(UnjudgedCause, Diagnostic)>,
    pub(crate) generated: Option<String>,
    /// What the processor has said of itself.
    pub(crate) metadata: Vec<(String, String)>,
    pub(crate) covered: FixedBitSet,
}

impl Declared {
    /// Each job starts from a copy of this runner.
    pub(super) fn new(
        info: ProcessorInfo,
        runner: impl Runner + Clone + Sync + 'static,
    ) -> Declared {
        Declared {
            info,
            make: Box::new(move || Box::new(runner.clone())),
        }
    }

    pub(crate) fn runner(&self) -> Box<dyn Runner> {
        (self.make)()
    }
}

impl<'a> Input<'a> {
    /// A test case has the position of one model in each domain.
    pub(crate) fn all(project: &'a Project, case: &[usize]) -> Vec<Input<'a>> {
        let inputs = project.domains.iter().zip(case).map(|(domain, &index)| {
            let own = &domain.specimens[index];
            let source = own.origin.as_ref().map_or(index, |origin| origin.source);
            Input {
                file: own.file,
                profile: &own.profile,
                source: domain.specimens[source].file,
            }
        });
        inputs.collect()
    }
}

impl Run {
    /// `cause` is that of each value that is missing.
    pub(super) fn new(
        cause: UnjudgedCause,
        values: impl IntoIterator<Item = Result<Datum, Diagnostic>>,
    ) -> Run {
        let mut missing = Vec::new();
        let outputs = values.into_iter().enumerate().map(|(index, value)| {
            value
                .map_err(|why| missing.push((index, cause, why)))
                .unwrap_or_default()
        });
        Run {
            outputs: outputs.collect(),
            missing,
            ..Run::default()
        }
    }

    /// Its outputs are the answers to the `queries` of a processor's block.
    pub(super) fn queried(
        project: &Project,
        processor: &Name,
        queries: &[Option<Name>],
        mut answer: impl FnMut(usize, &Name) -> Result<Datum, Diagnostic>,
    ) -> Run {
        Run::new(
            UnjudgedCause::NoValue,
            project
                .outputs
                .iter()
                .zip(queries)
                .enumerate()
                .map(|(index, (feature, query))| {
                    let why = match query
                        .as_ref()
                        .map(|query| (answer(index, query), query.span))
                    {
                        Some((Ok(Datum::Null), span)) => Diagnostic::error(span, "it is null"),
                        Some((Ok(datum), _)) => return Ok(datum),
                        Some((Err(why), span)) => why.or_at(span),
                        None => Diagnostic::error(
                            processor.span,
                            "the processor's `output` does not define it",
                        ),
                    };
                    let message = format!("`{}` has no value: {}", feature.name.text, why.message);
                    Err(Diagnostic { message, ..why })
                }),
        )
    }

    pub(super) fn failed(problem: Diagnostic) -> Run {
        Run {
            failure: Some((UnjudgedCause::Failure, problem)),
            ..Run::default()
        }
    }

    pub(super) fn on(self, input: &str) -> Run {
        let generated = Some(input[..input.floor_char_boundary(GENERATED_BYTES)].to_owned());
        Run { generated, ..self }
    }

    /// What keeps a relation that reads some output features from using this run.
    pub(crate) fn lack(&self, features: &[usize]) -> Option<(UnjudgedCause, &Diagnostic)> {
        let missing = || self.missing.iter().find(|own| features.contains(&own.0));
        (self
            .failure
            .as_ref()
            .map(|(cause, problem)| (*cause, problem)))
        .or_else(|| missing().map(|(_, cause, problem)| (*cause, problem)))
    }
}

/// Looks a run up in recorded outputs.
#[derive(Clone)]
pub(super) struct Replay(pub(super) Arc<Recorded>);

impl Runner for Replay {
    fn advance(
        &mut self,
        _: &Project,
        _: &mut Sources,
        case: &[Input],
        fuel: &mut Fuel,
    ) -> Option<Run> {
        fuel.0 -= 100;
        let files: Vec<FileId> = case.iter().map(|own| own.file).collect();
        let recorded = |values: &Vec<_>| Run::new(UnjudgedCause::NotRecorded, values.clone());
        Some(self.0.runs.get(&files).map(recorded).unwrap_or_else(|| {
            let problem = Diagnostic::warning(None, "the recorded outputs have no row for it");
            Run {
                failure: Some((UnjudgedCause::NoRun, problem)),
                ..Run::default()
            }
        }))
    }
}
