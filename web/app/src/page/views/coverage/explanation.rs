//! Why the selected element or branch has its status.

use logic::coverage::{Line, STATUSES};
use logic::matrix::Matrix;
use logic::outcome::Selection;
use logic::words;
use tracelight::report::Status;
use yew::prelude::*;

use crate::views::problem::{mention, place};
use crate::views::tests::ResultsProps;
use crate::widgets::{ornament, prose, term};

const MEANINGS: [&str; 3] = [
    "The element took part in the run.",
    "The element could have run, but did not. A fault there goes unseen.",
    "No test could cover it, or the rules leave it out. The percentages do not count it.",
];

/// `line` is absent if the selected element is not listed.
pub(super) fn explanation(results: &ResultsProps, line: Option<Line>) -> Html {
    let matrix = &results.outcome.matrix;
    let fragment = results.selection.as_ref().and_then(Selection::element);
    let body = match (line, fragment.and_then(|it| matrix.row_of(it))) {
        (Some(Line::Branch(index)), _) => branch(results, index),
        (_, Some(row)) => element(results, row),
        (_, None) => {
            let [covered, missed, untraced] = [0, 1, 2].map(|index| {
                let (class, name) = words::status(STATUSES[index]);
                let name = term(name, MEANINGS[index]);
                html! { <span class="whole">{ ornament(class) }{ name }</span> }
            });
            html! {
                <p>
                    { "Pick a row to see why it is " }
                    { covered }{ ", " }{ missed }{ " or " }{ untraced }{ "." }
                </p>
            }
        }
    };
    html! { <div class="explanation">{ body }</div> }
}

fn element(results: &ResultsProps, index: usize) -> Html {
    let ResultsProps { outcome, send, .. } = results;
    let (matrix, row) = (&outcome.matrix, &outcome.matrix.rows[index]);
    let (status, branches) = (matrix.total.status(index), matrix.branches_of(index));
    let taken = matrix.total.taken(branches.clone());
    let because = matrix.reason(index).map(|reason| {
        html! {
            <>
                <p>
                    { prose(&format!("It is {} because {}", words::status(status).1, reason.text)) }
                    if let Some(other) = row.through {
                        { ": " }{ mention(&matrix.rows[other].element, send) }
                    }
                    { ". " }
                    { (status == Status::Covered).then(|| reach(matrix, Line::Element(index))) }
                    if !branches.is_empty() {
                        { format!(" Branches taken: {} of {}.", taken, branches.len()) }
                    }
                </p>
                if let Some(rule) = &reason.rule {
                    <p>
                        { "By the rule at " }{ place(outcome, rule, send) }
                        { reason.description.as_ref().map(|it| prose(&format!(": {it}"))) }{ "." }
                    </p>
                }
            </>
        }
    });
    html! {
        <>
            <p><b>{ &row.element.class }{ ": " }</b><code>{ &row.element.text }</code></p>
            { because }
        </>
    }
}

fn branch(results: &ResultsProps, index: usize) -> Html {
    let matrix = &results.outcome.matrix;
    let (branch, line) = (matrix.branches[index], Line::Branch(index));
    let element = |row: usize| mention(&matrix.rows[row].element, &results.send);
    html! {
        <>
            <p>
                <b>{ "Branch " }</b>{ "from " }{ element(branch.point) }
                { branch.target.map_or(html! { { " past all its other branches" } }, |target| {
                    html! { <>{ " to " }{ element(target) }</> }
                }) }
            </p>
            if line.status(&matrix.total) == Status::Covered {
                <p>{ reach(matrix, line) }</p>
            } else {
                <p>{ "No test takes it, so a fault there goes unseen." }</p>
            }
        </>
    }
}

fn reach(matrix: &Matrix, line: Line) -> String {
    let all = words::count(matrix.tests.len() as u64, "test");
    format!(
        "Reached by {} of {all}.",
        words::grouped(line.reach(matrix) as u64)
    )
}
