//! The Models tab: an input beside its target, with a curve for each trace link.

use std::rc::Rc;

use logic::transformation::links::{Drawn, End, Links, Pairing, Spot, caption};
use logic::words;
use tracelight::report::{BoundValue, LinkedElement, Severity};
use yew::prelude::*;

use super::Case;
use crate::ask::use_answer;
use crate::widgets::{Grid, empty, icon};

/// So many of a run's problems, and of the lines that it prints, are shown.
const PROBLEMS_LISTED: usize = 3;
const LINES_LISTED: usize = 200;

#[component]
pub(super) fn Models(case: &Case) -> Html {
    let answered = use_answer(Some(Links { input: case.input }));
    let paired = use_memo(answered, |answered| {
        let answered = answered.as_ref()?;
        let pairing = answered
            .answer()
            .map(|it| Rc::new(Pairing::new(it.clone())));
        Some((answered.question().input, pairing.map_err(String::from)))
    });
    let body = match &*paired {
        None => empty(
            "Transforming…",
            "The source and the target will appear here.",
        ),
        Some((_, Err(cause))) => empty("No models", cause),
        Some((input, Ok(pairing))) => html! {
            <Pair key={*input} case={case.clone()} input={*input} pairing={pairing.clone()} />
        },
    };
    html! {
        <div class="sheet">
            <div class="tools flowing">{ case.input_menu() }{ case.contract_menu() }</div>
            { body }
        </div>
    }
}

#[derive(Properties)]
struct PairProps {
    case: Case,
    /// That of the pairing, which may lag behind the one that is chosen.
    input: usize,
    pairing: Rc<Pairing>,
}

impl PartialEq for PairProps {
    fn eq(&self, other: &PairProps) -> bool {
        self.case == other.case && Rc::ptr_eq(&self.pairing, &other.pairing)
    }
}

#[component]
fn Pair(
    PairProps {
        case,
        input,
        pairing,
    }: &PairProps,
) -> Html {
    let report = &case.checked.report;
    let picked = use_state_eq(|| None::<Spot>);
    let drawn = [use_state_eq(Drawn::default), use_state_eq(Drawn::default)];
    let name = report.inputs.get(*input).map(|it| &it.input);
    let violations = case
        .contract
        .iter()
        .flat_map(|&it| &report.contracts[it].violations);
    let violating: Rc<[Spot]> = pairing
        .violating(violations.filter(|it| Some(&it.input) == name))
        .into();
    let spot = picked
        .or(violating.first().copied())
        .unwrap_or((End::Source, 0));

    let table = |end: End| {
        let (own, checked, pick_rule) = (pairing.clone(), case.checked.clone(), case.pick_rule());
        let (pick, moved) = (picked.setter(), drawn[end as usize].setter());
        let onpick = move |row| {
            pick.set(Some((end, row)));
            if let Some(rule) = own
                .link((end, row))
                .and_then(|it| checked.rule_named(&it.rule))
            {
                pick_rule.emit(rule);
            }
        };
        let (own, violating, rows) = (
            pairing.clone(),
            violating.clone(),
            pairing.elements(end).len(),
        );
        let header = html! {
            <div class="what" role="columnheader">{ format!("{} · {}", end.name(), words::count(rows as u64, "element")) }</div>
        };
        html! {
            <Grid label={format!("{} model", end.name())} class={["source-model", "target-model"][end as usize]}
                {rows} {header} {onpick} selected={pairing.partner(spot, end)}
                onmove={move |it| moved.set(it)}
                row={move |row| (classes!(), cell(&own.elements(end)[row], violating.contains(&(end, row))))} />
        }
    };
    let rule = case.selected_rule().map(|it| &report.rules[it].rule);
    let curves = pairing.curves(&drawn.each_ref().map(|it| (**it).clone()));
    let curve = |(link, d): (usize, String)| {
        let lit = pairing.links(spot).contains(&link).then_some("lit");
        let kin = (Some(&pairing.report.links[link].rule) == rule).then_some("kin");
        html! { <path class={classes!(lit, kin)} {d} /> }
    };
    html! {
        <>
            <div class="pairing">
                { table(End::Source) }
                <div class="links">
                    <svg aria-hidden="true" viewBox="0 0 100 4000" preserveAspectRatio="none">
                        { for curves.into_iter().map(curve) }
                    </svg>
                </div>
                { table(End::Target) }
            </div>
            { explanation(case, pairing, spot) }
        </>
    }
}

fn cell(element: &LinkedElement, violates: bool) -> Html {
    let depth = element.element.matches("/@").count();
    html! {
        <div class="what" role="gridcell" title={label(element)} style={format!("--depth: {depth}")}>
            <span class="kind">{ &element.class }</span>
            <code>{ caption(element) }</code>
            if violates { { icon(("fail", "violates the contract")) } }
        </div>
    }
}

fn label(element: &LinkedElement) -> String {
    let name = element.name.iter().map(|name| format!(" {name}"));
    element.class.clone() + &name.collect::<String>()
}

fn explanation(case: &Case, pairing: &Pairing, spot: Spot) -> Html {
    let (link, report) = (pairing.link(spot), &pairing.report);
    let elements = End::BOTH.map(|end| {
        pairing
            .partner(spot, end)
            .map(|row| &pairing.elements(end)[row])
    });
    let name = |end: End| elements[end as usize].map(|it| html! { <code>{ label(it) }</code> });
    html! {
        <div class="explanation">
            for problem in report.problems.iter().take(PROBLEMS_LISTED) {
                <div class={classes!((problem.severity != Severity::Error).then_some("is-inconclusive"))}>
                    <div class="finding">{ case.problem(problem) }</div>
                </div>
            }
            <p>
                if let Some(link) = link {
                    { "The rule " }{ case.rule_link(&link.rule) }{ " makes " }
                    { name(End::Target).unwrap_or("nothing".into()) }
                    if link.targets.len() > 1 {
                        { format!(" and {}", words::count(link.targets.len() as u64 - 1, "other element")) }
                    }
                    { name(End::Source).map(|it| html! { <>{ " from " }{ it }</> }) }{ "." }
                } else if let Some(name) = name(spot.0) {
                    { ["No rule takes ", "No rule has made "][spot.0 as usize] }{ name }{ "." }
                }
            </p>
            <div class="values" tabindex="0" role="group" aria-label="Values">
                for element in elements {
                    <dl>{ for element.iter().flat_map(|it| &it.values).map(|it| value(case, it)) }</dl>
                }
            </div>
            if !report.output.is_empty() {
                <details>
                    <summary>{ format!("It prints {}", words::count(report.output.len() as u64, "line")) }</summary>
                    <pre tabindex="0">{ report.output[..report.output.len().min(LINES_LISTED)].join("\n") }</pre>
                </details>
            }
        </div>
    }
}

/// The name of a feature that is bound leads to its binding.
fn value(case: &Case, value: &BoundValue) -> Html {
    let name = html! { { &value.feature } };
    html! {
        <>
            <dt>{ value.binding.as_ref().map_or(name.clone(), |it| case.place(name, it)) }</dt>
            <dd><code>{ &value.value }</code></dd>
        </>
    }
}
