//! How the selected element comes by its rank.

use logic::outcome::{Ranking, Selection};
use logic::ranking::{COUNTS, counts, filled_in};
use logic::repairs::sentence;
use logic::words;
use tracelight::report::{Formula, RankedElement};
use yew::prelude::*;

use crate::views::tests::ResultsProps;
use crate::widgets::{prose, term};

/// Until an element is selected, it explains the first.
pub(super) fn explanation(
    results: &ResultsProps,
    ranking: &Ranking,
    formula: Option<&Formula>,
) -> Option<Html> {
    let fragment = results.selection.as_ref().and_then(Selection::element);
    let selected = fragment.and_then(|it| ranking.element(ranking.row_of(it)?));
    let ranked = selected.or(ranking.report.ranking.first())?;
    let effort = words::percent(Some(100.0 * ranked.exam.worst));
    let others = words::count((ranked.worst - ranked.best) as u64, "other");
    Some(html! {
        <div class="explanation">
            <p>
                <b>{ format!("Rank {}: ", words::rank(ranked)) }</b>
                <code>{ &ranked.element.text }</code>
            </p>
            <p>
                if let Some(reason) = &ranked.reason {
                    { prose(&sentence(reason)) }{ ". " }
                }
                { words::evidence(ranked) }{ " If the fault is here, you " }
                { term(&format!("read at most {effort}"), "The EXAM score: the share of the \
                    ranked elements that you examine before you come to the fault.") }
                { " of the elements to find it." }
            </p>
            { formula.map(|formula| working(formula, ranked)) }
            if let Some(tie) = ranking.tie(ranked) {
                <p>
                    <b>{ format!("Tied with {}: ", others) }</b>
                    { prose(&tie.reason) }
                    { ". A test that reaches only some of them may break the tie." }
                </p>
            }
        </div>
    })
}

fn working(formula: &Formula, ranked: &RankedElement) -> Html {
    html! {
        <div class="working">
            <p>
                <b>{ &formula.title }</b>
                <code>{ format!("= {}", formula.definition) }</code>
                <code>{ format!("= {}", filled_in(&formula.definition, ranked)) }</code>
                <code><b>{ format!("= {}", ranked.score) }</b></code>
            </p>
            <p>
                for ((name, meaning), count) in COUNTS.into_iter().zip(counts(ranked)) {
                    <code>{ term(name, meaning) }{ format!(" = {count}") }</code>
                }
            </p>
        </div>
    }
}
