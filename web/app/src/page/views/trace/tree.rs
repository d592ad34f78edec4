//! The entries of a trace, each inside the step that it belongs to.

use logic::trace::{Action, Breakpoint, Entries, Frame, Look};
use logic::words;
use tracelight::report::{EntryKind, TraceEntry};
use yew::prelude::*;

use super::state::change;
use crate::ask::{Answered, use_answer};
use crate::widgets::{Grid, icon, ornament, prose};

#[derive(Properties, PartialEq)]
pub(super) struct TreeProps {
    pub looked: Answered<Look>,
    pub total: u64,
    pub breakpoints: Vec<Breakpoint>,
    /// The fragment of the page's selection.
    pub selected: Option<String>,
    pub act: Callback<Action>,
}

#[component]
pub(super) fn Tree(props: &TreeProps) -> Html {
    let (test, frame) = (props.looked.question().test, props.looked.answer().ok());
    let position = frame.map(|frame| frame.pause.position);
    // The rows that were drawn at another position are about to be scrolled away.
    let drawn = use_state_eq(|| (None, 0..0));
    let lacking = frame.filter(|_| drawn.0 == position);
    let lacking: Option<Entries> = lacking.and_then(|frame| frame.lacks(test, &drawn.1));
    let (others, looked) = (use_answer(lacking), props.looked.clone());
    let (breakpoints, act) = (props.breakpoints.clone(), props.act.clone());
    let is_followed = frame.is_some_and(|frame| frame.pause.element == props.selected);
    let lit = props.selected.clone().filter(|_| !is_followed);
    let row = Callback::from(move |row: usize| {
        let other = || {
            let others = others.as_ref().filter(|it| it.question().test == test)?;
            let index = row.checked_sub(others.question().window.start as usize)?;
            others.answer().ok()?.get(index)
        };
        let near = looked.answer().ok().and_then(|it| it.entry(row as u64));
        let Some(entry) = near.or_else(other) else {
            return (
                classes!("loading"),
                html! { <div role="gridcell">{ "…" }</div> },
            );
        };
        let is_lit = entry.step.is_some() && lit.is_some() && entry.element == lit;
        let is_coming = position.is_some_and(|position| row as u64 > position);
        let (kind, what) = what(entry);
        let place = entry.location.as_ref().filter(|_| entry.change.is_none());
        let cells = html! {
            <>
                <div class="gutter" role="gridcell">{ gutter(entry, &breakpoints, &act) }</div>
                <div class="number" role="gridcell">{ entry.step.map(words::grouped) }</div>
                <div class="what" role="gridcell" title={title(entry)}
                    style={format!("--depth: {}", entry.depth)}>
                    { what }
                </div>
                <div class="number" role="gridcell">
                    if let Some(place) = place {
                        <span class="unit">{ "line" }</span>{ place.line }
                    }
                </div>
            </>
        };
        (
            classes!(kind, is_lit.then_some("lit"), is_coming.then_some("coming")),
            cells,
        )
    });
    let header = html! {
        <>
            <div role="columnheader">{ "Breakpoint" }</div>
            <div role="columnheader">{ "Number" }</div>
            <div role="columnheader">{ "What happens" }</div>
            <div role="columnheader">{ "Line" }</div>
        </>
    };
    html! {
        <Grid label="Steps" class="trace" rows={props.total as usize} {header} {row} margin=2
            selected={position.map(|position| position as usize)}
            onpick={props.act.reform(|row| Action::Go(row as u64))}
            onshow={move |rows| drawn.set((position, rows))} />
    }
}

/// The present entry in full, for a screen reader. A failure, which a row cuts short, is for all.
pub(super) fn caption(frame: &Frame) -> Html {
    let entry = frame.entry(frame.pause.position);
    let is_failure = entry.is_some_and(|it| it.kind == EntryKind::Failure);
    html! {
        <p class={classes!("caption", is_failure.then_some("failure"))} aria-live="polite">
            { entry.map(|entry| prose(&title(entry))) }
        </p>
    }
}

/// The keyboard sets a breakpoint with B, so this is for the pointer alone.
fn gutter(entry: &TraceEntry, breakpoints: &[Breakpoint], act: &Callback<Action>) -> Option<Html> {
    let breakpoint = Breakpoint::at(entry)?;
    let is_set = breakpoints
        .iter()
        .any(|it| it.fragment == breakpoint.fragment);
    let onclick = act.reform(move |event: MouseEvent| {
        event.stop_propagation();
        Action::Toggle(breakpoint.clone())
    });
    Some(html! {
        <span class={classes!("spot", is_set.then_some("set"))} {onclick}
            title="Set or clear a breakpoint">
            { if is_set { icon(("stop", "Has a breakpoint")) } else { ornament("stop") } }
        </span>
    })
}

fn what(entry: &TraceEntry) -> (&'static str, Html) {
    let text = &entry.text;
    match (entry.kind, &entry.change) {
        (_, Some(it)) => ("change", change(&it.name, Some(&it.before), &it.after)),
        (EntryKind::Message, _) => ("message", html! { <code>{ text }</code> }),
        (EntryKind::Failure, _) => (
            "failure",
            html! { <>{ ornament("fail") }<span>{ prose(text) }</span></> },
        ),
        (EntryKind::Print, _) => (
            "print",
            html! { <><span class="verb">{ "prints" }</span><code>{ text }</code></> },
        ),
        _ => {
            let code = entry
                .code
                .as_ref()
                .map_or(text.as_str(), |it| it.trim_end_matches([' ', '{']));
            let operation = entry.operation.as_deref().unwrap_or_default();
            let step = html! {
                <>
                    <code>{ code }</code>
                    <span class="class">{ format!("{text} · {operation}") }</span>
                </>
            };
            ("step", step)
        }
    }
}

fn title(entry: &TraceEntry) -> String {
    match &entry.change {
        Some(it) if it.before.is_empty() => format!("{} is {}", it.name, it.after),
        Some(it) => format!("{} was {}, and is {}", it.name, it.before, it.after),
        None => entry.code.as_ref().unwrap_or(&entry.text).clone(),
    }
}
