//! The summary line, and the progress of a long run.

use logic::outcome::Selection;
use logic::session::{Event, Phase};
use logic::summary::{self, Summary};
use logic::tabs::Tab;
use logic::words;
use tracelight::report::RankedElement;
use yew::prelude::*;

use super::View;
use crate::widgets::ornament;

pub(crate) fn status(view: &View) -> Html {
    let session = view.session;
    let summary = session.outcome.as_ref().map(Summary::new);
    let (tone, line) = match (summary::obstacle(session), summary) {
        (Some(obstacle), summary) => {
            let last = summary.map(|it| format!(" · last results, now stale: {}", it.headline));
            (
                "warning",
                html! { <><strong>{ obstacle }</strong>{ last }</> },
            )
        }
        (None, None) => ("waiting", html! { { "Running the tests…" } }),
        (None, Some(summary)) => (words::verdict(summary.verdict).0, findings(view, summary)),
    };
    let busy = session.is_busy().then_some("busy");
    html! {
        <div>
            <div class={classes!("summary", format!("is-{tone}"), busy)}>
                { ornament(tone) }
                <p role="status">{ line }</p>
                if let Phase::Running { done, total } = session.phase {
                    <div class="progress">
                        <span>{ format!("Test {} of {total}", total.min(done + 1)) }</span>
                        <progress aria-label="Tests done" value={done.to_string()}
                            max={total.to_string()} />
                        <button class="button" onclick={view.send.reform(|_| Event::Stop)}>
                            { "Stop" }
                        </button>
                    </div>
                }
            </div>
            { super::notices::notices(view) }
        </div>
    }
}

fn findings(view: &View, summary: Summary) -> Html {
    html! {
        <>
            <strong>{ summary.headline }</strong>
            { summary.coverage.map(|coverage| format!(" · {coverage}")) }
            { summary.suspect.map(|ranked| suspect(view, ranked)) }
        </>
    }
}

fn suspect(view: &View, ranked: RankedElement) -> Html {
    let tied = (ranked.worst - ranked.best) as u64;
    let element = ranked.element;
    let place = element
        .location
        .as_ref()
        .map(|it| view.session.place(it) + ", ");
    let text = element.text.clone();
    let (send, show) = (view.send.clone(), view.show.clone());
    let onclick = move |_| {
        send.emit(Event::Pick(
            Some(Selection::of(&element)),
            element.location.clone(),
        ));
        show.emit(Tab::Ranking);
    };
    html! {
        <>
            { " · " }<span class="whole">{ "most suspicious:" }</span>{ " " }
            <button class="link" {onclick}>{ place }<code>{ text }</code></button>
            if tied > 0 {
                { format!(" (tied with {})", words::count(tied, "other")) }
            }
        </>
    }
}
