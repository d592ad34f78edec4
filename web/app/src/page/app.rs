//! The root component, which lays out the parts of the page.

use std::rc::Rc;

use logic::session::Event;
use logic::summary;
use logic::text::Pane;
use yew::prelude::*;

use crate::ask::Asker;
use crate::shell::Inbox;
use crate::views::{self, View};
use crate::widgets::{Axis, Split};

pub(crate) struct App(Rc<Inbox>);

impl Component for App {
    type Message = ();
    type Properties = ();

    fn create(context: &Context<App>) -> App {
        App(Inbox::open(context.link().callback(|()| ())))
    }

    fn view(&self, _: &Context<App>) -> Html {
        let Some(shell) = self.0.shell() else {
            return Html::default();
        };
        let view = View {
            session: &shell.session,
            send: &shell.send,
            show: shell.send.reform(Event::Show),
        };
        let editor = |pane| shell.editors[pane as usize].dom();
        let side = views::side(&view, editor(Pane::Model), editor(Pane::Language));
        let sources = match shell.session.profile().files.len() {
            1 => side,
            _ => html! {
                <Split axis={Axis::Rows} label="Height of the model"
                    share={views::model_share(&shell.session)}
                    first={side} second={views::suite(&view, editor(Pane::Suite))} />
            },
        };
        let stale = summary::obstacle(&shell.session).map(|_| "stale");
        html! {
            <ContextProvider<Asker> context={shell.asker.clone()}>
            <div class={classes!("app", stale, shell.session.embedded.then_some("embedded"))}>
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
        self.0.drawn();
    }
}
