//! A change to a file, line by line.

use tracelight::report::{Diff, DiffKind};

use crate::page::{DIM, GREEN, PLAIN, Page, RED, piece};

pub(crate) fn diff(page: &mut Page, diff: &Diff) {
    let last = diff.lines.iter().map(|own| own.line).max().unwrap_or(0);
    let width = last.to_string().len() + 4;
    for (line, starts_hunk) in diff.shown() {
        if starts_hunk {
            page.say(DIM, format!("{:>width$}", "⋮"));
        }
        let (style, sign) = match line.kind {
            DiffKind::Removed => (RED, '-'),
            DiffKind::Added => (GREEN, '+'),
            _ => (PLAIN, ' '),
        };
        let [before, changed, after] = line.parts(diff.indent());
        page.line([
            piece(DIM, format!("{:>width$} ", line.line)),
            piece(style, format!("{sign} {before}")),
            piece(style.bold().underline(), changed),
            piece(style, after),
        ]);
    }
}
