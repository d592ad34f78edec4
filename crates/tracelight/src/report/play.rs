//! A model that is driven by hand, with statements of the short form.

use serde::{Deserialize, Serialize};

use super::{Diagnostic, StateValue};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayReport {
    pub turns: Vec<Turn>,
    /// What the latest statement has changed is marked.
    pub state: Vec<StateValue>,
    /// What can be sent next. There is nothing once an error has stopped the model.
    pub offers: Vec<Offer>,
    /// The body of a test that does the same, asserts what was seen, and passes.
    pub test: Vec<String>,
}

/// One statement, and how the model reacted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Turn {
    pub statement: String,
    pub outcome: TurnOutcome,
    pub problem: Option<Diagnostic>,
    pub steps: u64,
    /// The first exposed events, as `expect` writes them.
    pub events: Vec<String>,
    /// The first printed lines.
    pub output: Vec<String>,
    /// The number of events and lines that are left out.
    pub more: u64,
    /// The values that it has changed.
    pub changes: Vec<StateValue>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TurnOutcome {
    Done,
    /// It cannot be carried out, or asserts what does not hold. It has no effect.
    Refused,
    /// The model has run into an error, and has stopped for good.
    Stopped,
}

/// A statement to offer, which may have blanks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    pub kind: OfferKind,
    /// The element that an event is for, or the [`StateValue::name`] of what is set.
    pub subject: String,
    pub label: String,
    /// The statement's text before, between and after the blanks.
    pub parts: Vec<String>,
    pub blanks: Vec<Blank>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum OfferKind {
    /// An accepted event, or a verb.
    Event,
    /// Runs the model, or lets a run in the background go on or stop.
    Run,
    Set,
    /// A statement that the suite has.
    Example,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Blank {
    pub name: String,
    pub kind: BlankKind,
    /// Values from the model, as a test writes them.
    pub choices: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BlankKind {
    /// One of the choices.
    Choice,
    /// Any text, which is to be put in quotes.
    Text,
    /// Any values, as a test writes them. The choices are only suggestions.
    Values,
}
