//! The Coverage tab: which tests reach which elements and branches.

mod explanation;
pub(super) mod table;

use logic::coverage::{Filter, Listing, STATUSES, Subject};
use logic::matrix::Matrix;
use logic::outcome::{Outcome, Selection};
use logic::session::Event;
use logic::words;
use tracelight::report::Status;
use yew::prelude::*;

use self::explanation::explanation;
use super::View;
use super::problem::{finding, pick};
use super::tests::ResultsProps;
use crate::widgets::{Select, empty, ornament, segments, term};

pub(super) fn coverage(view: &View, outcome: &Outcome) -> Html {
    let results = ResultsProps::new(view, outcome);
    html! {
        <div class="sheet">
            <div class="tools">{ totals(&outcome.matrix) }{ rules(view) }</div>
            if let Some(cause) = &outcome.matrix.problem {
                <div class="finding">{ finding(outcome, cause, view.send) }</div>
            }
            <Coverage ..results />
        </div>
    }
}

fn totals(matrix: &Matrix) -> Html {
    let share = |part: usize, all: usize, noun| {
        format!(
            "{} of {}",
            words::grouped(part as u64),
            words::count(all as u64, noun)
        )
    };
    let (total, branches) = (&matrix.total, matrix.branches.len());
    html! {
        <p>
            <strong>{ share(total.covered, total.traced, "element") }</strong>{ " covered" }
            if branches > 0 {
                { format!(", and {} of the ", words::percent(total.branch_percent)) }
                { term("branches", "The ways that a run can go on from a choice.") }
            }
        </p>
    }
}

fn rules(view: &View) -> Html {
    let choose = |rules: String| Event::Rules(Some(rules).filter(|it| !it.is_empty()));
    let chosen = view.session.rules().unwrap_or_default();
    let mut files = view.session.rule_sets();
    if !["", "none"].contains(&chosen.as_str()) && !files.contains(&chosen) {
        files.push(chosen.clone());
    }
    html! {
        <div class="labelled">
            { term("Rules", "Coverage rules say what counts. They can cover an element that takes \
                no step itself, such as a condition, leave others out, and name the branches.") }
            <Select label="Coverage rules" value={chosen} onchange={view.send.reform(choose)}>
                <option value="">{ "The language's" }</option>
                <option value="none">{ "None: steps alone" }</option>
                for file in files {
                    <option value={file.clone()}>{ file }</option>
                }
            </Select>
        </div>
    }
}

#[component]
fn Coverage(props: &ResultsProps) -> Html {
    let matrix = &props.outcome.matrix;
    let filter = use_state_eq(Filter::default);
    let listing = use_memo(
        (props.outcome.revision, (*filter).clone()),
        |(_, filter)| Listing::new(matrix, filter),
    );
    // Several lines can select one element, as a point and its `else` do.
    let picked = use_state_eq(|| None::<usize>);
    let fragment = props.selection.as_ref().and_then(Selection::element);
    let holds = |index: &usize| {
        let line = listing.lines.get(*index);
        line.is_some_and(|it| Some(it.element(matrix).element.as_str()) == fragment)
    };
    let selected = picked
        .filter(holds)
        .or_else(|| listing.line_of(matrix, fragment?));
    let onpick = {
        let (listing, matrix, picked) = (listing.clone(), matrix.clone(), picked.setter());
        props.send.reform(move |index: usize| {
            picked.set(Some(index));
            pick(listing.lines[index].element(&matrix))
        })
    };
    let line = selected.filter(holds).map(|index| listing.lines[index]);
    html! {
        <>
            { filters(&filter, &listing, !matrix.branches.is_empty()) }
            if listing.lines.is_empty() {
                { empty("Nothing fits the filter", "Choose another status or class.") }
            } else {
                { table::table(props, &listing, selected, onpick) }
            }
            { explanation(props, line) }
        </>
    }
}

fn filters(filter: &UseStateHandle<Filter>, listing: &Listing, has_branches: bool) -> Html {
    fn change<T: 'static>(
        filter: &UseStateHandle<Filter>,
        edit: fn(&mut Filter, T),
    ) -> Callback<T> {
        let filter = filter.clone();
        Callback::from(move |value| {
            let mut changed = (*filter).clone();
            edit(&mut changed, value);
            filter.set(changed);
        })
    }
    let toggle = change(filter, |it, index: usize| it.statuses[index] ^= true);
    let list = change(filter, |it, subject| it.subject = subject);
    let statuses = STATUSES.into_iter().enumerate();
    let statuses =
        statuses.filter(|it| listing.subject == Subject::Elements || it.1 != Status::NotTraced);
    let status = |(index, status): (usize, Status)| {
        let (class, name) = words::status(status);
        html! {
            <label class="tick">
                <input type="checkbox" checked={filter.statuses[index]}
                    onchange={toggle.reform(move |_| index)} />
                { ornament(class) }
                { format!("{} {name}", words::grouped(listing.counts[index] as u64)) }
            </label>
        }
    };
    html! {
        <div class="tools">
            if has_branches {
                { segments("What to list", listing.subject, list) }
            }
            <Select label="Class" value={listing.class.clone()}
                onchange={change(filter, |it, class: String| it.class = class)}>
                <option value="">{ "All classes" }</option>
                for (class, count) in &listing.classes {
                    <option value={class.clone()}>{ format!("{class} ({count})") }</option>
                }
            </Select>
            <div class="ticks" role="group" aria-label="Statuses to list">
                { for statuses.map(status) }
            </div>
        </div>
    }
}
