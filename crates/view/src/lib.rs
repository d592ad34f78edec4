//! Diagrams of models for Tracelight, as laid-out plain data.
//!
//! A diagram is laid out once, from the model at rest. A moment of a run changes its texts and
//! what is lit, but never moves anything. Nothing here knows a particular language.

mod ast;
mod content;
mod drawing;
mod figure;
mod geometry;
mod layout;
mod paint;
mod parse;
mod parts;
mod quotes;
mod reader;
mod scene;
mod shape;
mod text;
mod view;

pub use drawing::{Drawing, Moment, Subject};
pub use figure::{Caption, Control, Dial, Figure, Mark, Part, Setting, Stroke};
pub use geometry::Rect;
pub use view::{Source, View};

/// The style sheet for the classes of figures. Its colours and fonts are variables.
pub const STYLE: &str = include_str!("figures.css");
