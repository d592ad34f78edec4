//! Problems in files and in runs.

use serde::{Deserialize, Serialize};

use super::Location;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    /// The cause. Words from the user's files stand in backticks.
    pub message: String,
    pub location: Option<Location>,
    pub hints: Vec<String>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Severity {
    Error,
    Warning,
}

/// Another place that explains a problem, such as a step that was in progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    pub message: String,
    pub location: Option<Location>,
}
