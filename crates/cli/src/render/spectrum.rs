//! Rankings whose ties may have been broken: of a ready spectrum, or of rules.

use tracelight::report::{Counts, SpectrumReport, Standing, TieBreak, TieGroup};

use super::VALUE;
use super::ranking::ranks;
use crate::page::Align::Right;
use crate::page::{BOLD, DIM, PLAIN, Page, Piece, counted, cut, piece};

pub(super) const HEADS: [&str; 4] = ["Rank", "Score", "Failing", "Passing"];

pub(crate) fn spectrum(page: &mut Page, report: &SpectrumReport, top: usize) {
    if let Some(remark) = &report.remark {
        return page.say(PLAIN, format!("There is no ranking: {remark}."));
    }
    let mut rows = vec![heads(HEADS.into_iter().chain(["Element"]))];
    rows.extend(report.ranking.iter().take(top).map(|own| {
        let rest = [
            cut(&own.element, VALUE),
            own.name.clone().unwrap_or_default(),
        ];
        row(&own.standing, own.counts, rest)
    }));
    page.table(&[Right; 4], rows);
    let all = report.ranking.len();
    if all > top {
        let rest = counted(all - top, "more element");
        page.say(DIM, format!("… and {rest}, which `--top {all}` shows."));
    }
    page.gap();
    ties(page, &report.ties, top);
    if let Some(exam) = &report.exam {
        let (best, average, worst) = (exam.best, exam.average, exam.worst);
        let text =
            format!("EXAM: {best:.4} at best, {average:.4} on average, {worst:.4} at worst.");
        page.say(BOLD, text);
    }
    legend(page, &report.formula, report.tie_break);
    page.say(
        DIM,
        "Failing and Passing count the tests that cover the element.",
    );
}

pub(super) fn heads<'a>(titles: impl IntoIterator<Item = &'a str>) -> Vec<Piece> {
    titles.into_iter().map(|head| piece(DIM, head)).collect()
}

/// The cells under [`HEADS`], and then the rest.
pub(super) fn row(
    standing: &Standing,
    counts: Counts,
    rest: impl IntoIterator<Item = String>,
) -> Vec<Piece> {
    let share =
        |covered: u32, other: u32| format!("{covered}/{}", u64::from(covered) + u64::from(other));
    let cells = [
        ranks(standing.rank, standing.worst),
        standing.score.to_string(),
        share(counts.ncf, counts.nuf),
        share(counts.ncs, counts.nus),
    ];
    let style = if standing.rank == 1 { BOLD } else { PLAIN };
    let cells = cells.into_iter().chain(rest);
    cells.map(|cell| piece(style, cell)).collect()
}

pub(super) fn ties(page: &mut Page, ties: &[TieGroup], top: usize) {
    for tie in ties.iter().filter(|tie| tie.best <= top) {
        let ranks = ranks(tie.best, tie.worst);
        page.say(PLAIN, format!("Ranks {ranks} tie: {}.", tie.reason));
    }
}

pub(super) fn legend(page: &mut Page, formula: &str, tie_break: TieBreak) {
    let broken = match tie_break {
        TieBreak::None => String::new(),
        by => format!(", and ties are broken by {}", by.title()),
    };
    page.say(DIM, format!("Scores are by {}{broken}.", title(formula)));
}

pub(super) fn title(formula: &str) -> String {
    let published = tracelight::formulas().into_iter();
    let mut titles = published
        .filter(|own| own.name == formula)
        .map(|own| own.title);
    titles.next().unwrap_or_else(|| formula.into())
}
