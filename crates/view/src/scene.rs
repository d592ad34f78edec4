//! The nodes and edges of a diagram, before they have places.

mod classes;
mod flow;
mod objects;
mod rules;

use model::{ClassId, ElementId};
use syntax::Diagnostic;

pub(crate) use self::classes::classes;
pub(crate) use self::objects::objects;
pub(crate) use self::rules::by_rules;
use crate::Subject;
use crate::ast::Style;
use crate::content::Content;
use crate::geometry::Direction;
use crate::parts::Kind;
use crate::shape::{Line, Shape};

/// Beyond these, a diagram is of no use to a reader, and its layout takes seconds.
pub(crate) const MOST_NODES: usize = 300;
pub(crate) const MOST_EDGES: usize = 600;

#[derive(Default)]
pub(crate) struct Scene {
    pub(crate) direction: Option<Direction>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) edges: Vec<Edge>,
    /// What the diagram leaves out.
    pub(crate) remark: Option<String>,
}

#[derive(Default)]
pub(crate) struct Node {
    pub(crate) item: Item,
    pub(crate) parent: Option<usize>,
    pub(crate) shape: Shape,
    pub(crate) part: Option<&'static Kind>,
    pub(crate) is_final: bool,
    /// Whether its label is something other than its name.
    pub(crate) has_own_label: bool,
    /// The least width of its text, in characters.
    pub(crate) width: i32,
}

pub(crate) struct Edge {
    pub(crate) item: Item,
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) line: Line,
}

/// What nodes and edges have in common.
#[derive(Default)]
pub(crate) struct Item {
    pub(crate) subject: Option<Subject>,
    /// What it shows while the model is at rest.
    pub(crate) content: Content,
    pub(crate) origin: Origin,
}

/// Where an item's content comes from.
#[derive(Default)]
pub(crate) enum Origin {
    #[default]
    Fixed,
    Styled(ElementId, Box<Style>),
    Object(ElementId),
}

impl Scene {
    /// Adds a node that stands for nothing in the model, beside another.
    fn add_symbol(&mut self, shape: Shape, beside: usize) -> usize {
        let parent = self.nodes[beside].parent;
        self.nodes.push(Node {
            shape,
            parent,
            ..Node::default()
        });
        self.nodes.len() - 1
    }

    fn link(&mut self, from: usize, to: usize, line: Line, item: Item) {
        self.edges.push(Edge {
            item,
            from,
            to,
            line,
        });
    }
}

impl Item {
    fn labelled(words: impl Into<String>) -> Item {
        Item {
            content: Content::labelled(words),
            ..Item::default()
        }
    }

    fn of_class(class: Option<ClassId>, content: Content) -> Item {
        Item {
            subject: class.map(Subject::Class),
            content,
            origin: Origin::Fixed,
        }
    }
}

pub(crate) fn too_large(limit: usize, what: &str) -> Diagnostic {
    refusal(&format!("it has more than {limit} {what}"))
}

pub(crate) fn too_tangled() -> Diagnostic {
    refusal("too many of its edges span too many nodes")
}

fn refusal(cause: &str) -> Diagnostic {
    Diagnostic::error(None, format!("this is too large to draw: {cause}"))
        .hint("the diagram `Objects` shows the top of any model")
}
