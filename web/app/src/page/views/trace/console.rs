//! What a run prints, and OCL on its state.

use logic::trace::{Action, Look};
use logic::words;
use tracelight::report::PrintedLine;
use web_sys::{Element, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use crate::ask::Answered;
use crate::widgets::{ornament, prose, term};

#[derive(Properties, PartialEq)]
pub(super) struct ConsoleProps {
    pub looked: Answered<Look>,
    pub act: Callback<Action>,
}

#[component]
pub(super) fn Output(props: &ConsoleProps) -> Html {
    let (scroller, latest) = (use_node_ref(), use_node_ref());
    let pause = props.looked.answer().ok().map(|frame| &frame.pause);
    let printed = pause.and_then(|it| it.output.iter().rfind(|own| own.position <= it.position));
    let (printed, nodes) = (
        printed.map(|it| it.position),
        (scroller.clone(), latest.clone()),
    );
    use_effect_with(printed, move |printed| {
        let line = nodes.1.cast::<HtmlElement>().filter(|_| printed.is_some());
        if let Some(scroller) = nodes.0.cast::<Element>() {
            let bottom = line.map_or(0, |it| it.offset_top() + 2 * it.offset_height());
            scroller.set_scroll_top(bottom - scroller.client_height());
        }
    });
    let Some(pause) = pause.filter(|pause| !pause.output.is_empty()) else {
        return Html::default();
    };
    let line = |line: &PrintedLine| {
        let (position, step) = (line.position, words::grouped(line.step));
        let node = if Some(position) == printed {
            latest.clone()
        } else {
            NodeRef::default()
        };
        html! {
            <li ref={node} class={classes!((position > pause.position).then_some("coming"))}>
                <button onclick={props.act.reform(move |_| Action::Go(position))}
                    aria-current={(position == pause.position).then_some("step")}>
                    <code>{ &line.text }</code><span class="aside">{ " step " }{ step }</span>
                </button>
            </li>
        }
    };
    html! {
        <section ref={scroller} class="printout" aria-label="Output">
            <h2>{ "Output" }</h2>
            if pause.earlier_output > 0 {
                <p class="aside">{ words::count(pause.earlier_output, "earlier line") }</p>
            }
            <ol>{ for pause.output.iter().map(line) }</ol>
        </section>
    }
}

#[component]
pub(super) fn Console(props: &ConsoleProps) -> Html {
    let input = use_node_ref();
    let (field, act) = (input.clone(), props.act.clone());
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        if let Some(field) = field.cast::<HtmlInputElement>() {
            act.emit(Action::Ask(field.value()));
            field.set_value("");
        }
    };
    let answers = props.looked.answer().into_iter().flat_map(|it| &it.answers);
    let lines = props
        .looked
        .question()
        .queries
        .iter()
        .zip(answers)
        .enumerate();
    let lines = lines.map(|(index, (query, answer))| {
        let (field, text) = (input.clone(), query.clone());
        let edit = move |_| {
            if let Some(field) = field.cast::<HtmlInputElement>() {
                field.set_value(&text);
                let _ = field.focus();
            }
        };
        html! {
            <li>
                <button title="Edit a copy" onclick={edit}><code>{ query }</code></button>
                { match answer {
                    Ok(value) => html! { <code class="after">{ value }</code> },
                    Err(cause) => html! { <span class="wrong">{ prose(cause) }</span> },
                } }
                <button class="dismiss" aria-label={format!("Stop asking {query}")}
                    onclick={props.act.reform(move |_| Action::Forget(index))}>
                    { ornament("cross") }
                </button>
            </li>
        }
    });
    html! {
        <section class="console" aria-label="Console">
            <ul aria-live="polite">{ for lines }</ul>
            <form {onsubmit}>
                { term("Ask", "Type a name from the state, or any OCL expression, and press \
                    Enter. The answer follows as you step.") }
                <input ref={&input} type="text" aria-label="Query at this step" spellcheck="false"
                    autocomplete="off" autocapitalize="off"
                    placeholder="a name, or any OCL expression" />
            </form>
        </section>
    }
}
