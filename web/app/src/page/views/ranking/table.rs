//! The elements in their order, beside their counts, their tests, or every formula's verdict.

use std::rc::Rc;

use logic::matrix::Column;
use logic::outcome::{Ranking, RankingRow, Selection};
use logic::ranking::{Compare, Layout, Standing};
use logic::tabs::Choice;
use logic::words;
use tracelight::report::RankingReport;
use yew::prelude::*;

use crate::ask::Answered;
use crate::views::coverage::table::test_columns;
use crate::views::element_cell;
use crate::views::problem::pick;
use crate::views::tests::ResultsProps;
use crate::widgets::{Columns, Grid, empty, icon, prose, term};

/// The class, heading and meaning of each column of [`Layout::Scores`].
const COLUMNS: [(&str, &str, &str); 3] = [
    (
        "count",
        "Failing",
        "How many of the failing tests reach it (ncf). The rest are nuf.",
    ),
    (
        "count",
        "Passing",
        "How many of the passing tests reach it (ncs). The rest are nus.",
    ),
    (
        "score",
        "Score",
        "Suspiciousness: high if failing tests reach it and passing ones do not.",
    ),
];

pub(super) fn table(
    results: &ResultsProps,
    ranking: &Rc<Ranking>,
    layout: Layout,
    compared: Option<Answered<Compare>>,
    choose: &Callback<String>,
) -> Html {
    let columns = match (layout, compared) {
        (Layout::Scores, _) => None,
        (Layout::Tests, _) => Some(by_test(results, ranking.clone())),
        (Layout::Formulas, None) => return empty("Comparing…", "Each formula will get a column."),
        (Layout::Formulas, Some(compared)) => match compared.answer() {
            Ok(_) => Some(by_formula(compared, ranking.clone(), choose.clone())),
            Err(cause) => return empty("No comparison", cause),
        },
    };
    let fragment = results.selection.as_ref().and_then(Selection::element);
    let selected = fragment.and_then(|fragment| ranking.row_of(fragment));
    let header = html! {
        <>
            <div class="rank" role="columnheader">
                { term("Rank", "How many elements you read, from the top, to come to this one. \
                    Elements that tie share a range.") }
            </div>
            <div class="element" role="columnheader">{ "Element" }</div>
            if layout == Layout::Scores && ranking.report.formula == RankingReport::DEFAULT {
                <div class="why" role="columnheader">{ "Why" }</div>
            } else if layout == Layout::Scores {
                for (class, name, meaning) in COLUMNS {
                    <div {class} role="columnheader">{ term(name, meaning) }</div>
                }
            }
        </>
    };
    let (picked, drawn) = (ranking.clone(), ranking.clone());
    let onpick = results
        .send
        .filter_reform(move |row| Some(pick(&picked.element(row)?.element)));
    let onpick = move |row| {
        onpick.emit(row);
    };
    // A rank is as wide as the greatest one, which may be a range.
    let digits = words::grouped(ranking.report.ranking.len() as u64).len();
    let class = classes!(
        "ranking",
        columns.is_some().then_some("wide"),
        (digits > 3).then_some("long")
    );
    html! {
        <Grid key={layout.name()} label="Elements, most suspicious first" {class}
            rows={ranking.rows.len()} {header} {selected} {onpick} {columns}
            row={move |index| row(&drawn, index, layout)} />
    }
}

fn row(ranking: &Ranking, index: usize, layout: Layout) -> (Classes, Html) {
    let report = &ranking.report;
    let ranked = match ranking.rows[index] {
        RankingRow::Element(index) => &report.ranking[index],
        RankingRow::Tie(index) => {
            let tie = &report.ties[index];
            let count = words::count((tie.worst - tie.best + 1) as u64, "element");
            let cell = html! {
                <div role="gridcell" title={tie.reason.clone()}>
                    <b>{ count }{ " tie: " }</b>{ prose(&tie.reason) }
                </div>
            };
            return (classes!("tie"), cell);
        }
    };
    let share = |reaching, all| format!("{reaching} of {all}");
    let heat = format!("--heat-share: {:.3}", ranking.heat(ranked));
    let cells = html! {
        <>
            <div class="rank" role="gridcell"><span>{ words::rank(ranked) }</span></div>
            { element_cell(&ranked.element, 0) }
            if layout == Layout::Scores && report.formula == RankingReport::DEFAULT {
                <div class="why" role="gridcell" title={ranked.reason.clone()}>
                    <span>{ ranked.reason.as_deref().map(prose) }</span>
                </div>
            } else if layout == Layout::Scores {
                <div class="count" role="gridcell">{ share(ranked.ncf, report.failing) }</div>
                <div class="count" role="gridcell">{ share(ranked.ncs, report.passing) }</div>
                <div class="score" role="gridcell">
                    <span class="heat" style={heat} />{ ranked.score.to_string() }
                </div>
            }
        </>
    };
    let (first, tied) = (ranked.best == 1, ranked.best < ranked.worst);
    (
        classes!(first.then_some("first"), tied.then_some("tied")),
        cells,
    )
}

fn by_test(results: &ResultsProps, ranking: Rc<Ranking>) -> Columns {
    let matrix = results.outcome.matrix.clone();
    let verdict = |column: &Column| match column.verdict.map(words::verdict) {
        Some(("inconclusive", _)) | None => "left out".into(),
        Some((_, words)) => words.into(),
    };
    test_columns(results, verdict, move |row, column| {
        let row = matrix.row_of(&ranking.element(row)?.element.element)?;
        let tone = column
            .verdict
            .map(|it| format!("of-{}", words::verdict(it).0));
        let mark = icon(words::status(column.status(row)));
        Some(html! { <span class={classes!("reach", tone)}>{ mark }</span> })
    })
}

fn by_formula(
    compared: Answered<Compare>,
    ranking: Rc<Ranking>,
    choose: Callback<String>,
) -> Columns {
    let (all, headings) = (
        compared.answer().map_or(&[][..], Vec::as_slice),
        compared.clone(),
    );
    Columns {
        count: all.len(),
        selected: all
            .iter()
            .position(|it| it.formula.name == ranking.report.formula),
        heading: Callback::from(move |column: usize| {
            let Ok(all) = headings.answer() else {
                return Html::default();
            };
            let formula = &all[column].formula;
            let name = formula.name.clone();
            html! {
                <button class="caption" tabindex="-1" title={formula.definition.clone()}
                    onclick={choose.reform(move |_| name.clone())}>
                    <span class="name">{ &formula.title }</span>
                </button>
            }
        }),
        cell: Callback::from(move |(row, column): (usize, usize)| {
            let standing = compared.answer().ok()?[column].of(ranking.element(row)?);
            Some(standing.map_or_else(Html::default, place))
        }),
    }
}

fn place(Standing { score, best, worst }: Standing) -> Html {
    let rank = words::span(best, worst);
    html! {
        <span class={classes!("standing", (best == 1).then_some("first"))}
            title={format!("Rank {rank}, score {score}")}>
            <b>{ rank }</b><span>{ score.to_string() }</span>
        </span>
    }
}
