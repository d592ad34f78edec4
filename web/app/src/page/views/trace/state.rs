//! The runtime state as a table, for the Trace and Play tabs.

use logic::session::Event;
use tracelight::report::StateValue;
use yew::prelude::*;

use super::pick;
use crate::widgets::icon;

/// A value's row, after its heading if it has one. `cells` are the two after its name.
pub(in crate::views) fn row(value: &StateValue, cells: Html, send: &Callback<Event>) -> Html {
    let (element, location) = (value.element.clone(), value.location.clone());
    html! {
        <>
            if let Some(heading) = &value.heading {
                <tr class="scope"><th scope="rowgroup" colspan="3">{ heading }</th></tr>
            }
            <tr class={classes!(value.changed.then_some("changed"))}>
                <th scope="row" title={value.name.clone()}>
                    if location.is_some() {
                        <button onclick={send.reform(move |_| pick(element.clone(), location.clone()))}>
                            { &value.name }
                        </button>
                    } else {
                        { &value.name }
                    }
                </th>
                { cells }
            </tr>
        </>
    }
}

/// Says in words that a value has changed.
pub(in crate::views) fn novelty(value: &StateValue) -> Option<Html> {
    let words = (value.before.as_ref()).map_or("new".into(), |before| format!("was {before}"));
    (value.changed).then(|| html! { <span class="was" title={words.clone()}>{ words }</span> })
}

/// Such as `level: 0 → 1`. A new variable has nothing before the arrow.
pub(in crate::views) fn change(name: &str, before: Option<&String>, after: &str) -> Html {
    html! {
        <>
            <code class="changing">{ name }{ ":" }</code>
            if let Some(before) = before.filter(|it| !it.is_empty()) {
                <code class="before">{ before }</code>
                { icon(("to-model", "becomes")) }
            }
            <code class="after">{ after }</code>
        </>
    }
}
