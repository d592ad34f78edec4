//! The buttons that move through a trace, the time slider, and the breakpoints.

use logic::session::Event;
use logic::trace::{Action, Breakpoint, Frame, Stride, Trace};
use logic::words;
use tracelight::report::{Direction, Recording};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{DebuggerProps, keys};
use crate::widgets::{ornament, term};

/// Each stride with its word, its key and where it goes.
const STRIDES: [(Stride, &str, &str, &str); 4] = [
    (Stride::Into, "Step", "I", "one step, however deep"),
    (Stride::Over, "Over", "O", "past the steps inside"),
    (Stride::Out, "Out", "U", "out of the step around this one"),
    (Stride::Continue, "", "C", "to a breakpoint or a failure"),
];

pub(super) fn transport(
    trace: &Trace,
    recording: &Recording,
    frame: &Frame,
    play: Action,
    act: &Callback<Action>,
) -> Html {
    let last = recording.total - 1;
    let button = |direction, &(stride, word, key, meaning): &(_, &str, &str, &str)| {
        let (class, back, shift, end) = match direction {
            Direction::Forwards => ("forwards", "", "", last),
            Direction::Backwards => ("backwards", " back", "Shift+", 0),
        };
        let (word, name) = match (stride, direction) {
            (Stride::Into, Direction::Forwards) => (word, "Step into".into()),
            (Stride::Into, Direction::Backwards) => ("Back", "Step back".into()),
            (Stride::Continue, _) => (word, format!("Continue{back}")),
            _ => (word, format!("Step{back} {}", word.to_lowercase())),
        };
        html! {
            <button class={classes!("button", class)} aria-label={name.clone()}
                title={format!("{name}: {meaning} ({shift}{key})")}
                aria-keyshortcuts={format!("{shift}{key}")}
                aria-disabled={(frame.pause.position == end).to_string()}
                onclick={act.reform(move |_| Action::Move(direction, stride))}>
                { word }{ ornament(if word.is_empty() { "skip" } else { "caret" }) }
            </button>
        }
    };
    let (symbol, word) = if trace.is_playing {
        ("pause", "Pause")
    } else {
        ("play", "Play")
    };
    let [step, steps] = [frame.pause.step, recording.steps].map(words::grouped);
    let reading = format!("Step {step} of {steps}");
    let slide = |event: InputEvent| {
        Action::Go(
            event
                .target_unchecked_into::<HtmlInputElement>()
                .value_as_number() as u64,
        )
    };
    let failure = recording.failure.map(|position| {
        let style = format!("--at: {}", position as f64 / last.max(1) as f64);
        html! { <span class="flag" {style} title="The test fails here">{ ornament("fail") }</span> }
    });
    html! {
        <div class="transport">
            <div class="strides" role="group" aria-label="Stepping">
                <div>{ for STRIDES.iter().rev().map(|it| button(Direction::Backwards, it)) }</div>
                <button class="button primary" aria-keyshortcuts="P" title={format!("{word} (P)")}
                    aria-label={word} onclick={act.reform(move |_| play.clone())}>
                    { ornament(symbol) }<span>{ word }</span>
                </button>
                <div>{ for STRIDES.iter().map(|it| button(Direction::Forwards, it)) }</div>
            </div>
            <div class="time">
                <div class="slider">
                    { failure }
                    <Slider {last} position={trace.position} reading={reading.clone()}
                        oninput={act.reform(slide)} />
                </div>
                <span class="reading">
                    { term(&reading, "A step is one action of an element of the model. The list \
                        shows the steps in order, with the values that they change.") }
                </span>
            </div>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct SliderProps {
    last: u64,
    position: u64,
    reading: AttrValue,
    oninput: Callback<InputEvent>,
}

#[component]
fn Slider(props: &SliderProps) -> Html {
    let node = use_node_ref();
    // A browser cuts a value down to the range that it knows, so the value is set after `max`.
    let (slider, position) = (node.clone(), props.position);
    use_effect(move || {
        if let Some(slider) = slider.cast::<HtmlInputElement>() {
            slider.set_value_as_number(position as f64);
        }
    });
    html! {
        <input ref={node} type="range" aria-label="Step" aria-valuetext={&props.reading}
            min="0" max={props.last.to_string()} oninput={&props.oninput} />
    }
}

pub(super) fn breakpoints(props: &DebuggerProps, toggle: &Callback<()>) -> Html {
    let chip = |breakpoint: &Breakpoint| {
        let line = breakpoint.line.map(|line| format!("line {line}"));
        let name = format!("Clear the breakpoint on {}", breakpoint.text);
        let clear = Action::Toggle(breakpoint.clone());
        html! {
            <li>
                { ornament("stop") }<span class="aside">{ line }</span>
                <code>{ &breakpoint.text }</code>
                <button class="dismiss" aria-label={name.clone()} title={name}
                    onclick={props.send.reform(move |_| Event::Trace(clear.clone()))}>
                    { ornament("cross") }
                </button>
            </li>
        }
    };
    html! {
        <>
            <button class="button" aria-keyshortcuts="B" onclick={toggle.reform(drop)}
                title="Set or clear a breakpoint on what is selected (B)">
                { ornament("stop") }{ "Breakpoint" }
            </button>
            <span class="aside keys">{ term("Keys", keys::HELP) }</span>
            if !props.trace.breakpoints.is_empty() {
                <ul class="breakpoints" aria-label="Breakpoints">
                    { for props.trace.breakpoints.iter().map(chip) }
                </ul>
            }
        </>
    }
}
