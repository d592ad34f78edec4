//! The experiment of Muñoz et al. 2022, on faulty versions of any transformation.

use std::sync::Arc;

use contracts::Faults;
use syntax::{Diagnostic, FileId, Sources, path};

use super::figures::{self, Scenario};
use super::{ContractResults, Dependents};
use crate::report::{ExperimentReport, FaultyVersion, Footprints, TieBreak};
use crate::{Convention, Error, Scoring, Transformation};

/// The formulas that the paper compares.
const FORMULAS: [&str; 4] = ["mountford", "kulczynski2", "zoltar", "ochiai"];

/// Which faulty versions to study, and how to rank.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Experiment {
    /// A folder of `.atl` files. Without one, faults are seeded.
    pub versions: Option<String>,
    /// The most faults to seed. The default is all that can be.
    pub count: Option<usize>,
    /// Chooses among the faults if not all are seeded.
    pub seed: u64,
    /// The default is the paper's four.
    pub formulas: Vec<String>,
    pub convention: Convention,
}

impl Transformation {
    /// Ranks the rules of each faulty version for each contract that it violates. This
    /// transformation is the sound one, and the faults are where a version differs from it.
    pub fn experiment(&self, experiment: &Experiment) -> Result<ExperimentReport, Error> {
        let named = experiment.formulas.iter().map(String::as_str);
        let usual = FORMULAS
            .into_iter()
            .filter(|_| experiment.formulas.is_empty());
        let scorer = |name: &str| {
            let scoring = Scoring {
                formula: Some(name.into()),
                convention: experiment.convention,
                ..Scoring::default()
            };
            scoring.scorer(TieBreak::Cc)
        };
        let scorers: Vec<_> = named.chain(usual).map(scorer).collect::<Result<_, _>>()?;
        let sound = self.check(Dependents::Skip)?;
        if let Some(contract) = sound
            .violated()
            .next()
            .map(|own| &sound.contracts.list[own])
        {
            let message = format!("the sound version itself violates `{}`", contract.name);
            let error = Diagnostic::error(contract.span, message);
            return Err(Error::new(
                &self.0.sources,
                error.hint("mend it, or the contract, first"),
            ));
        }
        let versions = match &experiment.versions {
            Some(folder) => self.versions_in(folder)?,
            None => self.seeded(&sound, experiment),
        };
        let (mut described, mut studied) = (Vec::new(), Vec::new());
        for (name, version) in versions {
            let results = version.check(Dependents::Skip)?;
            let faults = Faults::find(&version.0.sources, &sound.compiled, &results.compiled);
            let violated = results
                .violated()
                .map(|own| sound.contracts.list[own].name.clone());
            described.push(FaultyVersion {
                name,
                faulty: faults.rules.iter().map(|&own| results.rule(own)).collect(),
                violated: violated.collect(),
            });
            studied.push((results, faults));
        }
        let scenarios = studied.iter().flat_map(|(results, faults)| {
            (results.violated()).map(move |contract| Scenario {
                results,
                faults,
                contract,
            })
        });
        let scenarios: Vec<Scenario<'_>> = scenarios.collect();
        let rules = [Footprints::Plain, Footprints::Embedding].map(|variant| {
            let all = scorers
                .iter()
                .filter_map(|&own| figures::of_rules(&scenarios, own, variant));
            all.collect::<Vec<_>>()
        });
        Ok(ExperimentReport {
            inputs: sound.names.len(),
            contracts: sound.contracts.list.len(),
            versions: described,
            rules: rules.concat(),
            parts: scorers
                .iter()
                .filter_map(|&own| figures::of_parts(&scenarios, own))
                .collect(),
        })
    }

    fn versions_in(&self, folder: &str) -> Result<Vec<(String, Transformation)>, Error> {
        let mut paths = self.0.sources.list(folder);
        paths.retain(|own| path::has_extension(own, "atl") && self.0.sources.find(own).is_none());
        if paths.is_empty() {
            let message = format!("there is no other .atl file in `{folder}`");
            return Err(Error::unplaced(Diagnostic::error(None, message)));
        }
        let version = |path: String| {
            let mut sources = self.0.sources.clone();
            let file = transform::load_code(&mut sources, &path)
                .map_err(|error| Error::new(&sources, error))?;
            Ok((path, self.version(sources, file)?))
        };
        paths.into_iter().map(version).collect()
    }

    /// A mutation whose result has errors or a new warning is left out, since that finds it.
    fn seeded(
        &self,
        sound: &ContractResults,
        wanted: &Experiment,
    ) -> Vec<(String, Transformation)> {
        let source = self.0.sources.get(sound.compiled.module.name.span.file);
        let mutations = contracts::mutations(&sound.compiled, &source.text);
        let mut mutations: Vec<_> = mutations.into_iter().enumerate().collect();
        mutations.sort_by_key(|own| scatter(wanted.seed, own.0));
        let versions = mutations.into_iter().filter_map(|(number, mutation)| {
            let mut sources = self.0.sources.clone();
            let file = sources.add(&source.path, mutation.apply(&source.text));
            let name = format!("{}: {}", mutation.kind, mutation.subject);
            let version = self.version(sources, file).ok()?;
            let warnings = version.0.compiled().ok()?.warnings.len();
            (warnings <= sound.compiled.warnings.len()).then_some((number, (name, version)))
        });
        let mut versions: Vec<_> = versions.take(wanted.count.unwrap_or(usize::MAX)).collect();
        versions.sort_by_key(|own| own.0);
        versions.into_iter().map(|own| own.1).collect()
    }

    /// The same workspace with another text of the transformation.
    fn version(&self, mut sources: Sources, file: FileId) -> Result<Transformation, Error> {
        let compiled = self.0.compiled()?.variant(&mut sources, file);
        let mut contents = (*self.0).clone();
        contents.compiled = Some(Arc::new(compiled.map_err(|own| Error::new(&sources, own))?));
        (contents.sources, contents.file) = (sources, Some(file));
        Ok(Transformation(Arc::new(contents)))
    }
}

/// A place in a shuffled order, which is the same on every platform.
fn scatter(seed: u64, number: usize) -> u32 {
    // A checksum alone is linear, and so would only mirror the order from seed to seed.
    let spread = crc32fast::hash(format!("{seed} {number}").as_bytes());
    crc32fast::hash(spread.to_string().as_bytes())
}
