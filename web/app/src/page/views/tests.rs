//! The Tests tab: a verdict for each test, above its sequence diagram.

mod sequence;
mod test;

use std::collections::HashSet;
use std::rc::Rc;

use logic::outcome::{Outcome, Selection};
use logic::session::Event;
use logic::verdicts::{self, FEW_TESTS, Filter, TESTS_PER_PAGE, UNFOLDED};
use tracelight::report::Verdict;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use self::test::Test;
use super::View;
use crate::widgets::{empty, pager, use_page};

pub(super) fn tests(view: &View, outcome: &Outcome) -> Html {
    html! { <Tests ..ResultsProps::new(view, outcome) /> }
}

/// What a view of the results reads, and where it reports what the user does.
#[derive(Clone, Properties, PartialEq)]
pub(super) struct ResultsProps {
    pub outcome: Rc<Outcome>,
    pub selection: Option<Selection>,
    pub send: Callback<Event>,
}

impl ResultsProps {
    pub(super) fn new(view: &View, outcome: &Outcome) -> ResultsProps {
        ResultsProps {
            outcome: Rc::new(outcome.clone()),
            selection: view.session.selection.clone(),
            send: view.send.clone(),
        }
    }
}

#[component]
fn Tests(props: &ResultsProps) -> Html {
    let report = &props.outcome.tests;
    let filter = use_state_eq(Filter::default);
    let listed = use_memo(
        (props.outcome.revision, (*filter).clone()),
        |(_, filter)| {
            let listed = filter.apply(report);
            let first = listed
                .iter()
                .position(|&it| report.tests[it].verdict != Verdict::Pass);
            (listed, first)
        },
    );
    let (listed, first) = (&listed.0, listed.1);
    let test = props.selection.as_ref().and_then(Selection::test);
    let selected = test.and_then(|test| listed.binary_search(&test).ok());
    let (page, turn) = use_page(TESTS_PER_PAGE, listed.len(), first.unwrap_or(0), selected);

    let mut troubled = 0;
    let items = page.items().map(|position| {
        let index = listed[position];
        let passes = report.tests[index].verdict == Verdict::Pass;
        troubled += usize::from(!passes);
        let results = ResultsProps {
            selection: props.selection.clone().filter(|_| test == Some(index)),
            ..props.clone()
        };
        html! {
            <Test key={index} {index} {results} unfolded={!passes && troubled <= UNFOLDED}
                leads={test.is_none() && first == Some(position)} />
        }
    });
    let items: Html = items.collect();

    // The results lag behind the text, so they may lack a name that was just handed out.
    let added = use_mut_ref(Vec::<String>::new);
    let (names, clear) = (report.clone(), filter.setter());
    let add = props.send.reform(move |_| {
        let mut added = added.borrow_mut();
        let taken: HashSet<&str> = names.tests.iter().map(|it| it.name.as_str()).collect();
        let is_taken = |name: &str| taken.contains(name) || added.iter().any(|it| it == name);
        let (name, text) = verdicts::new_test(is_taken);
        added.push(name);
        clear.set(Filter::default());
        Event::AddTest(text)
    });
    html! {
        <div class="sheet">
            <div class="tools">
                if report.tests.len() > FEW_TESTS {
                    { filters(&filter) }
                } else {
                    <p class="intro">{ "Each test acts on the model, and checks what it does." }</p>
                }
                <button class="button" onclick={add}>{ "Add test" }</button>
            </div>
            if report.tests.is_empty() {
                { empty("The suite has no tests", "Press Add test. A test runs as you type it.") }
            } else if listed.is_empty() {
                { empty("No test fits the filter", "Change it to see more.") }
            } else {
                <ul key={page.start} class="tests">{ items }</ul>
            }
            { pager("tests", page, &turn, Html::default()) }
        </div>
    }
}

fn filters(filter: &UseStateHandle<Filter>) -> Html {
    let (typed, ticked) = (filter.clone(), filter.clone());
    let oninput = move |event: InputEvent| {
        let words = event.target_unchecked_into::<HtmlInputElement>().value();
        typed.set(Filter { words, ..*typed });
    };
    let onchange = move |_| {
        let (words, hides_passing) = (ticked.words.clone(), !ticked.hides_passing);
        ticked.set(Filter {
            words,
            hides_passing,
        });
    };
    html! {
        <>
            <input class="field" type="search" aria-label="Find a test" placeholder="Find a test"
                value={filter.words.clone()} {oninput} />
            <label class="tick">
                <input type="checkbox" checked={filter.hides_passing} {onchange} />
                { "Hide passing" }
            </label>
        </>
    }
}
