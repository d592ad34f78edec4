//! The button that generates follow-ups, and the settings of their search.

use logic::session::{Command, Event};
use tracelight::FollowUpSearch;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Case, select};
use crate::widgets::term;

const FOLLOW_UP: &str = "A follow-up is a model with a small change that makes a relation's \
    premise true, so that the relation says how the two runs must compare.";

/// It stays in place while the search goes on, and so keeps the keyboard's focus.
pub(super) fn button(case: &Case) -> Html {
    let onclick = case.send().reform(|_| Event::Command(Command::FollowUps));
    let progress = case.search.progress;
    html! {
        <div class="progress generate">
            <button class={classes!("button", progress.is_none().then_some("primary"))}
                title={FOLLOW_UP} {onclick}>
                { if progress.is_some() { "Stop searching" } else { "Generate follow-ups" } }
            </button>
            if let Some((done, total)) = progress {
                <progress aria-label="Searches done" value={done.to_string()}
                    max={total.max(1).to_string()} />
            }
        </div>
    }
}

pub(super) fn settings(case: &Case) -> Html {
    let wanted = &case.search.wanted;
    let change = |change: fn(&mut FollowUpSearch, String)| {
        let wanted = wanted.clone();
        case.send().reform(move |value| {
            let mut wanted = wanted.clone();
            change(&mut wanted, value);
            Event::Search(wanted)
        })
    };
    let number = |label: &'static str,
                  meaning,
                  least: &'static str,
                  value: String,
                  change: Callback<String>| {
        let typed = |event: yew::Event| event.target_unchecked_into::<HtmlInputElement>().value();
        html! {
            <div class="labelled">
                { term(label, meaning) }
                <input class="field" type="number" aria-label={label} min={least} placeholder="5"
                    {value} onchange={change.reform(typed)} />
            </div>
        }
    };
    let relation = wanted.relations.first().map_or("", String::as_str);
    html! {
        <div class="tools flowing">
            { button(case) }
            { select("Relation to generate for", Some("For all relations"),
                &case.relation_names(), relation,
                change(|it, name| it.relations = name.lines().map(Into::into).collect())) }
            { number("Count", "The most follow-ups of each source for each relation. If it is \
                empty, that is 5, or what a .followup file says.", "1",
                wanted.count.map(|it| it.to_string()).unwrap_or_default(),
                change(|it, text| it.count = text.parse().ok().filter(|it| *it > 0))) }
            { number("Seed", "The same seed finds the same follow-ups.", "0",
                wanted.seed.to_string(),
                change(|it, text| it.seed = text.parse::<u32>().unwrap_or(0).into())) }
        </div>
    }
}
