//! Places in files, and the elements that are written there.

use serde::{Deserialize, Serialize};

/// A stretch of a file's text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Location {
    pub file: String,
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
    /// In bytes of the text as UTF-8, after any byte-order mark.
    pub start: u32,
    pub end: u32,
}

/// An element of the model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Element {
    /// Its positional EMF fragment, such as `//@ownedStates.0`, which names it in every report.
    pub element: String,
    pub class: String,
    pub name: Option<String>,
    /// All of its text, contents included.
    pub location: Option<Location>,
    /// The first line of that text, cut if it is long. A mere `{` is described by its owner instead.
    pub text: String,
}

/// A token for an editor to colour. Offsets are those of [`Location`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Highlight {
    pub start: u32,
    pub end: u32,
    pub kind: HighlightKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum HighlightKind {
    Keyword,
    String,
    Number,
    Comment,
    Symbol,
    Type,
    /// An annotation, an event, an attribute of XML or a key.
    Property,
}
