//! Edits that make a failing suite pass.

mod diff;

use serde::{Deserialize, Serialize};

use super::Element;
pub(crate) use diff::differing_words;
pub use diff::{Diff, DiffKind, DiffLine};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RepairReport {
    /// The likeliest first.
    pub repairs: Vec<Repair>,
    /// Tests that some of the repairs pass and others fail.
    pub tests: Vec<DecidingTest>,
    /// The number of edits that have been tried, and the most that may be.
    pub tried: usize,
    pub limit: usize,
    pub finished: bool,
}

/// A single edit after which every failing test passes, and every passing one still does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Repair {
    /// What it changes, or else what lacks something.
    pub element: Element,
    /// What to do, in plain words.
    pub description: String,
    pub diff: Diff,
    /// It replaces these bytes of the diff's file, counted as in a [`super::Location`].
    pub start: u32,
    pub end: u32,
    pub replacement: String,
}

/// A test that passes with the first repair. If what it expects is right, some others are wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DecidingTest {
    /// The whole test, in the short form.
    pub text: String,
    /// The repairs with which it fails, by their numbers from 1.
    pub rules_out: Vec<usize>,
}

impl Repair {
    /// The repaired file, given the text that was tested. There is none if that cannot be it.
    pub fn applied_to(&self, text: &str) -> Option<String> {
        let (before, after) = (
            text.get(..self.start as usize)?,
            text.get(self.end as usize..)?,
        );
        Some([before, &self.replacement, after].concat())
    }

    pub(crate) fn new(
        element: Element,
        description: &str,
        file: &str,
        old: &str,
        new: &str,
    ) -> Repair {
        let (head, tail) = diff::common_ends(old, new);
        Repair {
            element,
            description: description.to_owned(),
            diff: Diff::between(file, old, new),
            start: head as u32,
            end: (old.len() - tail) as u32,
            replacement: new[head..new.len() - tail].to_owned(),
        }
    }
}
