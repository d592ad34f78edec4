//! A table that draws only the cells in sight. It is one tab stop, and the arrow keys pick rows.

use std::mem::take;
use std::ops::Range;

use logic::window::{COLUMN_WIDTH, DENSE_WIDTH, Strip, Viewport};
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
    /// If not 0, so many rows on each side of that row stay in sight, even as the table is resized.
    #[prop_or_default]
    pub margin: usize,
    pub onpick: Callback<usize>,
    /// Told which rows are drawn.
    #[prop_or_default]
    pub onshow: Callback<Range<usize>>,
    /// Told the same at every move, with how far the first of them is below the table's top.
    #[prop_or_default]
    pub onmove: Callback<(Range<usize>, f64)>,
    #[prop_or_default]
    pub columns: Option<Columns>,
}

/// Any number of columns of one width, after the cells of each row.
#[derive(Clone, PartialEq)]
pub(crate) struct Columns {
    pub count: usize,
    /// The column to light, which is scrolled into sight.
    pub selected: Option<usize>,
    pub heading: Callback<usize, Html>,
    /// What is in a row and a column. A row that is a heading has nothing.
    pub cell: Callback<(usize, usize), Option<Html>>,
}

pub(crate) struct Grid {
    scroller: NodeRef,
    header: NodeRef,
    viewport: Viewport,
    strip: Strip,
    /// Where the arrow keys go on from.
    active: Option<usize>,
    /// Whether the active row is still to be scrolled into sight.
    reveal: bool,
    /// The same for the selected column.
    reveal_column: bool,
    drawn: Option<Window>,
    observer: Option<(ResizeObserver, Closure<dyn Fn()>)>,
}

/// What is drawn. Scrolling that changes none of it needs no new rendering.
#[derive(PartialEq)]
struct Window {
    rows: Range<usize>,
    offset: f64,
    height: f64,
    columns: Range<usize>,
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
            strip: Strip {
                column_width: context.props().column_width(),
                ..Strip::default()
            },
            active: context.props().selected,
            reveal: true,
            reveal_column: true,
            drawn: None,
            observer: None,
        }
    }

    fn changed(&mut self, context: &Context<Grid>, old: &GridProps) -> bool {
        let props = context.props();
        self.viewport.rows = props.rows;
        self.strip.columns = props.columns.as_ref().map_or(0, |it| it.count);
        self.reveal_column |= props.selected_column() != old.selected_column();
        if props.selected != old.selected && props.selected.is_some() {
            self.active = props.selected;
            self.reveal = true;
        }
        true
    }

    fn update(&mut self, context: &Context<Grid>, message: Message) -> bool {
        match message {
            Message::Measure => {
                let height = self.viewport.height;
                self.measure(context);
                self.reveal |= context.props().margin > 0 && self.viewport.height != height;
                return self.reveal || self.drawn != Some(self.window());
            }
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
        let name = props.class.to_string().replace(' ', "-");
        let id = |row: usize| format!("{name}-row-{row}");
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
                    { self.columns(props, "gridcell", |it, column| it.cell.emit((row, column))) }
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
                    { self.columns(props, "columnheader", |it, at| Some(it.heading.emit(at))) }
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
        let drawn = self.window();
        if self.drawn.as_ref().is_none_or(|it| it.rows != drawn.rows) {
            context.props().onshow.emit(drawn.rows.clone());
        }
        self.drawn = Some(drawn);
        if first {
            let link = context.link().clone();
            let resized = Closure::<dyn Fn()>::new(move || link.send_message(Message::Measure));
            let observer = ResizeObserver::new(resized.as_ref().unchecked_ref()).unwrap_throw();
            observer.observe(&scroller);
            self.observer = Some((observer, resized));
            context.link().send_message(Message::Measure);
        } else if self.reveal || self.reveal_column {
            // What was drawn beside the table may have changed its size.
            self.measure(context);
            if take(&mut self.reveal)
                && let Some(top) = self
                    .active
                    .and_then(|row| self.viewport.reveal_around(row, context.props().margin))
            {
                scroller.set_scroll_top(top as i32);
            }
            let column = context.props().selected_column();
            if take(&mut self.reveal_column)
                && let Some(left) = column.and_then(|column| self.strip.reveal(column))
            {
                scroller.set_scroll_left(left as i32);
            }
            context.link().send_message(Message::Measure);
        }
    }

    fn destroy(&mut self, _: &Context<Grid>) {
        if let Some((observer, _)) = &self.observer {
            observer.disconnect();
        }
    }
}

impl GridProps {
    fn column_width(&self) -> f64 {
        if self.class.contains("dense") {
            DENSE_WIDTH
        } else {
            COLUMN_WIDTH
        }
    }

    fn selected_column(&self) -> Option<usize> {
        self.columns.as_ref()?.selected
    }
}

impl Grid {
    fn window(&self) -> Window {
        let (rows, offset) = self.viewport.visible();
        Window {
            rows,
            offset,
            height: self.viewport.height,
            columns: self.strip.visible(),
        }
    }

    fn columns(
        &self,
        props: &GridProps,
        role: &'static str,
        fill: impl Fn(&Columns, usize) -> Option<Html>,
    ) -> Option<Html> {
        let (columns, visible) = (props.columns.as_ref()?, self.strip.visible());
        let [skipped, all] =
            [visible.start, columns.count].map(|it| it as f64 * self.strip.column_width);
        let cell = |column| {
            let class = classes!("cell", (columns.selected == Some(column)).then_some("lit"));
            Some(html! { <div key={column} {class} {role}>{ fill(columns, column)? }</div> })
        };
        let cells: Html = visible.map(cell).collect::<Option<_>>()?;
        let style = format!("padding-left: {skipped}px; width: {all}px");
        Some(html! { <div class="strip" {style}>{ cells }</div> })
    }

    fn measure(&mut self, context: &Context<Grid>) {
        let elements = (
            self.scroller.cast::<Element>(),
            self.header.cast::<Element>(),
        );
        if let (Some(scroller), Some(header)) = elements {
            self.viewport.height = (scroller.client_height() - header.client_height())
                .max(0)
                .into();
            self.viewport.scrolled = scroller.scroll_top().into();
            self.strip = Strip {
                columns: context.props().columns.as_ref().map_or(0, |it| it.count),
                column_width: context.props().column_width(),
                width: scroller.client_width().into(),
                row_width: scroller.scroll_width().into(),
                scrolled: scroller.scroll_left().into(),
            };
            let (rows, offset) = self.viewport.visible();
            let top = f64::from(header.client_height()) + offset - self.viewport.scrolled;
            context.props().onmove.emit((rows, top));
        }
    }
}
