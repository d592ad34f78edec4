//! What an editor offers and explains. Offsets are those of [`Location`].

use serde::{Deserialize, Serialize};

use super::Location;

/// What could stand at a cursor, the likeliest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Completions {
    /// Where the word that is being typed starts.
    pub start: u32,
    pub words: Vec<Word>,
}

/// A word of a file, and what it stands for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    pub start: u32,
    pub end: u32,
    pub word: Word,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Word {
    /// As it is written. An element without a name has an empty one.
    pub label: String,
    /// What to type if that is more than the label, with gaps as in a [`Snippet`].
    pub insert: Option<String>,
    /// Such as `keyword`, `type`, `feature`, `operation`, `event`, `element` or `variable`.
    pub kind: String,
    /// Its type, class or signature. It may be empty.
    pub detail: String,
    /// What it is, with names in backticks. It may be empty.
    pub about: String,
    /// What its author wrote about it.
    pub comment: Option<String>,
    pub definition: Option<Location>,
    /// Whether it is allowed at the cursor but seldom meant.
    pub rare: bool,
}

/// One topic of a language's reference.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReferenceSection {
    pub title: String,
    pub introduction: String,
    pub snippets: Vec<Snippet>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snippet {
    /// Each gap to fill stands between `‹` and `›`, with a word for what goes there or an example.
    pub text: String,
    pub about: String,
    pub place: SnippetPlace,
}

/// Where a snippet is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SnippetPlace {
    /// In a model's text.
    Model,
    /// It is of the notation, and the model is in XMI.
    Nowhere,
    /// Among the tests.
    Suite,
    /// On a line of a test.
    Test,
    /// In an OCL expression.
    Condition,
    /// Among the rules of a transformation.
    Module,
    /// Among its contracts.
    Contracts,
}
