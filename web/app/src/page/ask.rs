//! How a part of the page puts a question to the worker.

use std::any::type_name;
use std::rc::Rc;

use logic::protocol::Question;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::engine::to_js;

/// Components get it from their context.
#[derive(Clone, PartialEq)]
pub(crate) struct Asker {
    pub post: Callback<Asked>,
    /// Changes whenever the answers may.
    pub epoch: u32,
}

pub(crate) struct Asked {
    pub topic: &'static str,
    pub body: JsValue,
    pub then: Box<dyn FnOnce(Result<JsValue, String>)>,
}

impl Asker {
    /// `then` is always called once, with an error if the worker fails.
    pub(crate) fn ask<Q: Question>(
        &self,
        question: &Q,
        then: impl FnOnce(Result<Q::Answer, String>) + 'static,
    ) {
        let read = |body| serde_wasm_bindgen::from_value(body).map_err(|error| error.to_string());
        self.post.emit(Asked {
            topic: type_name::<Q>(),
            body: to_js(question),
            then: Box::new(move |answer| then(answer.and_then(read))),
        });
    }
}

/// An answer and its question. Two are equal only if they are the very same.
pub(crate) struct Answered<Q: Question>(Rc<(Q, u32, Result<Q::Answer, String>)>);

impl<Q: Question> Answered<Q> {
    pub(crate) fn question(&self) -> &Q {
        &self.0.0
    }

    pub(crate) fn answer(&self) -> Result<&Q::Answer, &str> {
        self.0.2.as_ref().map_err(String::as_str)
    }
}

impl<Q: Question> Clone for Answered<Q> {
    fn clone(&self) -> Self {
        Answered(self.0.clone())
    }
}

impl<Q: Question> PartialEq for Answered<Q> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// Keeps a question answered while it and the text change. The last answer stays until the next
/// comes, and one question is open at a time, so that dragging a slider piles up no work.
#[hook]
pub(crate) fn use_answer<Q>(question: Option<Q>) -> Option<Answered<Q>>
where
    Q: Question + Clone + PartialEq,
{
    let asker = use_context::<Asker>();
    let last = use_mut_ref(|| None::<Answered<Q>>);
    let waiting = use_mut_ref(|| false);
    let redraw = use_force_update();
    let shown = last.borrow().clone().filter(|_| question.is_some());
    use_effect(move || {
        let (Some(asker), Some(question)) = (asker, question) else {
            return;
        };
        let epoch = asker.epoch;
        let is_fresh = |it: &Answered<Q>| *it.question() == question && it.0.1 == epoch;
        if last.borrow().as_ref().is_some_and(is_fresh) || waiting.replace(true) {
            return;
        }
        asker.ask(&question.clone(), move |answer| {
            last.replace(Some(Answered(Rc::new((question, epoch, answer)))));
            waiting.replace(false);
            redraw.force_update();
        });
    });
    shown
}
