//! Writes a formula of the workspace's own, and checks it at each key.

use logic::ranking::Draft;
use logic::session::Event;
use tracelight::report::Formula;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use crate::ask::{Asker, use_answer};
use crate::widgets::{ornament, prose};

const HELP: &str = "`ncf` and `ncs` count the failing and passing tests that reach an element, \
    `nuf` and `nus` those that do not. Use `+ - * / ^`, `sqrt`, `abs`, `ln`, `min` and `max`.";

#[derive(Properties, PartialEq)]
pub(super) struct FormProps {
    pub start: Draft,
    /// Whether `start` is in the workspace, and so is replaced.
    pub saved: bool,
    pub own: Vec<Formula>,
    pub send: Callback<Event>,
    pub choose: Callback<String>,
    pub close: Callback<()>,
}

#[component]
pub(super) fn Form(props: &FormProps) -> Html {
    let draft = use_state_eq(|| props.start.clone());
    let checked = use_answer(Some((*draft).clone()));
    let asker = use_context::<Asker>();
    let node = use_node_ref();
    let input = node.clone();
    use_effect_with((), move |()| {
        let opener = gloo::utils::document().active_element();
        let _ = input.cast::<HtmlElement>().map(|it| it.focus());
        move || {
            drop(
                opener
                    .and_then(|it| it.dyn_into::<HtmlElement>().ok())
                    .map(|it| it.focus()),
            )
        }
    });
    let field = |part: fn(&mut Draft) -> &mut String| {
        let draft = draft.clone();
        move |event: InputEvent| {
            let mut changed = (*draft).clone();
            *part(&mut changed) = event.target_unchecked_into::<HtmlInputElement>().value();
            draft.set(changed);
        }
    };
    let store = store(props);
    let (written, save) = ((*draft).clone(), store.clone());
    // The answer on screen may be about the text before the last key.
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        let (Some(asker), draft, save) = (&asker, written.clone(), save.clone()) else {
            return;
        };
        asker.ask(&written, move |mistake| {
            if mistake == Ok(None) {
                save.emit(Some(draft));
            }
        });
    };
    let close = props.close.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            close.emit(());
        }
    };
    let mistake = checked.as_ref().and_then(|checked| {
        let mistake = checked.answer().ok()?.as_ref()?;
        Some(html! {
            <div class="finding problem">
                if let Some([before, at, after]) = checked.question().around(mistake) {
                    <p><code>{ before }<mark>{ format!("{at:1}") }</mark>{ after }</code></p>
                }
                <p>
                    { ornament("fail") }{ prose(&mistake.message) }
                    { mistake.hints.first().map(|hint| prose(&format!(" ({hint})"))) }
                </p>
            </div>
        })
    });
    let name = draft.name.trim();
    let replaces = props.own.iter().any(|it| it.name == name) && name != props.start.name;
    html! {
        <form class="formula" aria-label="Your formula" {onsubmit} {onkeydown}>
            <label>
                { "Name" }
                <input class="field" value={draft.name.clone()}
                    oninput={field(|it| &mut it.name)} />
            </label>
            <label class="expression">
                { "Expression" }
                <input ref={node} class="field" spellcheck="false" autocapitalize="off"
                    aria-describedby="formula-help" value={draft.definition.clone()}
                    oninput={field(|it| &mut it.definition)} />
            </label>
            <button class="button primary" aria-disabled={mistake.is_some().to_string()}>
                { if replaces { "Replace" } else { "Save" } }
            </button>
            if props.saved {
                <button type="button" class="button" onclick={store.reform(|_| None)}>
                    { "Delete" }
                </button>
            }
            <button type="button" class="button" onclick={props.close.reform(drop)}>
                { "Cancel" }
            </button>
            <div id="formula-help" aria-live="polite">
                { mistake.unwrap_or(html! { <p class="intro">{ prose(HELP) }</p> }) }
            </div>
        </form>
    }
}

/// Puts a formula, or nothing, in place of the one that the form began with, and ranks by it.
fn store(props: &FormProps) -> Callback<Option<Draft>> {
    let (send, choose, close) = (
        props.send.clone(),
        props.choose.clone(),
        props.close.clone(),
    );
    let old = props.saved.then(|| props.start.name.clone());
    Callback::from(move |draft: Option<Draft>| {
        let name = draft.as_ref().map_or("", |it| it.name.trim()).to_owned();
        if let Some(old) = old.clone().filter(|old| *old != name || draft.is_none()) {
            send.emit(Event::DefineFormula(old, None));
        }
        if let Some(draft) = draft {
            send.emit(Event::DefineFormula(name.clone(), Some(draft.definition)));
        }
        choose.emit(name);
        close.emit(());
    })
}
