//! The top of the page: the example menu and the actions.

use logic::session::Event;
use tracelight::report::Example;
use yew::prelude::*;

use super::View;
use crate::widgets::{Select, ornament, prose};

pub(crate) fn header(view: &View) -> Html {
    let drafts = &view.session.drafts;
    let example = drafts.example();
    let option = |(example, edited): (&Example, bool)| {
        let label = format!("{}{}", example.title, if edited { " (edited)" } else { "" });
        html! { <option value={example.id.clone()}>{ label }</option> }
    };
    let groups = drafts.menu().into_iter().map(|(language, examples)| {
        let options = examples.into_iter().map(option);
        html! { <optgroup label={language.to_owned()}>{ for options }</optgroup> }
    });
    html! {
        <header>
            <h1>{ ornament("logo") }{ "Tracelight" }</h1>
            <div class="actions">
                <Select label="Example" onchange={view.send.reform(Event::Open)}
                    value={example.map(|example| example.id.clone()).unwrap_or_default()}>
                    { for groups }
                </Select>
                <button class="button primary" title="Run the tests again (Ctrl+Enter)"
                    onclick={view.send.reform(|_| Event::Run)}>
                    { ornament("play") }{ "Run" }
                </button>
                if drafts.is_edited() {
                    <button class="button" onclick={view.send.reform(|_| Event::Reset)}
                        title="Bring back the example's text. Undo in an editor brings back yours.">
                        { "Reset" }
                    </button>
                }
            </div>
            <p class="about">{ example.map(|example| prose(&example.description)) }</p>
            { super::reference::reference(view) }
        </header>
    }
}
