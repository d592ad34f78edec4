//! What the editors draw on and beside their text, in the shapes that `web/js/editor.ts` takes.

use std::collections::BTreeMap;

use serde::Serialize;
use tracelight::report::{Diagnostic, Highlight, HighlightKind, Location, Severity, Status};

use crate::kinds::Showing;
use crate::outcome::{Outcome, Selection};
use crate::text::{Offsets, Pane};
use crate::words;

/// The gutter gives no rank beyond this one, so that the few that matter stand out.
pub(crate) const LAST_RANK_SHOWN: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Token {
    pub from: u32,
    pub to: u32,
    pub kind: HighlightKind,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Squiggle {
    pub from: u32,
    pub to: u32,
    pub severity: Severity,
    pub message: String,
}

/// What the results say of one line.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct LineMark {
    pub line: u32,
    /// The class of its icon.
    pub icon: &'static str,
    pub rank: Option<usize>,
    /// Whether the line is tinted: it holds a failing check or the most suspicious element.
    pub alarming: bool,
    pub title: String,
    /// The marked text that starts on it.
    pub spans: Vec<SpanMark>,
}

/// A stretch of the text that was run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Span {
    pub from: u32,
    pub to: u32,
}

/// What the results say of one element or message.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SpanMark {
    pub from: u32,
    pub to: u32,
    /// `uncovered`, `suspect`, `runner-up` or `failing`.
    pub kind: &'static str,
    pub title: String,
}

impl Span {
    pub(crate) fn marked(self, kind: &'static str, title: String) -> SpanMark {
        let Span { from, to } = self;
        SpanMark {
            from,
            to,
            kind,
            title,
        }
    }
}

/// The kind of mark for the text of a suspect.
pub(crate) fn suspicion(rank: usize) -> &'static str {
    if rank == 1 { "suspect" } else { "runner-up" }
}

pub fn tokens(highlights: &[Highlight], offsets: &Offsets) -> Vec<Token> {
    let token = |highlight: &Highlight| Token {
        from: offsets.position(highlight.start),
        to: offsets.position(highlight.end),
        kind: highlight.kind,
    };
    highlights.iter().map(token).collect()
}

pub fn squiggles(diagnostics: &[Diagnostic], path: &str, offsets: &Offsets) -> Vec<Squiggle> {
    let squiggle = |diagnostic: &Diagnostic| {
        let location = diagnostic.location.as_ref().filter(|it| it.file == path)?;
        let lines = std::iter::once(&diagnostic.message).chain(&diagnostic.hints);
        Some(Squiggle {
            from: offsets.position(location.start),
            to: offsets.position(location.end),
            severity: diagnostic.severity,
            message: lines.map(String::as_str).collect::<Vec<_>>().join("\n"),
        })
    };
    diagnostics.iter().filter_map(squiggle).collect()
}

/// Coverage and rank for the model, and verdicts for the suite, in the order of the lines.
pub fn gutter(outcome: &Outcome, pane: Pane) -> Vec<LineMark> {
    let line = |location: Option<&Location>| {
        let location = location.filter(|it| outcome.pane(it) == Some(pane));
        location.map(|location| location.line)
    };
    let span_mark =
        |location: &Location, kind, title| Some(outcome.span(pane, location)?.marked(kind, title));
    let mut marks = BTreeMap::<u32, LineMark>::new();

    for (index, row) in outcome.matrix.rows.iter().enumerate() {
        let status = outcome.matrix.total.status(index);
        let line = line(row.element.location.as_ref()).filter(|_| status != Status::NotTraced);
        let Some(line) = line else { continue };
        let mark = marks.entry(line).or_default();
        // A gap must not hide behind a covered element on the same line.
        if mark.icon.is_empty() || status == Status::NotCovered {
            let (icon, words) = words::status(status);
            mark.icon = icon;
            mark.title = format!("{}: {words}", row.element.class);
        }
        if let Some(location) = row
            .element
            .location
            .as_ref()
            .filter(|_| status == Status::NotCovered)
        {
            let title = format!("No test covers this `{}`.", row.element.class);
            mark.spans.extend(span_mark(location, "uncovered", title));
        }
    }
    let suspects = outcome.suspects().iter();
    for suspect in suspects.filter(|it| it.is_suspect() && it.best <= LAST_RANK_SHOWN) {
        let mark = line(suspect.element.location.as_ref()).and_then(|line| marks.get_mut(&line));
        let (Some(mark), Some(location)) = (mark, &suspect.element.location) else {
            continue;
        };
        let kind = suspicion(suspect.best);
        let (class, rank) = (&suspect.element.class, words::rank(suspect));
        let title = format!(
            "This `{class}` has rank {rank} among the suspects. {}",
            words::evidence(suspect)
        );
        mark.spans.extend(span_mark(location, kind, title));
        if mark.rank.is_none() {
            mark.rank = Some(suspect.best);
            mark.alarming = suspect.best == 1;
            let why = match &suspect.reason {
                Some(reason) => format!(": {}", reason.replace('`', "")),
                None => format!(", score {}", suspect.score),
            };
            mark.title += &format!("; rank {}{why}", words::rank(suspect));
        }
    }

    for test in &outcome.tests.tests {
        for message in test.messages.iter().filter(|it| it.problem.is_some()) {
            if let Some(line) = line(Some(&message.location)) {
                let mark = marks.entry(line).or_default();
                mark.icon = words::verdict(message.verdict).0;
                mark.alarming = true;
                let problems = message.problem.iter();
                mark.title = problems.map(|it| it.message.as_str()).collect();
                let title = format!("This goes wrong: {}.", mark.title);
                mark.spans
                    .extend(span_mark(&message.location, "failing", title));
            }
        }
        if let Some(line) = line(Some(&test.location)) {
            let mark = marks.entry(line).or_default();
            if !mark.alarming {
                let (icon, words) = words::verdict(test.verdict);
                mark.icon = icon;
                mark.title = format!("This test {words}");
            }
        }
    }
    let marks = marks.into_iter();
    marks
        .map(|(line, mark)| LineMark { line, ..mark })
        .collect()
}

/// Where the selection is written, if that is in an editor's file.
pub fn selected(shown: &dyn Showing, selection: &Selection, pane: Pane) -> Option<Span> {
    shown.span(pane, shown.location(selection)?)
}
