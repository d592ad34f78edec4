//! The ranking as a table, with its ties explained.

use tracelight::report::RankingReport;

use super::{label, place};
use crate::page::Align::Right;
use crate::page::{BOLD, DIM, PLAIN, Page, counted, piece};

pub(crate) fn ranking(page: &mut Page, report: &RankingReport, top: usize) {
    page.gap();
    if let Some(remark) = &report.remark {
        return page.say(PLAIN, format!("There is no ranking: {remark}."));
    }
    if report.formula == RankingReport::DEFAULT {
        return reasons(page, report, top);
    }
    let heads = ["Rank", "Score", "Failing", "Passing", "Place", "Element"];
    let mut rows = vec![heads.map(|head| piece(DIM, head)).to_vec()];
    rows.extend(report.ranking.iter().take(top).map(|own| {
        let style = if own.best == 1 { BOLD } else { PLAIN };
        let cells = [
            ranks(own.best, own.worst),
            own.score.to_string(),
            format!("{}/{}", own.ncf, report.failing),
            format!("{}/{}", own.ncs, report.passing),
            place(own.element.location.as_ref()),
            label(&own.element),
        ];
        cells.map(|cell| piece(style, cell)).to_vec()
    }));
    page.table(&[Right; 4], rows);
    remainder(page, report, top);
    let formulas = tracelight::formulas();
    let title = formulas
        .iter()
        .find(|own| own.name == report.formula)
        .map_or(&report.formula, |own| &own.title);
    page.say(
        DIM,
        format!(
            "Scores are by {title}. Failing and Passing count the tests that cover the element."
        ),
    );
}

/// The default ranking has no score that means anything alone, but a reason for each place.
fn reasons(page: &mut Page, report: &RankingReport, top: usize) {
    let heads = ["Rank", "Place", "Element", "Why"];
    let mut rows = vec![heads.map(|head| piece(DIM, head)).to_vec()];
    rows.extend(report.ranking.iter().take(top).map(|own| {
        let style = if own.best == 1 { BOLD } else { PLAIN };
        vec![
            piece(style, ranks(own.best, own.worst)),
            piece(style, place(own.element.location.as_ref())),
            piece(style, label(&own.element)),
            piece(PLAIN, own.reason.as_deref().unwrap_or_default()),
        ]
    }));
    page.table(&[Right], rows);
    remainder(page, report, top);
}

/// What is left out of the table, and its ties.
fn remainder(page: &mut Page, report: &RankingReport, top: usize) {
    let all = report.ranking.len();
    if all > top {
        page.say(
            DIM,
            format!(
                "… and {}, which `--top {all}` shows.",
                counted(all - top, "more element")
            ),
        );
    }
    page.gap();
    for tie in report.ties.iter().filter(|tie| tie.best <= top) {
        page.say(
            PLAIN,
            format!("Ranks {} tie: {}.", ranks(tie.best, tie.worst), tie.reason),
        );
    }
}

pub(super) fn ranks(best: usize, worst: usize) -> String {
    if best == worst {
        best.to_string()
    } else {
        format!("{best}–{worst}")
    }
}
