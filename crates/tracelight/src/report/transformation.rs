//! What a transformation makes of one input.

use serde::{Deserialize, Serialize};

use super::Diagnostic;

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
