//! Suggested tests, ready to be pasted into a suite, and what is left after them.

use tracelight::report::{MutationReport, SuggestedTest, SuggestionReport};

use super::mutation::{remarks, score, survivor};
use super::{label, place};
use crate::page::{BOLD, DIM, PLAIN, Page, counted};

/// The most survivors and uncovered elements that are shown.
const SHOWN: usize = 10;

pub(crate) fn suggestions(page: &mut Page, report: &SuggestionReport, analysis: &MutationReport) {
    remarks(page, &report.remarks);
    for test in &report.tests {
        page.say(DIM, format!("// {}", merits(test)));
        test.text.lines().for_each(|line| page.say(PLAIN, line));
        page.gap();
    }
    if !report.survivors.is_empty() {
        let left = counted(report.survivors.len(), "survivor");
        page.say(
            BOLD,
            format!("No test was found for {left}. A mutant can behave just like the original."),
        );
        let mutants = analysis
            .mutants
            .iter()
            .filter(|own| report.survivors.contains(&own.id));
        mutants.take(SHOWN).for_each(|own| survivor(page, own));
        rest(page, report.survivors.len());
    }
    if !report.uncovered.is_empty() {
        let left = counted(report.uncovered.len(), "element");
        page.say(BOLD, format!("No test was found that reaches {left}."));
        for element in report.uncovered.iter().take(SHOWN) {
            page.say(
                PLAIN,
                format!("  {}  {}", place(element.location.as_ref()), label(element)),
            );
        }
        rest(page, report.uncovered.len());
    }
    if !report.redundant.is_empty() {
        page.say(
            BOLD,
            "These tests add neither coverage nor kills to the others:",
        );
        report
            .redundant
            .iter()
            .for_each(|name| page.say(PLAIN, format!("  {name}")));
        page.gap();
    }
    score(page, analysis);
    if report.tests.is_empty() {
        return page.say(PLAIN, "There is no test to suggest.");
    }
    let killed = analysis.killed + analysis.survived - report.survivors.len();
    let tests = counted(report.tests.len(), "suggested test");
    page.say(PLAIN, format!("With {tests}, it would kill {killed}."));
}

fn merits(test: &SuggestedTest) -> String {
    let branches = if test.branches == 1 {
        "branch"
    } else {
        "branches"
    };
    let merits = [
        (
            test.kills.len(),
            format!("kills {}", counted(test.kills.len(), "survivor")),
        ),
        (
            test.covers.len(),
            format!("covers {}", counted(test.covers.len(), "more element")),
        ),
        (
            test.branches,
            format!("takes {} more {branches}", test.branches),
        ),
    ];
    let merits: Vec<String> = merits
        .into_iter()
        .filter(|own| own.0 > 0)
        .map(|own| own.1)
        .collect();
    format!("It {}.", merits.join("; it "))
}

fn rest(page: &mut Page, count: usize) {
    if count > SHOWN {
        page.say(
            DIM,
            format!("… and {} more, which JSON has.", count - SHOWN),
        );
    }
    page.gap();
}
