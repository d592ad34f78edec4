//! Elements or branches, by the tests that cover them.

use std::rc::Rc;

use logic::coverage::{Line, Listing, Subject};
use logic::matrix::{Column, Matrix};
use logic::outcome::Selection;
use logic::session::Event;
use logic::tabs::Choice;
use logic::words;
use yew::prelude::*;

use crate::views::element_cell;
use crate::views::tests::ResultsProps;
use crate::widgets::{Columns, Grid, icon, verdict};

pub(super) fn table(
    results: &ResultsProps,
    listing: &Rc<Listing>,
    selected: Option<usize>,
    onpick: Callback<usize>,
) -> Html {
    let (matrix, subject) = (&results.outcome.matrix, listing.subject);
    let share = move |column: &Column| match subject {
        Subject::Elements => words::percent(column.percent),
        Subject::Branches => words::percent(column.branch_percent),
    };
    let header = html! {
        <>
            <div class="element" role="columnheader">{ subject.name() }</div>
            <div class="cell total" role="columnheader">
                <div class="caption">
                    <span class="name">{ "All tests" }</span>
                    <span class="share">{ share(&matrix.total) }</span>
                </div>
            </div>
        </>
    };
    let (lines, data) = (listing.clone(), matrix.clone());
    let columns = test_columns(results, share, move |index, column| {
        Some(mark(&data, lines.lines[index], column))
    });
    let (lines, data) = (listing.clone(), matrix.clone());
    html! {
        <Grid label={format!("{} and the tests that cover them", subject.name())}
            class="coverage wide" rows={listing.lines.len()} {header} {selected} {onpick} {columns}
            row={move |index: usize| row(&data, lines.lines[index])} />
    }
}

/// A column for each test, headed by its name, its verdict and a few words.
pub(crate) fn test_columns(
    results: &ResultsProps,
    words: impl Fn(&Column) -> String + 'static,
    cell: impl Fn(usize, &Column) -> Option<Html> + 'static,
) -> Columns {
    let ResultsProps {
        outcome,
        selection,
        send,
    } = results.clone();
    let matrix = outcome.matrix.clone();
    Columns {
        count: matrix.tests.len(),
        selected: selection.as_ref().and_then(Selection::test),
        heading: Callback::from(move |test: usize| {
            let column = &outcome.matrix.tests[test];
            let location = outcome.tests.tests.get(test).map(|it| it.location.clone());
            let pick = move |_| Event::Pick(Some(Selection::Test(test)), location.clone());
            html! {
                <button class="caption" tabindex="-1" title={column.name.clone()}
                    onclick={send.reform(pick)}>
                    <span class="name">{ &column.name }</span>
                    <span class="share">{ column.verdict.map(verdict) }{ words(column) }</span>
                </button>
            }
        }),
        cell: Callback::from(move |(row, test): (usize, usize)| cell(row, &matrix.tests[test])),
    }
}

fn row(matrix: &Matrix, line: Line) -> (Classes, Html) {
    let element = line.element(matrix);
    let (class, name) = match line {
        Line::Element(row) => ("", element_cell(element, matrix.rows[row].depth)),
        Line::Point(_) => ("point", element_cell(element, 0)),
        Line::Branch(index) if matrix.branches[index].target.is_some() => {
            ("", element_cell(element, 2))
        }
        Line::Branch(_) => {
            let cell = html! {
                <div class="element" role="rowheader" style="--depth: 2">
                    <span>{ "else: none of the others" }</span>
                </div>
            };
            ("", cell)
        }
    };
    let total = mark(matrix, line, &matrix.total);
    (
        classes!(class),
        html! { <>{ name }<div class="cell total" role="gridcell">{ total }</div></> },
    )
}

/// A line's status in a column. A point, and any element in the total, shows its branches taken.
fn mark(matrix: &Matrix, line: Line, column: &Column) -> Html {
    let branches = match line {
        Line::Point(row) => matrix.branches_of(row),
        Line::Element(row) if column.verdict.is_none() => matrix.branches_of(row),
        _ => 0..0,
    };
    html! {
        <>
            if !matches!(line, Line::Point(_)) {
                { icon(words::status(line.status(column))) }
            }
            if !branches.is_empty() {
                <span class="aside" title="Branches taken">
                    { format!("{}/{}", column.taken(branches.clone()), branches.len()) }
                </span>
            }
        </>
    }
}
