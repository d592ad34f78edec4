//! The playground's page.
//!
//! Components only render: the state is a [`logic::session::Session`], and the engine is in the
//! worker. Users' text reaches the document as text nodes and attributes, never as markup.

mod address;
mod app;
mod ask;
mod browser;
mod download;
mod editor;
mod engine;
#[path = "../envelope.rs"]
mod envelope;
mod shell;
mod storage;
mod views;
mod widgets;

fn main() {
    yew::Renderer::<app::App>::new().render();
}
