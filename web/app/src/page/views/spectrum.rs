//! The one view of a ready spectrum: its ranking, and the EXAM of the element that the user names.

use std::rc::Rc;

use logic::ladder::Ladder;
use logic::spectrum::{Ranked, named};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::View;
use super::ladder::{Scorer, pick};
use crate::widgets::empty;

pub(super) fn panel(view: &View, ranked: &Ranked) -> Html {
    if ranked.ladder.rungs.is_empty() {
        return empty(
            "No test fails, so nothing is suspicious",
            "A ranking needs a failing test.",
        );
    }
    html! { <Spectrum ladder={ranked.ladder.clone()} scorer={Scorer::new(view, &ranked.formula)} /> }
}

#[derive(Properties, PartialEq)]
struct Props {
    ladder: Rc<Ladder>,
    scorer: Scorer,
}

#[component]
fn Spectrum(Props { ladder, scorer }: &Props) -> Html {
    let doubt = use_state_eq(|| None::<String>);
    let (rungs, send, tell) = (ladder.clone(), scorer.send.clone(), doubt.setter());
    let oninput = move |event: InputEvent| {
        let words = event.target_unchecked_into::<HtmlInputElement>().value();
        let found = named(&rungs, &words).map(|rung| send.emit(pick(rung)));
        tell.set(found.err().filter(|_| !words.trim().is_empty()));
    };
    html! {
        <div class="sheet">
            <div class="tools flowing">
                { scorer.formula_tools() }
                <input class="field" type="search" aria-label="Faulty element"
                    placeholder="Name the faulty element" {oninput} />
                <span class="aside" aria-live="polite">{ (*doubt).clone() }</span>
            </div>
            { scorer.ladder(ladder, "") }
        </div>
    }
}
