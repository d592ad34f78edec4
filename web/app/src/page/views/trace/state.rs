//! The runtime state as a table, for the Trace and Play tabs.

use logic::session::Event;
use logic::trace::abridge;
use logic::words;
use tracelight::report::StateValue;
use yew::prelude::*;

use super::pick;
use crate::widgets::icon;

/// The values that matter, and below them the rest, folded away.
pub(in crate::views) fn table(rows: Vec<Html>, rest: Vec<Html>, style: Option<String>) -> Html {
    html! {
        <section class="values" aria-label="State" tabindex="0" {style}>
            <h2>{ "State" }</h2>
            if rows.is_empty() {
                <p>{ "Nothing to watch here." }</p>
            } else {
                <table><tbody>{ for rows }</tbody></table>
            }
            if !rest.is_empty() {
                <details>
                    <summary>{ words::count(rest.len() as u64, "other value") }</summary>
                    <table><tbody>{ for rest }</tbody></table>
                </details>
            }
        </section>
    }
}

/// A value's row. `cells` come after its name.
pub(in crate::views) fn row(value: &StateValue, cells: Html, send: &Callback<Event>) -> Html {
    let (element, location) = (value.element.clone(), value.location.clone());
    let onclick = send.reform(move |_| pick(element.clone(), location.clone()));
    let opens = value.heading.as_ref().map(|_| "opens");
    html! {
        <tr class={classes!(value.changed.then_some("changed"), opens)}>
            <td class="scope">{ value.heading.as_ref().map(|it| html! { <b>{ it }</b> }) }</td>
            <th scope="row" title={value.name.clone()}>
                if value.location.is_some() {
                    <button {onclick}>{ &value.name }</button>
                } else {
                    <span>{ &value.name }</span>
                }
            </th>
            { cells }
        </tr>
    }
}

/// Says in words that a value has changed.
pub(in crate::views) fn novelty(value: &StateValue) -> Option<Html> {
    let words = (value.before.as_ref()).map_or("new".into(), |before| format!("was {before}"));
    (value.changed).then(|| html! { <span class="was" title={words.clone()}>{ words }</span> })
}

/// Such as `level: 0 → 1`. A new variable has nothing before the arrow.
pub(in crate::views) fn change(name: &str, before: Option<&String>, after: &str) -> Html {
    let [before, after] = abridge(before.map_or("", String::as_str), after);
    html! {
        <>
            <code class="changing">{ name }{ ":" }</code>
            if !before.is_empty() {
                <code class="before">{ before }</code>
                { icon(("to-model", "becomes")) }
            }
            <code class="after">{ after }</code>
        </>
    }
}
