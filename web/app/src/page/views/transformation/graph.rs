//! The Graph tab: which contract depends on which.

use logic::transformation::graph::{Graph, NODE};
use logic::transformation::verdict;
use yew::prelude::*;

use super::Case;
use super::contracts::{explanation, skipping};
use crate::widgets::ornament;

pub(super) fn graph(case: &Case, chosen: usize) -> Html {
    let (checked, graph) = (&case.checked, Graph::new(&case.checked));
    let node = |(index, [x, y]): (usize, &[usize; 2])| {
        let (contract, (standing, words)) =
            (&checked.report.contracts[index], checked.standing(index));
        let (class, [width, height]) = (verdict(standing).0, NODE);
        let mut title = format!("{} {words}", contract.name);
        if !contract.depends_on.is_empty() {
            title += &format!(", and comes after {}", contract.depends_on.join(" and "));
        }
        html! {
            <button class={format!("node is-{class}")} {title} aria-current={(index == chosen).to_string()}
                style={format!("left: {x}px; top: {y}px; width: {width}px; height: {height}px")}
                onclick={case.pick_contract().reform(move |_| index)}>
                <b>{ &contract.name }</b>{ ornament(class) }
                <span class="aside">{ checked.tally(index) }</span>
            </button>
        }
    };
    // The chosen contract's edges come last, and so lie on top where edges run together.
    let mut edges = graph.edges.clone();
    edges.sort_by_key(|edge| edge.contains(&chosen));
    let edge = |edge: [usize; 2]| {
        html! { <path class={classes!(edge.contains(&chosen).then_some("lit"))} d={graph.path(edge)} /> }
    };
    let intro = match (graph.edges.is_empty(), checked.report.extended) {
        (true, _) => "No contract depends on another, or repeats its conditions.",
        (_, true) => "An arrow leads to a contract that waits until the other holds.",
        (_, false) => "An arrow leads to a contract that repeats the other and demands more.",
    };
    let [width, height] = graph.size;
    html! {
        <div class="sheet">
            <div class="tools flowing"><p class="intro">{ intro }</p>{ skipping(case) }</div>
            <div class="dependencies" role="group" aria-label="Dependencies of the contracts">
                <div style={format!("width: {width}px; height: {height}px")}>
                    <svg aria-hidden="true">{ for edges.into_iter().map(edge) }</svg>
                    { for graph.corners.iter().enumerate().map(node) }
                </div>
            </div>
            { explanation(case, chosen) }
        </div>
    }
}
