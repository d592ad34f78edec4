//! How well faults in a transformation are found, as Muñoz et al. 2022 measure it.

use serde::{Deserialize, Serialize};

use super::{Footprints, TieBreak};

/// A scenario is a faulty version with one contract that it violates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ExperimentReport {
    pub inputs: usize,
    pub contracts: usize,
    pub versions: Vec<FaultyVersion>,
    /// One for each formula and variant of footprints. Only scenarios with a faulty rule count.
    pub rules: Vec<RuleFigures>,
    /// One for each formula. Only scenarios with a faulty part count.
    pub parts: Vec<PartFigures>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FaultyVersion {
    /// Its file, or what was seeded.
    pub name: String,
    /// The rules that differ from the sound version's.
    pub faulty: Vec<String>,
    /// The contracts that it violates.
    pub violated: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RuleFigures {
    pub formula: String,
    pub footprints: Footprints,
    pub scenarios: usize,
    /// The sound rules that have the score of the best-ranked faulty one, in all scenarios.
    pub ties: usize,
    /// Those that none of CC, RC and RCR wins.
    pub won_by_no_metric: usize,
    pub tie_breaks: Vec<TieBreakFigures>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TieBreakFigures {
    pub tie_break: TieBreak,
    /// The ties in which it puts the faulty rule first.
    pub won: usize,
    pub exam: ExamFigures,
}

/// EXAM as a share of the guards, target elements, bindings and helpers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartFigures {
    pub formula: String,
    pub scenarios: usize,
    /// If they are read in the order of their own ranking.
    pub ranked: ExamFigures,
    /// If they are read rule by rule, with ties among the rules broken by CC.
    pub rule_by_rule: ExamFigures,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ExamFigures {
    pub best: Statistics,
    pub average: Statistics,
    pub worst: Statistics,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Statistics {
    pub mean: f64,
    pub median: f64,
    /// The standard deviation of the population.
    pub sd: f64,
}
