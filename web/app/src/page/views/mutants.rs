//! The Mutants tab: how many seeded faults the suite finds.

mod matrix;
mod survivors;

use std::rc::Rc;

use logic::mutants::{Analysis, Export, Findings, Layout};
use logic::outcome::Outcome;
use logic::session::Event;
use logic::words;
use yew::prelude::*;

use self::matrix::Matrix;
use self::survivors::survivors;
use super::View;
use super::tests::ResultsProps;
use crate::ask::{Answered, Asker, use_answer};
use crate::download::download;
use crate::widgets::{empty, ornament, prose, segments, term};

const MUTANT: &str = "A mutant is a copy of the model with one small fault put in. A test that \
    fails on it kills it. One that no test kills survives, and shows a gap in the suite.";

pub(super) fn mutants(view: &View, outcome: &Outcome) -> Html {
    html! { <Mutants ..ResultsProps::new(view, outcome) /> }
}

#[component]
fn Mutants(props: &ResultsProps) -> Html {
    let (state, redraw) = (use_mut_ref(Analysis::default), use_force_update());
    let layout = use_state_eq(Layout::default);
    let question = state.borrow().question(props.outcome.revision);
    let answered = use_answer(Some(question));
    let (receiver, again) = (state.clone(), redraw.clone());
    use_effect_with(answered, move |answered: &Option<Answered<_>>| {
        if let Some(answered) = answered {
            (receiver.borrow_mut()).receive(answered.question(), answered.answer());
            again.force_update();
        }
    });
    let analysis = state.borrow().clone();
    let toggle = move |_| {
        state.borrow_mut().is_stopped ^= true;
        redraw.force_update();
    };
    if let Some(cause) = &analysis.error {
        return empty("No mutants", cause);
    }
    let (findings, setter) = (analysis.findings.as_ref(), layout.setter());
    let is_old = findings.is_some_and(|it| it.revision != props.outcome.revision);
    let (done, all) = analysis.progress;
    html! {
        <div class={classes!("sheet", "mutants", is_old.then_some("old"))}>
            <div class="tools">
                <p aria-live="polite">{ findings.map(|it| score(it)) }</p>
                { segments("What to show", *layout, Callback::from(move |it| setter.set(it))) }
                if let Some(activity) = analysis.activity() {
                    <div class="progress">
                        { &activity }
                        <progress aria-label="Mutation analysis" value={done.to_string()}
                            max={all.max(1).to_string()} />
                        <button class="button" onclick={toggle}>
                            { if analysis.is_stopped { "Go on" } else { "Stop" } }
                        </button>
                    </div>
                }
            </div>
            if let Some(findings) = findings {
                { body(props, findings, *layout) }
            } else {
                { empty("Putting faults into the model…", MUTANT) }
            }
        </div>
    }
}

fn score(findings: &Findings) -> Html {
    html! {
        <>
            <strong>{ findings.tally() }</strong>{ " " }{ term("killed", MUTANT) }
            if findings.report.score.is_some() {
                { format!(" · score {}", words::percent(findings.report.score)) }
            }
        </>
    }
}

fn body(results: &ResultsProps, findings: &Rc<Findings>, layout: Layout) -> Html {
    html! {
        <>
            if !findings.remarks().is_empty() {
                <div class="remarks">
                    { ornament("warning") }<p>{ prose(&findings.remarks().join(" ")) }</p>
                </div>
            }
            if findings.report.mutants.is_empty() && findings.report.pending == 0 {
                { empty("There are no mutants", "No operator finds anything to change here.") }
            } else if layout == Layout::Matrix {
                <Matrix results={results.clone()} findings={findings.clone()} />
            } else {
                <div class="survivors">
                    { survivors(results, findings) }
                    <footer>
                        <p>{ findings.dropped() }</p>
                        <Downloads send={results.send.clone()} />
                    </footer>
                </div>
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
struct DownloadsProps {
    send: Callback<Event>,
}

#[component]
fn Downloads(props: &DownloadsProps) -> Html {
    let (asker, is_busy) = (use_context::<Asker>(), use_state_eq(|| false));
    let button = |export: Export, name: &'static str, words: &str| {
        let (asker, busy, send) = (asker.clone(), is_busy.clone(), props.send.clone());
        let onclick = move |_| {
            let Some(asker) = asker.as_ref().filter(|_| !*busy) else {
                return;
            };
            let (busy, send) = (busy.setter(), send.clone());
            busy.set(true);
            asker.ask(&export, move |answer| {
                busy.set(false);
                match answer {
                    Ok(bytes) => download(name, &bytes),
                    Err(cause) => send.emit(Event::Notify(cause)),
                }
            });
        };
        html! {
            <button class="button" aria-disabled={is_busy.to_string()} {onclick}>{ words }</button>
        }
    };
    html! {
        <>
            { button(Export::Stryker, "mutation.json", "Save the report (Stryker)") }
            { button(Export::Mutants, "mutants.zip", "Save the mutants (XMI)") }
        </>
    }
}
