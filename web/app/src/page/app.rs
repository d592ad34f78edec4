//! The root component: it owns the session, and carries out its effects in the browser.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use logic::session::{Effect, Event, Session};
use logic::summary;
use logic::text::Pane;
use yew::prelude::*;

use crate::ask::{Asked, Asker};
use crate::editor::{self, Editor};
use crate::engine::{Engine, to_js};
use crate::views::{self, View};
use crate::widgets::{Axis, Split};
use crate::{address, browser, download, storage};

/// Errors wait this long after a key, and so does saving.
const TYPING_PAUSE_MS: u32 = 350;
/// A worker that has not stopped by then is replaced.
const STOP_PATIENCE_MS: u32 = 3_000;

pub(crate) struct App {
    session: Session,
    asker: Asker,
    /// The questions that wait for the worker to load.
    questions: Vec<Asked>,
    send: Callback<Event>,
    editors: [Editor; 3],
    engine: Option<Engine>,
    typing: Option<[Timeout; 2]>,
    /// The editor to focus once it is in sight.
    focus: Option<Pane>,
    stopping: Option<Timeout>,
    /// Makes the browser ask before it leaves work that it could not store.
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
        storage::watch(&send);
        browser::watch(&send);
        for (target, name) in [
            (window().into(), "pagehide"),
            (document().into(), "visibilitychange"),
        ] {
            let (target, send): (web_sys::EventTarget, _) = (target, send.clone());
            EventListener::new(&target, name, move |_| send.emit(Event::Paused)).forget();
        }
        let navigated = send.reform(|()| Event::Navigated(address::fragment()));
        navigated.emit(());
        EventListener::new(&window(), "hashchange", move |_| navigated.emit(())).forget();
        let asker = Asker {
            post: link.callback(Message::Ask),
            epoch: 0,
        };
        let mut session = Session::default();
        session.token = (js_sys::Math::random() * f64::from(u16::MAX)) as u16;
        App {
            session,
            focus: None,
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
        self.session.now = js_sys::Date::now() as u64;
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
        let is_at_risk = self.session.is_at_risk();
        self.leaving = is_at_risk.then(|| self.leaving.take().unwrap_or_else(ask_on_leaving));
        changes
    }

    fn view(&self, _: &Context<App>) -> Html {
        let view = View {
            session: &self.session,
            send: &self.send,
            show: self.send.reform(Event::Show),
        };
        let editor = |pane| self.editors[pane as usize].dom();
        let sources = html! {
            <Split axis={Axis::Rows} label="Height of the model"
                share={views::model_share(&self.session)}
                first={views::side(&view, editor(Pane::Model), editor(Pane::Language))}
                second={views::suite(&view, editor(Pane::Suite))} />
        };
        let stale = summary::obstacle(&self.session).map(|_| "stale");
        html! {
            <ContextProvider<Asker> context={self.asker.clone()}>
            <div class={classes!("app", stale, self.session.embedded.then_some("embedded"))}>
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

    fn rendered(&mut self, _: &Context<App>, _: bool) {
        if let Some(pane) = self.focus.take() {
            self.editors[pane as usize].focus();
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
            Effect::Ask(errand, edition) => {
                let send = self.send.clone();
                self.asker
                    .ask(&errand, move |done| send.emit(Event::Done(done, edition)));
            }
            Effect::AwaitPause => {
                self.typing = Some([
                    self.later(0, Event::Flush),
                    self.later(TYPING_PAUSE_MS, Event::Paused),
                ]);
            }
            Effect::AwaitStop => {
                self.stopping = Some(self.later(STOP_PATIENCE_MS, Event::StopOverdue));
            }
            Effect::Push(fragment) => address::push(&fragment),
            Effect::SetFragment(fragment) => address::replace(&fragment),
            Effect::Save(id, draft) => {
                let result = storage::save(&id, &draft);
                self.send.emit(Event::Saved(id, result));
            }
            Effect::Forget(id) => storage::forget(&id),
            Effect::Fetch(path) => {
                browser::deliver(browser::fetch_file(&path), self.send.reform(Event::Brought))
            }
            Effect::FetchSite => {
                browser::deliver(browser::fetch_site(), self.send.reform(Event::SiteFetched))
            }
            Effect::Download(name, bytes) => download::download(&name, &bytes),
            Effect::Update => browser::load_release(),
            Effect::Load(pane, path, text) => editor(pane).load(&path, &text),
            Effect::Insert(pane, text) => editor(pane).insert(&text),
            Effect::Append(pane, text) => editor(pane).append(&text),
            Effect::Replace(pane, text) => editor(pane).replace(&text),
            Effect::Colour(pane, tokens) => editor(pane).colour(to_js(&tokens)),
            Effect::Underline(pane, squiggles) => editor(pane).underline(to_js(&squiggles)),
            Effect::Mark(pane, marks) => editor(pane).mark(to_js(&marks)),
            Effect::Reveal(pane, span) => editor(pane).reveal(span.start, span.end),
            Effect::Focus(pane) => self.focus = Some(pane),
        }
    }

    fn later(&self, milliseconds: u32, event: Event) -> Timeout {
        let send = self.send.clone();
        Timeout::new(milliseconds, move || send.emit(event))
    }
}

fn ask_on_leaving() -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "beforeunload", options, |event| {
        event.prevent_default();
    })
}
