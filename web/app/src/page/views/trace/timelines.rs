//! The state at a position, with each changing value's course over the whole run.

use logic::session::Event;
use logic::trace::{Action, Look, Plot, Record, Stride, nearest_mark};
use logic::words;
use tracelight::report::{Direction, Recording, StateValue};
use web_sys::Element;
use yew::prelude::*;

use super::state::{novelty, row};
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
    let value = |value: &StateValue| {
        let cells = html! {
            <>
                <td class="value">
                    <div><code title={value.value.clone()}>{ &value.value }</code>{ novelty(value) }</div>
                </td>
                <td class="course">{ value.timeline.and_then(course) }</td>
            </>
        };
        row(value, cells, &props.send)
    };
    let absent = recording.timelines.iter().enumerate();
    let absent = absent.filter(|(index, _)| state.iter().all(|it| it.timeline != Some(*index)));
    let absent = absent.map(|(index, timeline)| {
        html! {
            <tr class="absent">
                <th scope="row" title={timeline.name.clone()}>{ &timeline.name }</th>
                <td class="value">{ "does not exist now" }</td>
                <td class="course">{ course(index) }</td>
            </tr>
        }
    });
    let (moving, still): (Vec<_>, Vec<_>) = state.iter().partition(|it| it.varies);
    let rest: Vec<Html> = absent.chain(still.into_iter().map(value)).collect();
    let style = format!(
        "--at: {}",
        position as f64 / recording.total.saturating_sub(1).max(1) as f64
    );
    html! {
        <section class="values" aria-label="State" tabindex="0" {style}>
            <h2>{ "State" }</h2>
            if moving.is_empty() {
                <p class="aside">{ "There is no changing value at this step." }</p>
            } else {
                <table><tbody>{ for moving.into_iter().map(value) }</tbody></table>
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
    let (first, last) = (timeline.marks.first(), timeline.marks.last());
    html! {
        <div>
            { jump(Direction::Backwards, "backwards", "last", first.is_some_and(|it| it.0 < position)) }
            <span class="plot" title={words::count(timeline.changes, "change")}
                onclick={move |event| { onclick.emit(event); }}>
                <svg viewBox="0 0 1000 10" preserveAspectRatio="none" aria-hidden="true">
                    <path d={plot.course.clone()} /><path class="dots" d={plot.dots.clone()} />
                </svg>
            </span>
            { jump(Direction::Forwards, "forwards", "next", last.is_some_and(|it| it.0 > position)) }
        </div>
    }
}
