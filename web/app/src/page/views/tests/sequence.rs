//! A test's messages as arrows between the lifelines of the tester and the model.

use std::ops::Range;

use logic::outcome::Selection;
use logic::session::Event;
use logic::words;
use tracelight::report::{MessageResult, Sender, Verdict};
use yew::prelude::*;

use super::ResultsProps;
use crate::views::problem::finding;
use crate::widgets::{term, verdict};

pub(super) fn sequence(results: &ResultsProps, test: usize, shown: Range<usize>) -> Html {
    let messages = &results.outcome.tests.tests[test].messages;
    html! {
        <div class="sequence">
            <div class="lifelines">
                { term("Tester", "The test, which plays the world around the model. Its arrows \
                    act on the model. Time runs downwards, as in any sequence diagram.") }
                { term("Model", "The program or design under test. Its dashed arrows are what \
                    the test expects of it.") }
            </div>
            <ol>
                for index in shown {
                    { message(results, Selection::Message(test, index), &messages[index]) }
                }
            </ol>
        </div>
    }
}

fn message(results: &ResultsProps, selection: Selection, message: &MessageResult) -> Html {
    let current = results.selection.as_ref() == Some(&selection);
    let (direction, meaning) = match message.sender {
        Sender::Tester => ("sent", "The test sends this to the model"),
        _ => ("awaited", "The test expects this of the model"),
    };
    let state = if message.skipped {
        "skipped"
    } else {
        words::verdict(message.verdict).0
    };
    let location = message.location.clone();
    let pick = move |_| Event::Pick(Some(selection.clone()), Some(location.clone()));
    let values = [("Expected", &message.expected), ("Actual", &message.actual)];
    let compared = message.verdict == Verdict::Fail && values.iter().any(|it| it.1.is_some());
    html! {
        <li>
            <button class={classes!("arrow", direction, format!("is-{state}"))} title={meaning}
                aria-current={current.to_string()} onclick={results.send.reform(pick)}>
                if !message.skipped {
                    { verdict(message.verdict) }
                }
                <code>{ &message.text }</code>
                if message.skipped {
                    <span class="aside">{ "not reached" }</span>
                }
            </button>
            if let Some(problem) = &message.problem {
                <div class="finding">
                    { finding(&results.outcome, problem, &results.send) }
                    if compared {
                        <dl>{ value(values[0], values[1].1) }{ value(values[1], values[0].1) }</dl>
                    }
                </div>
            }
        </li>
    }
}

/// One side of a comparison. The part that differs is marked if the sides have more in common.
fn value((name, text): (&str, &Option<String>), other: &Option<String>) -> Html {
    let shown = text.as_ref().map(|text| {
        match words::difference(text, other.as_deref().unwrap_or_default()) {
            ["", all, ""] => html! { <code>{ all }</code> },
            [start, middle, end] => html! { <code>{ start }<mark>{ middle }</mark>{ end }</code> },
        }
    });
    html! { <div><dt>{ name }</dt><dd>{ shown.unwrap_or(html! { { "nothing" } }) }</dd></div> }
}
