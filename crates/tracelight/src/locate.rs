//! Finds where a failing suite's fault is likely to be.

use std::sync::Arc;

use language::Budget;
use mutation::{Bench, Parts, Patcher, Refusal};

use crate::{Error, Results};

impl Results {
    /// A bench for edits of the file whose coverage counts.
    pub(crate) fn bench(&self) -> Result<Bench, Error> {
        let contents = &*self.workspace.0;
        let no_model = || contents.error(contents.no_model.clone());
        let engines = contents.models.iter().map(|own| own.engine().clone());
        let parts = Parts {
            language: Arc::clone(contents.language()?),
            suite: contents.suite()?.clone(),
            tests: contents.tests.clone(),
            engines: engines.collect(),
            subject: contents.subject.ok_or_else(no_model)?,
            budget: Budget {
                fuel: mutation::mutant_fuel(&self.costs(), contents.budget.fuel),
                ..contents.budget
            },
        };
        Bench::new(parts).ok_or_else(no_model)
    }

    /// The fuel that each test has taken.
    pub(crate) fn costs(&self) -> Vec<u64> {
        self.tests.iter().map(|test| test.fuel).collect()
    }

    /// What writes a bench's edits into the model's text. It takes back the bench's current edit.
    pub(crate) fn patcher(&self, bench: &mut Bench) -> Result<Patcher, Refusal> {
        let contents = &*self.workspace.0;
        bench.revert();
        let (sources, document) = (&contents.sources, bench.document());
        Patcher::new(
            bench.language(),
            sources,
            bench.model(),
            document,
            contents.budget,
        )
    }
}
