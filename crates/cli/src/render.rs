//! Reports as text for people.

mod coverage;
mod diagnostic;
mod ranking;
mod tests;
mod trace;

use tracelight::report::{Element, Location, Verdict};

use crate::page::{GREEN, Piece, RED, YELLOW, cut, piece};
pub(crate) use coverage::{matrix, reasons};
pub(crate) use diagnostic::{Texts, diagnostic, failure};
pub(crate) use ranking::ranking;
pub(crate) use tests::{summary, tests};
pub(crate) use trace::trace;

/// The most columns for an element or a name in a table, and for a value on a line of its own.
const CELL: usize = 56;
const VALUE: usize = 300;

/// A path as it has to be typed in a shell.
pub(crate) fn shell_word(path: &str) -> String {
    let path = if path.starts_with('-') {
        format!("./{path}")
    } else {
        path.to_owned()
    };
    if !path.is_empty()
        && path
            .chars()
            .all(|own| own.is_alphanumeric() || "/._-".contains(own))
    {
        return path;
    }
    format!("'{}'", path.replace('\'', r"'\''"))
}

fn verdict(verdict: Verdict) -> Piece {
    match verdict {
        Verdict::Pass => piece(GREEN.bold(), "PASS"),
        Verdict::Fail => piece(RED.bold(), "FAIL"),
        _ => piece(YELLOW.bold(), "INCONCLUSIVE"),
    }
}

fn place(location: Option<&Location>) -> String {
    location.map_or_else(String::new, |own| format!("{}:{}", own.file, own.line))
}

/// An element as it is written. A tag of XMI says less than the class and the name do.
fn label(element: &Element) -> String {
    if !element.text.is_empty() && !element.text.starts_with('<') {
        return cut(element.text.trim_end_matches([' ', '{']), CELL);
    }
    let name = element.name.as_deref().filter(|name| !name.is_empty());
    cut(
        format!("{} {}", element.class, name.unwrap_or_default()).trim_end(),
        CELL,
    )
}
