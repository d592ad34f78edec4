//! The Trace tab: the steps of one test, in order.

use std::rc::Rc;

use logic::matrix::Matrix;
use logic::outcome::{Outcome, Selection};
use logic::session::Event;
use logic::trace::{Action, Entries, WINDOW};
use logic::words;
use tracelight::report::{EntryKind, TraceEntry};
use yew::prelude::*;

use super::View;
use crate::ask::{Answered, use_answer};
use crate::widgets::{Grid, Select, empty, icon, ornament, prose, term};

pub(super) fn trace(view: &View, outcome: &Outcome) -> Html {
    let trace = &view.session.trace;
    let tests = &outcome.tests.tests;
    let options = tests.iter().enumerate().map(|(index, test)| {
        let label = format!("{} ({})", test.name, words::verdict(test.verdict).1);
        html! { <option value={index.to_string()}>{ label }</option> }
    });
    let choose = |index: String| Event::Trace(Action::Show(index.parse().unwrap_or_default()));
    let steps = tests.get(trace.test).map_or(0, |test| test.steps);
    let body = html! {
        <Steps key={trace.test} test={trace.test} send={view.send} matrix={&outcome.matrix}
            selection={view.session.selection.clone()} />
    };
    html! {
        <>

            <div class="tools">
                <Select label="Test to trace" value={trace.test.to_string()}
                    onchange={view.send.reform(choose)}>
                    { for options }
                </Select>
                { term(&words::count(steps, "step"), "A step is one action of an element of the \
                    model. The trace lists them in order, with the values that they change.") }
            </div>
            { body }
        </>
    }
}

#[derive(Clone)]
struct Held(Answered<Entries>);

impl Held {
    fn entry(&self, row: usize) -> Option<&TraceEntry> {
        let report = self.0.answer().ok()?;
        report.entries.get(row.checked_sub(report.from as usize)?)
    }
}

#[derive(Properties, PartialEq)]
struct StepsProps {
    test: usize,
    matrix: Rc<Matrix>,
    selection: Option<Selection>,
    send: Callback<Event>,
}

#[component]
fn Steps(props: &StepsProps) -> Html {
    let picked = use_state_eq(|| None);
    let from = use_state_eq(|| 0);
    let Some(held) = use_answer(Some(Entries {
        test: props.test,
        from: *from,
    })) else {
        return empty("Replaying the test…", "Its steps will appear here.");
    };
    let rows = match held.answer() {
        Ok(report) => report.total as usize,
        Err(cause) => return empty("No trace", cause),
    };
    let held = Held(held);
    let onshow = move |rows: std::ops::Range<usize>| {
        from.set((rows.start as u64 / (WINDOW / 2)) * (WINDOW / 2))
    };
    let (report, selection) = (held.clone(), props.selection.clone());
    let matrix = props.matrix.clone();
    let row = Callback::from(move |row| {
        let Some(entry) = report.entry(row) else {
            return (
                classes!("loading"),
                html! { <div role="gridcell">{ "…" }</div> },
            );
        };
        let element = selection.as_ref().and_then(Selection::element);
        let lit = element.is_some() && entry.element.as_deref() == element;
        let (kind, cells) = cells(entry, &matrix);
        (
            classes!(kind, (lit && entry.step.is_some()).then_some("lit")),
            cells,
        )
    });
    let (report, send, pick) = (held.clone(), props.send.clone(), picked.setter());
    let onpick = move |row| {
        pick.set(Some(row));
        if let Some(entry) = report.entry(row) {
            let selection = entry.element.clone().map(Selection::Element);
            send.emit(Event::Pick(selection, entry.location.clone()));
        }
    };
    // The picked row gives way when the cursor selects something else.
    let element = props.selection.as_ref().and_then(Selection::element);
    let holds = |entry: &TraceEntry| entry.element.as_deref() == element;
    let selected = picked.filter(|row| held.entry(*row).is_some_and(holds));
    let header = html! {
        <>
            <div class="number" role="columnheader">{ "Step" }</div>
            <div class="what" role="columnheader">{ "What happens" }</div>
            <div class="number" role="columnheader">{ "Line" }</div>
        </>
    };
    html! {
        <Grid label="Steps" class="trace" {rows} {header} {row}
            {selected} {onpick} {onshow} />
    }
}

fn cells(entry: &TraceEntry, matrix: &Matrix) -> (&'static str, Html) {
    let (text, operation) = (&entry.text, entry.operation.as_deref());
    // An element without a name is told from its siblings by its text.
    let place = entry.element.as_ref().zip(entry.location.as_ref());
    let element = place.and_then(|(fragment, location)| matrix.element(fragment, location.start));
    let source = element.filter(|element| element.name.is_none());
    let (kind, what) = match (entry.kind, &entry.change) {
        (_, Some(change)) => (
            "change",
            html! {
                <>
                    <code>{ &change.feature }{ ":" }</code>
                    <code class="before">{ &change.before }</code>
                    { icon(("to-model", "becomes")) }
                    <code class="after">{ &change.after }</code>
                    <span class="class">{ "in " }{ text }</span>
                </>
            },
        ),
        (EntryKind::Message, _) => ("message", html! { <code>{ text }</code> }),
        (EntryKind::Failure, _) => (
            "failure",
            html! { <>{ ornament("fail") }<span>{ prose(text) }</span></> },
        ),
        (EntryKind::Print, _) => (
            "print",
            html! { <><span>{ "prints" }</span><code>{ text }</code></> },
        ),
        _ => (
            "step",
            html! {
                <>
                    <span>{ text }</span>
                    if let Some(element) = source {
                        <code>{ &element.text }</code>
                    }
                    <code class="class">{ operation }</code>
                </>
            },
        ),
    };
    let title = match &entry.change {
        Some(it) => format!(
            "{text}: {} was {}, and is {}",
            it.feature, it.before, it.after
        ),
        None => text.clone(),
    };
    let cells = html! {
        <>
            <div class="number" role="gridcell">{ entry.step.map(words::grouped) }</div>
            <div class="what" role="gridcell" {title} style={format!("--depth: {}", entry.depth)}>
                { what }
            </div>
            <div class="number" role="gridcell">{ entry.location.as_ref().map(|it| it.line) }</div>
        </>
    };
    (kind, cells)
}
