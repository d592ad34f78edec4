//! A trace as an indented tree.

use tracelight::report::{EntryKind, TraceEntry, TraceReport};

use super::{CELL, Texts, VALUE, place, verdict};
use crate::page::{BOLD, CYAN, DIM, PLAIN, Page, Piece, RED, counted, cut, piece};

/// Deeper entries are indented no further, and give their depth as a number.
const DEPTH: usize = 20;

pub(crate) fn trace(page: &mut Page, texts: &Texts, report: &TraceReport, number: usize) {
    page.line([
        verdict(report.verdict),
        piece(BOLD, format!("  {}", cut(&report.test, VALUE))),
        piece(
            DIM,
            format!("  test {number}, {}", counted(report.steps, "step")),
        ),
    ]);
    page.gap();
    report
        .entries
        .iter()
        .for_each(|own| page.line(entry(texts, own)));
    let (shown, total) = (report.entries.len() as u64, report.total);
    let end = report.from + shown;
    if shown < total {
        page.gap();
        page.say(
            DIM,
            match shown {
                0 => format!("None of its {total} entries is in that range."),
                _ => format!("These are entries {} to {end} of {total}.", report.from + 1),
            },
        );
    }
    if shown > 0 && end < total {
        let last = total - shown;
        let more = if last > end {
            format!(", and `--from {last}` the last")
        } else {
            String::new()
        };
        page.say(
            DIM,
            format!("`--from {end}` shows the next{more}. `--count` sets how many."),
        );
    }
}

fn entry(texts: &Texts, entry: &TraceEntry) -> Vec<Piece> {
    let depth = entry.depth as usize;
    let mut indent = format!("  {}", "│ ".repeat(depth.min(DEPTH)));
    if depth > DEPTH {
        indent += &format!("({depth} deep) ");
    }
    let (indent, text) = (piece(DIM, indent), cut(&entry.text, VALUE));
    let place = piece(
        DIM,
        entry
            .location
            .as_ref()
            .map_or_else(String::new, |own| format!("  {}", place(Some(own)))),
    );
    match (entry.kind, &entry.change) {
        (EntryKind::Message, _) => vec![piece(BOLD, text), place],
        (EntryKind::Failure, _) => vec![indent, piece(RED, format!("✗ {text}")), place],
        (EntryKind::Print, _) => vec![indent, piece(DIM, "prints "), piece(PLAIN, text)],
        (_, Some(change)) => {
            let (before, after) = (cut(&change.before, CELL), cut(&change.after, CELL));
            let was = if before.is_empty() {
                " (new)".into()
            } else {
                format!(" (was {before})")
            };
            vec![
                indent,
                piece(DIM, format!("{text}: ")),
                piece(PLAIN, format!("{} = {after}", change.feature)),
                piece(DIM, was),
            ]
        }
        _ => {
            let operation = entry.operation.as_ref().map(|own| format!(": {own}"));
            vec![
                indent,
                piece(CYAN, text),
                piece(PLAIN, operation.unwrap_or_default()),
                piece(PLAIN, quote(texts, entry).unwrap_or_default()),
                place,
            ]
        }
    }
}

/// The start of a nameless element's text, without which its steps would look like any other's.
fn quote(texts: &Texts, entry: &TraceEntry) -> Option<String> {
    let is_nameless = !entry.text.contains(' ') && entry.element.as_deref() != Some("/");
    let location = entry.location.as_ref().filter(|_| is_nameless)?;
    let source = texts.workspace.as_ref()?.source(&location.file)?;
    let whole = source.get(location.start as usize..location.end as usize)?;
    let line = whole.lines().next()?.trim_end_matches([' ', '{']);
    let says_something = !line.is_empty() && !line.starts_with('<');
    says_something.then(|| format!(" `{}`", cut(line, CELL)))
}
