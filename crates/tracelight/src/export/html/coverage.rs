//! What each test covers, the matrix of elements and tests, and the branches.

use rustc_hash::FxHashMap;

use super::{Markup, Report, Sign, percent};
use crate::export::{status, traced};
use crate::report::{CoverageRow, Element, Status};

/// The most tests that get a column each. More would not fit on paper.
const COLUMNS: usize = 16;

impl Report<'_> {
    pub(super) fn reach(&self, page: &mut Markup) {
        let report = &self.coverage;
        page.table(
            &["Test", "Covered", "Elements", "Branches"],
            "Test",
            |page| {
                for (number, row) in (1..).zip(&report.tests) {
                    shares(page, row, |page| {
                        row.verdict
                            .iter()
                            .for_each(|&own| Sign::of_verdict(own).write(page));
                        page.text(" ");
                        page.link(
                            &format!("test-{number}"),
                            &format!("{number}. {}", row.name),
                        );
                    });
                }
                shares(page, &report.total, |page| page.leaf("b", "", "All tests"));
            },
        );
        self.matrix(page);
        if !report.total.branches.is_empty() {
            self.branches(page);
        }
    }

    fn matrix(&self, page: &mut Markup) {
        let report = &self.coverage;
        page.leaf("h3", "", "Elements");
        let untraced = report.elements.len() - report.total.traced;
        let legend = format!("● covered, ○ not covered. Not traced, and left out: {untraced}.");
        page.leaf("p", "aside", &legend);
        let fits = report.tests.len() <= COLUMNS;
        let numbers: Vec<_> = (1..=report.tests.len())
            .map(|own| own.to_string())
            .collect();
        let mut heads = vec!["Element", "All"];
        if fits {
            heads.extend(numbers.iter().map(String::as_str));
        } else {
            heads.push("Tests");
        }
        let cell = |page: &mut Markup, row, element: &Element| {
            page.nest("td", "", |page| {
                Sign::of_status(status(row, &element.element)).write(page)
            });
        };
        page.table(&heads, "Element", |page| {
            let mut elements: Vec<_> = traced(report).collect();
            elements.sort_by_key(|own| own.location.as_ref().map(|place| place.start));
            for element in elements {
                page.nest("tr", "", |page| {
                    self.element_cell(page, element);
                    cell(page, &report.total, element);
                    let tests = report.tests.iter();
                    if fits {
                        return tests.for_each(|row| cell(page, row, element));
                    }
                    let covering =
                        tests.filter(|row| status(row, &element.element) == Status::Covered);
                    page.leaf(
                        "td",
                        "",
                        &format!("{} of {}", covering.count(), numbers.len()),
                    );
                });
            }
        });
    }

    fn branches(&self, page: &mut Markup) {
        let elements = self.coverage.elements.iter();
        let elements: FxHashMap<_, _> = elements.map(|own| (&own.element, own)).collect();
        page.leaf("h3", "", "Branches");
        page.table(&["Branch", "Taken"], "Branch", |page| {
            for branch in &self.coverage.total.branches {
                page.nest("tr", "", |page| {
                    page.nest("td", "wide", |page| {
                        elements
                            .get(&branch.element)
                            .iter()
                            .for_each(|own| self.mention(page, own));
                        page.text(" → ");
                        match branch.target.as_ref().and_then(|own| elements.get(own)) {
                            Some(target) => self.mention(page, target),
                            None => page.text("else"),
                        }
                    });
                    let (class, word) = if branch.covered {
                        ("pass", "yes")
                    } else {
                        ("fail", "no")
                    };
                    page.leaf("td", class, word);
                });
            }
        });
    }
}

fn shares(page: &mut Markup, row: &CoverageRow, name: impl FnOnce(&mut Markup)) {
    page.nest("tr", "", |page| {
        page.nest("td", "wide", name);
        page.leaf("td", "", &format!("{} of {}", row.covered, row.traced));
        page.leaf("td", "", &percent(row.percent));
        page.leaf("td", "", &percent(row.branch_percent));
    });
}
