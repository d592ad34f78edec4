//! The statements so far, each with the model's reaction.

use logic::play::Play;
use logic::session::Event;
use logic::words;
use tracelight::report::{Turn, TurnOutcome};
use web_sys::Element;
use yew::prelude::*;

use crate::ask::Answered;
use crate::views::problem::anywhere;
use crate::views::trace::state::change;
use crate::widgets::icon;

/// The state has all the changes of the latest turn, so a turn lists only the first.
const CHANGES: usize = 6;

#[derive(Properties, PartialEq)]
pub(super) struct SessionProps {
    pub played: Answered<Play>,
    pub send: Callback<Event>,
}

#[component]
pub(super) fn Session(props: &SessionProps) -> Html {
    let node = use_node_ref();
    let turns = props.played.answer().map_or(&[][..], |it| &it.turns);
    let scroller = node.clone();
    use_effect_with(turns.len(), move |_| {
        if let Some(scroller) = scroller.cast::<Element>() {
            scroller.set_scroll_top(scroller.scroll_height());
        }
    });
    html! {
        <section ref={node} class="session" role="log" aria-label="What happened" tabindex="0">
            <h2>{ "What happened" }</h2>
            if turns.is_empty() {
                <p class="advice">
                    { "Nothing yet. Press a button above or change a value, and see here how the \
                        model reacts." }
                </p>
            } else {
                <ol>{ for turns.iter().map(|own| turn(own, &props.send)) }</ol>
            }
        </section>
    }
}

fn turn(turn: &Turn, send: &Callback<Event>) -> Html {
    let (class, sign) = match turn.outcome {
        TurnOutcome::Refused => ("refused", ("warning", "refused")),
        TurnOutcome::Stopped => ("broken", ("fail", "failed")),
        _ => ("done", ("to-model", "sent")),
    };
    // What `set` changes is in its own words.
    let changes = turn.changes.iter().filter(|_| turn.steps > 0).take(CHANGES);
    html! {
        <li {class}>
            <p class="sent">
                { icon(sign) }<code>{ &turn.statement }</code>
                if turn.steps > 0 {
                    <span class="aside">{ words::count(turn.steps, "step") }</span>
                }
            </p>
            for event in &turn.events {
                <p>{ icon(("from-model", "the model sends")) }<code>{ event }</code></p>
            }
            for line in &turn.output {
                <p class="effect"><span>{ "prints" }</span><code class="printed">{ line }</code></p>
            }
            if turn.more > 0 {
                <p class="effect">{ format!("and {} more", words::grouped(turn.more)) }</p>
            }
            for value in changes {
                <p class="effect">{ change(&value.name, value.before.as_ref(), &value.value) }</p>
            }
            { turn.problem.as_ref().map(|problem| anywhere(problem, &send.reform(Event::Goto))) }
        </li>
    }
}
