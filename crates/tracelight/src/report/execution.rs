//! The results of running or querying a model outside any test.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Diagnostic;

/// In both reports, an element is its fragment, an enum value its literal, a collection an array,
/// and a tuple or map an object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunReport {
    /// The runtime state: each dynamic feature of the root by its name, and each one of another
    /// element of the file by that element's fragment, a dot and its name.
    pub state: BTreeMap<String, serde_json::Value>,
    /// The same for people, as lines such as `FSM Gate: currentState = State Open`.
    #[serde(skip)]
    pub lines: Vec<String>,
    /// The lines that the semantics printed.
    pub output: Vec<String>,
    pub steps: u64,
    /// The error or limit that stopped the run. The rest is what it had done until then.
    pub problem: Option<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct QueryReport {
    pub value: serde_json::Value,
    /// The value for people, as OCL would write it.
    #[serde(skip)]
    pub text: String,
}
