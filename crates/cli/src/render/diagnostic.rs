//! A problem, with the lines of source that it points at.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use tracelight::Workspace;
use tracelight::report::{Diagnostic, Location, Severity};

use super::VALUE;
use crate::failure::Failure;
use crate::page::{Page, cut, harmless};

/// The most bytes of a line that are quoted before the marked text, and from its start on.
const BEFORE: usize = 60;
const AFTER: usize = 100;

/// The most columns of a message or a hint.
const MESSAGE: usize = 1000;

/// The texts that locations refer to.
#[derive(Default)]
pub(crate) struct Texts {
    pub(crate) workspace: Option<Workspace>,
    pub(crate) query: String,
}

pub(crate) fn diagnostic(page: &mut Page, texts: &Texts, diagnostic: &Diagnostic) {
    let level = if diagnostic.severity == Severity::Warning {
        Level::WARNING
    } else {
        Level::ERROR
    };
    page.styled(0, &problem(texts, level, diagnostic, &[]));
    page.gap();
}

pub(crate) fn failure(page: &mut Page, texts: &Texts, failure: &Failure) {
    match failure {
        Failure::Engine(all) => all.iter().for_each(|own| diagnostic(page, texts, own)),
        Failure::Own { message, hint } => {
            let hints = hint.iter().map(|hint| Level::HELP.message(shown(hint)));
            let group = Group::with_title(Level::ERROR.primary_title(shown(message)));
            page.styled(0, &Renderer::styled().render(&[group.elements(hints)]));
        }
    }
}

/// `values` are shown under the excerpt, each after its name.
pub(super) fn problem(
    texts: &Texts,
    level: Level<'static>,
    diagnostic: &Diagnostic,
    values: &[(&'static str, &str)],
) -> String {
    let group = Group::with_title(level.primary_title(shown(&diagnostic.message)));
    let values = values.iter().map(|(name, value)| {
        Level::NOTE
            .with_name(*name)
            .message(harmless(&cut(value, VALUE)))
    });
    let notes = diagnostic.notes.iter().map(|note| {
        let place = note
            .location
            .as_ref()
            .map(|own| format!(", at {}:{}:{}", own.file, own.line, own.column));
        Level::NOTE.message(shown(&note.message) + &harmless(&place.unwrap_or_default()))
    });
    let hints = diagnostic
        .hints
        .iter()
        .map(|hint| Level::HELP.message(shown(hint)));
    let group = match &diagnostic.location {
        Some(location) => texts.quote(group, location),
        None => group,
    };
    let group = group.elements(values.chain(notes).chain(hints));
    Renderer::styled()
        .term_width(usize::MAX / 2)
        .render(&[group])
}

impl Texts {
    fn quote(&self, group: Group<'static>, location: &Location) -> Group<'static> {
        let origin = Origin::path(harmless(&location.file))
            .line(location.line as usize)
            .char_column(location.column as usize);
        let text = match location.file.as_str() {
            "<query>" => Some(self.query.as_str()),
            file => self
                .workspace
                .as_ref()
                .and_then(|workspace| workspace.source(file)),
        };
        let range = location.start as usize..location.end as usize;
        let snippet = text
            .and_then(|text| excerpt(text, range))
            .map(|(line, marked)| {
                Snippet::source(line)
                    .line_start(location.line as usize)
                    .annotation(AnnotationKind::Primary.span(marked))
            });
        group.element(origin).elements(snippet)
    }
}

/// The part of a line around a range, and where the range is in it. A line can be a whole file.
fn excerpt(text: &str, range: Range<usize>) -> Option<(String, Range<usize>)> {
    let (before, after) = text.split_at_checked(range.start)?;
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(BEFORE))..];
    let lead = match near.rfind('\n') {
        Some(end) => harmless(&near[end + 1..]),
        None if near.len() < before.len() => harmless(&format!("…{near}")),
        None => harmless(near),
    };
    let near = &after[..after.floor_char_boundary(AFTER)];
    let (line, dots) = match near.find(['\n', '\r']) {
        Some(end) => (&near[..end], ""),
        None => (near, if near.len() < after.len() { "…" } else { "" }),
    };
    let (marked, rest) = line.split_at(line.floor_char_boundary(range.len()));
    let (marked, rest) = (harmless(marked), harmless(rest));
    let range = lead.len()..lead.len() + marked.len();
    Some((format!("{lead}{marked}{rest}{dots}"), range))
}

fn shown(message: &str) -> String {
    harmless(&cut(message, MESSAGE))
}
