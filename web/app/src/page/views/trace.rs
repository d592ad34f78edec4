//! The Trace tab: a debugger for one test, which steps both ways.

mod console;
mod controls;
mod keys;
pub(super) mod state;
mod timelines;
mod tree;

use gloo::timers::callback::Timeout;
use logic::outcome::{Outcome, Selection};
use logic::session::Event;
use logic::text::Pane;
use logic::trace::{Action, Breakable, Breakpoint, Frame, Record, Trace};
use logic::words;
use tracelight::report::Location;
use yew::prelude::*;

use self::console::{Console, Output};
use self::timelines::Timelines;
use self::tree::Tree;
use super::View;
use crate::ask::{Asker, use_answer};
use crate::widgets::{Select, empty};

/// How long each step is shown while the trace plays.
const STEP_MS: u32 = 600;

pub(super) fn trace(view: &View, outcome: &Outcome) -> Html {
    let options = outcome.tests.tests.iter().enumerate().map(|(index, test)| {
        let label = format!("{} ({})", test.name, words::verdict(test.verdict).1);
        html! { <option value={index.to_string()}>{ label }</option> }
    });
    let choose = |index: String| Event::Trace(Action::Show(index.parse().unwrap_or_default()));
    let (trace, selection) = (&view.session.trace, view.session.selection.as_ref());
    let menu = html! {
        <Select label="Test to trace" value={trace.test.to_string()}
            onchange={view.send.reform(choose)}>
            { for options }
        </Select>
    };
    html! {
        <Debugger {menu} trace={trace.clone()} send={view.send}
            shown={[Pane::Model, Pane::Suite].map(|pane| view.session.path(pane).to_owned())}
            selected={selection.and_then(Selection::element).map(String::from)} />
    }
}

#[derive(Properties, PartialEq)]
struct DebuggerProps {
    menu: Html,
    trace: Trace,
    /// The fragment of the page's selection.
    selected: Option<String>,
    /// The paths of the model and of the suite.
    shown: [String; 2],
    send: Callback<Event>,
}

#[component]
fn Debugger(props: &DebuggerProps) -> Html {
    let (trace, test) = (&props.trace, props.trace.test);
    let act = props.send.reform(Event::Trace);
    let recorded = use_answer(Some(Record { test })).filter(|it| it.question().test == test);
    let looked = use_answer(Some(trace.look())).filter(|it| it.question().test == test);
    let frame = looked.as_ref().and_then(|it| it.answer().ok());
    let is_current = looked
        .as_ref()
        .is_some_and(|it| *it.question() == trace.look());
    let is_busy = !is_current || recorded.is_none() || trace.find().is_some();
    let settled = frame.filter(|_| !is_busy);
    use_search(trace, &act);
    use_following(props, settled);
    use_playing(trace, settled, &act);

    let play = match frame {
        _ if trace.is_playing => Action::Pause,
        Some(frame) if frame.is_final() => Action::PlayFromStart,
        _ => Action::Play,
    };
    let toggle = toggle_breakpoint(use_context(), props);
    keys::use_keys(&act, play.clone(), toggle.clone());
    let body = match recorded.as_ref().zip(looked.as_ref()) {
        None => empty("Replaying the test…", "Its steps will appear here."),
        Some((recorded, looked)) => match (recorded.answer(), looked.answer()) {
            (Err(cause), _) | (_, Err(cause)) => empty("No trace", cause),
            (Ok(recording), _) if recording.total == 0 => empty(
                "This test does nothing",
                "Give it a statement such as `run`, and its steps will appear here.",
            ),
            (Ok(recording), Ok(frame)) => html! {
                <>
                    { controls::transport(trace, recording, frame, play, &act) }
                    <Tree looked={looked.clone()} total={recording.total} act={&act}
                        breakpoints={trace.breakpoints.clone()} selected={props.selected.clone()} />
                    <div class="inspector">
                        { tree::caption(frame) }
                        <Timelines recorded={recorded.clone()} looked={looked.clone()}
                            send={&props.send} />
                        <Output looked={looked.clone()} act={&act} />
                    </div>
                    <Console looked={looked.clone()} act={&act} />
                </>
            },
        },
    };
    let steps = recorded.iter().find_map(|it| Some(it.answer().ok()?.steps));
    let style = format!("--digits: {}", words::grouped(steps.unwrap_or(0)).len());
    html! {
        <div class="debugger" {style} aria-busy={is_busy.to_string()}>
            <div class="tools">
                { props.menu.clone() }
                { controls::breakpoints(props, &toggle) }
            </div>
            { body }
        </div>
    }
}

/// Selects something. Where the panes are stacked, showing its text would scroll the view away.
pub(super) fn pick(fragment: Option<String>, location: Option<Location>) -> Event {
    let stacked = gloo::utils::window().match_media("(max-width: 46rem)");
    let is_stacked = stacked.ok().flatten().is_some_and(|query| query.matches());
    Event::Pick(
        fragment.map(Selection::Element),
        location.filter(|_| !is_stacked),
    )
}

/// Passes each move to the worker, and its result back.
#[hook]
fn use_search(trace: &Trace, act: &Callback<Action>) {
    let act = act.clone();
    let answered = use_answer(trace.find());
    use_effect_with(answered, move |answered| {
        if let Some(it) = answered {
            act.emit(Action::Found(
                it.question().clone(),
                it.answer().ok().cloned(),
            ));
        }
    });
}

/// Selects the element of each position that the user moves to. An edit is no move, since the
/// cursor must stay where the user types.
#[hook]
fn use_following(props: &DebuggerProps, settled: Option<&Frame>) {
    let (trace, send) = (&props.trace, &props.send);
    let followed = use_mut_ref(|| None);
    let (send, look, moves) = (send.clone(), trace.look(), trace.moves);
    let place = settled.map(|frame| {
        let pause = &frame.pause;
        // Going to any other file would take the focus there.
        let location = pause.location.clone();
        let is_off = pause.position != trace.position;
        (
            is_off.then_some(pause.position),
            pause.element.clone(),
            location.filter(|it| props.shown.contains(&it.file)),
        )
    });
    use_effect(move || {
        let Some((position, element, location)) = place else {
            return;
        };
        let is_typing = gloo::utils::document().active_element();
        let is_typing = is_typing.is_some_and(|it| it.has_attribute("contenteditable"));
        let now = Some((look.test, moves));
        if followed.replace(now) != now && !is_typing {
            send.emit(pick(element, location));
        }
        if let Some(position) = position {
            send.emit(Event::Trace(Action::Settle(look, position)));
        }
    });
}

#[hook]
fn use_playing(trace: &Trace, settled: Option<&Frame>, act: &Callback<Action>) {
    let shown = settled.filter(|_| trace.is_playing);
    let (next, leave) = (act.clone(), act.clone());
    use_effect_with(
        shown.map(|it| (it.halts(trace), trace.moves)),
        move |shown| {
            let timer = shown.map(|(halts, _)| match halts {
                true => Timeout::new(0, move || next.emit(Action::Pause)),
                false => Timeout::new(STEP_MS, move || next.emit(Action::Play)),
            });
            move || drop(timer)
        },
    );
    use_effect_with((), move |()| move || leave.emit(Action::Pause));
}

/// The cursor may be in a part of an instruction, so the worker says where the breakpoint belongs.
fn toggle_breakpoint(asker: Option<Asker>, props: &DebuggerProps) -> Callback<()> {
    let (test, selected, send) = (props.trace.test, props.selected.clone(), props.send.clone());
    Callback::from(move |()| {
        let (send, fragment) = (send.clone(), selected.clone().unwrap_or_default());
        let advice = "A breakpoint needs something that takes steps. Click such a line of the \
            model, and then Breakpoint.";
        if let Some(asker) = &asker {
            asker.ask(&Breakable { test, fragment }, move |answer| {
                send.emit(match answer {
                    Ok(Some(element)) => Event::Trace(Action::Toggle(Breakpoint::on(&element))),
                    Ok(None) => Event::Notify(advice.into()),
                    Err(cause) => Event::Notify(cause),
                });
            });
        }
    })
}
