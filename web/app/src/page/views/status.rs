//! The summary line, and the progress of a long run.

use logic::session::{Event, Phase};
use logic::summary::{self, Lead, Summary};
use logic::tabs::Tab;
use logic::words;
use yew::prelude::*;

use super::View;
use crate::widgets::ornament;

pub(crate) fn status(view: &View) -> Html {
    let session = view.session;
    let summary = session.shown.as_ref().map(|it| it.summary(&session.focus));
    let profile = session.profile();
    let (tone, line) = match (summary::obstacle(session), summary) {
        (Some(obstacle), summary) => {
            let last = summary.map(|it| format!(" · last results, now stale: {}", it.headline));
            (
                "warning",
                html! { <><strong>{ obstacle }</strong>{ last }</> },
            )
        }
        (None, None) => ("waiting", html! { { profile.running } }),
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
                        <span>{ format!("{} {} of {total}", profile.unit, total.min(done + 1)) }</span>
                        <progress aria-label={format!("{}s done", profile.unit)} value={done.to_string()}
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
            { summary.detail.map(|detail| format!(" · {detail}")) }
            { summary.suspect.map(|lead| suspect(view, lead)) }
        </>
    }
}

fn suspect(view: &View, lead: Lead) -> Html {
    let (text, tied) = (lead.text, lead.tied as u64);
    let place = lead
        .location
        .as_ref()
        .map(|it| view.session.place(it) + ", ");
    let (send, show) = (view.send.clone(), view.show.clone());
    let onclick = move |_| {
        send.emit(Event::Pick(
            Some(lead.selection.clone()),
            lead.location.clone(),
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
