//! A table that draws only the rows in sight. It is one tab stop, and the arrow keys pick rows.

use std::ops::Range;

use logic::window::Viewport;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub(crate) struct GridProps {
    pub label: AttrValue,
    pub class: Classes,
    pub rows: usize,
    /// The cells of the heading.
    pub header: Html,
    /// The classes and cells of a row.
    pub row: Callback<usize, (Classes, Html)>,
    /// The row of the page's selection, which is scrolled into sight.
    #[prop_or_default]
    pub selected: Option<usize>,
    pub onpick: Callback<usize>,
    /// Told which rows are drawn.
    #[prop_or_default]
    pub onshow: Callback<Range<usize>>,
}

pub(crate) struct Grid {
    scroller: NodeRef,
    header: NodeRef,
    viewport: Viewport,
    /// Where the arrow keys go on from.
    active: Option<usize>,
    /// Whether the active row is still to be scrolled into sight.
    reveal: bool,
    shown: Option<Range<usize>>,
    observer: Option<(ResizeObserver, Closure<dyn Fn()>)>,
}

pub(crate) enum Message {
    Measure,
    Pick(usize),
}

impl Component for Grid {
    type Message = Message;
    type Properties = GridProps;

    fn create(context: &Context<Grid>) -> Grid {
        Grid {
            scroller: NodeRef::default(),
            header: NodeRef::default(),
            viewport: Viewport {
                rows: context.props().rows,
                height: 0.0,
                scrolled: 0.0,
            },
            active: context.props().selected,
            reveal: true,
            shown: None,
            observer: None,
        }
    }

    fn changed(&mut self, context: &Context<Grid>, old: &GridProps) -> bool {
        let props = context.props();
        self.viewport.rows = props.rows;
        if props.selected != old.selected && props.selected.is_some() {
            self.active = props.selected;
            self.reveal = true;
        }
        true
    }

    fn update(&mut self, context: &Context<Grid>, message: Message) -> bool {
        match message {
            Message::Measure => self.measure(),
            Message::Pick(row) => {
                self.active = Some(row);
                self.reveal = true;
                context.props().onpick.emit(row);
            }
        }
        true
    }

    fn view(&self, context: &Context<Grid>) -> Html {
        let (props, link) = (context.props(), context.link());
        let (viewport, active) = (self.viewport, self.active);
        let (visible, offset) = viewport.visible();
        let id = |row: usize| format!("row-{row}");
        let descendant = active.filter(|row| visible.contains(row)).map(id);
        let onkeydown = link.batch_callback(move |event: KeyboardEvent| {
            let row = viewport.step(active, &event.key())?;
            event.prevent_default();
            Some(Message::Pick(row))
        });
        let rows = visible.map(|row| {
            let (class, cells) = props.row.emit(row);
            let class = classes!("row", class, (active == Some(row)).then_some("active"));
            html! {
                <div key={row} id={id(row)} {class} role="row" aria-rowindex={(row + 2).to_string()}
                    aria-selected={(props.selected == Some(row)).to_string()}
                    onclick={link.callback(move |_| Message::Pick(row))}>
                    { cells }
                </div>
            }
        });
        html! {
            <div ref={&self.scroller} class={classes!("grid", props.class.clone())} role="grid"
                tabindex="0" aria-label={&props.label} aria-activedescendant={descendant}
                aria-rowcount={(props.rows + 1).to_string()}
                onscroll={link.callback(|_| Message::Measure)} {onkeydown}>
                <div ref={&self.header} class="row heading" role="row" aria-rowindex="1">
                    { props.header.clone() }
                </div>
                <div class="canvas" style={format!("height: {}px", viewport.canvas())}>
                    <div role="rowgroup" style={format!("top: {offset}px")}>{ for rows }</div>
                </div>
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Grid>, first: bool) {
        let Some(scroller) = self.scroller.cast::<Element>() else {
            return;
        };
        if first {
            let link = context.link().clone();
            let resized = Closure::<dyn Fn()>::new(move || link.send_message(Message::Measure));
            let observer = ResizeObserver::new(resized.as_ref().unchecked_ref()).unwrap_throw();
            observer.observe(&scroller);
            self.observer = Some((observer, resized));
            context.link().send_message(Message::Measure);
        } else if std::mem::take(&mut self.reveal)
            && let Some(top) = self.active.and_then(|row| self.viewport.reveal(row))
        {
            scroller.set_scroll_top(top as i32);
            context.link().send_message(Message::Measure);
        }
        let visible = self.viewport.visible().0;
        if self.shown.replace(visible.clone()).as_ref() != Some(&visible) {
            context.props().onshow.emit(visible);
        }
    }

    fn destroy(&mut self, _: &Context<Grid>) {
        if let Some((observer, _)) = &self.observer {
            observer.disconnect();
        }
    }
}

impl Grid {
    fn measure(&mut self) {
        let elements = (
            self.scroller.cast::<Element>(),
            self.header.cast::<Element>(),
        );
        if let (Some(scroller), Some(header)) = elements {
            self.viewport.height = (scroller.client_height() - header.client_height())
                .max(0)
                .into();
            self.viewport.scrolled = scroller.scroll_top().into();
        }
    }
}
