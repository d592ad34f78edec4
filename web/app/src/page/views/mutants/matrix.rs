//! Mutants by the tests that kill them.

use std::rc::Rc;

use logic::mutants::{DiffOf, Findings};
use logic::session::Event;
use tracelight::report::Mutant;
use yew::prelude::*;

use super::survivors::caption;
use crate::ask::use_answer;
use crate::views::problem::pick;
use crate::views::tests::ResultsProps;
use crate::widgets::{Columns, Grid, diff, icon, ornament, prose};

#[derive(Properties, PartialEq)]
pub(super) struct MatrixProps {
    pub results: ResultsProps,
    pub findings: Rc<Findings>,
}

#[component]
pub(super) fn Matrix(MatrixProps { results, findings }: &MatrixProps) -> Html {
    let (picked, mutants) = (use_state_eq(|| None::<usize>), &findings.report.mutants);
    let selected = picked.filter(|&row| row < mutants.len());
    let mutant = selected.map(|row| &mutants[row]);
    let is_current = findings.revision == results.outcome.revision;
    let question = mutant.filter(|_| is_current).map(|it| DiffOf(it.id));
    let answered = use_answer(question);
    let change = answered.as_ref().and_then(|it| it.answer().ok()?.as_ref());

    let header = html! {
        <>
            <div class="element" role="columnheader">{ "Mutant" }</div>
            <div class="cell total" role="columnheader">
                <div class="caption"><span class="share">{ "Fate" }</span></div>
            </div>
        </>
    };
    let [named, filled, drawn, chosen] = [(); 4].map(|()| findings.clone());
    let columns = Columns {
        count: findings.report.tests.len(),
        selected: results.selection.as_ref().and_then(|it| it.test()),
        heading: Callback::from(move |test: usize| {
            let name = &named.report.tests[test].name;
            html! {
                <div class="caption" title={name.clone()}>
                    <span class="name">{ name }</span>
                    <span class="share">{ named.kills(test) }</span>
                </div>
            }
        }),
        cell: Callback::from(move |(row, test)| {
            Some(filled.cell(row, test).map(icon).unwrap_or_default())
        }),
    };
    let onpick = results.send.reform(move |row: usize| {
        picked.set(Some(row));
        let origin = chosen.report.mutants[row].origin.as_ref();
        origin.map_or(Event::Pick(None, None), pick)
    });
    html! {
        <>
            <Grid label="Mutants and the tests that kill them" class="kills wide"
                rows={mutants.len()} {header} {selected} {onpick} {columns}
                row={move |row: usize| (Classes::new(), cells(&drawn.report.mutants[row]))} />
            if let Some(mutant) = mutant {
                <div class="explanation">
                    { caption(findings, mutant, &results.send) }
                    { change.map(diff) }
                </div>
            }
        </>
    }
}

fn cells(mutant: &Mutant) -> Html {
    let line = mutant
        .origin
        .as_ref()
        .and_then(|it| Some(it.location.as_ref()?.line));
    html! {
        <>
            <div class="element" role="rowheader" title={mutant.description.clone()}
                style="--depth: 0">
                <span class="line">{ line }</span>
                <span class="change">{ prose(&mutant.description) }</span>
            </div>
            <div class={classes!("cell", "total", mutant.survives().then_some("alive"))}
                role="gridcell">
                if mutant.killed {
                    { "killed" }
                } else {
                    { ornament("warning") }{ "survives" }
                }
            </div>
        </>
    }
}
