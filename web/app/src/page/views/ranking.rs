//! The Ranking tab: where to look first for the fault.

use std::rc::Rc;

use logic::outcome::{Outcome, Ranking, RankingRow, Selection};
use logic::session::Event;
use logic::words;
use tracelight::report::RankedElement;
use yew::prelude::*;

use super::{View, element_cell};
use crate::widgets::{Grid, Select, empty, prose, term};

/// The class, heading and meaning of each column after the element's.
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

pub(super) fn ranking(view: &View, outcome: &Outcome) -> Html {
    match &outcome.ranking {
        Err(cause) => empty("No ranking", cause),
        Ok(_) if outcome.tests.failed == 0 => empty(
            "No test fails, so nothing is suspicious",
            "Put a mistake into the model, and see whether the tests find it.",
        ),
        Ok(ranking) if ranking.rows.is_empty() => empty(
            "No ranking",
            ranking.report.remark.as_deref().unwrap_or_default(),
        ),
        Ok(ranking) => html! { <>{ tools(view, ranking) }{ table(view, ranking) }</> },
    }
}

fn tools(view: &View, ranking: &Ranking) -> Html {
    let formulas = &view.session.formulas;
    let name = &ranking.report.formula;
    let formula = formulas.iter().find(|formula| formula.name == *name);
    html! {
        <div class="tools">
            { term("Formula", "Spectrum-based fault localization: a formula scores each element \
                by the failing and passing tests that reach it.") }
            <Select label="Formula" value={name.clone()}
                onchange={view.send.reform(Event::Formula)}>
                for formula in formulas {
                    <option value={formula.name.clone()}>{ &formula.title }</option>
                }
            </Select>
            <code class="definition">{ formula.map(|it| it.definition.clone()) }</code>
        </div>
    }
}

fn table(view: &View, ranking: &Rc<Ranking>) -> Html {
    let fragment = view.session.selection.as_ref().and_then(Selection::element);
    let selected = fragment.and_then(|fragment| ranking.row_of(fragment));
    let explained = selected.and_then(|row| ranking.element(row));
    let explained = explained.or(ranking.report.ranking.first());
    let header = html! {
        <>
            <div class="rank" role="columnheader">
                { term("Rank", "How many elements you read, from the top, to come to this one. \
                    Elements that tie share a range.") }
            </div>
            <div class="element" role="columnheader">{ "Element" }</div>
            for (class, name, meaning) in COLUMNS {
                <div {class} role="columnheader">{ term(name, meaning) }</div>
            }
        </>
    };
    let (picked, drawn, send) = (ranking.clone(), ranking.clone(), view.send.clone());
    let onpick = move |row| {
        if let Some(RankedElement { element, .. }) = picked.element(row) {
            send.emit(Event::Pick(
                Some(Selection::of(element)),
                element.location.clone(),
            ));
        }
    };
    html! {
        <>
            <Grid label="Elements, most suspicious first" class="ranking" rows={ranking.rows.len()}
                {header} {selected} {onpick} row={move |index| row(&drawn, index)} />
            { explained.map(|element| explanation(ranking, element)) }
        </>
    }
}

fn row(ranking: &Ranking, index: usize) -> (Classes, Html) {
    let report = &ranking.report;
    let ranked = match ranking.rows[index] {
        RankingRow::Element(index) => &report.ranking[index],
        RankingRow::Tie(index) => {
            let tie = &report.ties[index];
            let cell = html! {
                <div role="gridcell" title={tie.reason.clone()}>
                    <b>{ format!("{} elements tie: ", tie.worst - tie.best + 1) }</b>{ prose(&tie.reason) }
                </div>
            };
            return (classes!("tie"), cell);
        }
    };
    let share = |reaching, all| format!("{reaching} of {all}");
    let cells = html! {
        <>
            <div class="rank" role="gridcell"><span>{ words::rank(ranked) }</span></div>
            { element_cell(&ranked.element, 0) }
            <div class="count" role="gridcell">{ share(ranked.ncf, report.failing) }</div>
            <div class="count" role="gridcell">{ share(ranked.ncs, report.passing) }</div>
            <div class="score" role="gridcell">
                <span class="heat" style={format!("--heat-share: {:.3}", ranking.heat(ranked))} />
                { ranked.score.to_string() }
            </div>
        </>
    };
    let first = (ranked.best == 1).then_some("first");
    (
        classes!(first, (ranked.best < ranked.worst).then_some("tied")),
        cells,
    )
}

fn explanation(ranking: &Ranking, ranked: &RankedElement) -> Html {
    let effort = words::percent(Some(100.0 * ranked.exam.worst));
    html! {
        <div class="explanation">
            <p>
                <b>{ format!("Rank {}: ", words::rank(ranked)) }</b>
                <code>{ &ranked.element.text }</code>
            </p>
            <p>
                { words::evidence(ranked) }{ " If the fault is here, you " }
                { term(&format!("read at most {effort}"), "The EXAM score: the share of the \
                    ranked elements that you examine before you come to the fault.") }
                { " of the elements to find it." }
            </p>
            if let Some(tie) = ranking.tie(ranked) {
                <p><b>{ "Why it ties: " }</b>{ prose(&tie.reason) }</p>
            }
        </div>
    }
}
