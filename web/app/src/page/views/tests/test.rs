//! One test in the list: its verdict, what happened, and where to look.

use logic::outcome::Selection;
use logic::session::Event;
use logic::tabs::Tab;
use logic::trace::Action;
use logic::verdicts::{self, MESSAGES_PER_PAGE};
use logic::words;
use tracelight::report::Verdict;
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use super::ResultsProps;
use super::sequence::sequence;
use crate::views::problem::{finding, mention, pick};
use crate::widgets::{ornament, pager, prose, use_page, verdict};

#[derive(Properties, PartialEq)]
pub(super) struct TestProps {
    pub index: usize,
    /// It has the selection only if that is within this test.
    pub results: ResultsProps,
    /// Whether its details show even while it is not selected, unless the user folds them.
    pub unfolded: bool,
    /// Whether to scroll it into sight when the list appears.
    pub leads: bool,
}

#[component]
pub(super) fn Test(props: &TestProps) -> Html {
    let (index, results) = (props.index, &props.results);
    let test = &results.outcome.tests.tests[index];
    let selected = results.selection.is_some();
    let choice = use_state_eq(|| None);
    let open = choice.unwrap_or(selected || props.unfolded);
    let reset = choice.setter();
    use_effect_with((results.selection.clone(), test.verdict), move |_| {
        reset.set(None)
    });

    let message = match results.selection {
        Some(Selection::Message(_, message)) => Some(message),
        _ => None,
    };
    let first = open
        .then(|| verdicts::next_problem(test, 0))
        .flatten()
        .unwrap_or(0);
    let (page, turn) = use_page(MESSAGES_PER_PAGE, test.messages.len(), first, message);
    let node = use_node_ref();
    let (item, leads) = (node.clone(), props.leads);
    use_effect_with((), move |()| reveal(item.cast().filter(|_| leads)));
    let (item, is_drawn) = (
        node.clone(),
        message.is_none_or(|it| page.items().contains(&it)),
    );
    use_effect_with((results.selection.clone(), is_drawn), move |_| {
        let item = item.cast::<Element>().filter(|_| is_drawn);
        let current = item.and_then(|it| it.query_selector("[aria-current=true]").ok()?);
        reveal(current.and_then(|it| it.parent_element()));
    });

    let location = test.location.clone();
    let select = move |_| Event::Pick(Some(Selection::Test(index)), Some(location.clone()));
    let next = open
        .then(|| verdicts::next_problem(test, page.items().end))
        .flatten();
    let next = next.map_or_else(Html::default, |next| {
        let onclick = turn.reform(move |_| next);
        html! { <button class="link" {onclick}>{ "Next problem" }</button> }
    });
    html! {
        <li ref={node} class={classes!("test", format!("is-{}", words::verdict(test.verdict).0))}>
            <div class="title">
                <button class="pick" onclick={results.send.reform(select)}
                    aria-current={(selected && message.is_none()).to_string()}>
                    { verdict(test.verdict) }
                    <span class="name">{ &test.name }</span>
                    <span class="aside">{ words::count(test.steps, "step") }</span>
                </button>
                <button class="fold" aria-label={format!("Details of {}", test.name)}
                    aria-expanded={open.to_string()} onclick={move |_| choice.set(Some(!open))}>
                    { ornament("chevron") }
                </button>
            </div>
            if open {
                <div class="details">
                    { pager("messages", page, &turn, next) }
                    if test.messages.is_empty() {
                        <p class="intro">
                            { prose("This test does nothing yet, so it cannot fail. Write its \
                                steps in the test suite, or make a test by hand in the Play tab.") }
                        </p>
                    } else {
                        { sequence(results, index, page.items()) }
                    }
                    { aftermath(results, index) }
                </div>
            }
        </li>
    }
}

fn aftermath(results: &ResultsProps, index: usize) -> Html {
    let ResultsProps { outcome, send, .. } = results;
    let test = &outcome.tests.tests[index];
    let tell = send.clone();
    let trace = move |_| {
        tell.emit(Event::Trace(Action::Show(index)));
        tell.emit(Event::Show(Tab::Trace));
    };
    let suspect = (test.verdict == Verdict::Fail)
        .then(|| outcome.suspect_in(index))
        .flatten();
    let lead = suspect.map(|suspect| {
        let (tell, element) = (send.clone(), suspect.element.clone());
        let why = move |_| {
            tell.emit(pick(&element));
            tell.emit(Event::Show(Tab::Ranking));
        };
        let tied = (suspect.worst - suspect.best) as u64;
        html! {
            <p class="lead">
                <b>{ "Where to look: " }</b>{ "in the model at " }
                { mention(&suspect.element, send) }
                { (tied > 0).then(|| format!(" (tied with {})", words::count(tied, "other"))) }
                { ". " }<button class="link" onclick={why}>{ "Why there?" }</button>
            </p>
        }
    });
    html! {
        <>
            if let Some(problem) = &test.problem {
                <div class="finding">{ finding(outcome, problem, send) }</div>
            }
            if !test.output.is_empty() {
                <figure class="output">
                    <figcaption>{ "Printed" }</figcaption>
                    <pre>{ test.output.join("\n") }</pre>
                </figure>
            }
            <div class="onward">
                { lead }
                if !test.messages.is_empty() {
                    <button class="link" onclick={trace}>{ "Follow its steps" }</button>
                }
            </div>
        </>
    }
}

fn reveal(item: Option<Element>) {
    // Where the panes are stacked, this would scroll the editor away from under the user.
    let page = gloo::utils::document_element();
    if let Some(item) = item.filter(|_| page.scroll_height() <= page.client_height()) {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        item.scroll_into_view_with_scroll_into_view_options(&options);
    }
}
