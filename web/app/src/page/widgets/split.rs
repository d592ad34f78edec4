//! Two panes with a divider that can be dragged or moved by the arrow keys.

use std::collections::BTreeMap;

use web_sys::Element;
use yew::prelude::*;

/// The least share of either pane and the step of an arrow key, in percent.
const LEAST: f64 = 15.0;
const STEP: f64 = 5.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Axis {
    Columns,
    Rows,
}

#[derive(Properties, PartialEq)]
pub(crate) struct SplitProps {
    pub axis: Axis,
    pub label: AttrValue,
    /// What the first pane has to begin with, in percent. Each such value keeps its own place.
    pub share: f64,
    pub first: Html,
    pub second: Html,
}

#[component]
pub(crate) fn Split(props: &SplitProps) -> Html {
    let (axis, node) = (props.axis, use_node_ref());
    let (moved, initial) = (
        use_state_eq(BTreeMap::<u64, f64>::new),
        props.share.to_bits(),
    );
    let share = moved.get(&initial).copied().unwrap_or(props.share);
    let resize = Callback::from(move |share: f64| {
        let mut shares = (*moved).clone();
        shares.insert(initial, share.clamp(LEAST, 100.0 - LEAST));
        moved.set(shares);
    });
    let onpointerdown = |event: PointerEvent| {
        let divider: Element = event.target_unchecked_into();
        // It fails only if the pointer is already gone.
        let _ = divider.set_pointer_capture(event.pointer_id());
    };
    let onpointermove = {
        let (node, resize) = (node.clone(), resize.clone());
        move |event: PointerEvent| {
            let divider: Element = event.target_unchecked_into();
            if let Some(whole) = node.cast::<Element>()
                && divider.has_pointer_capture(event.pointer_id())
            {
                let whole = whole.get_bounding_client_rect();
                let share = match axis {
                    Axis::Columns => (f64::from(event.client_x()) - whole.left()) / whole.width(),
                    Axis::Rows => (f64::from(event.client_y()) - whole.top()) / whole.height(),
                };
                resize.emit(100.0 * share);
            }
        }
    };
    let onkeydown = move |event: KeyboardEvent| {
        match event.key().as_str() {
            "ArrowLeft" | "ArrowUp" => resize.emit(share - STEP),
            "ArrowRight" | "ArrowDown" => resize.emit(share + STEP),
            _ => return,
        }
        event.prevent_default();
    };
    let (class, orientation) = match axis {
        Axis::Columns => ("split columns", "vertical"),
        Axis::Rows => ("split rows", "horizontal"),
    };
    html! {
        <div ref={node} {class} style={format!("--share: {share}%")}>
            { props.first.clone() }
            <div class="divider" role="separator" tabindex="0" aria-label={&props.label}
                aria-orientation={orientation} aria-valuenow={format!("{share:.0}")}
                {onpointerdown} {onpointermove} {onkeydown} />
            { props.second.clone() }
        </div>
    }
}
