//! Coverage as a matrix of elements by tests, or as a reason for each element.

use std::collections::BTreeMap;

use tracelight::report::{CoverageReport, CoverageRow, Element, Status, Verdict};

use super::{CELL, VALUE, label, place, verdict};
use crate::page::Align::{Left, Right};
use crate::page::{BOLD, DIM, GREEN, PLAIN, Page, Piece, RED, counted, cut, piece};

/// With more tests than this, a count takes the place of their columns.
const COLUMNS: usize = 16;

pub(crate) fn matrix(page: &mut Page, report: &CoverageReport) {
    let has_columns = report.tests.len() <= COLUMNS;
    let mut heads = vec![
        piece(DIM, "Line"),
        piece(DIM, "Element"),
        piece(DIM, "Suite"),
    ];
    if has_columns {
        heads.extend(report.tests.iter().zip(1..).map(|(test, number)| {
            piece(
                if test.verdict == Some(Verdict::Fail) {
                    RED
                } else {
                    DIM
                },
                number.to_string(),
            )
        }));
    } else {
        heads.push(piece(DIM, "Tests"));
    }
    let mut rows = vec![heads];
    for element in in_written_order(report) {
        let suite = status(&report.total, element);
        if suite == Status::NotTraced {
            continue;
        }
        let line = element.location.as_ref().map(|own| own.line.to_string());
        let (style, mark) = if suite == Status::Covered {
            (GREEN, "✓")
        } else {
            (RED, "✗")
        };
        let mut row = vec![
            piece(DIM, line.unwrap_or_default()),
            piece(PLAIN, label(element)),
            piece(style, mark),
        ];
        let statuses = report.tests.iter().map(|test| status(test, element));
        if has_columns {
            row.extend(statuses.map(cell));
        } else {
            row.push(piece(
                PLAIN,
                statuses
                    .filter(|own| *own == Status::Covered)
                    .count()
                    .to_string(),
            ));
        }
        rows.push(row);
    }
    let untraced = report.elements.len() + 1 - rows.len();
    title(page, report);
    page.table(&[&[Right, Left][..], &[Right; COLUMNS + 1]].concat(), rows);
    if untraced > 0 {
        let (count, verb) = (
            counted(untraced, "element"),
            if untraced == 1 { "is" } else { "are" },
        );
        page.say(
            DIM,
            format!("{count} {verb} not traced. `--why` gives the reasons."),
        );
    }
    page.gap();
    percentages(page, report);
    totals(page, report);
}

pub(crate) fn reasons(page: &mut Page, report: &CoverageReport) {
    let elements = by_fragment(report);
    title(page, report);
    for element in in_written_order(report) {
        let line = piece(DIM, format!("  {}", place(element.location.as_ref())));
        page.line([piece(BOLD, label(element)), line]);
        let mut line = vec![match status(&report.total, element) {
            Status::Covered => piece(GREEN, "  covered"),
            Status::NotCovered => piece(RED, "  not covered"),
            _ => piece(PLAIN, "  not traced"),
        }];
        let reason = report.reasons.get(&element.element);
        line.extend(reason.map(|reason| piece(PLAIN, format!(", because {}", reason.text))));
        page.line(line);
        let Some(reason) = reason else { continue };
        if let Some(other) = reason
            .through
            .as_ref()
            .and_then(|own| elements.get(own.as_str()))
        {
            page.say(
                DIM,
                format!(
                    "  through {}  {}",
                    label(other),
                    place(other.location.as_ref())
                ),
            );
        }
        if let Some(rule) = &reason.rule {
            let words = reason
                .description
                .as_ref()
                .map(|own| format!(": {}", cut(own, VALUE)));
            page.say(
                DIM,
                format!(
                    "  by the rule at {}{}",
                    place(Some(rule)),
                    words.unwrap_or_default()
                ),
            );
        }
    }
    totals(page, report);
}

fn title(page: &mut Page, report: &CoverageReport) {
    if let Some(location) = report.elements.iter().find_map(|own| own.location.as_ref()) {
        page.say(BOLD, format!("Coverage of {}", location.file));
        page.gap();
    }
}

fn percentages(page: &mut Page, report: &CoverageReport) {
    let branches = |cell| report.total.branch_percent.map(|_| cell);
    let mut heads = ["", "Test", "Verdict", "Elements"]
        .map(|head| piece(DIM, head))
        .to_vec();
    heads.extend(branches(piece(DIM, "Branches")));
    let mut rows = vec![heads];
    for (test, number) in report.tests.iter().zip(1..) {
        let mut row = vec![
            piece(DIM, number.to_string()),
            piece(PLAIN, cut(&test.name, CELL)),
            test.verdict.map_or(piece(PLAIN, ""), verdict),
            piece(PLAIN, percent(test.percent)),
        ];
        row.extend(branches(piece(PLAIN, percent(test.branch_percent))));
        rows.push(row);
    }
    page.table(&[Right, Left, Left, Right, Right], rows);
}

fn totals(page: &mut Page, report: &CoverageReport) {
    let total = &report.total;
    let elements = by_fragment(report);
    page.gap();
    for branch in total.branches.iter().filter(|own| !own.covered) {
        let Some(point) = elements.get(branch.element.as_str()) else {
            continue;
        };
        let target = branch
            .target
            .as_ref()
            .and_then(|own| elements.get(own.as_str()));
        let way = target.map_or("its `else`".into(), |own| label(own));
        let place = place(target.unwrap_or(point).location.as_ref());
        page.line([
            piece(RED, "Not taken: "),
            piece(PLAIN, format!("from {} to {way}", label(point))),
            piece(DIM, format!("  {place}")),
        ]);
    }
    page.gap();
    let mut share = |what: &str, share: Option<f64>, covered: usize, all: usize| {
        let counts = piece(PLAIN, format!(" ({covered} of {all})"));
        page.line([
            piece(BOLD, format!("{what} covered: {}", percent(share))),
            counts,
        ]);
    };
    share("Elements", total.percent, total.covered, total.traced);
    if total.branch_percent.is_some() {
        let taken = total.branches.iter().filter(|own| own.covered).count();
        share(
            "Branches",
            total.branch_percent,
            taken,
            total.branches.len(),
        );
    }
}

fn in_written_order(report: &CoverageReport) -> Vec<&Element> {
    let mut elements: Vec<&Element> = report.elements.iter().collect();
    elements.sort_by_key(|own| own.location.as_ref().map(|location| location.start));
    elements
}

fn by_fragment(report: &CoverageReport) -> BTreeMap<&str, &Element> {
    report
        .elements
        .iter()
        .map(|own| (own.element.as_str(), own))
        .collect()
}

fn status(row: &CoverageRow, element: &Element) -> Status {
    row.elements
        .get(&element.element)
        .copied()
        .unwrap_or(Status::NotTraced)
}

fn cell(status: Status) -> Piece {
    match status {
        Status::Covered => piece(PLAIN, "●"),
        Status::NotCovered => piece(DIM, "·"),
        _ => piece(PLAIN, ""),
    }
}

fn percent(share: Option<f64>) -> String {
    share.map_or("–".into(), |share| format!("{share:.2}%"))
}
