//! Verdicts, and why a test does not pass.

use tracelight::report::{TestReport, TestResult, Verdict};

use super::diagnostic::problem;
use super::{Texts, VALUE, place, verdict};
use crate::page::{BOLD, DIM, GREEN, PLAIN, Page, RED, YELLOW, counted, cut, piece};

/// The most printed lines that are shown for one test.
const PRINTED: usize = 20;

const INDENT: usize = 6;

pub(crate) fn tests(page: &mut Page, texts: &Texts, report: &TestReport) {
    for test in &report.tests {
        let name = cut(&test.name, VALUE);
        if test.verdict == Verdict::Pass {
            page.line([verdict(test.verdict), piece(PLAIN, format!("  {name}"))]);
        } else {
            let place = piece(DIM, format!("  {}", place(Some(&test.location))));
            page.line([
                verdict(test.verdict),
                piece(BOLD, format!("  {name}")),
                place,
            ]);
            explain(page, texts, test);
        }
    }
    summary(page, report);
}

pub(crate) fn summary(page: &mut Page, report: &TestReport) {
    let counts = [
        (report.passed, GREEN, "passed"),
        (report.failed, RED, "failed"),
        (report.inconclusive, YELLOW, "inconclusive"),
    ];
    let mut line = vec![piece(BOLD, counted(report.tests.len(), "test"))];
    for (count, style, word) in counts.into_iter().filter(|(count, ..)| *count > 0) {
        line.push(piece(PLAIN, if line.len() == 1 { ": " } else { ", " }));
        line.push(piece(style.bold(), format!("{count} {word}")));
    }
    page.gap();
    page.line(line);
}

fn explain(page: &mut Page, texts: &Texts, test: &TestResult) {
    let of_messages = test
        .messages
        .iter()
        .filter(|own| !own.skipped)
        .filter_map(|message| {
            let values = [("expected", &message.expected), ("actual", &message.actual)];
            let values = values
                .into_iter()
                .filter_map(|(name, value)| Some((name, value.as_deref()?)));
            Some((message.problem.as_ref()?, values.collect()))
        });
    for (diagnostic, values) in of_messages.chain(test.problem.iter().map(|own| (own, Vec::new())))
    {
        problem(page, INDENT, texts, diagnostic, &values);
    }
    let mut remark = |style, text: &str| page.say(style, format!("{:INDENT$}{text}", ""));
    let skipped = test.messages.iter().filter(|own| own.skipped).count();
    if skipped > 0 {
        remark(
            DIM,
            &format!(
                "The test stopped there, and skipped {}.",
                counted(skipped, "message")
            ),
        );
    }
    if !test.output.is_empty() {
        remark(DIM, "The model printed:");
    }
    for line in test.output.iter().take(PRINTED) {
        remark(PLAIN, &format!("  {}", cut(line, VALUE)));
    }
    if test.output.len() > PRINTED {
        remark(DIM, "  … `tracelight trace` shows the rest.");
    }
    page.gap();
}
