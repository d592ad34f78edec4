//! What a stored workspace holds.

use serde::{Deserialize, Serialize};

/// What a workspace is for. [`Kind::of`] tells it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// A model and its suite: a [`crate::Workspace`].
    #[default]
    Tests,
    /// A [`crate::Transformation`] and its contracts.
    Transformation,
    /// A [`crate::Spectrum`] that another tool has recorded.
    Spectrum,
    /// Metamorphic [`crate::Relations`], with their models and processors.
    Relations,
}

/// Which file of a workspace is what. A part is absent if errors hide it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layout {
    pub kind: Kind,
    /// The language's `.dsl` file.
    pub language: Option<String>,
    /// The language's name, if it is built in.
    pub built_in: Option<String>,
    /// What menus call the language.
    pub title: Option<String>,
    /// The model whose coverage is counted, or else the ATL module or the spectrum.
    pub model: Option<String>,
    /// The test suite, or else the contracts.
    pub suite: Option<String>,
    /// All the files that look like models, suites and coverage rules.
    pub models: Vec<String>,
    pub suites: Vec<String>,
    pub rules: Vec<String>,
}

/// What became of the files that a user opened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Survey {
    /// Sentences on what was chosen or added.
    pub remarks: Vec<String>,
    pub ignored: Vec<Ignored>,
    /// Suites, contracts and coverage rules alone are no workspace, and belong with another.
    pub is_whole: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ignored {
    pub file: String,
    pub reason: String,
}

/// How a link's results compare with its sender's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reproduction {
    /// Absent if the link records no results.
    pub reproduced: Option<bool>,
    /// Sentences on what differs, and on what may be the cause.
    pub remarks: Vec<String>,
}
