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
    Element {
        element: fragment,
        class: store.metamodel()[store.class(element)].name.clone(),
        name: store.name(element).map(String::from),
        location: span.map(|span| location(sources, span)),
        text: text(sources, model, element),
    }
}

/// The first line of an element's text, unless that does not tell what the element is.
fn text(sources: &Sources, model: &Model, element: ElementId) -> String {
    let store = &model.store;
    let own_line = |element| {
        let span = model.span(element)?;
        let (line, shown) = (
            first_line(sources, span, QUOTED + 4),
            first_line(sources, span, QUOTED),
        );
        let text = format!(
            "{}{}",
            sources.text(shown),
            if line == shown { "" } else { "…" }
        );
        let starts_with_part = store
            .children(element)
            .any(|inner| model.span(inner).is_some_and(|own| own.start == span.start));
        let says_nothing = text.starts_with('{')
            || text.is_empty()
            || starts_with_part && store.container(element).is_none();
        (!says_nothing).then_some(text)
    };
    own_line(element).unwrap_or_else(|| {
        let inside = store.place(element).and_then(|(outer, feature)| {
            Some(format!(
                "{} of {}",
                store.metamodel()[feature].name,
                own_line(outer)?
            ))
        });
        inside.unwrap_or_else(|| store.label(element))
    })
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
