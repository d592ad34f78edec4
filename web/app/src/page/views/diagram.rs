//! The Diagram tab: its choices, its picture and its legend.

mod parts;
mod picture;

use std::cell::RefCell;

use logic::diagram::{self, Colouring, Drawn, Situation};
use logic::outcome::Selection;
use logic::play::Action;
use logic::session::{Event, Session};
use logic::tabs::{Choice, Side};
use tracelight::report::{Diagnostic, Diagram, Rect};
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use self::picture::Picture;
use super::View;
use crate::ask::use_answer;
use crate::download::download;
use crate::widgets::{Select, empty, ornament, prose, term};

/// One mistake can set off many, and the first ones are those to read.
const PROBLEMS_LISTED: usize = 5;

thread_local! {
    /// What the user chose, which outlasts the tab's component.
    static CHOICES: RefCell<(Option<String>, Colouring)> = RefCell::default();
}

#[wasm_bindgen]
extern "C" {
    /// The element of `web/js/viewport.ts`.
    type Viewport;

    #[wasm_bindgen(method, js_name = zoomBy)]
    fn zoom_by(this: &Viewport, steps: i32);
    #[wasm_bindgen(method)]
    fn fit(this: &Viewport);

    #[wasm_bindgen(js_namespace = glue, js_name = withParts)]
    fn with_parts(svg: &str, viewport: &Viewport) -> String;
}

/// The percentage of the height that the pane of the model starts with. A picture needs more.
pub(crate) fn model_share(session: &Session) -> f64 {
    if session.side == Side::Diagram {
        78.0
    } else {
        55.0
    }
}

pub(super) fn diagram(view: &View) -> Html {
    html! { <DiagramTab situation={Situation::of(view.session)} send={view.send.clone()} /> }
}

#[derive(Properties, PartialEq)]
struct Props {
    situation: Situation,
    send: Callback<Event>,
}

/// What the parts of the tab share.
struct Shown<'a> {
    diagram: &'a Diagram,
    props: &'a Props,
    viewport: &'a NodeRef,
    lit: Option<usize>,
    /// Sends statements to the model.
    play: Callback<Vec<String>>,
}

#[component]
fn DiagramTab(props: &Props) -> Html {
    let (title, colouring) = CHOICES.with_borrow(Clone::clone);
    let answered = use_answer(Some(props.situation.question(title, colouring)));
    let (viewport, redraw) = (use_node_ref(), use_force_update());
    let picked = use_state_eq(|| None::<(String, usize)>);
    let drawn = match answered.as_ref().map(|it| it.answer()) {
        None => return empty("Drawing…", "The diagram will appear here."),
        Some(Err(cause)) => return empty("The diagram could not be drawn", cause),
        Some(Ok(drawn)) => drawn,
    };
    let choices = choices(drawn, &props.situation, colouring, &redraw);
    let diagram = match &drawn.diagram {
        Ok(diagram) => diagram,
        Err(problems) => {
            return html! {
                <div class="diagram">
                    if !drawn.titles.is_empty() { <div class="tools">{ choices }</div> }
                    <div class="refusal" tabindex="0">
                        <h3>{ "This diagram cannot be drawn" }</h3>
                        { for problems.iter().take(PROBLEMS_LISTED).map(|it| cause(it, props)) }
                    </div>
                </div>
            };
        }
    };
    let own = picked
        .as_ref()
        .filter(|it| it.0 == drawn.title)
        .map(|it| it.1);
    let send = props.send.clone();
    let shown = Shown {
        lit: props.situation.lit(diagram, own),
        play: Callback::from(move |statements: Vec<String>| {
            statements
                .into_iter()
                .for_each(|it| send.emit(Event::Play(Action::Send(it))));
        }),
        viewport: &viewport,
        diagram,
        props,
    };
    let (send, title, setter) = (props.send.clone(), drawn.title.clone(), picked.setter());
    let onpick = Callback::from(move |pick: picture::Pick| {
        setter.set(pick.as_ref().map(|it| (title.clone(), it.0)));
        let item = pick
            .map(|it| it.1)
            .filter(|it| it.element.is_some())
            .unwrap_or_default();
        send.emit(Event::Pick(
            item.element.map(Selection::Element),
            item.location,
        ));
    });
    let place = |it: Rect| format!("{} {} {} {}", it.x, it.y, it.width, it.height);
    let picture = Picture {
        diagram,
        lit: shown.lit,
        onpick,
        onopen: props.send.reform(Event::Goto),
        onpress: props.situation.is_playing().then(|| shown.play.clone()),
    };
    html! {
        <div class="diagram">
            <div class="tools">{ choices }{ shown.buttons() }</div>
            <diagram-viewport ref={&viewport} tabindex="0" role="group"
                aria-label="Diagram: arrow keys pan, plus and minus zoom, 0 fits"
                data-name={diagram.title.clone()}
                data-size={format!("{} {}", diagram.width, diagram.height)}
                data-focus={diagram::focus(diagram).map(place)}
                data-selected={shown.lit.map(|it| place(diagram.items[it].figure.bounds))}>
                <div class="sheet">
                    <div class="stage">
                        { picture.view() }{ parts::parts(diagram, &shown.play) }
                    </div>
                </div>
            </diagram-viewport>
            { shown.foot() }
        </div>
    }
}

fn choices(
    drawn: &Drawn,
    situation: &Situation,
    wanted: Colouring,
    redraw: &UseForceUpdateHandle,
) -> Html {
    let choose = |change: fn(&mut (Option<String>, Colouring), String)| {
        let redraw = redraw.clone();
        Callback::from(move |value| {
            CHOICES.with_borrow_mut(|choices| change(choices, value));
            redraw.force_update();
        })
    };
    html! {
        <>
            <Select label="Diagram" value={drawn.title.clone()}
                onchange={choose(|it, title| it.0 = Some(title))}>
                for title in &drawn.titles {
                    <option value={title.clone()}>{ title }</option>
                }
            </Select>
            <Select label="Colours" value={situation.colouring(wanted).name()}
                onchange={choose(|it, name| it.1 = Colouring::named(&name).unwrap_or_default())}>
                for &(own, name) in Colouring::ALL {
                    <option value={name} disabled={situation.colouring(own) != own}>
                        { name }
                    </option>
                }
            </Select>
        </>
    }
}

fn cause(problem: &Diagnostic, props: &Props) -> Html {
    let place = problem.location.clone().map(|location| {
        let words = format!("{}, line {}", location.file, location.line);
        let onclick = props.send.reform(move |_| Event::Goto(location.clone()));
        html! { <button class="link place" {onclick}>{ words }</button> }
    });
    html! {
        <div class="problem">
            <p>{ prose(&problem.message) }{ " " }{ place }</p>
            for hint in &problem.hints {
                <p class="hint"><b>{ "Hint: " }</b>{ prose(hint) }</p>
            }
        </div>
    }
}

impl Shown<'_> {
    fn buttons(&self) -> Html {
        let act = |action: Box<dyn Fn(&Viewport)>| {
            let node = self.viewport.clone();
            Callback::from(move |_: MouseEvent| {
                node.get()
                    .into_iter()
                    .for_each(|it| action(it.unchecked_ref()));
            })
        };
        let button = |name: &'static str, icon, onclick| {
            html! {
                <button class="button square" aria-label={name} title={name} {onclick}>
                    { ornament(icon) }
                </button>
            }
        };
        let diagram = self.diagram.clone();
        let save = act(Box::new(move |viewport| {
            let svg = with_parts(&diagram.svg(), viewport);
            download(&diagram::file_name(&diagram.title), svg.as_bytes());
        }));
        html! {
            <div class="zoom">
                { button("Zoom out", "zoom-out", act(Box::new(|it| it.zoom_by(-1)))) }
                { button("Zoom in", "zoom-in", act(Box::new(|it| it.zoom_by(1)))) }
                { button("Fit to the pane", "zoom-fit", act(Box::new(Viewport::fit))) }
                <button class="button" title="Save this diagram as an SVG file" onclick={save}>
                    { "Save SVG" }
                </button>
            </div>
        }
    }

    fn foot(&self) -> Html {
        let Shown { diagram, props, .. } = self;
        let keys = diagram::legend(diagram, props.situation.moment.is_some());
        let note = diagram::note(diagram, &props.situation);
        let figure = self
            .lit
            .map(|it| &diagram.items[it].figure)
            .filter(|it| it.part.is_none());
        let control = figure
            .and_then(|it| it.control.as_ref())
            .filter(|it| it.dial.is_none());
        let action = control.map(|control| {
            let statements = control.statements(0);
            let words = statements.join(" ");
            let onclick = self.play.reform(move |_| statements.clone());
            html! { <button class="link" {onclick}>{ "Play " }<code>{ words }</code></button> }
        });
        html! {
            <div class="diagram-foot">
                { action.or(note.map(|note| html! { <p>{ note }</p> })) }
                { diagram.problem.as_ref().map(|it| cause(it, props)) }
                <ul class="legend">
                    for (class, name, meaning) in keys {
                        <li><span class={classes!("swatch", class)} />{ term(name, meaning) }</li>
                    }
                </ul>
            </div>
        }
    }
}
