//! The mutants that no test kills, each with a suggested test that does.

use std::rc::Rc;

use logic::mutants::{Findings, Group};
use logic::session::Event;
use logic::words;
use tracelight::report::{Mutant, SuggestedTest};
use yew::prelude::*;

use crate::views::problem::pick;
use crate::views::tests::ResultsProps;
use crate::widgets::{diff, empty, ornament, prose};

/// The survivors that a group shows at first, and those that each click adds.
const FIRST: usize = 2;
const MORE: usize = 25;

pub(super) fn survivors(results: &ResultsProps, findings: &Rc<Findings>) -> Html {
    let redundant = findings
        .suggestions
        .as_ref()
        .map_or(&[][..], |it| &it.redundant);
    let card = |group: &Group| {
        let key = format!(
            "{} {:?}",
            findings.revision.0,
            findings.test(group).map(|it| &it.text)
        );
        html! {
            <Card {key} findings={findings.clone()} group={group.clone()}
                send={results.send.clone()} />
        }
    };
    html! {
        <>
            if findings.report.survived == 0 && findings.report.pending == 0 {
                { empty("No mutant survives", "The suite notices every fault that was put in.") }
            }
            <>{ for findings.groups.iter().map(card) }</>
            if !redundant.is_empty() {
                <section>
                    <h3>{ "Tests that add neither coverage nor kills" }</h3>
                    <p class="hint">
                        { "The others do all that these do, though these may say it more clearly." }
                    </p>
                    <ul class="redundant">
                        for name in redundant {
                            <li>{ name }</li>
                        }
                    </ul>
                </section>
            }
        </>
    }
}

/// What a mutant is, with a link to its place.
pub(super) fn caption(findings: &Findings, mutant: &Mutant, send: &Callback<Event>) -> Html {
    let link = mutant.origin.clone().and_then(|origin| {
        let words = format!("Line {}", origin.location.as_ref()?.line);
        let onclick = send.reform(move |_| pick(&origin));
        Some(html! { <button class="link" {onclick}>{ words }</button> })
    });
    html! {
        <p class="caption">
            { link }
            <span>{ prose(findings.kind(mutant)) }</span>
            if !mutant.covered {
                <span class="aside">{ ornament("not-covered") }{ "no test reaches it" }</span>
            }
        </p>
    }
}

#[derive(Properties, PartialEq)]
struct CardProps {
    findings: Rc<Findings>,
    group: Group,
    send: Callback<Event>,
}

#[component]
fn Card(
    CardProps {
        findings,
        group,
        send,
    }: &CardProps,
) -> Html {
    let test = findings.test(group);
    let shown = use_state_eq(|| if test.is_some() { FIRST } else { MORE });
    let is_added = use_state_eq(|| false);
    let (title, hint) = findings.heading(group);
    let hidden = group.survivors.len().saturating_sub(*shown);
    let (count, more) = (*shown, shown.setter());
    let survivor = |&index: &usize| {
        let mutant = &findings.report.mutants[index];
        html! {
            <li key={mutant.id}>
                { caption(findings, mutant, send) }
                { mutant.diff.as_ref().map_or_else(|| prose(&mutant.description), diff) }
            </li>
        }
    };
    html! {
        <section>
            <h3>{ title }</h3>
            if !hint.is_empty() {
                <p class="hint">{ hint }</p>
            }
            if !group.survivors.is_empty() {
                <ul>{ for group.survivors.iter().take(count).map(survivor) }</ul>
            }
            if hidden > 0 {
                <button class="link" onclick={move |_| more.set(count + MORE)}>
                    { format!("Show {}", words::count(hidden.min(MORE) as u64, "more survivor")) }
                </button>
            }
            { test.map(|test| suggestion(test, &is_added, send)) }
        </section>
    }
}

fn suggestion(
    test: &SuggestedTest,
    is_added: &UseStateHandle<bool>,
    send: &Callback<Event>,
) -> Html {
    let (text, added) = (test.text.clone(), is_added.clone());
    let add = send.filter_reform(move |_| {
        let event = (!*added).then(|| Event::AddTest(text.clone()));
        added.set(true);
        event
    });
    html! {
        <div class="suggestion">
            <pre>{ test.text.trim_end() }</pre>
            <button class="button primary" aria-disabled={is_added.to_string()}
                onclick={move |event: MouseEvent| { add.emit(event); }}>
                { if **is_added { "Added" } else { "Add this test" } }
            </button>
        </div>
    }
}
