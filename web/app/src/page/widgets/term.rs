//! Plain words, with their explanation on hover or focus.

use web_sys::Element;
use yew::prelude::*;

pub(crate) fn term(words: &str, meaning: &str) -> Html {
    html! { <Term words={words.to_owned()} meaning={meaning.to_owned()} /> }
}

#[derive(Properties, PartialEq)]
struct TermProps {
    words: AttrValue,
    meaning: AttrValue,
}

#[component]
fn Term(props: &TermProps) -> Html {
    let node = use_node_ref();
    // The tip is placed in the window, since a scrolling table would cut it off.
    let place = use_state_eq(|| None::<String>);
    let show = {
        let (node, place) = (node.clone(), place.clone());
        Callback::from(move |()| {
            let bounds = node.cast().map(|it: Element| it.get_bounding_client_rect());
            place.set(bounds.map(|it| format!("--x: {}px; --y: {}px", it.left(), it.bottom())));
        })
    };
    let setter = place.setter();
    let hide = Callback::from(move |()| setter.set(None));
    let escape = hide.filter_reform(|event: KeyboardEvent| (event.key() == "Escape").then_some(()));
    html! {
        <span ref={node} class="term" tabindex="0" aria-description={&props.meaning}
            onmouseenter={show.reform(drop)} onfocus={show.reform(drop)}
            onmouseleave={hide.reform(drop)} onblur={hide.reform(drop)}
            onkeydown={move |event| { escape.emit(event); }}>
            <span>{ &props.words }</span>
            if let Some(place) = &*place {
                <span class="tip" role="tooltip" style={place.clone()}>{ &props.meaning }</span>
            }
        </span>
    }
}
