//! The buttons and fields by which statements are sent.

use logic::play;
use tracelight::report::{Blank, BlankKind, Offer, OfferKind, PlayReport, TurnOutcome};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::widgets::{Select, ornament};

pub(super) fn offers(report: &PlayReport, send: &Callback<String>) -> Html {
    if (report.turns.iter()).any(|turn| turn.outcome == TurnOutcome::Stopped) {
        let words = "An error has stopped the model. Undo the last statement, restart, or mend \
            the model. A test keeps what came before the error.";
        return html! { <p class="stopped">{ ornament("fail") }{ words }</p> };
    }
    let group = |(title, offers): (&str, Vec<&Offer>)| {
        html! {
            <div class="group" role="group" aria-label={title.to_owned()}>
                <span class="subject" title={title.to_owned()}>{ title }</span>
                <div>{ for offers.into_iter().map(|own| offer(own, send)) }</div>
            </div>
        }
    };
    let typed = send.reform(|event: SubmitEvent| {
        let fields = fields(&event);
        let statement = fields.iter().map(value).collect();
        let inputs = fields
            .iter()
            .filter_map(JsCast::dyn_ref::<HtmlInputElement>);
        inputs.for_each(|input| input.set_value(""));
        statement
    });
    html! {
        <section class="offers" aria-label="What you can send">
            { for play::groups(&report.offers).into_iter().map(group) }
            <form class="group" onsubmit={typed}>
                <label class="subject" for="statement">{ "Or type" }</label>
                <input id="statement" type="text" spellcheck="false" autocomplete="off"
                    autocapitalize="off" placeholder="any statement of a test, then Enter" />
            </form>
        </section>
    }
}

fn offer(offer: &Offer, send: &Callback<String>) -> Html {
    let own = offer.clone();
    let onsubmit = send.reform(move |event: SubmitEvent| {
        play::statement(&own, &Vec::from_iter(fields(&event).iter().map(value)))
    });
    let is_code = offer.kind != OfferKind::Run;
    html! {
        <form {onsubmit}>
            <button class={classes!("button", is_code.then_some("code"))}
                title={offer.parts.join("…")}>
                <span>{ &offer.label }</span>
            </button>
            { for offer.blanks.iter().enumerate().map(|(index, own)| blank(offer, index, own)) }
        </form>
    }
}

fn blank(offer: &Offer, index: usize, blank: &Blank) -> Html {
    let name = format!("{} of {}", blank.name, offer.label);
    if blank.kind == BlankKind::Choice {
        return html! { <select aria-label={name}>{ options(&blank.choices) }</select> };
    }
    let list = format!("choices-{}-{index}", offer.label);
    let list = (!blank.choices.is_empty()).then_some(list);
    html! {
        <>
            <input type="text" aria-label={name} placeholder={blank.name.clone()}
                list={list.clone()} required={list.is_some()} spellcheck="false"
                autocomplete="off" autocapitalize="off" />
            if list.is_some() {
                <datalist id={list}>{ options(&blank.choices) }</datalist>
            }
        </>
    }
}

fn options(choices: &[String]) -> Html {
    let option = |choice: &String| html! { <option value={choice.clone()}>{ choice }</option> };
    choices.iter().map(option).collect()
}

/// The fields of a form that has been submitted, which must not load a page.
fn fields(event: &SubmitEvent) -> Vec<Element> {
    event.prevent_default();
    let form: Element = event.target_unchecked_into();
    let first = form.first_element_child();
    let children = std::iter::successors(first, Element::next_element_sibling);
    children
        .filter(|it| it.matches("input, select") == Ok(true))
        .collect()
}

fn value(field: &Element) -> String {
    match field.dyn_ref::<HtmlSelectElement>() {
        Some(menu) => menu.value(),
        None => field.unchecked_ref::<HtmlInputElement>().value(),
    }
}

#[derive(Properties, PartialEq)]
pub(super) struct SetterProps {
    pub offer: Offer,
    pub value: String,
    /// After each turn, the field shows the model's value again.
    pub turns: usize,
    pub send: Callback<String>,
}

/// A value of the state that is set by editing it.
#[component]
pub(super) fn Setter(props: &SetterProps) -> Html {
    let node = use_node_ref();
    let field = node.clone();
    use_effect_with((props.value.clone(), props.turns), move |(value, _)| {
        if let Some(field) = field.cast::<HtmlInputElement>() {
            field.set_value(if value == "null" { "" } else { value });
        }
    });
    let (offer, label) = (props.offer.clone(), props.offer.subject.clone());
    let set = props
        .send
        .reform(move |value: String| play::statement(&offer, &[value]));
    match &props.offer.blanks[..] {
        [blank] if blank.kind == BlankKind::Choice => html! {
            <Select {label} value={props.value.clone()} onchange={set}>
                if !blank.choices.contains(&props.value) {
                    <option value={props.value.clone()} disabled=true>{ &props.value }</option>
                }
                { options(&blank.choices) }
            </Select>
        },
        _ => html! {
            <input ref={node} type="text" aria-label={label} placeholder="not set"
                spellcheck="false" autocomplete="off" autocapitalize="off"
                onchange={set.reform(|event: Event| value(&event.target_unchecked_into()))} />
        },
    }
}
