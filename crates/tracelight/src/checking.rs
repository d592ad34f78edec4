//! Runs a transformation on all its inputs, and holds each result against its contracts.

mod digest;
mod experiment;
mod figures;
mod results;

use std::sync::Arc;

use contracts::{Blame, Contracts, Footprint, Judge, Slice, Verdict};
use fixedbitset::FixedBitSet;
use syntax::{Diagnostic, Sources, Span};
use transform::Run;

pub use self::experiment::Experiment;
use crate::report::{self, Violation};
use crate::{Error, Transformation, places};

/// Reading an element counts as this much fuel, so that a slice of small inputs ends too.
const ELEMENT_FUEL: u64 = 2_000;

/// The most bytes of a condition or a part that a report quotes.
const QUOTED: usize = 200;

/// What becomes of an extended contract on an input that fails a contract it depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dependents {
    #[default]
    Skip,
    Evaluate,
}

/// Contracts that are being checked. A first pass over the inputs gives the verdicts, and a second
/// one what those of the violated contracts rest on.
pub struct ContractJob {
    results: ContractResults,
    dependents: Dependents,
    blame: Blame,
    examined: usize,
}

/// Every contract's verdict on every input, from which any ranking follows.
#[derive(Clone)]
pub struct ContractResults {
    transformation: Transformation,
    compiled: Arc<transform::Transformation>,
    contracts: Arc<Contracts>,
    footprints: contracts::Footprints<Vec<Footprint>>,
    names: Vec<String>,
    inputs: Vec<Tried>,
    /// For each contract.
    violations: Vec<Vec<Violation>>,
}

#[derive(Clone)]
struct Tried {
    rules: FixedBitSet,
    problem: Option<report::Diagnostic>,
    /// Both have an entry for each contract. The slices are those of the second pass.
    verdicts: Vec<Verdict>,
    slices: Vec<Slice>,
}

impl Transformation {
    /// Checks the contracts on every input.
    ///
    /// ```
    /// use tracelight::{Dependents, MemoryFiles, Scoring, Transformation, TransformationSetup};
    ///
    /// let files = MemoryFiles::from_iter(tracelight::example_files("atl/uml2er-faulty")?);
    /// let transformation = Transformation::open(files, &TransformationSetup::default());
    /// let report = transformation.check(Dependents::Skip)?.report(&Scoring::default())?;
    /// assert_eq!(report.contracts[0].parts[0].rule.as_deref(), Some("NamedElement"));
    /// # Ok::<(), tracelight::Error>(())
    /// ```
    pub fn check(&self, dependents: Dependents) -> Result<ContractResults, Error> {
        self.0.compiled()?;
        if self
            .contracts()
            .is_none_or(|own| own.is_ok_and(|it| it.list.is_empty()))
        {
            let hint = "write one on each line of an .ocl file beside the transformation";
            let error = Diagnostic::error(None, "there is no contract").hint(hint);
            return Err(Error::unplaced(error));
        }
        self.start_checking(dependents)?.finish()
    }

    /// The same as a job that its host advances. With no contracts, it still runs every input.
    pub fn start_checking(&self, dependents: Dependents) -> Result<ContractJob, Error> {
        let compiled = self.0.compiled()?.clone();
        let none = || Contracts::load(&compiled, compiled.module.name.span.file, "");
        let contracts = self.contracts().unwrap_or_else(none);
        let contracts = contracts.map_err(|errors| Error::new(&self.0.sources, errors))?;
        let names = self.inputs();
        if names.is_empty() {
            let hint = "put models into a folder `inputs`, or have some generated";
            let error = Diagnostic::error(None, "there is no input").hint(hint);
            return Err(Error::unplaced(error));
        }
        Ok(ContractJob {
            blame: Blame::new(&compiled),
            results: ContractResults {
                transformation: self.clone(),
                footprints: Footprint::of_rules(&compiled),
                compiled,
                violations: vec![Vec::new(); contracts.list.len()],
                contracts: Arc::new(contracts),
                names,
                inputs: Vec::new(),
            },
            dependents,
            examined: 0,
        })
    }

    /// The errors of the contracts, or else their warnings.
    pub(crate) fn contract_problems(&self) -> Vec<Diagnostic> {
        let loaded = self.contracts();
        loaded.map_or_else(Vec::new, |own| {
            own.map_or_else(|errors| errors, |it| it.warnings)
        })
    }

    fn contracts(&self) -> Option<Result<Contracts, Vec<Diagnostic>>> {
        let (compiled, file) = (self.0.compiled.as_ref()?, self.0.contracts?);
        Some(Contracts::load(
            compiled,
            file,
            &self.0.sources.get(file).text,
        ))
    }
}

impl ContractJob {
    /// Works through whole inputs until about this much fuel is spent, and tells whether the job
    /// is done. It is an error if an input cannot be read.
    pub fn advance(&mut self, fuel: u64) -> Result<bool, Error> {
        let mut spent = 0;
        while spent < fuel {
            let (judged, all) = (self.results.inputs.len(), self.results.names.len());
            spent += if judged < all {
                self.judge(judged)?
            } else if self.examined < all && self.results.violated().next().is_some() {
                self.examine(self.examined)?
            } else {
                return Ok(true);
            };
        }
        Ok(false)
    }

    /// The inputs that are done, and their number. Each pass counts for half.
    pub fn progress(&self) -> (usize, usize) {
        let done = (self.results.inputs.len() + self.examined) / 2;
        (done, self.results.names.len())
    }

    /// Does the work that is left.
    pub fn finish(mut self) -> Result<ContractResults, Error> {
        while !self.advance(u64::MAX)? {}
        Ok(self.results)
    }

    fn judge(&mut self, input: usize) -> Result<u64, Error> {
        let results = &mut self.results;
        let (sources, mut run, spent) = results.transformation.run_through(input, false)?;
        let mut judge = Judge::new(
            &results.contracts,
            &mut run,
            results.transformation.0.budget,
        );
        let verdicts = judge.verdicts(self.dependents == Dependents::Skip);
        let spent = spent + judge.spent;
        results.inputs.push(Tried {
            problem: (run.failure.as_ref()).map(|own| places::diagnostic(&sources, own)),
            rules: run.record.rules,
            verdicts,
            slices: Vec::new(),
        });
        Ok(spent)
    }

    fn examine(&mut self, input: usize) -> Result<u64, Error> {
        let results = &mut self.results;
        let mut wanted: Vec<usize> = results.violated().collect();
        wanted.retain(|&own| !matches!(results.inputs[input].verdicts[own], Verdict::Skipped(_)));
        let (sources, mut run, spent) = results.transformation.run_through(input, true)?;
        let mut judge = Judge::new(
            &results.contracts,
            &mut run,
            results.transformation.0.budget,
        );
        let evidence: Vec<_> = wanted.iter().map(|&own| judge.examine(own)).collect();
        let spent = spent + judge.spent;
        let mut slices = vec![Slice::default(); results.violations.len()];
        for (contract, evidence) in wanted.into_iter().zip(evidence) {
            slices[contract] = self.blame.slice(&results.compiled, &run, &evidence);
            let element = |own| {
                let fragment = run.model.fragment(own).unwrap_or_default();
                places::element(&sources, &run.model, own, fragment)
            };
            let violations = evidence.violations.iter().map(|own| Violation {
                input: results.names[input].clone(),
                element: own.element.map(element),
                condition: quote(&sources, own.condition),
                location: places::location(&sources, own.condition),
                problem: (own.problem.as_ref()).map(|own| places::diagnostic(&sources, own)),
            });
            results.violations[contract].extend(violations);
        }
        results.inputs[input].slices = slices;
        self.examined += 1;
        Ok(spent)
    }
}

impl Transformation {
    /// Also gives the texts that the run's spans are in, and the fuel that it took.
    fn run_through(&self, input: usize, details: bool) -> Result<(Sources, Run, u64), Error> {
        let (sources, model) = self.0.read_input(input);
        let model = model.map_err(|errors| Error::new(&sources, errors))?;
        let reading = ELEMENT_FUEL * (1 + model.store.element_count() as u64);
        let mut run = Run::new(self.0.compiled()?.clone(), model, self.0.budget, details);
        let mut fuel = transform::Fuel(i64::MAX);
        while !run.advance(&mut fuel) {}
        Ok((sources, run, reading + fuel.0.abs_diff(i64::MAX)))
    }
}

fn quote(sources: &Sources, span: Span) -> String {
    let text = places::one_line(sources, span);
    match text.floor_char_boundary(QUOTED) {
        end if end < text.len() => format!("{}…", &text[..end]),
        _ => text,
    }
}
