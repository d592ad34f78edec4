//! A test's run as a debugger shows it. A position is that of an entry of the trace, from 0.

use serde::{Deserialize, Serialize};

use super::Location;

/// What is known of a whole run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recording {
    pub steps: u64,
    /// The number of entries.
    pub total: u64,
    /// The position of the first failure.
    pub failure: Option<u64>,
    /// One for each of the first 200 values that change.
    pub timelines: Vec<Timeline>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timeline {
    pub name: String,
    pub changes: u64,
    /// What the value is at first, if it is a number. False and true count as 0 and 1.
    pub start: Option<f64>,
    /// The position of each change, with the new value if that is a number. Of many changes, an
    /// evenly spread sample.
    pub marks: Vec<(u64, Option<f64>)>,
}

/// A run at one entry: just before a message or a step, and just after anything else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pause {
    pub position: u64,
    /// The number of steps that have begun.
    pub step: u64,
    /// The fragment of the element whose step is the innermost in progress.
    pub element: Option<String>,
    /// The first line of that element, or else the message or the failure.
    pub location: Option<Location>,
    /// What has changed is told from the state at the message or step before.
    pub state: Vec<StateValue>,
    /// The latest printed lines, and some of those to come.
    pub output: Vec<PrintedLine>,
    /// The number of lines that were printed before those.
    pub earlier_output: u64,
}

/// A feature of an element, a variable of a program, or the virtual clock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StateValue {
    /// The method or object of the group of variables that this one starts.
    pub heading: Option<String>,
    pub name: String,
    pub value: String,
    /// Whether it changes at any time in the run, or comes and goes.
    pub varies: bool,
    pub changed: bool,
    /// What it was, if it has changed and is not new.
    pub before: Option<String>,
    /// An index into [`Recording::timelines`], if it changes at some time.
    pub timeline: Option<usize>,
    /// The fragment of the element that has or declares it.
    pub element: Option<String>,
    pub location: Option<Location>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PrintedLine {
    pub position: u64,
    /// The number of the latest step that had begun.
    pub step: u64,
    pub text: String,
}

/// A search for an entry, away from a position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Search {
    pub from: u64,
    pub direction: Direction,
    pub goal: Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    Forwards,
    Backwards,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Goal {
    /// Any message, step or failure.
    Into,
    /// One that is no deeper than the entry at the start.
    Over,
    /// One that is less deep than that entry, or a message.
    Out,
    /// One that lies in at most so many steps, itself included.
    Within(u32),
    /// A step of one of the elements with these fragments, or a failure.
    Breakpoints(Vec<String>),
    /// A change of the value with this index in [`Recording::timelines`].
    Change(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Found {
    At(u64),
    /// The search has come to an end of the trace, which is at this position.
    End(u64),
    /// The fuel is spent, and this is what is left to search.
    NotYet(Search),
}

impl Search {
    pub fn new(from: u64, direction: Direction, goal: Goal) -> Search {
        Search {
            from,
            direction,
            goal,
        }
    }
}
