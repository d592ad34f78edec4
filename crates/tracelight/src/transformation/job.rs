//! Transforms one input in slices, so that a host can stop.

use std::sync::Arc;

use syntax::{Diagnostic, Sources};
use transform::{Fuel, Run};

use super::{Transformation, no_input};
use crate::report::{TargetModel, TransformReport};
use crate::{Error, places};

/// A run on one input, in progress. Dropping it stops the run.
pub struct TransformJob {
    input: String,
    sources: Sources,
    /// Or else why the input could not be read.
    run: Result<Run, Vec<Diagnostic>>,
}

impl Transformation {
    /// Transforms an input, by its position among [`Transformation::inputs`]. An input that cannot
    /// be read, or whose run fails, is a result, not an error.
    pub fn transform(&self, input: usize) -> Result<TransformReport, Error> {
        self.start(input).map(TransformJob::finish)
    }

    /// Reads an input, and gets its run ready for the caller to advance.
    pub fn start(&self, input: usize) -> Result<TransformJob, Error> {
        let (contents, compiled) = (&*self.0, self.0.compiled()?);
        let own = contents
            .inputs
            .get(input)
            .ok_or_else(|| Error::unplaced(no_input()))?;
        let (sources, model) = contents.read_input(input);
        Ok(TransformJob {
            input: own.path.clone(),
            sources,
            run: model.map(|model| Run::new(Arc::clone(compiled), model, contents.budget, false)),
        })
    }
}

impl TransformJob {
    /// Does about `fuel` units of work, and tells whether the run is over. How the work is sliced
    /// makes no difference to the result.
    pub fn advance(&mut self, fuel: u64) -> bool {
        let run = self.run.as_mut().ok();
        run.is_none_or(|run| run.advance(&mut Fuel::new(fuel.max(1))))
    }

    /// Runs whatever is left, and gives the report.
    pub fn finish(mut self) -> TransformReport {
        let placed = |all: &[Diagnostic]| -> Vec<_> {
            all.iter()
                .map(|own| places::diagnostic(&self.sources, own))
                .collect()
        };
        let mut report = TransformReport {
            input: self.input,
            targets: Vec::new(),
            rules: Vec::new(),
            output: Vec::new(),
            warnings: Vec::new(),
            errors: self
                .run
                .as_ref()
                .err()
                .map_or_else(Vec::new, |own| placed(own)),
        };
        let Ok(run) = &mut self.run else {
            return report;
        };
        run.finish();
        let module = &Arc::clone(&run.transformation).module;
        let fired = run.record.rules.ones();
        report.rules = fired
            .map(|own| module.rules[own].name.text.clone())
            .collect();
        report.output = std::mem::take(&mut run.record.output);
        report.warnings = placed(&run.record.warnings);
        report.errors = placed(run.failure.as_slice());
        let targets = module.targets.iter().enumerate();
        for (index, target) in targets.filter(|_| report.errors.is_empty()) {
            report.targets.push(TargetModel {
                model: target.name.text.clone(),
                elements: run.size(index) as u64,
                text: run.xmi(&self.sources, index),
            });
        }
        report
    }
}
