//! A `.dsl` file: keys, and the files that they name.

use std::ops::Range;

use syntax::{Span, path};

use crate::cursor::Cursor;
use crate::knowledge::Knowledge;
use crate::{Colour, Entry, glossary};

/// The extensions of the files that each key takes.
const FILES: [(&str, &[&str]); 7] = [
    ("ecore syntax emf metamodel", &["emf", "ecore"]),
    ("ale behavior", &["ale"]),
    ("grammar", &["grammar"]),
    ("view", &["view"]),
    ("mutationOperators", &["mutator"]),
    ("behavioralInterface", &["bi"]),
    ("coverageRules coverageFilePath", &["cov"]),
];

/// One line. A comment has no key, and a line that continues another has that one's.
struct Line {
    range: Range<usize>,
    key: Option<Range<usize>>,
}

pub(crate) fn colours(text: &str) -> Vec<(Range<usize>, Colour)> {
    let colour = |Line { range, key }| match key {
        None => Some((range, Colour::Comment)),
        Some(key) => (key.start >= range.start).then_some((key, Colour::Property)),
    };
    lines(text).into_iter().filter_map(colour).collect()
}

pub(super) fn offers(knowledge: &mut Knowledge, cursor: &mut Cursor) -> Option<Vec<Entry>> {
    let (text, offset) = (cursor.text, cursor.offset);
    let Line { range, key } = lines(text)
        .into_iter()
        .find(|line| offset <= line.range.end)?;
    let key = key?;
    if offset <= key.end {
        cursor.word = key.start.min(offset)..key.end;
        return Some(glossary::entries("descriptor"));
    }
    let first = range.start.max(key.end);
    let before = text[first..offset]
        .rsplit(',')
        .next()?
        .trim_start_matches([' ', '\t', '=', ':']);
    let after = text[offset..range.end]
        .split([',', '\\'])
        .next()?
        .trim_end();
    cursor.word = offset - before.len()..offset + after.len();
    let (_, extensions) = FILES
        .iter()
        .find(|(keys, _)| keys.split(' ').any(|own| own == &text[key.clone()]))?;
    let folder = path::parent(knowledge.path(cursor.file)).to_owned();
    let mut files: Vec<(String, String)> = (knowledge.sources.list(&folder).into_iter())
        .map(|own| (path::relative(&folder, &own), own))
        .collect();
    let written = cursor.written();
    files.push((
        written.into(),
        model::resolve_path(&knowledge.sources, cursor.file, written),
    ));
    files.retain(|(_, own)| {
        extensions
            .iter()
            .any(|extension| path::has_extension(own, extension))
    });
    let entry = |(label, own): (String, String)| {
        let start = Span::new(knowledge.sources.load(&own).ok()?, 0..0);
        Some(Entry {
            definition: Some(start),
            ..Entry::new("file", label, "A file of the language.")
        })
    };
    Some(files.into_iter().filter_map(entry).collect())
}

fn lines(text: &str) -> Vec<Line> {
    let (mut start, mut continued) = (0, None);
    let line = |line: &str| {
        let (range, content) = (start..start + line.len(), line.trim_start());
        start = range.end + 1;
        let first = range.end - content.len();
        let length = content
            .find(['=', ':', ' ', '\t', '\r'])
            .unwrap_or(content.len());
        let key = continued
            .take()
            .or((!content.starts_with(['#', '!'])).then_some(first..first + length));
        continued = key.clone().filter(|_| line.trim_end().ends_with('\\'));
        Line { range, key }
    };
    text.split('\n').map(line).collect()
}
