//! The repairs as diffs, and the tests that tell them apart.

use tracelight::report::RepairReport;

use super::{diff, place};
use crate::page::{BOLD, DIM, PLAIN, Page, counted, piece};

pub(crate) fn repairs(page: &mut Page, report: &RepairReport, top: usize) {
    page.gap();
    let (tried, count) = (counted(report.tried, "edit"), report.repairs.len());
    if count == 0 {
        page.say(
            PLAIN,
            format!("Tried {tried}, and none repairs the model on its own."),
        );
        if report.tried >= report.limit {
            let more = report.limit.saturating_mul(10);
            page.say(DIM, format!("`--edits {more}` searches further."));
        }
        return;
    }
    for (repair, number) in report.repairs.iter().zip(1..=top) {
        page.line([
            piece(BOLD, format!("Repair {number}: ")),
            piece(PLAIN, &repair.description),
            piece(
                DIM,
                format!("  {}", place(repair.element.location.as_ref())),
            ),
        ]);
        diff(page, &repair.diff);
        page.gap();
    }
    if count > top {
        let rest = counted(count - top, "more repair");
        page.say(DIM, format!("… and {rest}, which `--top {count}` shows."));
    }
    for test in &report.tests {
        let numbers: Vec<String> = test.rules_out.iter().map(usize::to_string).collect();
        page.gap();
        page.say(
            BOLD,
            format!("This test tells repair 1 from {}:", numbers.join(", ")),
        );
        test.text
            .lines()
            .for_each(|line| page.say(PLAIN, format!("    {line}")));
        page.gap();
    }
    if count > 1 && report.tests.is_empty() {
        page.say(PLAIN, "No test was found that tells these repairs apart.");
    }
}

pub(crate) fn how_to_apply(page: &mut Page, count: usize) {
    match count {
        0 => {}
        1 => page.say(DIM, "`--apply` writes this repair into the model."),
        _ => page.say(
            DIM,
            "`--apply` writes the first repair into the model, and `--apply=N` another.",
        ),
    }
}
