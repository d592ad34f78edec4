//! Generated follow-ups: edits of a source that make a relation's premise true.

use serde::{Deserialize, Serialize};

use super::{Diagnostic, Diff};

/// Nothing has been written yet: that is for the host to do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FollowUpReport {
    /// The new ones, by relation and source, the smallest first.
    pub follow_ups: Vec<FollowUp>,
    /// How many more were found that the workspace has already.
    pub present: usize,
    /// The path and the new text of `tracelight.json`, unless it stores `pairs: both` already or
    /// there is no new follow-up.
    pub manifest: Option<(String, String)>,
    /// They name each source for which a search has found nothing.
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FollowUp {
    pub relation: String,
    /// The name of the model that it is made from.
    pub source: String,
    /// Where it goes, as [`crate::Files`] names files. There is no file there.
    pub path: String,
    pub text: String,
    /// In a few words, such as `Rack.numBoards 32 → 31`.
    pub change: String,
    pub diff: Diff,
    /// The processors for which it breaks the relation. Recorded ones cannot tell yet.
    pub fails_for: Vec<String>,
    /// The larger changes that failed too, and were shrunk to this one.
    pub shrunk_from: Vec<String>,
}
