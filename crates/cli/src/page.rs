//! Styled text for a terminal. Whatever goes in comes out without control characters.

use std::fmt::Write as _;
use std::io::{self, Write as _};

use anstream::adapter::strip_str;
use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub(crate) const PLAIN: Style = Style::new();
pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const RED: Style = AnsiColor::Red.on_default();
pub(crate) const GREEN: Style = AnsiColor::Green.on_default();
pub(crate) const YELLOW: Style = AnsiColor::Yellow.on_default();
pub(crate) const CYAN: Style = AnsiColor::Cyan.on_default();

#[derive(Default)]
pub(crate) struct Page(String);

/// Text in one style.
#[derive(Clone)]
pub(crate) struct Piece {
    style: Style,
    text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Align {
    Left,
    Right,
}

impl Page {
    pub(crate) fn line(&mut self, pieces: impl IntoIterator<Item = Piece>) {
        for Piece { style, text } in pieces {
            let _ = write!(self.0, "{style}{text}{style:#}");
        }
        self.0.push('\n');
    }

    pub(crate) fn say(&mut self, style: Style, text: impl AsRef<str>) {
        self.line([piece(style, text)]);
    }

    /// Ends a paragraph, unless there is none to end.
    pub(crate) fn gap(&mut self) {
        if !self.0.is_empty() && !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    /// Lines up rows of cells. Columns past the end of `aligns` are aligned left.
    pub(crate) fn table(&mut self, aligns: &[Align], rows: Vec<Vec<Piece>>) {
        let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
        for row in &rows {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.text.width().max(*width);
            }
        }
        for row in rows {
            let (mut line, mut pending) = (Vec::new(), 0);
            for (column, cell) in row.into_iter().enumerate() {
                let spare = widths[column] - cell.text.width();
                let before = if aligns.get(column) == Some(&Align::Right) {
                    spare
                } else {
                    0
                };
                pending += before;
                if !cell.text.is_empty() {
                    line.extend([piece(PLAIN, " ".repeat(pending)), cell]);
                    pending = 0;
                }
                pending += spare - before + 2;
            }
            self.line(line);
        }
    }

    /// Adds lines that a library has styled, from text that went through [`harmless`].
    pub(crate) fn styled(&mut self, indent: usize, lines: &str) {
        for line in lines.lines() {
            let indent = if line.is_empty() { 0 } else { indent };
            let _ = writeln!(self.0, "{:indent$}{line}", "");
        }
    }

    /// Colours are for terminals, unless `NO_COLOR` or `CLICOLOR_FORCE` says otherwise.
    pub(crate) fn write_to(&self, mut stream: impl RawStream + AsLockedWrite) -> io::Result<()> {
        if AutoStream::choice(&stream) == ColorChoice::Never {
            // The stream could strip them too, but would then write each line on its own.
            return stream.write_all(strip_str(&self.0).to_string().as_bytes());
        }
        AutoStream::auto(stream).write_all(self.0.as_bytes())
    }
}

pub(crate) fn piece(style: Style, text: impl AsRef<str>) -> Piece {
    Piece {
        style,
        text: harmless(text.as_ref()),
    }
}

/// Spells out the characters that a terminal would obey.
pub(crate) fn harmless(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => shown.push_str("    "),
            _ if is_obeyed(character) => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    shown
}

/// Control characters, and those that reorder the rest of a line.
pub(crate) fn is_obeyed(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The start of a text that fits in some columns, with `…` in place of the rest.
pub(crate) fn cut(text: &str, columns: usize) -> String {
    let mut used = 0;
    let overflows = |character: char| {
        used += character.width().unwrap_or(1).max(1);
        used > columns
    };
    match text.find(overflows) {
        Some(end) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A number with its noun, as in `1 test` and `2 tests`.
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}
