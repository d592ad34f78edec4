//! What the Trace tab asks the worker.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tracelight::report::{Element, EntryKind, Found, Pause, Recording, Search, TraceEntry};

use super::Trace;
use crate::protocol::Question;

/// An answer has this many entries on each side of a position, which fills a tall window.
const REACH: u64 = 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub test: usize,
}

impl Question for Record {
    type Answer = Recording;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub test: usize,
    /// Without one, the test opens at its first failure, or else at its start.
    pub position: Option<u64>,
    pub queries: Vec<String>,
}

impl Question for Look {
    type Answer = Frame;
}

/// All that changes with the position comes in one answer, so that it is drawn at once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub pause: Pause,
    /// Those of [`Frame::window`].
    pub entries: Vec<TraceEntry>,
    /// The value of each query, or what is wrong with it.
    pub answers: Vec<Result<String, String>>,
}

impl Frame {
    pub fn window(position: u64) -> Range<u64> {
        position.saturating_sub(REACH)..position + REACH
    }

    pub fn entry(&self, position: u64) -> Option<&TraceEntry> {
        let index = position.checked_sub(Frame::window(self.pause.position).start)?;
        self.entries.get(index as usize)
    }

    /// Whether there is nothing more to see after this position, or it is a failure.
    pub fn is_final(&self) -> bool {
        let here = self.entry(self.pause.position);
        self.entry(self.pause.position + 1).is_none()
            || here.is_some_and(|entry| entry.kind == EntryKind::Failure)
    }

    /// Whether playing pauses here.
    pub fn halts(&self, trace: &Trace) -> bool {
        let step = self
            .entry(self.pause.position)
            .filter(|it| it.step.is_some());
        let element = step.and_then(|entry| entry.element.as_ref());
        self.is_final() || element.is_some_and(|own| trace.breaks_at(own))
    }

    /// What else must be asked for to draw some rows.
    pub fn lacks(&self, test: usize, rows: &Range<usize>) -> Option<Entries> {
        let (start, end) = (rows.start as u64, rows.end as u64);
        let window = Frame::window(self.pause.position);
        (start < window.start || end > window.end).then(|| Entries {
            test,
            window: (start / REACH).saturating_sub(1) * REACH..(end / REACH + 2) * REACH,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entries {
    pub test: usize,
    pub window: Range<u64>,
}

impl Question for Entries {
    type Answer = Vec<TraceEntry>;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Find {
    pub test: usize,
    /// Tells this search from the same one at an earlier time.
    pub moves: u32,
    pub search: Search,
}

impl Question for Find {
    type Answer = Found;
}

/// The element on which a breakpoint for the one with this fragment belongs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breakable {
    pub test: usize,
    pub fragment: String,
}

impl Question for Breakable {
    type Answer = Option<Element>;
}
