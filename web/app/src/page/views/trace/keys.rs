//! The debugger's keyboard shortcuts, which work while the focus is among the results.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::document;
use logic::trace::{Action, shortcut};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

pub(super) const HELP: &str = "→ and ← take one step. I steps into, O over and U out, and C \
    continues to a breakpoint; with Shift they go backwards. P plays and pauses. B sets or clears \
    a breakpoint on what is selected.";

#[hook]
pub(super) fn use_keys(act: &Callback<Action>, play: Action, toggle: Callback<()>) {
    let act = act.clone();
    let obey = move |event: &Event| {
        let Some(event) = event.dyn_ref::<KeyboardEvent>().filter(|it| is_free(it)) else {
            return;
        };
        let key = event.key();
        match (shortcut(&key, event.shift_key()), key.as_str()) {
            (Some((direction, stride)), _) => act.emit(Action::Move(direction, stride)),
            (_, "p" | "P") => act.emit(play.clone()),
            (_, "b" | "B") => toggle.emit(()),
            _ => return,
        }
        event.prevent_default();
    };
    use_effect(move || {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&document(), "keydown", options, obey);
        move || drop(listener)
    });
}

/// Whether neither the browser nor the focused control has a use for a key.
fn is_free(event: &KeyboardEvent) -> bool {
    let target: Option<Element> = event.target().and_then(|it| it.dyn_into().ok());
    let is = |selector| target.iter().any(|it| it.matches(selector) == Ok(true));
    is("body, .results *")
        && !is("select, input[type=text]")
        && !(event.key().starts_with("Arrow") && is("input, [role=tab]"))
        && !(event.ctrl_key() || event.meta_key() || event.alt_key() || event.default_prevented())
}
