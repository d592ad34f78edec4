//! A change to a file, line by line.

use tracelight::report::{Diff, DiffKind, DiffLine};
use yew::prelude::*;

pub(crate) fn diff(diff: &Diff) -> Html {
    let indent = diff.indent();
    let line = |(line, follows_gap): (&DiffLine, bool)| {
        let (class, sign, meaning) = match line.kind {
            DiffKind::Removed => ("removed", "−", "removed:"),
            DiffKind::Added => ("added", "+", "added:"),
            _ => ("context", "", ""),
        };
        let [before, changed, after] = line.parts(indent);
        html! {
            <div class={classes!(class, follows_gap.then_some("gap"))}>
                <span class="number">{ (line.kind != DiffKind::Added).then_some(line.line) }</span>
                if sign.is_empty() {
                    <span />
                } else {
                    <span role="img" aria-label={meaning}>{ sign }</span>
                }
                <code>{ before }if !changed.is_empty() { <mark>{ changed }</mark> }{ after }</code>
            </div>
        }
    };
    html! { <div class="diff">{ for diff.shown().map(line) }</div> }
}
