//! The parts of the page, one in each file. A new view of the results is a [`Tab`].

mod coverage;
mod header;
mod problem;
mod ranking;
mod source;
mod status;
mod tests;
mod trace;

use logic::session::{Event, Session};
use logic::summary;
use tracelight::report::Element;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

pub(crate) use self::header::header;
pub(crate) use self::source::source;
pub(crate) use self::status::status;
use crate::widgets::empty;

/// What a view reads, and where it reports what the user does.
pub(crate) struct View<'a> {
    pub session: &'a Session,
    pub send: &'a Callback<Event>,
    pub show: Callback<Tab>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tab {
    Tests,
    Trace,
    Coverage,
    Ranking,
}

const TABS: [(Tab, &str); 4] = [
    (Tab::Tests, "Tests"),
    (Tab::Trace, "Trace"),
    (Tab::Coverage, "Coverage"),
    (Tab::Ranking, "Ranking"),
];

pub(crate) fn results(view: &View, open: Tab) -> Html {
    let session = view.session;
    let obstacle = summary::obstacle(session);
    let panel = match (&session.outcome, &obstacle, open) {
        (None, None, _) => empty("Running the tests…", "The results will appear here."),
        (None, Some(_), _) => empty(
            "No results yet",
            "Fix any errors in the text, or press Run.",
        ),
        (Some(outcome), ..) if outcome.tests.tests.is_empty() => empty(
            "The suite has no tests",
            "Write `test \"its name\" { … }` in the test suite. It runs as you type.",
        ),
        (Some(outcome), _, Tab::Tests) => tests::tests(view, outcome),
        (Some(outcome), _, Tab::Trace) => trace::trace(view, outcome),
        (Some(outcome), _, Tab::Coverage) => coverage::coverage(view, outcome),
        (Some(outcome), _, Tab::Ranking) => ranking::ranking(view, outcome),
    };
    html! {
        <section class="pane results" aria-label="Results">
            <div class="bar">
                { tabs(view, open) }
                if obstacle.is_some() && session.outcome.is_some() {
                    <span class="badge" title="These results are from an earlier text">
                        { "Stale" }
                    </span>
                }
            </div>
            <div id="panel" class="panel" role="tabpanel" aria-labelledby={id(open as usize)}
                aria-busy={session.is_busy().to_string()}>
                <key={open as usize}>{ panel }</>
            </div>
        </section>
    }
}

fn tabs(view: &View, open: Tab) -> Html {
    let show = view.show.clone();
    let onkeydown = move |event: KeyboardEvent| {
        let index = match event.key().as_str() {
            "ArrowRight" => (open as usize + 1) % TABS.len(),
            "ArrowLeft" => (open as usize + TABS.len() - 1) % TABS.len(),
            "Home" => 0,
            "End" => TABS.len() - 1,
            _ => return,
        };
        event.prevent_default();
        show.emit(TABS[index].0);
        if let Some(tab) = gloo::utils::document().get_element_by_id(&id(index)) {
            let _ = tab.unchecked_into::<HtmlElement>().focus();
        }
    };
    let tab = |(tab, name): (Tab, &str)| {
        html! {
            <button id={id(tab as usize)} role="tab" aria-controls="panel"
                aria-selected={(tab == open).to_string()}
                tabindex={if tab == open { "0" } else { "-1" }}
                onclick={view.show.reform(move |_| tab)}>
                { name }
            </button>
        }
    };
    html! { <div role="tablist" aria-label="Results" {onkeydown}>{ for TABS.map(tab) }</div> }
}

fn id(tab: usize) -> String {
    format!("tab-{tab}")
}

/// An element in a table: its line, its text and its class.
fn element_cell(element: &Element, depth: usize) -> Html {
    let title = format!("{}: {}", element.class, element.text);
    html! {
        <div class="element" role="rowheader" {title} style={format!("--depth: {depth}")}>
            <span class="line">{ element.location.as_ref().map(|location| location.line) }</span>
            <code>{ &element.text }</code>
            <span class="class">{ &element.class }</span>
        </div>
    }
}
