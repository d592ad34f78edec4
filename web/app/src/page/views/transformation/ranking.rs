//! The Ranking tab of a transformation: its rules, or their parts, as one contract suspects them.

use std::rc::Rc;

use logic::outcome::Selection;
use logic::tabs::Choice;
use tracelight::report::TieBreak;
use yew::prelude::*;

use super::{Case, ContractProps};
use crate::widgets::{Select, empty, segments, term};

#[derive(Clone, Copy, Default, PartialEq)]
enum Grain {
    #[default]
    Rules,
    Parts,
}

impl Choice for Grain {
    const ALL: &[(Grain, &'static str)] =
        &[(Grain::Rules, "Rules"), (Grain::Parts, "Inside rules")];
}

#[component]
pub(super) fn Ranking(ContractProps { case, contract }: &ContractProps) -> Html {
    let checked = &case.checked;
    let grain = use_state_eq(Grain::default);
    let (selection, follow) = (case.scorer.selection.clone(), grain.setter());
    use_effect_with(selection, move |selection| match selection {
        Some(Selection::Part(_)) => follow.set(Grain::Parts),
        Some(Selection::Rule(_)) => follow.set(Grain::Rules),
        _ => {}
    });
    let (ladder, breaker) = match *grain {
        Grain::Rules => (checked.rules(*contract), checked.report.tie_break.title()),
        Grain::Parts => (checked.parts(*contract), "what the violations read"),
    };
    let (own, choose) = (&checked.report.contracts[*contract], grain.setter());
    html! {
        <div class="sheet">
            <div class="tools">
                { case.contract_menu() }
                { segments("What is ranked", *grain, Callback::from(move |it| choose.set(it))) }
            </div>
            <div class="tools flowing">
                { case.scorer.formula_tools() }
                if *grain == Grain::Rules { { tie_breaker(case) } }
            </div>
            if own.failing.is_empty() {
                { empty(&format!("{} {}", own.name, checked.standing(*contract).1),
                    "Only a contract that fails points at a rule. Choose another, or put a mistake \
                    into the transformation.") }
            } else if ladder.rungs.is_empty() {
                { empty("No part is suspicious", "The violations rest on nothing that a rule has \
                    done, so something may be missing. See how the whole rules rank.") }
            } else {
                { case.scorer.ladder(&Rc::new(ladder), breaker) }
            }
        </div>
    }
}

fn tie_breaker(case: &Case) -> Html {
    let onchange = case.scorer.change(|choices, name: String| {
        choices.scoring.tie_break = TieBreak::ALL.iter().copied().find(|it| it.name() == name);
    });
    let chosen = case
        .scorer
        .choices
        .scoring
        .tie_break
        .unwrap_or(case.checked.report.tie_break);
    html! {
        <div class="labelled">
            { term("Break ties by", "Among rules with one score, those go first that match the \
                contract best (CC, RC or RCR), or whose parent or child is in the same tie.") }
            <Select label="Break ties by" value={chosen.name()} {onchange}>
                for it in TieBreak::ALL {
                    <option value={it.name()}>{ it.title() }</option>
                }
            </Select>
        </div>
    }
}
