//! What a diagram is made of, ready to be drawn.

use serde::{Deserialize, Serialize};

use crate::Rect;

/// A node or an edge. Its classes, and those of its pieces, are styled by [`crate::STYLE`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figure {
    pub class: String,
    /// All that it shows, in words and uncut.
    pub description: String,
    /// Its box or, for an edge, that of its label.
    pub bounds: Rect,
    pub is_active: bool,
    pub strokes: Vec<Stroke>,
    /// They lie above the strokes.
    pub captions: Vec<Caption>,
    pub part: Option<Part>,
    pub control: Option<Control>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stroke {
    pub class: String,
    /// In SVG's notation.
    pub path: String,
}

/// One line of text, at the point of its baseline that its class anchors it by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Caption {
    pub class: String,
    pub x: f64,
    pub y: f64,
    pub text: String,
}

/// A picture from `@wokwi/elements`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Part {
    /// Its tag without `wokwi-`.
    pub name: String,
    pub bounds: Rect,
    pub properties: Vec<(String, Setting)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Setting {
    Boolean(bool),
    Number(f64),
    Text(String),
}

/// What pressing or turning a figure does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Control {
    /// The label of its figure.
    pub name: String,
    /// Statements of the short form, each cut where the position of the dial goes.
    pub pieces: Vec<Vec<String>>,
    /// Whether it is down, if it stays down until it is released.
    pub is_down: Option<bool>,
    pub dial: Option<Dial>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dial {
    pub position: i32,
    pub least: i32,
    pub most: i32,
}

/// What the tests say of a figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Covered,
    NotCovered,
    /// A failing test reaches it, and this is its rank.
    Suspect(usize),
}

impl Control {
    /// The statements to send, once any dial is at a position.
    pub fn statements(&self, position: i32) -> Vec<String> {
        let position = position.to_string();
        self.pieces.iter().map(|own| own.join(&position)).collect()
    }
}
