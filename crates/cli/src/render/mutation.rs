//! Mutation analysis: the survivors, the tables, and last the score.

use tracelight::report::{Mutant, MutationReport, Verdict};

use super::{CELL, diff, place};
use crate::page::Align::{Left, Right};
use crate::page::{BOLD, DIM, GREEN, PLAIN, Page, Piece, RED, YELLOW, counted, cut, piece};

/// How much to show.
pub(crate) struct Detail<'a> {
    pub(crate) survivors: usize,
    /// The formula for the ranks in the kill matrix, if that is wanted.
    pub(crate) matrix: Option<&'a str>,
}

pub(crate) fn mutation(page: &mut Page, report: &MutationReport, detail: &Detail) {
    remarks(page, &report.remarks);
    survivors(page, report, detail.survivors);
    if let Some(formula) = detail.matrix {
        matrix(page, report, formula);
    }
    if report.score.is_some() {
        formulas(page, report);
        tests(page, report);
        operators(page, report);
    }
    score(page, report);
}

pub(super) fn remarks(page: &mut Page, remarks: &[String]) {
    remarks.iter().for_each(|remark| page.say(YELLOW, remark));
    page.gap();
}

pub(super) fn survivor(page: &mut Page, mutant: &Mutant) {
    let location = mutant.origin.as_ref().and_then(|own| own.location.as_ref());
    let unreached = if mutant.covered {
        ""
    } else {
        " No test reaches it."
    };
    page.line([
        piece(RED.bold(), "SURVIVED "),
        piece(BOLD, &mutant.file),
        piece(DIM, format!("  {}", place(location))),
    ]);
    page.say(PLAIN, format!("  {}.{unreached}", mutant.description));
    mutant.diff.iter().for_each(|own| diff(page, own));
    page.gap();
}

fn survivors(page: &mut Page, report: &MutationReport, top: usize) {
    let all = report.mutants.iter().filter(|own| own.survives());
    all.take(top).for_each(|own| survivor(page, own));
    if report.survived > top {
        let rest = counted(report.survived - top, "more survivor");
        page.say(
            DIM,
            format!("… and {rest}, which `--top {}` shows.", report.survived),
        );
        page.gap();
    }
}

fn heading<'a>(heads: impl IntoIterator<Item = &'a str>) -> Vec<Vec<Piece>> {
    vec![heads.into_iter().map(|head| piece(DIM, head)).collect()]
}

fn plain(cells: impl IntoIterator<Item = String>) -> Vec<Piece> {
    cells.into_iter().map(|cell| piece(PLAIN, cell)).collect()
}

fn matrix(page: &mut Page, report: &MutationReport, formula: &str) {
    let numbers: Vec<String> = (1..=report.tests.len())
        .map(|own| own.to_string())
        .collect();
    let heads = ["Mutant"]
        .into_iter()
        .chain(numbers.iter().map(String::as_str));
    let mut rows = heading(heads.chain(["Rank", "EXAM", "Change"]));
    rows.extend(report.mutants.iter().map(|mutant| {
        let mut row = plain([cut(&mutant.file, CELL)]);
        row.extend(
            report
                .tests
                .iter()
                .enumerate()
                .map(|(index, test)| match test.verdict {
                    _ if mutant.killed_by.contains(&index) => piece(GREEN, "K"),
                    Verdict::Pass if mutant.problem.is_none() => piece(DIM, "·"),
                    _ => piece(PLAIN, ""),
                }),
        );
        row.extend(plain(match mutant.ranks.get(formula) {
            Some(rank) => [
                format!(
                    "{} of {}",
                    super::ranking::ranks(rank.best, rank.worst),
                    mutant.ranked
                ),
                format!("{:.2}", rank.exam.worst),
            ],
            None => Default::default(),
        }));
        row.push(piece(PLAIN, cut(&mutant.description, CELL)));
        row
    }));
    let aligns = [vec![Left], vec![Right; numbers.len() + 2]].concat();
    page.table(&aligns, rows);
    page.say(
        DIM,
        format!("K: the test kills it. The fault's rank and worst EXAM are by {formula}."),
    );
    page.gap();
}

fn formulas(page: &mut Page, report: &MutationReport) {
    if report.formulas.is_empty() {
        return;
    }
    let share = |count| format!("{:.0} %", 100.0 * count as f64 / report.killed as f64);
    let mut rows = heading([
        "Formula",
        "First",
        "Alone",
        "Top 5",
        "EXAM best",
        "mean",
        "worst",
    ]);
    rows.extend(report.formulas.iter().map(|own| {
        let shares = [own.first, own.first_alone, own.top_five].map(share);
        let exams =
            [own.exam.best, own.exam.average, own.exam.worst].map(|own| format!("{own:.3}"));
        plain([own.title.clone()].into_iter().chain(shares).chain(exams))
    }));
    page.table(&[Left, Right, Right, Right, Right, Right, Right], rows);
    page.say(
        DIM,
        "Where each formula ranks the faults of killed mutants. First includes ties.",
    );
    page.gap();
}

fn tests(page: &mut Page, report: &MutationReport) {
    let mut rows = heading(["", "Test", "Kills", "Alone"]);
    rows.extend(
        report
            .tests
            .iter()
            .zip(1..)
            .map(|(test, number): (_, usize)| {
                let counts = match test.verdict {
                    Verdict::Pass => [test.kills, test.kills_alone].map(|own| own.to_string()),
                    _ => ["left out".into(), String::new()],
                };
                plain(
                    [number.to_string(), cut(&test.name, CELL)]
                        .into_iter()
                        .chain(counts),
                )
            }),
    );
    page.table(&[Right, Left, Right, Right], rows);
    page.gap();
}

fn operators(page: &mut Page, report: &MutationReport) {
    let mut rows = heading(["Operator", "Killed", "Survived", "Dropped"]);
    rows.extend(report.operators.iter().filter_map(|own| {
        let counts = [own.killed, own.survived, own.duplicates + own.invalid];
        let sample = own
            .sampled_from
            .map(|all| format!(" (a sample of about {all})"));
        let note = format!("{}{}", own.description, sample.unwrap_or_default());
        let cells = [cut(&own.name, CELL)]
            .into_iter()
            .chain(counts.map(|own| own.to_string()));
        (counts != [0; 3]).then(|| plain(cells.chain([note])))
    }));
    page.table(&[Left, Right, Right, Right], rows);
    page.gap();
}

pub(super) fn score(page: &mut Page, report: &MutationReport) {
    match report.score {
        Some(score) => {
            let all = counted(report.killed + report.survived, "mutant");
            let killed = report.killed;
            page.say(
                BOLD,
                format!("Mutation score {score} %: the suite kills {killed} of {all}."),
            );
        }
        None => page.say(BOLD, "There is no score, since no mutant could be tried."),
    }
    if report.duplicates + report.invalid > 0 {
        let (duplicates, invalid) = (counted(report.duplicates, "duplicate"), report.invalid);
        page.say(
            DIM,
            format!("Dropped: {duplicates}, and {invalid} that the language rejects."),
        );
    }
    let unread = report.mutants.len() - report.killed - report.survived;
    if unread > 0 {
        page.say(
            RED,
            format!("{} could not be read.", counted(unread, "mutant")),
        );
    }
}
