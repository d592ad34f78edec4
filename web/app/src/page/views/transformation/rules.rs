//! The Rules tab: rules × inputs, under one contract's verdicts.

use logic::tabs::Tab;
use logic::transformation::{Checked, verdict};
use yew::prelude::*;

use super::Case;
use crate::widgets::{Grid, icon, term};

pub(super) fn rules(case: &Case) -> Html {
    let (contract, drawn) = (case.contract, case.clone());
    let columns = case.input_columns(contract, move |checked, rule, input| {
        cell(checked, contract, rule, input)
    });
    let header = html! { <div class="element" role="columnheader">{ "Rule" }</div> };
    html! {
        <div class="sheet">
            <div class="tools flowing">
                <p class="intro">
                    { term("Which rules fire", "The spectrum that the ranking is computed from. A rule \
                        that fires counts for those that it extends too.") }
                    { " on each input." }
                </p>
                { case.contract_menu() }
            </div>
            <Grid label="Rules and the inputs on which they fire" class="wide dense ranking firings"
                rows={case.checked.report.rules.len()} {header} selected={case.selected_rule()}
                onpick={case.pick_rule()} columns={Some(columns)}
                row={move |rule| (classes!(), drawn.rule_cell(rule))} />
            { explanation(case, case.selected_rule().unwrap_or(0)) }
        </div>
    }
}

fn cell(checked: &Checked, contract: Option<usize>, rule: usize, input: usize) -> Html {
    let tone = contract.map(|it| format!("of-{}", verdict(checked.verdict(it, input)).0));
    let mark = match checked.fires(rule, input) {
        true => ("covered", "fires"),
        false => ("not-covered", "does not fire"),
    };
    html! { <span class={classes!("reach", tone)}>{ icon(mark) }</span> }
}

fn explanation(case: &Case, rule: usize) -> Html {
    let (checked, report) = (&case.checked, &case.checked.report);
    let counts = case
        .contract
        .and_then(|it| Some((&report.contracts[it].name, checked.cell(it, rule)?.counts)));
    html! {
        <div class="explanation">
            <p><b><code>{ &report.rules[rule].rule }</code>{ format!(" {}.", checked.firing(rule).1) }</b></p>
            <p>
                if let Some((name, counts)) = counts {
                    { format!("Of those, {} fail {name} and {} pass it. ", counts.ncf, counts.ncs) }
                }
                { "On " }<code>{ &report.inputs[case.input].input }</code>
                { if checked.fires(rule, case.input) { " it fires. " } else { " it does not. " } }
                { case.tab_link("Show the models", Tab::Models) }
            </p>
        </div>
    }
}
