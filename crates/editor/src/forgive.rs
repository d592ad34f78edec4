//! Reads Emfatic and XML around their errors, by blanking out each faulty part and trying again.
//!
//! A blanked text takes its file's place, and every offset in it stays the same.

use std::ops::Range;

use syntax::{Diagnostic, FileId, Sources, Span};

use crate::format::markup;

/// One mistake can show others, since what it declares is gone with it.
const ROUNDS: usize = 8;

/// `focus` is where the user types, and so is the first suspect in its file.
pub(crate) fn read<T>(
    sources: &mut Sources,
    mut focus: Option<Span>,
    attempt: impl Fn(&mut Sources) -> Result<T, Vec<Diagnostic>>,
) -> Option<T> {
    for _ in 0..ROUNDS {
        let errors = match attempt(sources) {
            Ok(result) => return Some(result),
            Err(errors) => errors,
        };
        let errors = errors.iter().filter(|error| error.is_error());
        let mut places: Vec<Span> = errors.filter_map(|error| error.span).collect();
        if let Some(focus) = focus
            .take()
            .filter(|focus| places.iter().any(|own| own.file == focus.file))
        {
            places = vec![focus];
        }
        places.sort();
        for places in places.chunk_by(|a, b| a.file == b.file) {
            let (file, offsets) = (places[0].file, places.iter().map(|own| own.start as usize));
            let text = &sources.get(file).text;
            let faulty = match model::is_xml(text) {
                true => faulty_markup(text, offsets),
                false => offsets.map(|offset| declaration(text, offset)).collect(),
            };
            blank(sources, file, &faulty);
        }
    }
    None
}

/// Gives the file that has spaces in those ranges.
pub(crate) fn blank(sources: &mut Sources, file: FileId, ranges: &[Range<usize>]) -> FileId {
    let (path, mut text) = (
        sources.get(file).path.clone(),
        sources.get(file).text.clone(),
    );
    for range in ranges {
        let spaces = text[range.clone()]
            .bytes()
            .map(|byte| if byte == b'\n' { '\n' } else { ' ' });
        text.replace_range(range.clone(), &spaces.collect::<String>());
    }
    sources.add(&path, text)
}

/// The member or heading at an offset. A class keeps its name, without its supertypes.
fn declaration(text: &str, offset: usize) -> Range<usize> {
    const ENDS: [char; 4] = [';', '{', '}', '\n'];
    let mut offset = text.floor_char_boundary(offset);
    if text[offset..].is_empty() || text[offset..].starts_with('}') {
        offset = text[..offset].trim_end().len();
    }
    let start = text[..offset].rfind(ENDS).map_or(0, |before| before + 1);
    let end = text[offset..]
        .find(ENDS)
        .map_or(text.len(), |length| offset + length);
    match text[end..].chars().next() {
        Some('{') => {
            text[start..end]
                .find(" extends")
                .map_or(end, |name| start + name)..end
        }
        Some(';') => start..end + 1,
        _ => start..end,
    }
}

/// What is unfinished, or else the attribute or childless tag at each offset.
fn faulty_markup(text: &str, offsets: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    let tags = markup::scan(text).tags;
    let open = tags
        .iter()
        .filter(|tag| !tag.is_finished)
        .map(|tag| tag.range.clone());
    let attributes = tags.iter().flat_map(|tag| &tag.attributes);
    let bare = attributes
        .filter(|own| own.value.is_none())
        .map(|own| own.range.clone());
    let unfinished: Vec<_> = open.chain(bare).collect();
    if !unfinished.is_empty() {
        return unfinished;
    }
    let faulty = |offset: usize| {
        let tag = tags.iter().find(|tag| tag.range.contains(&offset))?;
        let attribute = tag
            .attributes
            .iter()
            .find(|own| own.range.contains(&offset));
        attribute
            .map(|own| own.range.clone())
            .or(tag.is_empty.then(|| tag.range.clone()))
    };
    offsets.filter_map(faulty).collect()
}
