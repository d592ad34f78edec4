//! A native menu that always shows the value that it is given.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub(crate) struct SelectProps {
    pub label: AttrValue,
    pub value: AttrValue,
    pub onchange: Callback<String>,
    pub children: Html,
}

#[component]
pub(crate) fn Select(props: &SelectProps) -> Html {
    let node = use_node_ref();
    // Once the user has chosen, a browser ignores the options' `selected` attributes.
    let (menu, value) = (node.clone(), props.value.clone());
    use_effect(move || {
        if let Some(menu) = menu
            .cast::<HtmlSelectElement>()
            .filter(|it| it.value() != *value)
        {
            menu.set_value(&value);
        }
    });
    let chosen = |event: Event| event.target_unchecked_into::<HtmlSelectElement>().value();
    html! {
        <select ref={node} aria-label={&props.label} onchange={props.onchange.reform(chosen)}>
            { props.children.clone() }
        </select>
    }
}
