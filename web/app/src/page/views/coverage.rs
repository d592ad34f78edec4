//! The Coverage tab: which tests reach which elements.

use logic::matrix::{Column, Matrix};
use logic::outcome::{Outcome, Selection};
use logic::session::Event;
use logic::words;
use tracelight::report::Status;
use yew::prelude::*;

use super::problem::problem;
use super::{View, element_cell};
use crate::widgets::{Grid, icon, ornament, prose, term, verdict};

const LEGEND: [(Status, &str); 3] = [
    (Status::Covered, "The element took part in the run."),
    (
        Status::NotCovered,
        "The element could have run, but did not. A fault there goes unseen.",
    ),
    (
        Status::NotTraced,
        "Elements of this kind never run, so the percentages leave them out.",
    ),
];

pub(super) fn coverage(view: &View, outcome: &Outcome) -> Html {
    let matrix = outcome.matrix.clone();
    let total = &outcome.matrix.total;
    let fragment = view.session.selection.as_ref().and_then(Selection::element);
    let mut elements = matrix.rows.iter().map(|row| &row.element);
    let selected = elements.position(|element| Some(element.element.as_str()) == fragment);
    let header = html! {
        <>
            <div class="corner" role="columnheader">
                <span class="share">{ "Elements" }</span>
                if total.branch_percent.is_some() {
                    <span>{ "Branches" }</span>
                }
            </div>
            { for matrix.columns().map(heading) }
        </>
    };
    let picked = matrix.clone();
    let onpick = view.send.reform(move |row: usize| {
        let element = &picked.rows[row].element;
        Event::Pick(Some(Selection::of(element)), element.location.clone())
    });
    let go = view.send.reform(|place| Event::Pick(None, Some(place)));
    let legend = LEGEND.map(|(status, meaning)| {
        let (class, name) = words::status(status);
        html! { <li>{ ornament(class) }{ term(name, meaning) }</li> }
    });
    html! {
        <>
            <div class="tools">
                <p>
                    <strong>{ format!("{} of {} elements", total.covered, total.traced) }</strong>
                    { " covered" }
                    if total.branch_percent.is_some() {
                        { format!(", and {} of the ", words::percent(total.branch_percent)) }
                        { term("branches", "The ways that a run can go on from a choice.") }
                    }
                </p>
                <ul class="legend">{ for legend }</ul>
            </div>
            if let Some(cause) = &outcome.matrix.problem {
                <div class="finding">{ problem(view.session, cause, &go) }</div>
            }
            <Grid label="Elements and the tests that cover them" class="coverage"
                rows={outcome.matrix.rows.len()} {header} {selected} {onpick}
                row={move |row| (Classes::new(), cells(&matrix, row))} />
            { selected.and_then(|row| explanation(&outcome.matrix, row)) }
        </>
    }
}

fn heading(column: &Column) -> Html {
    let name = column.verdict.map_or("All tests", |_| &column.name);
    html! {
        <div class="cell" role="columnheader" title={name.to_owned()}>
            <span class="name">{ name }</span>
            <span class="share">
                { column.verdict.map(verdict) }{ words::percent(column.percent) }
            </span>
            if column.branch_percent.is_some() {
                <span>{ words::percent(column.branch_percent) }</span>
            }
        </div>
    }
}

fn cells(matrix: &Matrix, index: usize) -> Html {
    let row = &matrix.rows[index];
    let cell = |column: &Column| {
        html! {
            <div class="cell" role="gridcell">
                { icon(words::status(column.status(index))) }
                if let Some((taken, all)) = row.branches.filter(|_| column.verdict.is_none()) {
                    <span class="aside" title="Branches taken">{ format!("{taken}/{all}") }</span>
                }
            </div>
        }
    };
    html! { <>{ element_cell(&row.element, row.depth) }{ for matrix.columns().map(cell) }</> }
}

fn explanation(matrix: &Matrix, index: usize) -> Option<Html> {
    let row = &matrix.rows[index];
    let status = words::status(matrix.total.status(index)).1;
    let sentence = format!("It is {status} because {}.", row.reason.as_ref()?);
    Some(html! {
        <div class="explanation">
            <p><b>{ &row.element.class }{ ": " }</b><code>{ &row.element.text }</code></p>
            <p>{ prose(&sentence) }</p>
        </div>
    })
}
