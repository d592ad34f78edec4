//! Metamorphic relations, and what they say of pairs of test cases.
//!
//! A model goes by its path from the workspace's root, with `/` between folders.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::{Diagnostic, Location};

/// What a program declares, and the models that it finds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RelationsOutline {
    pub metamodels: Vec<InputMetamodel>,
    pub outputs: Vec<FeatureInfo>,
    /// What each processor has to say of itself, such as `Version`.
    pub metadata: Vec<String>,
    pub relations: Vec<RelationInfo>,
    pub processors: Vec<ProcessorInfo>,
    /// What is paired unless a selection says otherwise.
    pub pairs: Pairs,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct InputMetamodel {
    pub name: String,
    pub variables: [String; 2],
    pub features: Vec<FeatureInfo>,
    /// The sources come first.
    pub models: Vec<InputModel>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct InputModel {
    pub name: String,
    /// Its file, as locations name it.
    pub path: String,
    /// For a follow-up, the model that it was made from, and the relation that it was made for.
    pub source: Option<String>,
    pub relation: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FeatureInfo {
    pub name: String,
    /// `number`, `boolean`, `string` or `set`.
    pub kind: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RelationInfo {
    pub name: String,
    /// Its formula, on one line.
    pub text: String,
    pub location: Location,
    /// The names of the features that it reads.
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProcessorInfo {
    pub name: String,
    pub kind: ProcessorKind,
    pub metadata: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ProcessorKind {
    Language,
    Transformation,
    Recorded,
    /// A [`crate::Processor`], such as the command line makes of an external program.
    External,
}

/// Which test cases make the tuples of a relation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Pairs {
    /// Every ordered pair of distinct test cases that are made of sources.
    Sources,
    /// Each source with each of its follow-ups for the relation.
    FollowUps,
    Both,
}

/// All but the tuples themselves, of which there may be millions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RelationsReport {
    pub total: Outcomes,
    pub pairs: Pairs,
    pub processors: Vec<ProcessorInfo>,
    pub relations: Vec<RelationResult>,
    /// The input features of each model.
    pub features: BTreeMap<String, BTreeMap<String, FeatureValue>>,
    /// One for each processor and test case, if that has run.
    pub runs: Vec<ProcessorRun>,
    pub unjudged: Vec<Unjudged>,
    /// Such as that of a relation which no tuple makes evaluable.
    pub warnings: Vec<Diagnostic>,
}

/// Numbers of tuples, each of which counts once for each processor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcomes {
    pub passed: usize,
    pub failed: usize,
    pub not_evaluable: usize,
    /// Those that lack a run, or a value that their relation reads.
    pub unjudged: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RelationResult {
    pub name: String,
    pub text: String,
    pub location: Location,
    /// In the order of the report's processors.
    pub processors: Vec<Outcomes>,
    /// The number of tuples to which two processors give different outcomes.
    pub disagreements: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum FeatureValue {
    Null,
    Boolean(bool),
    #[serde(serialize_with = "without_empty_fraction")]
    Number(f64),
    Text(String),
    Set {
        size: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProcessorRun {
    pub processor: String,
    /// The test case: one model for each metamodel.
    pub models: Vec<String>,
    /// The start of the input that the processor made of the test case, if it makes one.
    pub generated: Option<String>,
    pub outputs: BTreeMap<String, FeatureValue>,
}

/// A test case whose tuples a processor cannot judge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unjudged {
    pub processor: String,
    pub models: Vec<String>,
    /// The relations that lose the tuples with this test case in them, and how many those are.
    pub relations: Vec<String>,
    pub tuples: usize,
    pub cause: UnjudgedCause,
    pub problem: Diagnostic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum UnjudgedCause {
    /// The recorded outputs have no row for it.
    NoRun,
    /// Its row of recorded outputs has no value for a feature.
    NotRecorded,
    /// The processor failed, or went past a limit.
    Failure,
    /// The processor ran, and gave no value to an output feature.
    NoValue,
}

/// What one relation says of one pair of test cases, as one processor runs them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TupleResult {
    pub processor: String,
    pub relation: String,
    /// The model of each variable.
    pub models: BTreeMap<String, String>,
    pub outcome: Outcome,
    /// The relation's formula, with the values filled in.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    Passed,
    Failed,
    /// The premise is false.
    NotEvaluable,
}

/// A tuple to which two processors give different outcomes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Disagreement {
    pub relation: String,
    pub models: BTreeMap<String, String>,
    /// By each processor that has judged it.
    pub outcomes: BTreeMap<String, Outcome>,
}

/// What a [`crate::Processor`] is asked to run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TestCase {
    /// One for each metamodel, in the program's order.
    pub models: Vec<CaseModel>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CaseModel {
    pub metamodel: String,
    /// Its file, as [`crate::Files`] names it.
    pub path: String,
    pub text: String,
    pub features: BTreeMap<String, FeatureValue>,
}

impl UnjudgedCause {
    /// Whether a run went wrong, as opposed to being still to be recorded.
    pub fn is_error(self) -> bool {
        matches!(self, UnjudgedCause::Failure | UnjudgedCause::NoValue)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Outcome::Passed => "passed",
            Outcome::Failed => "failed",
            Outcome::NotEvaluable => "not evaluable",
        })
    }
}

/// A count is written `512`, and not `512.0`.
fn without_empty_fraction<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    const LARGEST_EXACT: f64 = (1_u64 << 53) as f64;
    if number.fract() == 0.0 && number.abs() < LARGEST_EXACT {
        serializer.serialize_i64(*number as i64)
    } else {
        serializer.serialize_f64(*number)
    }
}
