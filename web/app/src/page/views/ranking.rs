//! The Ranking tab: where to look first for the fault.

pub(super) mod explanation;
mod form;
mod repairs;
mod table;

use std::rc::Rc;

use logic::outcome::Outcome;
use logic::ranking::{Compare, Draft, Layout, OwnFormulas};
use logic::session::Event;
use tracelight::report::Formula;
use yew::prelude::*;

use self::explanation::explanation;
use self::form::Form;
use super::View;
use super::tests::ResultsProps;
use crate::ask::use_answer;
use crate::widgets::{Select, empty, segments, term};

pub(super) fn ranking(view: &View, outcome: &Outcome) -> Html {
    if outcome.tests.failed == 0 {
        return empty(
            "No test fails, so nothing is suspicious",
            "Put a mistake into the model, and see whether the tests find it.",
        );
    }
    html! {
        <div class="sheet">
            <div>{ repairs::repairs(view, outcome) }</div>
            <Suspects results={ResultsProps::new(view, outcome)} busy={view.session.is_busy()}
                published={Rc::from(&view.session.formulas[..])} />
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct SuspectsProps {
    results: ResultsProps,
    published: Rc<[Formula]>,
    busy: bool,
}

#[component]
fn Suspects(props: &SuspectsProps) -> Html {
    let ResultsProps { outcome, send, .. } = &props.results;
    let layout = use_state_eq(Layout::default);
    let compared = use_answer((*layout == Layout::Formulas).then_some(Compare {}));
    let own = use_answer(Some(OwnFormulas {}));
    let own = own
        .as_ref()
        .and_then(|it| it.answer().ok())
        .map_or(&[][..], Vec::as_slice);
    // A ranking that fails does not say which formula it was asked for.
    let asked = use_state_eq(|| None::<String>);
    let name = outcome
        .ranking
        .as_ref()
        .ok()
        .map(|it| &it.report.formula)
        .or(asked.as_ref());
    let is_named = |formula: &&Formula| Some(&formula.name) == name;
    let formula = own.iter().chain(&*props.published).find(is_named);
    let remember = asked.setter();
    let choose = send.reform(move |name: String| {
        remember.set(Some(name.clone()));
        Event::Formula(name)
    });

    // The formula in the form, and whether it is already in the workspace.
    let editing = use_state_eq(|| None::<(Draft, bool)>);
    let edit = |words: &str, draft: Draft, saved: bool| {
        let editing = editing.setter();
        let onclick = move |_| editing.set(Some((draft.clone(), saved)));
        html! { <button class="button" {onclick}>{ words }</button> }
    };
    let change = own.iter().find(is_named).map(|formula| {
        let (name, definition) = (formula.name.clone(), formula.definition.clone());
        edit("Edit formula", Draft { name, definition }, true)
    });
    let form = (*editing).clone().map(|(start, saved)| {
        let (key, close) = (start.name.clone(), editing.setter());
        html! {
            <Form {key} {start} {saved} own={own.to_vec()} {send} choose={&choose}
                close={move |()| close.set(None)} />
        }
    });
    let body = match &outcome.ranking {
        Err(_) if props.busy => empty("Ranking…", "The elements will appear here."),
        Err(cause) => empty("No ranking", cause),
        Ok(ranking) if ranking.rows.is_empty() => empty(
            "No ranking",
            ranking.report.remark.as_deref().unwrap_or_default(),
        ),
        Ok(ranking) => html! {
            <>
                { table::table(&props.results, ranking, *layout, compared, &choose) }
                { explanation(&props.results, ranking, formula) }
            </>
        },
    };
    let options = |formulas: &[Formula]| -> Html {
        let option =
            |it: &Formula| html! { <option value={it.name.clone()}>{ &it.title }</option> };
        formulas.iter().map(option).collect()
    };
    // With no option chosen, any choice is a change, and so leads out of an error.
    let value = formula.map_or(if outcome.ranking.is_ok() { "" } else { " " }, |it| {
        &it.name
    });
    let lay_out = layout.setter();
    html! {
        <>
            <div class="tools">
                <div class="labelled">
                    { term("Formula", "Spectrum-based fault localization: a formula scores each \
                        element by the failing and passing tests that reach it. The default also \
                        looks at where each test went wrong, and tries repairs.") }
                    <Select label="Formula" value={value.to_owned()} onchange={&choose}>
                        <option value="">{ "Default" }</option>
                        if !own.is_empty() {
                            <optgroup label="This workspace's">{ options(own) }</optgroup>
                        }
                        <optgroup label="Published">{ options(&props.published) }</optgroup>
                    </Select>
                </div>
                { change }
                { edit("New formula", Draft::after(formula, own), false) }
                { segments("Columns", *layout, Callback::from(move |it| lay_out.set(it))) }
            </div>
            <div>{ form }</div>
            { body }
        </>
    }
}
