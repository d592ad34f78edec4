//! The pictures of hardware, and the controls, that lie on top of a diagram.

use tracelight::report::{Control, Diagram, Figure, Part, Rect};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::engine::to_js;

pub(super) fn parts(diagram: &Diagram, play: &Callback<Vec<String>>) -> Html {
    let figures = || diagram.items.iter().map(|item| &item.figure);
    let controls = figures().filter_map(|it| control(it, it.control.as_ref()?, play));
    html! {
        <>
            <div aria-hidden="true">
                { for figures().filter_map(|it| it.part.as_ref()).map(part) }
            </div>
            <div>{ for controls }</div>
        </>
    }
}

/// The element of `web/js/board.ts`.
fn part(part: &Part) -> Html {
    let properties = js_sys::JSON::stringify(&to_js(&part.properties))
        .ok()
        .map(String::from);
    html! {
        <board-part style={place(part.bounds)} data-name={part.name.clone()}
            data-properties={properties} />
    }
}

fn control(figure: &Figure, control: &Control, play: &Callback<Vec<String>>) -> Option<Html> {
    let (style, own) = (place(figure.bounds), control.clone());
    if let Some(dial) = control.dial {
        let onchange = play.reform(move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            own.statements(input.value_as_number() as i32)
        });
        return Some(html! {
            <input class="dial" type="range" aria-label={control.name.clone()} {style} {onchange}
                min={dial.least.to_string()} max={dial.most.to_string()}
                value={dial.position.to_string()} />
        });
    }
    let verb = if control.is_down == Some(true) {
        "Release"
    } else {
        "Press"
    };
    figure.part.as_ref().map(|_| {
        html! {
            <button class={classes!("press", (verb == "Release").then_some("is-down"))} {style}
                aria-label={format!("{verb} {}", control.name)}
                title={control.statements(0).join("\n")}
                onclick={play.reform(move |_| own.statements(0))}>
                <span>{ verb }</span>
            </button>
        }
    })
}

fn place(
    Rect {
        x,
        y,
        width,
        height,
        ..
    }: Rect,
) -> String {
    format!("left: {x}px; top: {y}px; width: {width}px; height: {height}px")
}
