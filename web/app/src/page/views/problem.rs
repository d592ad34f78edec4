//! A diagnostic with its hints and places, and links to places in the text that was run.

use logic::kinds::{Profile, Showing, profile};
use logic::outcome::{Outcome, Selection};
use logic::session::{Event, Session};
use logic::text::Pane;
use logic::words;
use tracelight::report::{Diagnostic, Element, Kind, Location};
use yew::prelude::*;

use crate::widgets::prose;

/// A problem in the present text.
pub(super) fn problem(session: &Session, problem: &Diagnostic, go: &Callback<Location>) -> Html {
    explain(problem, |place| {
        link(title(session.profile(), session.pane(place)), place, go)
    })
}

/// The same, with each place named by its file.
pub(super) fn anywhere(problem: &Diagnostic, go: &Callback<Location>) -> Html {
    explain(problem, |place| link(None, place, go))
}

/// A problem that a run has met.
pub(super) fn finding(outcome: &Outcome, problem: &Diagnostic, send: &Callback<Event>) -> Html {
    explain(problem, |location| place(outcome, location, send))
}

pub(super) fn place(outcome: &Outcome, location: &Location, send: &Callback<Event>) -> Html {
    let go = send.reform(|location| Event::Pick(None, Some(location)));
    link(
        title(profile(Kind::Tests), outcome.pane(location)),
        location,
        &go,
    )
}

/// An element's line and text, as a link that selects it.
pub(super) fn mention(element: &Element, send: &Callback<Event>) -> Html {
    let (line, picked) = (element.location.as_ref().map(|it| it.line), element.clone());
    html! {
        <button class="link" onclick={send.reform(move |_| pick(&picked))}>
            { line.map(|line| format!("line {line}, ")) }<code>{ &element.text }</code>
        </button>
    }
}

pub(super) fn pick(element: &Element) -> Event {
    Event::Pick(Some(Selection::of(element)), element.location.clone())
}

/// What a file is called if it is in the first or the second editor.
fn title(profile: &Profile, pane: Option<Pane>) -> Option<String> {
    let pane = pane.filter(|it| *it != Pane::Language)?;
    Some(profile.editors[pane as usize].to_lowercase())
}

fn link(title: Option<String>, location: &Location, go: &Callback<Location>) -> Html {
    let file = title.unwrap_or_else(|| words::file_name(&location.file).into());
    let (words, location) = (format!("{file}, line {}", location.line), location.clone());
    html! {
        <button class="link place" onclick={go.reform(move |_| location.clone())}>{ words }</button>
    }
}

fn explain(problem: &Diagnostic, place: impl Fn(&Location) -> Html) -> Html {
    // A name from the user's files keeps its letter case.
    let class = (!problem.message.starts_with('`')).then_some("sentence");
    html! {
        <div class="problem">
            <p {class}>
                { prose(&problem.message) }{ " " }{ problem.location.as_ref().map(&place) }
            </p>
            for hint in &problem.hints {
                <p class="hint"><b>{ "Hint: " }</b>{ prose(hint) }</p>
            }
            for note in &problem.notes {
                <p class="hint">
                    { prose(&note.message) }{ " " }{ note.location.as_ref().map(&place) }
                </p>
            }
        </div>
    }
}
