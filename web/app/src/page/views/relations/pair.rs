//! What is said below a table or a plot of one pair of test cases.

use logic::relations::tuples::Differences;
use logic::relations::{Judged, outcome};
use logic::session::{Command, Event};
use logic::text::Pane;
use tracelight::report::{Outcome, TupleResult};
use yew::prelude::*;

use super::Case;
use crate::ask::use_answer;
use crate::widgets::{diff, ornament};

/// The most lines of a diff that are shown.
const DIFF_LINES: usize = 200;

/// A tuple's relation with its values filled in, and what differs between its models.
pub(super) fn tuple(case: &Case, tuple: &TupleResult) -> Html {
    let (class, words) = outcome(tuple.outcome);
    let why = match tuple.outcome {
        Outcome::Failed => "the premise is true, and the conclusion is not",
        Outcome::Passed => "the premise and the conclusion are true",
        _ => "the premise is false, so the relation says nothing",
    };
    explanation(html! {
        <>
            <p class="verdict">
                { ornament(class) }
                <b>{ format!("{} {words} for {}", tuple.relation, tuple.processor) }</b>
                { format!(": {why}.") }
            </p>
            <p class="filled"><code>{ tuple.text.replacen(" implies ", "\nimplies ", 1) }</code></p>
            { changes(case, case.judged.pairs(&tuple.models)) }
        </>
    })
}

/// It has one height whatever it says, so that the rows above stay under the pointer.
pub(super) fn explanation(content: Html) -> Html {
    html! {
       <section class="explanation steady" aria-label="Details" tabindex="0">{ content }</section>
    }
}

pub(super) fn changes(case: &Case, mut pairs: Vec<[String; 2]>) -> Html {
    pairs.retain(|[first, second]| first != second);
    html! { <Changes judged={case.judged.clone()} {pairs} send={case.send()} /> }
}

/// A model's name, which opens it in the editor.
pub(super) fn link(judged: &Judged, name: &str, send: &Callback<Event>) -> Option<Html> {
    let path = judged.model(name)?.path.clone();
    let onclick = send.reform(move |_| Event::Command(Command::Choose(Pane::Suite, path.clone())));
    Some(html! {
        <button class="link" title={format!("Open {name}")} {onclick}>
            { judged.short_name(name) }
        </button>
    })
}

#[derive(Properties, PartialEq)]
struct ChangesProps {
    judged: Judged,
    pairs: Vec<[String; 2]>,
    send: Callback<Event>,
}

#[component]
fn Changes(
    ChangesProps {
        judged,
        pairs,
        send,
    }: &ChangesProps,
) -> Html {
    let Some(answered) = use_answer(Some(Differences(pairs.clone()))) else {
        return Html::default();
    };
    let diffs = answered.answer().map_or(&[][..], Vec::as_slice);
    let change = |([first, second], whole): (&[String; 2], &tracelight::report::Diff)| {
        let mut shown = whole.clone();
        shown.lines.truncate(DIFF_LINES);
        html! {
            <>
                <p>
                    { "From " }{ link(judged, first, send) }{ " to " }{ link(judged, second, send) }
                    { match whole.lines.len() {
                        0 => ", nothing changes.".into(),
                        1..=DIFF_LINES => ":".into(),
                        all => format!(", the first {DIFF_LINES} of {all} lines:"),
                    } }
                </p>
                if !shown.lines.is_empty() { { diff(&shown) } }
            </>
        }
    };
    answered
        .question()
        .0
        .iter()
        .zip(diffs)
        .map(change)
        .collect()
}
