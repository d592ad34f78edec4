//! The figures of a diagram, as SVG that can be picked from like a list.

use logic::diagram;
use tracelight::report::{Diagram, DiagramItem, Location};
use yew::prelude::*;

/// An item with its position, or none to clear the selection.
pub(super) type Pick = Option<(usize, DiagramItem)>;

pub(super) struct Picture<'a> {
    pub diagram: &'a Diagram,
    pub lit: Option<usize>,
    pub onpick: Callback<Pick>,
    pub onopen: Callback<Location>,
    /// While the user plays, a click also sends what its figure's control has.
    pub onpress: Option<Callback<Vec<String>>>,
}

impl Picture<'_> {
    pub(super) fn view(&self) -> Html {
        let Picture { diagram, lit, .. } = *self;
        let (keyed, onpick, onopen) = (diagram.clone(), self.onpick.clone(), self.onopen.clone());
        let onkeydown = move |event: KeyboardEvent| {
            let key = event.key();
            match diagram::step(&keyed, lit, &key) {
                Some(next) => onpick.emit(Some((next, keyed.items[next].clone()))),
                None if key == "Escape" => onpick.emit(None),
                None if key == "Enter" => {
                    let location = lit.and_then(|it| keyed.items[it].location.clone());
                    location.into_iter().for_each(|it| onopen.emit(it));
                }
                None => return,
            }
            event.prevent_default();
        };
        let has_options = diagram.items.iter().any(|it| it.class.is_some());
        html! {
            <svg width={diagram.width.to_string()} height={diagram.height.to_string()}
                role={if has_options { "listbox" } else { "img" }} tabindex="0" {onkeydown}
                aria-label={format!("Elements of the diagram {}", diagram.title)}
                aria-activedescendant={lit.map(id)}>
                { for diagram.items.iter().enumerate().map(|(index, it)| self.item(index, it)) }
            </svg>
        }
    }

    fn item(&self, index: usize, item: &DiagramItem) -> Html {
        let figure = &item.figure;
        let pieces = html! {
            <>
                for stroke in &figure.strokes {
                    <path class={stroke.class.clone()} d={stroke.path.clone()} />
                }
                for caption in &figure.captions {
                    <text class={caption.class.clone()} x={caption.x.to_string()}
                        y={caption.y.to_string()}>{ &caption.text }</text>
                }
            </>
        };
        let Some(class) = &item.class else {
            return html! { <g class={figure.class.clone()} aria-hidden="true">{ pieces }</g> };
        };
        let (onpick, picked) = (self.onpick.clone(), item.clone());
        let press = self.onpress.clone().zip(figure.control.clone());
        let press = press.filter(|(_, control)| control.dial.is_none());
        let onclick = move |_| {
            onpick.emit(Some((index, picked.clone())));
            if let Some((onpress, control)) = &press {
                onpress.emit(control.statements(0));
            }
        };
        let is_pressable = self.onpress.is_some() && figure.control.is_some();
        let location = item.location.clone().filter(|_| !is_pressable);
        let ondblclick = location.map(|it| self.onopen.reform(move |_: MouseEvent| it.clone()));
        let name = match item.element {
            Some(_) => format!("{class}: {}", figure.description),
            None => figure.description.clone(),
        };
        html! {
            <g id={id(index)} class={figure.class.clone()} role="option" aria-label={name.clone()}
                aria-selected={(self.lit == Some(index)).to_string()} {onclick} {ondblclick}>
                <title>{ name }</title>
                { pieces }
            </g>
        }
    }
}

fn id(index: usize) -> String {
    format!("figure-{index}")
}
