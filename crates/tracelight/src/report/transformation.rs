//! What a transformation makes of one input.

use serde::{Deserialize, Serialize};

use super::{Diagnostic, Location};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TransformReport {
    /// The path of the input.
    pub input: String,
    /// One for each model after `create`, or none if there is an error.
    pub targets: Vec<TargetModel>,
    /// The rules that fired, with their ancestors, in the order of the module.
    pub rules: Vec<String>,
    /// What `debug` and `println` have written.
    pub output: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    /// Why the input could not be read, or else why its run failed.
    pub errors: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TargetModel {
    /// Its name in the module, such as `OUT`.
    pub model: String,
    pub elements: u64,
    /// The model in XMI.
    pub text: String,
}

/// An input beside what a transformation makes of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LinksReport {
    /// The elements of the source models, in document order.
    pub source: Vec<LinkedElement>,
    /// Those of the target models. If the run failed, they are as it left them.
    pub target: Vec<LinkedElement>,
    pub links: Vec<TraceLink>,
    /// What stopped the run, and its warnings.
    pub problems: Vec<Diagnostic>,
    /// What `debug` and `println` have written.
    pub output: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LinkedElement {
    /// Its positional EMF fragment.
    pub element: String,
    pub class: String,
    pub name: Option<String>,
    /// Its features that are set or bound.
    pub values: Vec<BoundValue>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BoundValue {
    pub feature: String,
    /// It is cut if it is long.
    pub value: String,
    /// The last binding or assignment that wrote it.
    pub binding: Option<Location>,
}

/// One firing of a rule. Its elements are positions in `source` and `target`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TraceLink {
    pub rule: String,
    pub sources: Vec<usize>,
    pub targets: Vec<usize>,
}
