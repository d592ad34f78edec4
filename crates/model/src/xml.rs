//! Walks an XML file element by element, with namespaces and places, and without copying text.
//!
//! Only XML's five entities and character references are expanded, so no file can grow as it is
//! read. Nesting is bounded here, which lets the readers above recurse.

use std::borrow::Cow;

use quick_xml::XmlVersion;
use quick_xml::errors::{Error, IllFormedError};
use quick_xml::escape::{EscapeError, unescape};
use quick_xml::events::attributes::{AttrError, Attributes};
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;
use syntax::{Diagnostic, FileId, Parsed, Parser, Span, limits};

pub(crate) const XMI: &str = "http://www.omg.org/XMI";
pub(crate) const XSI: &str = "http://www.w3.org/2001/XMLSchema-instance";

/// Whether a file is XML, as opposed to a text notation.
pub fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

pub(crate) struct Reader<'a> {
    file: FileId,
    text: &'a str,
    events: quick_xml::Reader<&'a [u8]>,
    /// Each open tag, with the length that `shadowed` had before it.
    open: Vec<(Tag<'a>, usize)>,
    /// Whether the latest tag closed itself.
    is_empty: bool,
    namespaces: FxHashMap<&'a str, Cow<'a, str>>,
    shadowed: Vec<(&'a str, Option<Cow<'a, str>>)>,
    /// A number that changes whenever a prefix changes its meaning.
    pub(crate) bindings: u32,
    /// Those of the latest tag, without its namespace declarations.
    pub(crate) attributes: Vec<Attribute<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Tag<'a> {
    /// As written, with its prefix.
    pub(crate) name: &'a str,
    /// From `<` to the end of the name.
    pub(crate) span: Span,
}

pub(crate) struct Attribute<'a> {
    pub(crate) name: &'a str,
    pub(crate) role: Role,
    pub(crate) value: Cow<'a, str>,
    pub(crate) name_span: Span,
    /// Without the quotes.
    pub(crate) span: Span,
}

/// What an attribute means in XMI.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Feature,
    Type,
    Id,
    IdReference,
    Nil,
    /// Versions, schema locations and the like, which say nothing about the model.
    Remark,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(file: FileId, text: &'a str) -> Reader<'a> {
        Reader {
            file,
            text,
            events: quick_xml::Reader::from_str(text),
            open: Vec::new(),
            is_empty: false,
            namespaces: FxHashMap::default(),
            shadowed: Vec::new(),
            bindings: 0,
            attributes: Vec::new(),
        }
    }

    /// Opens the file's one top element.
    pub(crate) fn top(&mut self) -> Parsed<Tag<'a>> {
        let start = Span::new(self.file, 0..0);
        (self.child()?).ok_or_else(|| Diagnostic::error(start, "there is no XML element"))
    }

    /// Checks that nothing follows the top element.
    pub(crate) fn finish(&mut self) -> Parsed<()> {
        match self.child()? {
            None => Ok(()),
            Some(tag) => Err(Diagnostic::error(tag.span, "XML allows one top element")
                .hint("put several roots inside `<xmi:XMI>`")),
        }
    }

    /// Opens the next child of the open element, or else closes that element.
    pub(crate) fn child(&mut self) -> Parsed<Option<Tag<'a>>> {
        self.advance(|text, span| match text.trim_ascii() {
            "" => Ok(()),
            _ => {
                let blank = text.len() - text.trim_ascii_start().len();
                let start = span.end.min(span.start + blank as u32);
                let message = "expected an XML element, found text";
                Err(Diagnostic::error(Span { start, ..span }, message))
            }
        })
    }

    /// Closes the open element, and gives its text with the place of that.
    pub(crate) fn content(&mut self) -> Parsed<(Cow<'a, str>, Span)> {
        let mut content = Cow::Borrowed("");
        let mut place = Span::new(self.file, self.position()..self.position());
        let child = self.advance(|text, span| {
            content += text;
            place = place.to(span);
            Ok(())
        })?;
        match child {
            None => Ok((content, place)),
            Some(tag) => {
                let message = format!("expected text, found the element `{}`", tag.name);
                Err(Diagnostic::error(tag.span, message).hint("write `<` as `&lt;`"))
            }
        }
    }

    /// Closes the open element, whatever it holds.
    pub(crate) fn skip(&mut self) -> Parsed<()> {
        let depth = self.open.len();
        while self.open.len() >= depth.max(1) {
            self.advance(|_, _| Ok(()))?;
        }
        Ok(())
    }

    /// From a tag to the end of what has been read.
    pub(crate) fn span_from(&self, tag: Tag) -> Span {
        Span::new(self.file, tag.span.start as usize..self.position())
    }

    pub(crate) fn attribute(&self, role: Role) -> Option<&Attribute<'a>> {
        self.attributes.iter().find(|own| own.role == role)
    }

    /// The namespace that a prefix stands for. The default one has the empty prefix.
    pub(crate) fn namespace(&self, prefix: &str) -> Option<&str> {
        self.namespaces.get(prefix).map(|uri| &**uri)
    }

    /// The local name of one of XMI's own elements, such as `XMI` and `Extension`.
    pub(crate) fn xmi_name(&self, tag: Tag<'a>) -> Option<&'a str> {
        let (prefix, local) = split(tag.name);
        (local == "XMI" || self.is_xmi(prefix)).then_some(local)
    }

    /// EMF knows the usual prefixes even where they are not declared.
    fn is_xmi(&self, prefix: &str) -> bool {
        let is_omg = |uri: &str| uri.contains("omg.org/") && uri.contains("/XMI");
        prefix == "xmi" || !prefix.is_empty() && self.namespace(prefix).is_some_and(is_omg)
    }

    fn advance(
        &mut self,
        mut on_text: impl FnMut(Cow<'a, str>, Span) -> Parsed<()>,
    ) -> Parsed<Option<Tag<'a>>> {
        while !std::mem::take(&mut self.is_empty) {
            let start = self.position();
            let event = (self.events.read_event()).map_err(|error| self.malformed(&error))?;
            let span = Span::new(self.file, start..self.position());
            match event {
                Event::Start(tag) => return self.enter(&tag).map(Some),
                Event::Empty(tag) => {
                    self.is_empty = true;
                    return self.enter(&tag).map(Some);
                }
                Event::End(_) => break,
                Event::Text(text) => on_text(text.xml10_content(), span)?,
                Event::CData(text) => on_text(text.xml10_content(), span)?,
                Event::GeneralRef(_) => {
                    let text = unescape(self.text.get(span.range()).unwrap_or_default());
                    on_text(text.map_err(|error| bad_escape(&error, span))?, span)?;
                }
                Event::Eof => {
                    let Some((tag, _)) = self.open.last() else {
                        break;
                    };
                    let message = format!("`<{}>` is never closed", tag.name);
                    return Err(Diagnostic::error(tag.span, message));
                }
                Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) => {}
            }
        }
        self.leave();
        Ok(None)
    }

    fn enter(&mut self, start: &BytesStart) -> Parsed<Tag<'a>> {
        let whole = self.span_of(start);
        let content = self.text.get(whole.range()).unwrap_or_default();
        let name = content.get(..start.name().0.len()).unwrap_or_default();
        let mut span = self.span_of(name);
        span.start = span.start.saturating_sub(1);
        if self.open.len() >= limits::NESTING {
            return Err(Parser::too_deep(span));
        }
        let tag = Tag { name, span };
        self.open.push((tag, self.shadowed.len()));
        self.attributes.clear();
        let mut has_prefixes = false;
        for attribute in Attributes::new(content, name.len()) {
            let attribute = attribute.map_err(|error| bad_attribute(&error, whole))?;
            let (name, span) = (attribute.key.0, self.span_of(&attribute.value));
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            let value = value.map_err(|error| match error {
                Error::Escape(error) => bad_escape(&error, span),
                _ => Diagnostic::error(span, error.to_string()),
            })?;
            match split(name) {
                ("xmlns", prefix) => self.bind(prefix, value),
                ("", "xmlns") => self.bind("", value),
                (prefix, _) => {
                    has_prefixes |= !prefix.is_empty();
                    self.attributes.push(Attribute {
                        name,
                        role: Role::Feature,
                        value,
                        name_span: self.span_of(name),
                        span,
                    });
                }
            }
        }
        // A prefix may be declared after its use in the same tag.
        for index in 0..if has_prefixes {
            self.attributes.len()
        } else {
            0
        } {
            let (prefix, local) = split(self.attributes[index].name);
            self.attributes[index].role = self.role(prefix, local);
            self.attributes[index].name = local;
        }
        Ok(tag)
    }

    fn role(&self, prefix: &str, local: &str) -> Role {
        let is_reserved = matches!(prefix, "xsi" | "xml")
            || self.is_xmi(prefix)
            || !prefix.is_empty() && self.namespace(prefix) == Some(XSI);
        match local {
            _ if !is_reserved => Role::Feature,
            "type" => Role::Type,
            "id" => Role::Id,
            "idref" => Role::IdReference,
            "nil" => Role::Nil,
            _ => Role::Remark,
        }
    }

    fn bind(&mut self, prefix: &'a str, uri: Cow<'a, str>) {
        let before = self.namespaces.insert(prefix, uri);
        self.shadowed.push((prefix, before));
        self.bindings += 1;
    }

    fn leave(&mut self) {
        let kept = self.open.pop().map_or(0, |(_, kept)| kept);
        while self.shadowed.len() > kept
            && let Some((prefix, before)) = self.shadowed.pop()
        {
            match before {
                Some(uri) => self.namespaces.insert(prefix, uri),
                None => self.namespaces.remove(prefix),
            };
            self.bindings += 1;
        }
    }

    fn position(&self) -> usize {
        self.events.buffer_position() as usize
    }

    /// The place of a piece that is borrowed from the text.
    fn span_of(&self, piece: &str) -> Span {
        let start = piece
            .as_ptr()
            .addr()
            .wrapping_sub(self.text.as_ptr().addr());
        let start = start.min(self.text.len());
        Span::new(self.file, start..self.text.len().min(start + piece.len()))
    }

    #[cold]
    fn malformed(&self, error: &Error) -> Diagnostic {
        let start = self
            .text
            .floor_char_boundary(self.events.error_position() as usize);
        let span = Span::new(self.file, start..self.text.ceil_char_boundary(start + 1));
        match error {
            Error::IllFormed(IllFormedError::MismatchedEndTag { expected, found }) => {
                Diagnostic::error(
                    span,
                    format!("expected `</{expected}>`, found `</{found}>`"),
                )
                .note(self.open.last().map(|(tag, _)| tag.span), "it opens here")
            }
            Error::IllFormed(IllFormedError::UnclosedReference) => stray_ampersand(span),
            Error::IllFormed(cause) => Diagnostic::error(span, format!("bad XML: {cause}")),
            Error::Syntax(cause) => Diagnostic::error(span, format!("bad XML: {cause}")),
            _ => Diagnostic::error(span, format!("bad XML: {error}")),
        }
    }
}

/// The prefix of a name, which may be empty, and the rest.
#[inline]
pub(crate) fn split(name: &str) -> (&str, &str) {
    match name.bytes().position(|byte| byte == b':') {
        Some(colon) => (&name[..colon], &name[colon + 1..]),
        None => ("", name),
    }
}

#[cold]
fn bad_attribute(error: &AttrError, tag: Span) -> Diagnostic {
    let (offset, message) = match *error {
        AttrError::ExpectedName(at) => (at, "expected the name of an attribute"),
        AttrError::ExpectedEq(at) => (at, "expected `=` after the name of an attribute"),
        AttrError::ExpectedValue(at) => (at, "expected a value after `=`"),
        AttrError::UnquotedValue(at) => (at, "the value of an attribute needs straight quotes"),
        AttrError::ExpectedQuote(at, _) => (at, "the value of an attribute is never closed"),
        AttrError::Duplicated(at, _) => (at, "this attribute is given twice"),
    };
    let start = tag.end.min(tag.start + offset as u32);
    let end = start;
    Diagnostic::error(Span { start, end, ..tag }, message)
}

#[cold]
fn bad_escape(error: &EscapeError, span: Span) -> Diagnostic {
    match error {
        EscapeError::UnrecognizedEntity(_, name) if syntax::is_name(name) => {
            Diagnostic::error(span, format!("the entity `&{name};` is not supported"))
                .hint("write the text itself, or character references such as `&#233;`")
        }
        EscapeError::InvalidCharRef(_) => {
            Diagnostic::error(span, "this character reference names no character")
        }
        _ => stray_ampersand(span),
    }
}

fn stray_ampersand(span: Span) -> Diagnostic {
    Diagnostic::error(span, "in XML, `&` starts an entity").hint("write it as `&amp;`")
}
