//! The binding to `web/js/editor.ts`.

use logic::session::Event;
use logic::text::Pane;
use wasm_bindgen::prelude::*;
use yew::Callback;

use crate::ask::Asker;

#[wasm_bindgen(js_namespace = glue)]
extern "C" {
    pub(crate) type Editor;

    #[wasm_bindgen(constructor)]
    fn new(name: &str, edited: JsValue, moved: JsValue, run: JsValue) -> Editor;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn dom(this: &Editor) -> web_sys::Node;
    #[wasm_bindgen(method)]
    pub(crate) fn load(this: &Editor, path: &str, text: &str);
    #[wasm_bindgen(method)]
    pub(crate) fn replace(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    pub(crate) fn insert(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    pub(crate) fn append(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    pub(crate) fn colour(this: &Editor, tokens: JsValue);
    #[wasm_bindgen(method)]
    pub(crate) fn underline(this: &Editor, squiggles: JsValue);
    #[wasm_bindgen(method)]
    pub(crate) fn mark(this: &Editor, marks: JsValue);
    #[wasm_bindgen(method)]
    pub(crate) fn reveal(this: &Editor, from: u32, to: u32);
    #[wasm_bindgen(method)]
    pub(crate) fn focus(this: &Editor);
}

/// An editor that lives as long as the page.
pub(crate) fn open(pane: Pane, send: &Callback<Event>, _: &Asker) -> Editor {
    let edited = send.reform(move |(text, edits)| Event::Edited(pane, text, edits));
    let moved = send.reform(move |position| Event::Moved(pane, position));
    let run = send.reform(|()| Event::Run);
    let edited = Closure::<dyn Fn(String, JsValue)>::new(move |text, edits| {
        edited.emit((text, serde_wasm_bindgen::from_value(edits).unwrap_throw()));
    });
    Editor::new(
        pane.name(),
        edited.into_js_value(),
        Closure::<dyn Fn(u32)>::new(move |position| moved.emit(position)).into_js_value(),
        Closure::<dyn Fn()>::new(move || run.emit(())).into_js_value(),
    )
}
