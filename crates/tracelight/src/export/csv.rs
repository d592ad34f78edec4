//! The coverage matrix for a spreadsheet: a row for each element, and a column for each test.

use csv::{QuoteStyle, Terminator, WriterBuilder};

use super::{status, traced, verdict_word};
use crate::report::{CoverageReport, Status, Verdict};

pub(super) fn matrix(report: &CoverageReport) -> String {
    let mut rows: Vec<Vec<String>> = Vec::new();
    let mut write = |heads: [&str; 4], cells: Vec<&str>| {
        rows.push(heads.into_iter().chain(cells).map(String::from).collect());
    };
    let tests = report.tests.iter();
    write(
        ["element", "class", "name", "line"],
        tests.clone().map(|own| own.name.as_str()).collect(),
    );
    write(
        ["verdict", "", "", ""],
        tests
            .clone()
            .map(|own| own.verdict.map_or("", verdict_word))
            .collect(),
    );
    for element in traced(report) {
        let cells = tests
            .clone()
            .map(|test| match status(test, &element.element) {
                _ if test.verdict == Some(Verdict::Inconclusive) => "",
                Status::Covered => "1",
                Status::NotCovered | Status::NotTraced => "0",
            });
        let line = element
            .location
            .as_ref()
            .map(|own| own.line.to_string())
            .unwrap_or_default();
        let name = element.name.as_deref().unwrap_or_default();
        write(
            [&element.element, &element.class, name, &line],
            cells.collect(),
        );
    }
    table(rows)
}

/// Rows of one length, as a file that a spreadsheet opens safely.
pub(crate) fn table(rows: Vec<Vec<String>>) -> String {
    // Without the mark, Excel takes the file for one in the system's own encoding. Without the
    // quotes, a spreadsheet that splits at semicolons could find a formula inside a name.
    let mut writer = WriterBuilder::new()
        .quote_style(QuoteStyle::NonNumeric)
        .terminator(Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    for row in rows {
        // Writing to memory cannot fail.
        let _ = writer.write_record(row.iter().map(|cell| inert(cell)));
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// An apostrophe keeps a spreadsheet from working out text that looks like a formula.
pub(crate) fn inert(text: &str) -> String {
    let starts_formula = text
        .trim_start()
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{text}", if starts_formula { "'" } else { "" })
}
