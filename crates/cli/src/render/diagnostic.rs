//! A problem, with the lines of source that it points at.

use codespan_reporting::diagnostic::{Diagnostic as Shown, Label, LabelStyle};
use codespan_reporting::term::termcolor::Ansi;
use codespan_reporting::term::{self, Config};
use tracelight::report::{Diagnostic, Location, Severity};

use super::VALUE;
use super::excerpt::{Excerpts, Texts};
use crate::failure::Failure;
use crate::page::{Page, cut, harmless};

/// The most columns of a message or a hint.
const MESSAGE: usize = 1000;

/// With more notes than this, as in a list of the steps in progress, each takes only one line.
const QUOTED_NOTES: usize = 2;

pub(crate) fn diagnostic(page: &mut Page, texts: &Texts, diagnostic: &Diagnostic) {
    problem(page, 0, texts, diagnostic, &[]);
}

pub(crate) fn failure(page: &mut Page, texts: &Texts, failure: &Failure) {
    match failure {
        Failure::Engine(all) => all.iter().for_each(|own| diagnostic(page, texts, own)),
        Failure::Own { message, hint } => {
            let hints = hint.iter().map(|own| format!("help: {}", clean(own)));
            let shown = Shown::error()
                .with_message(clean(message))
                .with_notes_iter(hints);
            emit(page, 0, &Excerpts::default(), &shown);
        }
    }
}

/// `values` are lined up under the excerpt, each after its name.
pub(super) fn problem(
    page: &mut Page,
    indent: usize,
    texts: &Texts,
    diagnostic: &Diagnostic,
    values: &[(&str, &str)],
) {
    let mut excerpts = Excerpts::default();
    let mut label = |style, location: Option<&Location>| {
        let (file, marked) = excerpts.add(texts, location?)?;
        Some(Label::new(style, file, marked))
    };
    let mut shown = if diagnostic.severity == Severity::Warning {
        Shown::warning()
    } else {
        Shown::error()
    };
    shown.message = clean(&diagnostic.message);
    let location = diagnostic.location.as_ref();
    match label(LabelStyle::Primary, location) {
        Some(label) => shown.labels.push(label),
        None => shown.message += &at(location),
    }
    for (name, value) in values {
        shown
            .notes
            .push(format!("{name:>8}: {}", harmless(&cut(value, VALUE))));
    }
    for note in &diagnostic.notes {
        let (message, location) = (clean(&note.message), note.location.as_ref());
        match label(
            LabelStyle::Secondary,
            location.filter(|_| diagnostic.notes.len() <= QUOTED_NOTES),
        ) {
            Some(label) => shown.labels.push(label.with_message(message)),
            None => shown.notes.push(message + &at(location)),
        }
    }
    shown.notes.extend(
        diagnostic
            .hints
            .iter()
            .map(|own| format!("help: {}", clean(own))),
    );
    emit(page, indent, &excerpts, &shown);
}

fn emit(page: &mut Page, indent: usize, excerpts: &Excerpts, shown: &Shown<usize>) {
    let mut styled = Ansi::new(Vec::new());
    // Each label lies inside its own excerpt, and writing to memory cannot fail.
    let _ = term::emit_to_write_style(&mut styled, &Config::default(), excerpts, shown);
    page.styled(indent, &String::from_utf8_lossy(&styled.into_inner()));
    page.gap();
}

fn at(location: Option<&Location>) -> String {
    location.map_or_else(String::new, |own| {
        harmless(&format!(", at {}:{}:{}", own.file, own.line, own.column))
    })
}

fn clean(message: &str) -> String {
    harmless(&cut(message, MESSAGE))
}
