//! What contracts say of a transformation, and which of its rules they point at.

use serde::{Deserialize, Serialize};

use super::{Counts, Diagnostic, Element, Location, Standing, TieBreak, TieGroup};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ContractsReport {
    /// The name of the formula that was used.
    pub formula: String,
    pub tie_break: TieBreak,
    pub footprints: Footprints,
    /// Whether the contracts declare their dependencies, as opposed to those being inferred.
    pub extended: bool,
    pub inputs: Vec<InputResult>,
    /// In the order of the file.
    pub rules: Vec<RuleOutline>,
    /// Each comes after those that it depends on, and otherwise in the order of the file.
    pub contracts: Vec<ContractResult>,
}

/// Which classes and features count as those of a rule or a contract.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Footprints {
    /// Those that it mentions itself.
    #[default]
    Plain,
    /// A rule has its ancestors' too, and a contract leaves out what it repeats from another.
    Embedding,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct InputResult {
    pub input: String,
    /// The rules that fire, with their ancestors.
    pub rules: Vec<String>,
    /// What stopped the transformation. Such an input fails every contract that is evaluated.
    pub problem: Option<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RuleOutline {
    pub rule: String,
    /// That of its name.
    pub location: Location,
    /// That of all its text.
    pub extent: Location,
    pub extends: Option<String>,
    /// Items such as `SrcClass` and `TrgTable.name`.
    pub footprint: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ContractResult {
    pub name: String,
    /// That of its check.
    pub location: Location,
    /// The contracts that it depends on or deepens, directly.
    pub depends_on: Vec<String>,
    /// A more general contract that fails on all the inputs that this one fails on.
    pub follows: Option<String>,
    pub failing: Vec<String>,
    pub skipped: Vec<SkippedInput>,
    /// About 20 at most for each input.
    pub violations: Vec<Violation>,
    pub footprint: Vec<String>,
    /// The rules with the highest CC. An abstract one is among them only if all are.
    pub best_match: Vec<String>,
    /// Every rule: most suspicious first if the contract fails, else in the order of the file.
    pub rules: Vec<RuleRank>,
    /// The ties among the rules that the tie-breaker leaves.
    pub ties: Vec<TieGroup>,
    /// The guards, target elements, bindings and helpers that a violation rests on, most
    /// suspicious first.
    pub parts: Vec<PartRank>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SkippedInput {
    pub input: String,
    /// The contract that fails on it, and that this one depends on.
    pub because: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Violation {
    pub input: String,
    /// That of the innermost `forAll` around the condition. A target element has no location.
    pub element: Option<Element>,
    /// The innermost condition that is not true, on one line.
    pub condition: String,
    pub location: Location,
    /// Why the condition has no value, unless it is just false.
    pub problem: Option<Diagnostic>,
}

/// A rule as one contract sees it. An input is a test, which fails if it violates the contract.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RuleRank {
    pub rule: String,
    #[serde(flatten)]
    pub counts: Counts,
    /// The overlap of the two footprints, as a share of the contract's.
    pub cc: f64,
    /// The same as a share of the rule's.
    pub rc: f64,
    /// The same as a share of their union.
    pub rcr: f64,
    /// Absent if the contract holds.
    #[serde(flatten)]
    pub standing: Option<Standing>,
}

/// An input covers a part if its verdict rests on what the part did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartRank {
    /// `guard`, `target`, `binding`, `assignment` or `helper`.
    pub kind: String,
    /// A helper belongs to none.
    pub rule: Option<String>,
    /// Its start, on one line.
    pub text: String,
    pub location: Location,
    #[serde(flatten)]
    pub counts: Counts,
    #[serde(flatten)]
    pub standing: Standing,
}
