//! A model or a metamodel as a picture.

use serde::{Deserialize, Serialize};
pub use view::{Caption, Control, Dial, Figure, Part, Rect, Setting, Stroke};

use super::{Diagnostic, Location};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagram {
    pub title: String,
    /// In pixels.
    pub width: f64,
    pub height: f64,
    /// From back to front.
    pub items: Vec<DiagramItem>,
    /// What it leaves out.
    pub remark: Option<String>,
    /// An error in the view, or a query of it that failed at this moment and left all at rest.
    pub problem: Option<Diagnostic>,
}

/// A node or an edge, and what it stands for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DiagramItem {
    /// The fragment of its element. A class, or an arrow that a flow chart adds, has none.
    pub element: Option<String>,
    /// The name of that element's class, or of the class that it stands for.
    pub class: Option<String>,
    pub location: Option<Location>,
    pub figure: Figure,
}
