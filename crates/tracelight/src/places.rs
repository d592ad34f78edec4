//! Turns the engine's spans, diagnostics and elements into those of the reports.

use model::{ElementId, Model};
use syntax::{Sources, Span};

use crate::report::{Diagnostic, Element, Location, Note, Severity};

/// The most bytes of an element's text that a report quotes.
const QUOTED: usize = 120;

pub(crate) fn location(sources: &Sources, span: Span) -> Location {
    let source = sources.get(span.file);
    let (line, column) = source.position(span.start);
    Location {
        file: source.path.clone(),
        line,
        column,
        start: span.start,
        end: span.end,
    }
}

/// A problem with a whole element or test is marked on its first line only.
pub(crate) fn diagnostic(sources: &Sources, diagnostic: &syntax::Diagnostic) -> Diagnostic {
    let place = |span: Option<Span>| {
        span.map(|span| location(sources, first_line(sources, span, usize::MAX)))
    };
    let note = |note: &syntax::Note| Note {
        message: note.message.clone(),
        location: place(note.span),
    };
    Diagnostic {
        severity: if diagnostic.is_error() {
            Severity::Error
        } else {
            Severity::Warning
        },
        message: diagnostic.message.clone(),
        location: place(diagnostic.span),
        hints: diagnostic.hints.clone(),
        notes: diagnostic.notes.iter().map(note).collect(),
    }
}

pub(crate) fn element(
    sources: &Sources,
    model: &Model,
    element: ElementId,
    fragment: String,
) -> Element {
    let (store, span) = (&model.store, model.span(element));
    let text = span.map_or(String::new(), |span| {
        let (line, shown) = (
            first_line(sources, span, QUOTED + 4),
            first_line(sources, span, QUOTED),
        );
        format!(
            "{}{}",
            sources.text(shown),
            if line == shown { "" } else { "…" }
        )
    });
    Element {
        element: fragment,
        class: store.metamodel()[store.class(element)].name.clone(),
        name: store.name(element).map(String::from),
        location: span.map(|span| location(sources, span)),
        text,
    }
}

/// The text of a span on one line, with single spaces in place of its line breaks.
pub(crate) fn one_line(sources: &Sources, span: Span) -> String {
    sources
        .text(span)
        .lines()
        .map(str::trim)
        .collect::<Vec<_>>()
        .join(" ")
}

fn first_line(sources: &Sources, span: Span, most: usize) -> Span {
    let text = sources.text(span);
    let line = text[..text.floor_char_boundary(most)]
        .lines()
        .next()
        .unwrap_or_default();
    Span {
        end: span.start + line.trim_end().len() as u32,
        ..span
    }
}
