//! The Play tab: the model is driven by hand, and the session becomes a test.

mod offers;
mod session;

use logic::play::{self, Action, Play};
use logic::session::Event;
use tracelight::report::{PlayReport, StateValue};
use yew::prelude::*;

use self::offers::Setter;
use self::session::Session;
use super::View;
use super::trace::state::{novelty, row, table};
use crate::ask::use_answer;
use crate::widgets::empty;

pub(super) fn play(view: &View) -> Html {
    let tests = view
        .session
        .outcome()
        .into_iter()
        .flat_map(|it| &it.tests.tests);
    let names: Vec<String> = tests.map(|test| test.name.clone()).collect();
    html! { <Player play={view.session.play.clone()} {names} send={view.send} /> }
}

#[derive(Properties, PartialEq)]
struct PlayerProps {
    play: Play,
    /// Those of the suite's tests.
    names: Vec<String>,
    send: Callback<Event>,
}

#[component]
fn Player(props: &PlayerProps) -> Html {
    let Some(played) = use_answer(Some(props.play.clone())) else {
        return empty(
            "Setting the model up…",
            "What you can send to it will appear here.",
        );
    };
    let report = match played.answer() {
        Ok(report) => report,
        Err(cause) => return empty("The model cannot run yet", cause),
    };
    let is_busy = *played.question() != props.play;
    let act = props.send.reform(Event::Play);
    let send = act.reform(Action::Send);
    let is_new = props.play.statements.is_empty().to_string();
    let test =
        (!report.test.is_empty() && !is_busy).then(|| play::test(&report.test, &props.names));
    let lacks_test = test.is_none().to_string();
    let add = props
        .send
        .filter_reform(move |_| test.clone().map(Event::AddTest));
    html! {
        <div class="player" aria-busy={is_busy.to_string()}>
            <div class="tools">
                <button class="button" aria-disabled={is_new.clone()}
                    onclick={act.reform(|_| Action::Undo)}>
                    { "Undo" }
                </button>
                <button class="button" aria-disabled={is_new}
                    onclick={act.reform(|_| Action::Restart)}>
                    { "Restart" }
                </button>
                <button class="button primary" aria-disabled={lacks_test}
                    title="Add a test that does the same, and expects what you saw"
                    onclick={move |event: MouseEvent| { add.emit(event); }}>
                    { "Keep as a test" }
                </button>
            </div>
            { offers::offers(report, &send) }
            <div class="reaction">
                { state(report, &send, &props.send) }
                <Session played={played.clone()} send={&props.send} />
            </div>
        </div>
    }
}

fn state(report: &PlayReport, set: &Callback<String>, send: &Callback<Event>) -> Html {
    let value = |value: &StateValue| {
        let shown = match play::setter(&report.offers, &value.name) {
            Some(offer) => html! {
                <Setter offer={offer.clone()} value={value.value.clone()}
                    turns={report.turns.len()} send={set} />
            },
            None => html! { <code title={value.value.clone()}>{ &value.value }</code> },
        };
        let cells = html! { <td class="value"><div>{ shown }{ novelty(value) }</div></td> };
        row(value, cells, send)
    };
    let [rows, rest] = play::arrange(report).map(|all| all.into_iter().map(value).collect());
    table(rows, rest, None)
}
