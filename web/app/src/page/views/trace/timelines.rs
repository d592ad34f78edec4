//! The state at a position, with each changing value's course over the whole run.

use std::collections::HashSet;

use logic::session::Event;
use logic::trace::{Action, Look, Plot, Record, Stride, nearest_mark};
use logic::words;
use tracelight::report::{Direction, Recording, StateValue};
use web_sys::Element;
use yew::prelude::*;

use super::state::{novelty, row, table};
use crate::ask::Answered;
use crate::widgets::ornament;

#[derive(Properties, PartialEq)]
pub(super) struct TimelinesProps {
    pub recorded: Answered<Record>,
    pub looked: Answered<Look>,
    pub send: Callback<Event>,
}

#[component]
pub(super) fn Timelines(props: &TimelinesProps) -> Html {
    let plots = use_memo(props.recorded.clone(), |recorded| {
        let plots = |it: &Recording| {
            it.timelines
                .iter()
                .map(|own| Plot::new(own, it.total))
                .collect()
        };
        recorded.answer().map_or(Vec::new(), plots)
    });
    let (Ok(recording), Ok(frame)) = (props.recorded.answer(), props.looked.answer()) else {
        return Html::default();
    };
    let (state, position) = (&frame.pause.state, frame.pause.position);
    let course = |index: usize| Some(course(props, index, plots.get(index)?));
    // The variables of a recursion share a timeline, which is drawn beside the first.
    let mut drawn = HashSet::new();
    let mut value = |value: &StateValue| {
        let timeline = value.timeline.filter(|&index| drawn.insert(index));
        let shown = html! { <code title={value.value.clone()}>{ &value.value }</code> };
        let cells = html! {
            <>
                <td class="value"><div>{ shown }{ novelty(value) }</div></td>
                <td class="course">{ timeline.and_then(course) }</td>
            </>
        };
        row(value, cells, &props.send)
    };
    let absent = recording.timelines.iter().enumerate();
    let absent = absent.filter(|(index, _)| state.iter().all(|it| it.timeline != Some(*index)));
    let absent = absent.map(|(index, timeline)| {
        html! {
            <tr class="absent">
                <td class="scope" />
                <th scope="row" title={timeline.name.clone()}><span>{ &timeline.name }</span></th>
                <td class="value">{ "does not exist now" }</td>
                <td class="course">{ course(index) }</td>
            </tr>
        }
    });
    let (moving, still): (Vec<_>, Vec<_>) = state.iter().partition(|it| it.varies);
    let rows = moving.into_iter().map(&mut value).collect();
    let rest = absent.chain(still.into_iter().map(value)).collect();
    let share = position as f64 / recording.total.saturating_sub(1).max(1) as f64;
    table(rows, rest, Some(format!("--at: {share}")))
}

fn course(props: &TimelinesProps, index: usize, plot: &Plot) -> Html {
    let (Ok(recording), Ok(frame)) = (props.recorded.answer(), props.looked.answer()) else {
        return Html::default();
    };
    let (timeline, position) = (&recording.timelines[index], frame.pause.position);
    let jump = |direction, class, word, is_possible: bool| {
        let name = format!("Go to the {word} change of {}", timeline.name);
        let action = Action::Move(direction, Stride::Change(index));
        html! {
            <button {class} aria-label={name.clone()} title={name}
                aria-disabled={(!is_possible).to_string()}
                onclick={props.send.reform(move |_| Event::Trace(action.clone()))}>
                { ornament("caret") }
            </button>
        }
    };
    let recorded = props.recorded.clone();
    let onclick = props.send.filter_reform(move |event: MouseEvent| {
        let recording = recorded.answer().ok()?;
        let width = event.target_unchecked_into::<Element>().client_width();
        let share = f64::from(event.offset_x()) / f64::from(width.max(1));
        let mark = nearest_mark(&recording.timelines[index], recording.total, share)?;
        Some(Event::Trace(Action::Go(mark)))
    });
    let has_earlier = timeline.marks.iter().any(|mark| mark.0 < position);
    let has_later = timeline.marks.iter().any(|mark| mark.0 > position);
    html! {
        <div>
            { jump(Direction::Backwards, "backwards", "last", has_earlier) }
            <span class="plot" title={words::count(timeline.changes, "change")}
                onclick={move |event| { onclick.emit(event); }}>
                <svg viewBox="0 0 1000 10" preserveAspectRatio="none" aria-hidden="true">
                    <path d={plot.course.clone()} /><path class="dots" d={plot.dots.clone()} />
                </svg>
            </span>
            { jump(Direction::Forwards, "forwards", "next", has_later) }
        </div>
    }
}
