//! The Matching tab: how much each rule and each contract mention the same classes and features.

use logic::tabs::Choice;
use logic::transformation::matching::Metric;
use yew::prelude::*;

use super::{Case, ContractProps, verdict};
use crate::widgets::{Columns, Grid, segments, term};

#[component]
pub(super) fn Matching(ContractProps { case, contract }: &ContractProps) -> Html {
    let (report, drawn) = (&case.checked.report, case.clone());
    let metric = use_state_eq(|| Metric::of(report.tie_break).unwrap_or_default());
    let choose = metric.setter();
    let vary = case
        .scorer
        .change(|choices, variant| choices.scoring.footprints = variant);
    let rule = case
        .selected_rule()
        .unwrap_or_else(|| case.checked.best_match(*contract));
    let header = html! { <div class="element" role="columnheader">{ "Rule" }</div> };
    html! {
        <div class="sheet">
            <div class="tools flowing">
                { segments("Table", *metric, Callback::from(move |it| choose.set(it))) }
                <div class="labelled">
                    { term("Footprints", "The classes and features that a rule or a contract mentions. \
                        With embedding, a rule also has those of the rules that it extends, and a \
                        contract leaves out what it repeats from another.") }
                    { segments("Footprints", case.scorer.choices.scoring.footprints, vary) }
                </div>
                { case.contract_menu() }
                <p class="intro definition">{ metric.meaning() }</p>
            </div>
            <Grid label={format!("{} of each rule and contract", metric.name())} class="wide dense matching"
                rows={report.rules.len()} {header} selected={Some(rule)} onpick={case.pick_rule()}
                columns={Some(columns(case, *metric))} row={move |rule| (classes!(), drawn.rule_cell(rule))} />
            { footprints(case, *contract, rule) }
        </div>
    }
}

/// A click on a cell picks its contract, and goes on to the row, which picks its rule.
fn columns(case: &Case, metric: Metric) -> Columns {
    let (headings, cells) = (case.clone(), case.clone());
    Columns {
        count: case.checked.report.contracts.len(),
        selected: case.contract,
        heading: Callback::from(move |contract: usize| {
            let name = &headings.checked.report.contracts[contract].name;
            html! {
                <button class="caption" tabindex="-1" title={name.clone()}
                    onclick={headings.pick_contract().reform(move |_| contract)}>
                    <span class="name">{ name }</span>
                    { verdict(headings.checked.standing(contract).0) }
                </button>
            }
        }),
        cell: Callback::from(move |(rule, contract): (usize, usize)| {
            let value = metric.value(cells.checked.cell(contract, rule)?);
            Some(html! {
                <span class={classes!("fill", (value == 0.0).then_some("nil"))} style={format!("--value: {value:.3}")}
                    onclick={cells.pick_contract().reform(move |_| contract)}>
                    { format!("{value:.2}") }
                </span>
            })
        }),
    }
}

fn footprints(case: &Case, contract: usize, rule: usize) -> Option<Html> {
    let (checked, report) = (&case.checked, &case.checked.report);
    let (cell, name) = (
        checked.cell(contract, rule)?,
        &report.contracts[contract].name,
    );
    let titles = [
        format!("Only {name}"),
        "Both".into(),
        format!("Only {}", cell.rule),
    ];
    Some(html! {
        <div class="explanation">
            <p>
                <b>{ name }{ " and " }<code>{ &cell.rule }</code>{ ":" }</b>
                for &(metric, title) in Metric::ALL {
                    { " " }{ term(title, metric.meaning()) }{ format!(" {:.2} ·", metric.value(cell)) }
                }
                { " " }
                { term("related classes count in part", "Items that differ only in a subclass or a \
                    superclass count by the share of attributes that the two classes have in common.") }
            </p>
            <dl class="footprints" tabindex="0" aria-label="Footprints">
                for (title, items) in titles.into_iter().zip(checked.footprints(contract, rule)) {
                    <div>
                        <dt>{ format!("{title} ({})", items.len()) }</dt>
                        for item in items {
                            <dd><code>{ item }</code></dd>
                        }
                    </div>
                }
            </dl>
        </div>
    })
}
