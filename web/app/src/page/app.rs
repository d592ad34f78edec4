//! The root component: it owns the session, and carries out its effects in the browser.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use logic::session::{Effect, Event, Session};
use logic::summary;
use logic::text::Pane;
use yew::prelude::*;

use crate::ask::{Asked, Asker};
use crate::editor::{self, Editor};
use crate::engine::{Engine, to_js};
use crate::views::{self, View};
use crate::widgets::{Axis, Split};

const TYPING_PAUSE_MS: u32 = 200;
/// A worker that has not stopped by then is replaced.
const STOP_PATIENCE_MS: u32 = 3_000;

pub(crate) struct App {
    session: Session,
    asker: Asker,
    /// The questions that wait for the worker to load.
    questions: Vec<Asked>,
    send: Callback<Event>,
    editors: [Editor; 2],
    engine: Option<Engine>,
    typing: Option<Timeout>,
    stopping: Option<Timeout>,
    /// Edits live in memory, so the browser asks before it leaves them behind.
    leaving: Option<EventListener>,
}

pub(crate) enum Message {
    Session(Box<Event>),
    Ask(Asked),
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<App>) -> App {
        let link = context.link();
        let send = link.callback(|event| Message::Session(Box::new(event)));
        let navigated = send.reform(|()| Event::Navigated(fragment()));
        navigated.emit(());
        EventListener::new(&window(), "hashchange", move |_| navigated.emit(())).forget();
        let asker = Asker {
            post: link.callback(Message::Ask),
            epoch: 0,
        };
        App {
            session: Session::default(),
            questions: Vec::new(),
            editors: Pane::ALL.map(|pane| editor::open(pane, &send, &asker)),
            asker,
            engine: Engine::start(&send),
            typing: None,
            stopping: None,
            leaving: None,
            send,
        }
    }

    fn update(&mut self, _: &Context<App>, message: Message) -> bool {
        let event = match message {
            Message::Session(event) => *event,
            Message::Ask(question) => {
                self.questions.push(question);
                Event::Flush
            }
        };
        let changes = !matches!(event, Event::Flush);
        for effect in self.session.update(event) {
            self.perform(effect);
        }
        self.asker.epoch = self.session.epoch;
        if let Some(engine) = self.engine.as_mut().filter(|_| self.session.is_ready()) {
            let shown = self.session.outcome.as_ref().map(|it| it.revision);
            self.questions
                .drain(..)
                .for_each(|it| engine.ask(it, shown));
        }
        let edited = self.session.drafts.any_edited();
        self.leaving = edited.then(|| self.leaving.take().unwrap_or_else(ask_on_leaving));
        changes
    }

    fn view(&self, _: &Context<App>) -> Html {
        let view = View {
            session: &self.session,
            send: &self.send,
            show: self.send.reform(Event::Show),
        };
        let source = |pane| views::source(&view, pane, self.editors[pane as usize].dom());
        let sources = html! {
            <Split axis={Axis::Rows} label="Height of the model" share=55.0
                first={views::side(&view, source(Pane::Model))} second={source(Pane::Suite)} />
        };
        let stale = summary::obstacle(&self.session).map(|_| "stale");
        html! {
            <ContextProvider<Asker> context={self.asker.clone()}>
            <div class={classes!("app", stale)}>
                { views::header(&view) }
                <main>
                    { views::status(&view) }
                    <Split axis={Axis::Columns} label="Width of the editors" share=46.0
                        first={sources} second={views::results(&view)} />
                </main>
            </div>
            </ContextProvider<Asker>>
        }
    }
}

impl App {
    fn perform(&mut self, effect: Effect) {
        let editor = |pane: Pane| &self.editors[pane as usize];
        match effect {
            Effect::Post(request) => {
                if let Some(engine) = &self.engine {
                    engine.request(request);
                }
            }
            Effect::RestartWorker => self.engine = Engine::start(&self.send),
            Effect::RunSoon => self.typing = Some(self.later(TYPING_PAUSE_MS, Event::Flush)),
            Effect::AwaitStop => {
                self.stopping = Some(self.later(STOP_PATIENCE_MS, Event::StopOverdue));
            }
            Effect::SetFragment(fragment) => {
                // A sandboxed frame may refuse, and the example is open all the same.
                let _ = window().history().and_then(|history| {
                    history.replace_state_with_url(
                        &wasm_bindgen::JsValue::NULL,
                        "",
                        Some(&fragment),
                    )
                });
            }
            Effect::Load(pane, path, text) => editor(pane).load(&path, &text),
            Effect::Insert(pane, text) => editor(pane).insert(&text),
            Effect::Append(pane, text) => editor(pane).append(&text),
            Effect::Replace(pane, text) => editor(pane).replace(&text),
            Effect::Colour(pane, tokens) => editor(pane).colour(to_js(&tokens)),
            Effect::Underline(pane, squiggles) => editor(pane).underline(to_js(&squiggles)),
            Effect::Mark(pane, marks) => editor(pane).mark(to_js(&marks)),
            Effect::Reveal(pane, span) => editor(pane).reveal(span.start, span.end),
            Effect::Focus(pane) => editor(pane).focus(),
        }
    }

    fn later(&self, milliseconds: u32, event: Event) -> Timeout {
        let send = self.send.clone();
        Timeout::new(milliseconds, move || send.emit(event))
    }
}

fn fragment() -> String {
    let fragment = window().location().hash().unwrap_or_default();
    js_sys::decode_uri_component(&fragment).map_or(fragment, String::from)
}

fn ask_on_leaving() -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "beforeunload", options, |event| {
        event.prevent_default();
    })
}
