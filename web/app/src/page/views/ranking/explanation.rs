//! How the selected element comes by its rank.

use logic::outcome::{Ranking, Selection};
use logic::ranking::{COUNTS, counts, filled_in};
use logic::repairs::sentence;
use logic::words;
use tracelight::report::{Formula, Score};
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
            { formula.map(|formula| working(formula, counts(ranked), ranked.score)) }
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

/// A formula with its numbers filled in.
pub(crate) fn working(formula: &Formula, counts: [u32; 4], score: Score) -> Html {
    html! {
        <div class="working">
            <p>
                <b>{ &formula.title }</b>
                <code>{ format!("= {}", formula.definition) }</code>
                <code>{ format!("= {}", filled_in(&formula.definition, counts)) }</code>
                <code><b>{ format!("= {score}") }</b></code>
            </p>
            <p>
                for ((name, meaning), count) in COUNTS.into_iter().zip(counts) {
                    <code>{ term(name, meaning) }{ format!(" = {count}") }</code>
                }
            </p>
        </div>
    }
}
