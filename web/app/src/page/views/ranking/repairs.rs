//! The edits that would make the failing tests pass, each as a diff that one click applies.

use logic::outcome::Outcome;
use logic::repairs::{headline, is_current, repaired, sentence, verdicts};
use logic::session::Event;
use logic::words::count;
use tracelight::report::{DecidingTest, Repair};
use yew::prelude::*;

use crate::views::View;
use crate::views::problem::pick;
use crate::widgets::{diff, prose};

pub(super) fn repairs(view: &View, outcome: &Outcome) -> Option<Html> {
    let report = outcome.ranking.as_ref().ok()?.report.search.as_ref()?;
    let is_one_of_many = report.repairs.len() > 1;
    let mut cards = (report.repairs.iter().zip(1..))
        .map(|(repair, number)| card(view, repair, is_one_of_many.then_some(number)));
    let first = cards.next();
    let others = count(
        report.repairs.len().saturating_sub(1) as u64,
        "other repair",
    );
    let and_test = (!report.tests.is_empty()).then_some(", and how to tell which is right");
    Some(html! {
        <section class="repairs" aria-label="Repairs">
            <div class="headline">
                <h3>{ headline(report) }</h3>
                if !report.finished && is_current(view.session) {
                    <progress aria-label="Edits tried" value={report.tried.to_string()}
                        max={report.limit.to_string()} />
                }
            </div>
            { first }
            if is_one_of_many {
                <details>
                    <summary>{ others }{ and_test }</summary>
                    { for cards }
                    { for report.tests.iter().map(|test| deciding(view, test)) }
                    if report.finished && report.tests.is_empty() {
                        <p>{ "No test was found that tells these repairs apart." }</p>
                    }
                </details>
            }
        </section>
    })
}

fn card(view: &View, repair: &Repair, number: Option<usize>) -> Html {
    let (path, text) = (repair.diff.file.clone(), repaired(view.session, repair));
    let disabled = text.is_none();
    let write = |text: String| move |_| Event::Write(path.clone(), text.clone());
    let onclick = text.map(|text| view.send.reform(write(text)));
    let element = repair.element.clone();
    let place = element.location.as_ref().map(|it| view.session.place(it));
    let label = number.map_or("Apply the repair".into(), |it| format!("Apply repair {it}"));
    let class = classes!(
        "button",
        number.is_none_or(|it| it == 1).then_some("primary")
    );
    html! {
        <div class="repair">
            <p>
                { number.map(|it| html! { <b>{ format!("{it}. ") }</b> }) }
                { prose(&sentence(&repair.description)) }{ place.is_some().then_some(", on ") }
                <button class="link" onclick={view.send.reform(move |_| pick(&element))}>
                    { place }
                </button>
            </p>
            <button {class} aria-label={label} {disabled} {onclick}>{ "Apply" }</button>
            { diff(&repair.diff) }
        </div>
    }
}

fn deciding(view: &View, test: &DecidingTest) -> Html {
    let text = test.text.clone();
    let onclick = view.send.reform(move |_| Event::AddTest(text.clone()));
    html! {
        <div class="repair">
            <p>{ verdicts(test) }</p>
            <button class="button" {onclick}>{ "Add to the suite" }</button>
            <pre>{ test.text.trim_end() }</pre>
        </div>
    }
}
