//! A transformation and its contracts.

use logic::errand::Product;
use logic::kinds::Found;
use logic::protocol::{Answer, Choices};
use logic::transformation::links::Links;
use tracelight::report::{
    Completions, Diagnostic, Explanation, Highlight, Layout, ReferenceSection,
};
use tracelight::{
    ContractJob, ContractResults, Dependents, Digest, Error, Scoring, Transformation,
    TransformationSetup,
};

use super::{NO_PRODUCT, NO_RESULTS, Opened, Produced, SLICE_FUEL, json};
use crate::router::{Router, say};
use crate::texts::Texts;

pub(super) struct Checking {
    transformation: Transformation,
    scoring: Scoring,
    job: Option<ContractJob>,
    results: Option<ContractResults>,
}

pub(super) fn register(router: &mut Router) {
    router.on(|shelf, &Links { input }| {
        shelf
            .shown::<Checking>()?
            .transformation
            .links(input)
            .map_err(say)
    });
}

impl Checking {
    pub(super) fn open(texts: Texts) -> Checking {
        Checking {
            transformation: Transformation::open(texts, &TransformationSetup::default()),
            scoring: Scoring::default(),
            job: None,
            results: None,
        }
    }

    fn work(&mut self, mut job: ContractJob) -> Result<Answer, Error> {
        if job.advance(SLICE_FUEL)? {
            let report = self.results.insert(job.finish()?).report(&self.scoring)?;
            return Ok(Answer::Finished(Found::Transformation(Box::new(report))));
        }
        let (done, total) = self.job.insert(job).progress();
        Ok(Answer::Progress { done, total })
    }

    /// Each has the path of its input, and the name of its model if there are several.
    fn targets(&self) -> Result<Produced, Error> {
        let mut files = Vec::new();
        for input in 0..self.transformation.inputs().len() {
            let report = self.transformation.transform(input)?;
            let is_alone = report.targets.len() == 1;
            for target in report.targets {
                let folder = if is_alone { "targets" } else { &target.model };
                files.push((format!("{folder}/{}", report.input), target.text));
            }
        }
        Ok((
            if files.len() == 1 {
                "target.xmi"
            } else {
                "targets"
            },
            files,
        ))
    }

    fn inputs(&self) -> Produced {
        let file = |path: String| Some((path.clone(), self.transformation.source(&path)?.into()));
        let files: Vec<_> = self
            .transformation
            .inputs()
            .into_iter()
            .filter_map(file)
            .collect();
        (
            if files.len() == 1 {
                "input.xmi"
            } else {
                "inputs"
            },
            files,
        )
    }
}

impl Opened for Checking {
    fn diagnostics(&self) -> Vec<Diagnostic> {
        self.transformation.diagnostics()
    }

    fn layout(&self) -> Layout {
        self.transformation.layout()
    }

    fn highlights(&self, path: &str) -> Vec<Highlight> {
        self.transformation.highlights(path)
    }

    fn completions(&self, path: &str, offset: u32) -> Option<Completions> {
        self.transformation.completions(path, offset)
    }

    fn explain(&self, path: &str, offset: u32) -> Option<Explanation> {
        self.transformation.explain(path, offset)
    }

    fn reference(&self) -> Vec<ReferenceSection> {
        self.transformation.reference()
    }

    fn start(&mut self, choices: &Choices) -> Result<(), Error> {
        let dependents = match choices.evaluates_skipped {
            true => Dependents::Evaluate,
            false => Dependents::Skip,
        };
        self.scoring = choices.scoring.clone();
        self.job = Some(self.transformation.start_checking(dependents)?);
        Ok(())
    }

    fn has_work(&self) -> bool {
        self.job.is_some()
    }

    fn advance(&mut self) -> Option<Answer> {
        let job = self.job.take()?;
        Some(
            self.work(job)
                .unwrap_or_else(|error| Answer::Failed(error.diagnostics)),
        )
    }

    fn stop(&mut self) {
        self.job = None;
    }

    fn rank(&mut self, choices: &Choices) -> Option<Answer> {
        self.scoring = choices.scoring.clone();
        let report = self.results.as_ref()?.report(&self.scoring).ok()?;
        Some(Answer::Rescored(Found::Transformation(Box::new(report))))
    }

    fn digest(&self) -> Option<Digest> {
        Some(self.results.as_ref()?.digest())
    }

    fn produce(&self, product: Product) -> Result<Produced, String> {
        let results = self.results.as_ref().ok_or(NO_RESULTS)?;
        match product {
            Product::Json => json(
                "contracts.json",
                &results.report(&self.scoring).map_err(say)?,
            ),
            Product::Inputs => Ok(self.inputs()),
            Product::Targets => self.targets().map_err(say),
            _ => Err(NO_PRODUCT.into()),
        }
    }
}
