//! What differs between two texts of a file.

use serde::{Deserialize, Serialize};
use similar::{DiffTag, TextDiff};

/// The unchanged lines that are shown on each side of a change.
const CONTEXT: usize = 1;

/// The lines that differ between two texts of a file, with their neighbours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diff {
    pub file: String,
    pub lines: Vec<DiffLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DiffLine {
    pub kind: DiffKind,
    /// From 1, in the old text. An added line has its number in the new one.
    pub line: u32,
    /// Without its line break.
    pub text: String,
    /// The bytes of `text` that differ from the line that it replaces, or that replaces it.
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DiffKind {
    Context,
    Removed,
    Added,
}

impl Diff {
    /// Each line, with whether some lines of the file are left out before it.
    pub fn shown(&self) -> impl Iterator<Item = (&DiffLine, bool)> {
        let mut next = None;
        self.lines.iter().map(move |line| {
            let is_old = line.kind != DiffKind::Added;
            let skips = is_old
                && next
                    .replace(line.line + 1)
                    .is_some_and(|own| own < line.line);
            (line, skips)
        })
    }

    /// The bytes of indentation that all its lines have.
    pub fn indent(&self) -> usize {
        let lines = self
            .lines
            .iter()
            .filter(|line| !line.text.trim().is_empty());
        let indent = |text: &str| text.len() - text.trim_start_matches([' ', '\t']).len();
        lines.map(|line| indent(&line.text)).min().unwrap_or(0)
    }

    pub(crate) fn between(file: &str, old: &str, new: &str) -> Diff {
        let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
        let mut lines = Vec::new();
        for change in TextDiff::from_slices(&old, &new)
            .grouped_ops(CONTEXT)
            .concat()
        {
            let (tag, removed, added) = change.as_tag_tuple();
            if tag == DiffTag::Equal {
                lines.extend(removed.map(|at| DiffLine::new(DiffKind::Context, at, old[at], None)));
                continue;
            }
            let is_paired = removed.len() == added.len();
            let sides = [
                (
                    DiffKind::Removed,
                    &old,
                    removed.clone(),
                    &new[added.clone()],
                ),
                (DiffKind::Added, &new, added, &old[removed]),
            ];
            for (kind, text, range, others) in sides {
                lines.extend(range.enumerate().map(|(index, at)| {
                    DiffLine::new(kind, at, text[at], is_paired.then(|| others[index]))
                }));
            }
        }
        Diff {
            file: file.to_owned(),
            lines,
        }
    }
}

impl DiffLine {
    /// What comes before the bytes that differ, those, and the rest, without some indentation.
    pub fn parts(&self, indent: usize) -> [&str; 3] {
        let [start, end] = [self.start, self.end].map(|own| indent.max(own as usize));
        [indent..start, start..end, end..self.text.len()]
            .map(|range| self.text.get(range).unwrap_or_default())
    }

    fn new(kind: DiffKind, index: usize, text: &str, counterpart: Option<&str>) -> DiffLine {
        let (start, end) = counterpart.map_or((0, 0), |other| differing_words(text, other));
        DiffLine {
            kind,
            line: index as u32 + 1,
            text: text.to_owned(),
            start: start as u32,
            end: end as u32,
        }
    }
}

/// What is left of a line without the words and marks that start or end the other line too.
pub(crate) fn differing_words(text: &str, other: &str) -> (usize, usize) {
    let (head, tail) = common_ends(text, other);
    let start = text[..head].trim_end_matches(char::is_alphanumeric).len();
    let after = text[text.len() - tail..].trim_start_matches(char::is_alphanumeric);
    (start, text.len() - after.len())
}

/// The numbers of bytes with which both texts start, and with which the rest of both ends.
pub(super) fn common_ends(text: &str, other: &str) -> (usize, usize) {
    let bytes = |pair: (char, char)| (pair.0 == pair.1).then(|| pair.0.len_utf8());
    let head: usize = text.chars().zip(other.chars()).map_while(bytes).sum();
    let rests = (text[head..].chars().rev()).zip(other[head..].chars().rev());
    (head, rests.map_while(bytes).sum())
}
