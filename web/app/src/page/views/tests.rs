//! The Tests tab: a verdict for each test and each of its messages.

use logic::outcome::{Outcome, Selection};
use logic::session::Event;
use logic::tabs::Tab;
use logic::trace::Action;
use logic::words;
use tracelight::report::{Diagnostic, Location, MessageResult, Sender, TestResult, Verdict};
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use super::View;
use super::problem::problem;
use crate::widgets::{icon, ornament, verdict};

pub(super) fn tests(view: &View, outcome: &Outcome) -> Html {
    let tests = outcome.tests.tests.iter().enumerate();
    html! { <ul class="tests">{ for tests.map(|(index, it)| test(view, index, it)) }</ul> }
}

fn test(view: &View, index: usize, test: &TestResult) -> Html {
    let selected = matches!(
        view.session.selection,
        Some(Selection::Test(it) | Selection::Message(it, _)) if it == index
    );
    let (send, show) = (view.send.clone(), view.show.clone());
    let trace = move |_| {
        send.emit(Event::Trace(Action::Show(index)));
        show.emit(Tab::Trace);
    };
    let heading = html! {
        <button class="pick" onclick={pick(view, Selection::Test(index), &test.location)}
            aria-current={(view.session.selection == Some(Selection::Test(index))).to_string()}>
            { verdict(test.verdict) }
            <span class="name">{ &test.name }</span>
            <span class="aside">{ words::count(test.steps, "step") }</span>
        </button>
    };
    let messages = test.messages.iter().enumerate();
    html! {
        <Disclosure name={test.name.clone()} {heading} {selected} verdict={test.verdict}>
            <ol>
                { for messages.map(|(at, it)| message(view, Selection::Message(index, at), it)) }
            </ol>
            if let Some(problem) = &test.problem {
                <div class="finding">{ explain(view, problem) }</div>
            }
            if !test.output.is_empty() {
                <figure class="output">
                    <figcaption>{ "Printed" }</figcaption>
                    <pre>{ test.output.join("\n") }</pre>
                </figure>
            }
            <button class="link onward" onclick={trace}>{ "Follow its steps" }</button>
        </Disclosure>
    }
}

fn message(view: &View, selection: Selection, message: &MessageResult) -> Html {
    let current = view.session.selection.as_ref() == Some(&selection);
    let direction = match message.sender {
        Sender::Tester => ("to-model", "the test sends this to the model"),
        _ => ("from-model", "the test expects this of the model"),
    };
    let values = [("Expected", &message.expected), ("Actual", &message.actual)];
    let compared = message.verdict == Verdict::Fail && values.iter().any(|it| it.1.is_some());
    html! {
        <li class={classes!(message.skipped.then_some("skipped"))}>
            <button class="pick" aria-current={current.to_string()}
                onclick={pick(view, selection, &message.location)}>
                { icon(direction) }
                <code class="name">{ &message.text }</code>
                if message.skipped {
                    <span class="aside">{ "not reached" }</span>
                } else {
                    { verdict(message.verdict) }
                }
            </button>
            if compared || message.problem.is_some() {
                <div class="finding">
                    if compared {
                        <dl>{ value(values[0], values[1].1) }{ value(values[1], values[0].1) }</dl>
                    }
                    { message.problem.as_ref().map(|problem| explain(view, problem)) }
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

fn explain(view: &View, diagnostic: &Diagnostic) -> Html {
    let go = view.send.reform(|place| Event::Pick(None, Some(place)));
    problem(view.session, diagnostic, &go)
}

fn pick(view: &View, selection: Selection, location: &Location) -> Callback<MouseEvent> {
    let location = location.clone();
    let event = move |_| Event::Pick(Some(selection.clone()), Some(location.clone()));
    view.send.reform(event)
}

#[derive(Properties, PartialEq)]
struct DisclosureProps {
    name: AttrValue,
    verdict: Verdict,
    selected: bool,
    heading: Html,
    children: Html,
}

/// A test is unfolded while it is selected or does not pass, unless the user says otherwise.
#[component]
fn Disclosure(props: &DisclosureProps) -> Html {
    let node = use_node_ref();
    let choice = use_state_eq(|| None);
    let open = choice.unwrap_or(props.selected || props.verdict != Verdict::Pass);
    let (item, reset) = (node.clone(), choice.setter());
    use_effect_with((props.selected, props.verdict), move |(selected, _)| {
        reset.set(None);
        // Where the panes are stacked, this would scroll the editor away from under the user.
        let page = gloo::utils::document_element();
        let fits = page.scroll_height() <= page.client_height();
        if let Some(item) = item.cast::<Element>().filter(|_| *selected && fits) {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            item.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });
    html! {
        <li ref={node} class={classes!("test", format!("is-{}", words::verdict(props.verdict).0))}>
            <div class="title">
                { props.heading.clone() }
                <button class="fold" aria-label={format!("Details of {}", props.name)}
                    aria-expanded={open.to_string()} onclick={move |_| choice.set(Some(!open))}>
                    { ornament("chevron") }
                </button>
            </div>
            if open {
                <div class="details">{ props.children.clone() }</div>
            }
        </li>
    }
}
