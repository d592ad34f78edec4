//! The page's end of the worker.

use gloo::events::{EventListener, EventListenerOptions};
use logic::protocol::Request;
use logic::session::Event;
use serde::Serialize;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{ErrorEvent, MessageEvent, Worker};
use yew::Callback;

/// Dropping it ends the worker.
pub(crate) struct Engine {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl Engine {
    pub(crate) fn start(send: &Callback<Event>) -> Option<Engine> {
        let address = gloo::utils::body().get_attribute("data-worker")?;
        let Ok(worker) = Worker::new(&address) else {
            send.emit(Event::Crashed("the browser refused a worker".into()));
            return None;
        };
        let reply = send.clone();
        let message = EventListener::new(&worker, "message", move |event| {
            let data = event.unchecked_ref::<MessageEvent>().data();
            reply.emit(match serde_wasm_bindgen::from_value(data) {
                Ok(message) => Event::Replied(message),
                Err(error) => Event::Crashed(error.to_string()),
            });
        });
        let crash = send.clone();
        let options = EventListenerOptions::enable_prevent_default();
        let error = EventListener::new_with_options(&worker, "error", options, move |event| {
            event.prevent_default();
            let cause = event.dyn_ref().map(ErrorEvent::message);
            crash.emit(Event::Crashed(cause.unwrap_or("no answer".into())));
        });
        Some(Engine {
            worker,
            _listeners: [message, error],
        })
    }

    pub(crate) fn post(&self, request: &Request) {
        self.worker.post_message(&to_js(request)).unwrap_throw();
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

pub(crate) fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_throw()
}
