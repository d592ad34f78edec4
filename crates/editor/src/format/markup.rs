//! The tags of an XML text that is still being typed, where a parser would stop at the first slip.

use std::ops::Range;

use crate::Colour;

#[derive(Default)]
pub(crate) struct Markup {
    pub(crate) tags: Vec<Tag>,
    /// Comments, and declarations such as `<?xml … ?>`.
    remarks: Vec<Range<usize>>,
}

pub(crate) struct Tag {
    pub(crate) range: Range<usize>,
    pub(crate) name: Range<usize>,
    pub(crate) attributes: Vec<Attribute>,
    /// `</name>`
    pub(crate) is_end: bool,
    /// `<name/>`
    pub(crate) is_empty: bool,
    pub(crate) is_finished: bool,
}

pub(crate) struct Attribute {
    pub(crate) range: Range<usize>,
    pub(crate) name: Range<usize>,
    /// Without its quotes.
    pub(crate) value: Option<Range<usize>>,
}

pub(crate) fn scan(text: &str) -> Markup {
    let (mut markup, mut offset) = (Markup::default(), 0);
    while let Some(start) = text[offset..].find('<').map(|length| offset + length) {
        let rest = &text[start..];
        if rest.starts_with("<!") || rest.starts_with("<?") {
            let close = if rest.starts_with("<!--") { "-->" } else { ">" };
            offset = rest
                .find(close)
                .map_or(text.len(), |length| start + length + close.len());
            markup.remarks.push(start..offset);
        } else {
            offset = markup.tags.push_mut(tag(text, start)).range.end;
        }
    }
    markup
}

pub(crate) fn colours(text: &str) -> Vec<(Range<usize>, Colour)> {
    let Markup { tags, remarks } = scan(text);
    let mut colours: Vec<_> = remarks
        .into_iter()
        .map(|range| (range, Colour::Comment))
        .collect();
    for tag in tags {
        colours.extend([
            (tag.range.start..tag.name.start, Colour::Symbol),
            (tag.name, Colour::Keyword),
        ]);
        for Attribute { range, name, value } in tag.attributes {
            colours.push((name, Colour::Property));
            colours.extend(value.map(|value| (value.start - 1..range.end, Colour::String)));
        }
        let close = usize::from(tag.is_finished) + usize::from(tag.is_empty);
        colours.push((tag.range.end - close..tag.range.end, Colour::Symbol));
    }
    colours
}

/// It ends at its `>`, or else before the next `<`, which XML allows nowhere inside a tag.
fn tag(text: &str, start: usize) -> Tag {
    let limit = text[start + 1..]
        .find('<')
        .map_or(text.len(), |length| start + 1 + length);
    let text = &text[..limit];
    let run = |from: usize, test: fn(char) -> bool| {
        text[from..]
            .find(|own| !test(own))
            .map_or(limit, |length| from + length)
    };
    let name = |from: usize| from..run(from, |own| !own.is_whitespace() && !"/>=\"'".contains(own));
    let is_end = text[start..].starts_with("</");
    let mut tag = Tag {
        range: start..limit,
        name: name(start + 1 + usize::from(is_end)),
        attributes: Vec::new(),
        is_end,
        is_empty: false,
        is_finished: false,
    };
    let mut offset = tag.name.end;
    loop {
        offset = run(offset, |own| own.is_whitespace() || "/=\"'".contains(own));
        if text[offset..].starts_with('>') {
            (tag.range.end, tag.is_finished) = (offset + 1, true);
            tag.is_empty = !is_end && text[..offset].ends_with('/');
        }
        if tag.is_finished || offset == limit {
            return tag;
        }
        let (name, mut value) = (name(offset), None);
        offset = name.end;
        let equals = run(offset, char::is_whitespace);
        if text[equals..].starts_with('=') {
            offset = equals + 1;
            let quote = run(offset, char::is_whitespace);
            if let Some(mark @ ('"' | '\'')) = text[quote..].chars().next() {
                let end = text[quote + 1..]
                    .find(mark)
                    .map_or(limit, |length| quote + 1 + length);
                (value, offset) = (Some(quote + 1..end), limit.min(end + 1));
            }
        }
        tag.attributes.push(Attribute {
            range: name.start..offset,
            name,
            value,
        });
    }
}
