//! What happened in one test, in order.

use serde::{Deserialize, Serialize};

use super::{Location, Verdict};

/// A window on a test's trace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TraceReport {
    pub test: String,
    pub verdict: Verdict,
    /// The number of steps in the whole trace.
    pub steps: u64,
    /// The number of entries in the whole trace.
    pub total: u64,
    /// The position of the first of `entries`, from 0.
    pub from: u64,
    pub entries: Vec<TraceEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TraceEntry {
    pub kind: EntryKind,
    /// The number of steps that are open around it.
    pub depth: u32,
    /// The entry in words: the message, the element's class and name, or the printed line.
    pub text: String,
    /// For a step, its number from 1.
    pub step: Option<u64>,
    /// For a step, the operation of the semantics.
    pub operation: Option<String>,
    /// The fragment of the element that takes the step or changes, if it is in the model's file.
    pub element: Option<String>,
    /// Where the message or that element is written.
    pub location: Option<Location>,
    /// For a step, the first line of its element's text.
    pub code: Option<String>,
    pub change: Option<Change>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum EntryKind {
    /// A message of the test begins.
    Message,
    Step,
    Change,
    /// The semantics prints a line.
    Print,
    /// A message does not pass.
    Failure,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// The feature, or the variable of a program.
    pub feature: String,
    /// The same as a test would write it, such as `lampPin.level`.
    pub name: String,
    /// Empty if a variable comes into being.
    pub before: String,
    pub after: String,
}
