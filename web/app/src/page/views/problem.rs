//! A diagnostic: its cause, its hints, and the places that explain it.

use logic::session::Session;
use tracelight::report::{Diagnostic, Location};
use yew::prelude::*;

use crate::widgets::prose;

pub(super) fn problem(session: &Session, problem: &Diagnostic, go: &Callback<Location>) -> Html {
    let place = |location: &Option<Location>| {
        let location = location.clone()?;
        let words = session.place(&location);
        Some(match session.pane(&location) {
            Some(pane) => html! {
                <button class="link place" onclick={go.reform(move |_| location.clone())}>
                    { format!("{}, {words}", pane.name().to_lowercase()) }
                </button>
            },
            None => html! { <span class="place">{ words }</span> },
        })
    };
    html! {
        <div class="problem">
            <p>{ prose(&problem.message) }{ " " }{ place(&problem.location) }</p>
            for hint in &problem.hints {
                <p class="hint"><b>{ "Hint: " }</b>{ prose(hint) }</p>
            }
            for note in &problem.notes {
                <p class="hint">{ prose(&note.message) }{ " " }{ place(&note.location) }</p>
            }
        </div>
    }
}
