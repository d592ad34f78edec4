//! CSV as spreadsheets save it: any usual separator, titles above the header, and empty rows.

use csv::{ReaderBuilder, Trim};
use rustc_hash::FxHashMap;
use syntax::{Diagnostic, FileId, Parsed, Sources, Span};

const SEPARATORS: [u8; 3] = *b",;\t";

/// What the column of the elements may be called.
const ELEMENT: [&str; 2] = ["element", "rule"];

pub(super) struct Sheet {
    pub(super) header: Row,
    /// The column that names the elements.
    pub(super) names: usize,
    /// None is empty.
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    pub(super) span: Span,
    pub(super) cells: Vec<String>,
}

impl Sheet {
    /// The header is the first row with a cell `element` and another. `form` tells what is wanted.
    pub(super) fn read(sources: &Sources, file: FileId, form: &str) -> Parsed<Sheet> {
        let text = &sources.get(file).text;
        let sheet = SEPARATORS.into_iter().find_map(|separator| {
            let mut rows = rows(file, text, separator);
            let (names, header) = rows.find_map(|row| {
                let names = ELEMENT.iter().find_map(|own| row.column(own))?;
                let filled = row.cells.iter().filter(|cell| !cell.is_empty()).count();
                (filled > 1).then_some((names, row))
            })?;
            let rows = rows.collect();
            Some(Sheet {
                header,
                names,
                rows,
            })
        });
        sheet.ok_or_else(|| {
            let message = "this has no header with a column `element`";
            Diagnostic::error(Span::new(file, 0..text.len()), message).hint(form)
        })
    }

    pub(super) fn column(&self, name: &str, form: &str) -> Parsed<usize> {
        let span = self.header.span;
        let column = self.header.column(name).ok_or_else(|| {
            Diagnostic::error(span, format!("there is no column `{name}`")).hint(form)
        })?;
        if (self.header.cells[column + 1..].iter()).any(|cell| is_titled(cell, name)) {
            let message = format!("there are two columns `{name}`");
            return Err(Diagnostic::error(span, message));
        }
        Ok(column)
    }

    /// Drops a last row that adds up the others.
    pub(super) fn drop_total(&mut self) {
        let names = self.names;
        let is_total = |row: &mut Row| {
            ["total", "totals", "sum"]
                .iter()
                .any(|own| is_titled(row.cell(names), own))
        };
        let Some(last) = self.rows.pop_if(is_total) else {
            return;
        };
        let agrees = |(column, cell): (usize, &String)| {
            let above = self.rows.iter().filter_map(|row| whole(row.cell(column)));
            whole(cell).is_none_or(|total| above.map(u64::from).sum::<u64>() == u64::from(total))
        };
        if self.rows.len() < 2 || !last.cells.iter().enumerate().all(agrees) {
            self.rows.push(last);
        }
    }

    /// The name in each row, which no other row has.
    pub(super) fn elements(&self) -> Parsed<Vec<&str>> {
        if self.rows.is_empty() {
            let message = "there is no element below this header";
            return Err(Diagnostic::error(self.header.span, message));
        }
        let mut seen = FxHashMap::default();
        let mut names = Vec::new();
        for row in &self.rows {
            let name = row.text(self.names);
            if name.is_empty() {
                return Err(Diagnostic::error(row.span, "this row names no element"));
            } else if let Some(first) = seen.insert(name, row.span) {
                let error = Diagnostic::error(row.span, format!("`{name}` has two rows"));
                return Err(error.note(first, "this is the first"));
            }
            names.push(name);
        }
        Ok(names)
    }

    /// A cell's value. `what` says what it has to be, as in "a whole number".
    pub(super) fn value<T>(
        &self,
        row: &Row,
        column: usize,
        what: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Parsed<T> {
        // A separator inside a name or a number has moved the cells after it.
        if (row.cells.iter().skip(self.header.cells.len())).any(|cell| !cell.is_empty()) {
            let error = Diagnostic::error(row.span, "this row has more cells than the header");
            return Err(error.hint("put quotes around a cell that holds the separator"));
        }
        let cell = row.cells.get(column);
        cell.and_then(|cell| parse(cell)).ok_or_else(|| {
            let found = match row.cell(column) {
                "" => "an empty cell".to_owned(),
                cell => format!("`{cell}`"),
            };
            let title = self.header.cell(column);
            let message = format!("expected {what} in the column `{title}`, found {found}");
            Diagnostic::error(row.span, message)
        })
    }
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Without the apostrophe that keeps a spreadsheet from taking it for a formula.
    pub(super) fn text(&self, column: usize) -> &str {
        let cell = self.cell(column);
        let guarded =
            (cell.strip_prefix('\'')).filter(|rest| rest.starts_with(['=', '+', '-', '@']));
        guarded.unwrap_or(cell)
    }

    pub(super) fn column(&self, name: &str) -> Option<usize> {
        self.cells.iter().position(|cell| is_titled(cell, name))
    }
}

/// `N_CF` and `n cf` are both `ncf`.
fn is_titled(cell: &str, name: &str) -> bool {
    rank::Formula::plain(cell) == name
}

/// A number with a decimal point or a decimal comma.
pub(super) fn decimal(cell: &str) -> Option<f64> {
    let number: f64 = cell.replace(',', ".").parse().ok()?;
    number.is_finite().then_some(number)
}

/// A whole number, which a spreadsheet may show as `3.00`, `1.2E+03` or `1,200`. `1.000` and
/// `1,000` are refused, since they mean one in some countries and a thousand in others.
pub(super) fn whole(cell: &str) -> Option<u32> {
    let groups: Vec<&str> = cell
        .split(['.', ',', ' ', '\u{a0}', '\u{202f}', '\''])
        .collect();
    let is_group = |own: &&str| own.len() == 3 && own.bytes().all(|digit| digit.is_ascii_digit());
    if groups.len() > 1 && !cell.starts_with('0') && groups[1..].iter().all(is_group) {
        let is_unclear = groups[1..] == ["000"] && cell.contains(['.', ',']);
        return groups.concat().parse().ok().filter(|_| !is_unclear);
    }
    let number = decimal(cell)?;
    Some(number as u32).filter(|&own| f64::from(own) == number)
}

fn rows(file: FileId, text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(text.as_bytes());
    // Text in memory, with rows of any length, has no error to give.
    let rows = reader.into_records().flatten().map(move |record| {
        let start = record.position().map_or(0, |own| own.byte() as usize);
        let rest = text.get(start..).unwrap_or_default().trim_start();
        let start = text.len() - rest.len();
        let length = rest.find(['\r', '\n']).unwrap_or(rest.len());
        Row {
            span: Span::new(file, start..start + length),
            cells: record.iter().map(String::from).collect(),
        }
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}
