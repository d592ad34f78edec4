//! An editor, with the problems of its file below it.

use logic::session::Event;
use logic::tabs::Side;
use logic::text::Pane;
use tracelight::report::{Diagnostic, Severity};
use yew::prelude::*;

use super::View;
use super::problem::problem;
use crate::widgets::{icon, tab_id, tabs};

/// One mistake can set off many, and the first ones are those to read.
const PROBLEMS_LISTED: usize = 50;

pub(crate) fn side(view: &View, model: Html) -> Html {
    let open = view.session.side;
    html! {
        <section class="pane side">
            <div class="bar">{ tabs("Views of the model", "side", open, view.send.reform(Event::ShowSide)) }</div>
            <div id="side" class="panel" role="tabpanel" aria-labelledby={tab_id(open)}>
                if open == Side::Diagram { { super::diagram::diagram(view) } } else { { model } }
            </div>
        </section>
    }
}

pub(crate) fn source(view: &View, pane: Pane, editor: web_sys::Node) -> Html {
    let session = view.session;
    // The problems of files that no editor shows go with the model.
    let belongs = |diagnostic: &&Diagnostic| {
        let shown = diagnostic.location.as_ref().and_then(|it| session.pane(it));
        shown.unwrap_or(Pane::Model) == pane
    };
    let diagnostics: Vec<_> = session.diagnostics.iter().filter(belongs).collect();
    let mend = view.send.reform(Event::Goto);
    let items = diagnostics.iter().take(PROBLEMS_LISTED).map(|diagnostic| {
        let severity = match diagnostic.severity {
            Severity::Error => ("fail", "error"),
            _ => ("warning", "warning"),
        };
        html! { <li>{ icon(severity) }{ problem(session, diagnostic, &mend) }</li> }
    });
    let language = session.drafts.example().filter(|_| pane == Pane::Model);
    html! {
        <section class="pane source">
            <div class="bar">
                <h2>{ pane.name() }</h2>
                <code class="path">{ session.drafts.path(pane) }</code>
                <span class="aside">{ language.map(|example| example.language.clone()) }</span>
            </div>
            <div class="editor">{ Html::VRef(editor) }</div>
            if !diagnostics.is_empty() {
                <ul class="problems" aria-label="Problems" tabindex="0">
                    { for items }
                    if diagnostics.len() > PROBLEMS_LISTED {
                        <li>{ format!("and {} more", diagnostics.len() - PROBLEMS_LISTED) }</li>
                    }
                </ul>
            }
        </section>
    }
}
