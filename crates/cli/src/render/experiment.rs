//! The tables of the experiment.

use tracelight::report::{ExamFigures, ExperimentReport, Footprints, RuleFigures, TieBreak};

use super::spectrum::{heads, title};
use crate::page::Align::{Left, Right};
use crate::page::{BOLD, PLAIN, Page, counted, piece};

pub(crate) fn experiment(page: &mut Page, report: &ExperimentReport) {
    let caught = report
        .versions
        .iter()
        .filter(|own| !own.violated.is_empty());
    let scenarios: usize = caught.clone().map(|own| own.violated.len()).sum();
    let (versions, inputs) = (report.versions.len(), counted(report.inputs, "input"));
    let contracts = counted(report.contracts, "contract");
    page.say(
        PLAIN,
        format!(
            "{} of {versions} faulty versions violate one of {contracts}, on {inputs}.",
            caught.count()
        ),
    );
    page.say(
        PLAIN,
        format!(
            "That makes {} of a version and a violated contract.",
            counted(scenarios, "pair")
        ),
    );

    let breakers = TieBreak::ALL[1..].iter().map(|own| own.title());
    let titles = ["Formula", "Footprints", "Ties"]
        .into_iter()
        .chain(breakers.clone());
    let rows = report.rules.iter().map(|own| {
        let wins = own.tie_breaks[1..].iter().map(|own| own.won);
        let counts = [own.ties]
            .into_iter()
            .chain(wins)
            .chain([own.won_by_no_metric]);
        named(own, counts.map(|count| count.to_string()))
    });
    table(
        page,
        "Ties with the faulty rule, and how many each tie-breaker wins",
        titles.chain(["no metric"]),
        rows,
    );

    let titles = ["Formula", "Footprints", "No tie-break"]
        .into_iter()
        .chain(breakers);
    let rows = (report.rules.iter())
        .map(|own| named(own, own.tie_breaks.iter().map(|it| means(&it.exam))));
    table(
        page,
        "Mean EXAM over the rules: best / average / worst",
        titles,
        rows,
    );

    let titles = [
        "Formula",
        "Pairs",
        "Ranked inside rules",
        "Read rule by rule",
    ];
    let rows = report.parts.iter().map(|own| {
        vec![
            title(&own.formula),
            own.scenarios.to_string(),
            means(&own.ranked),
            means(&own.rule_by_rule),
        ]
    });
    table(
        page,
        "Mean EXAM over guards, target elements, bindings and helpers",
        titles,
        rows,
    );
}

fn table<'a>(
    page: &mut Page,
    caption: &str,
    titles: impl IntoIterator<Item = &'a str>,
    rows: impl ExactSizeIterator<Item = Vec<String>>,
) {
    if rows.len() > 0 {
        page.gap();
        page.say(BOLD, caption);
        let rows = rows.map(|row| row.iter().map(|cell| piece(PLAIN, cell)).collect());
        let aligns = [Left, Left, Right, Right, Right, Right, Right, Right];
        page.table(&aligns, [heads(titles)].into_iter().chain(rows).collect());
    }
}

fn named(figures: &RuleFigures, cells: impl Iterator<Item = String>) -> Vec<String> {
    let variant = match figures.footprints {
        Footprints::Embedding => "embedding",
        _ => "plain",
    };
    [title(&figures.formula), variant.into()]
        .into_iter()
        .chain(cells)
        .collect()
}

fn means(exam: &ExamFigures) -> String {
    let cases = [&exam.best, &exam.average, &exam.worst];
    cases
        .map(|own| format!("{:.3}", own.mean).replace("0.", "."))
        .join(" / ")
}
