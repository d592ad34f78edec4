//! Positions in the editors' text.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// One of the editors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Model,
    Suite,
    /// Shows any other file.
    Language,
}

impl Pane {
    pub const ALL: [Pane; 3] = [Pane::Model, Pane::Suite, Pane::Language];
}

/// Converts between a report's offsets, in UTF-8 bytes after any byte-order mark, and an editor's
/// positions, in UTF-16 units.
#[derive(Clone, Debug, PartialEq)]
pub struct Offsets {
    /// The offset and position at the start, and after each character that is not ASCII.
    anchors: Vec<(u32, u32)>,
}

impl Offsets {
    pub fn new(text: &str) -> Offsets {
        let body = text.strip_prefix('\u{feff}');
        let (mut offset, mut position) = (0, u32::from(body.is_some()));
        let mut anchors = vec![(offset, position)];
        for character in body.unwrap_or(text).chars() {
            offset += character.len_utf8() as u32;
            position += character.len_utf16() as u32;
            if !character.is_ascii() {
                anchors.push((offset, position));
            }
        }
        Offsets { anchors }
    }

    pub fn position(&self, offset: u32) -> u32 {
        let after = self.anchors.partition_point(|anchor| anchor.0 <= offset);
        let anchor = self.anchors[after.saturating_sub(1)];
        anchor.1 + offset.saturating_sub(anchor.0)
    }

    pub fn offset(&self, position: u32) -> u32 {
        let after = self.anchors.partition_point(|anchor| anchor.1 <= position);
        let anchor = self.anchors[after.saturating_sub(1)];
        anchor.0 + position.saturating_sub(anchor.1)
    }

    pub fn span(&self, start: u32, end: u32) -> Range<u32> {
        self.position(start)..self.position(end)
    }
}

/// One replacement in an editor, in positions of the text that the earlier ones left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub at: u32,
    pub removed: u32,
    pub inserted: u32,
}

/// The edits since some results were made, so that stale results still point at the right text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drift(pub Vec<Edit>);

impl Drift {
    /// Where a span of the old text is now. What was typed at its edges stays outside it.
    pub fn forward(&self, span: Range<u32>) -> Range<u32> {
        self.0.iter().fold(span, |span, edit| {
            let start = shift(span.start, edit.at, edit.removed, edit.inserted);
            let end = if span.end <= edit.at {
                span.end
            } else {
                shift(span.end, edit.at, edit.removed, edit.inserted)
            };
            start..end.max(start)
        })
    }

    /// Where a position was in the old text.
    pub fn backward(&self, position: u32) -> u32 {
        self.0.iter().rfold(position, |position, edit| {
            shift(position, edit.at, edit.inserted, edit.removed)
        })
    }
}

fn shift(position: u32, at: u32, removed: u32, inserted: u32) -> u32 {
    if position >= at + removed {
        position - removed + inserted
    } else {
        position.min(at)
    }
}
