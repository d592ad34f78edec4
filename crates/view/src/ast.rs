//! A `.view` file, with its classes resolved.

use model::ClassId;
use syntax::Name;

use crate::geometry::Direction;
use crate::parts::Kind;
use crate::shape::{Line, Shape};

#[derive(Debug)]
pub(crate) struct Definition {
    pub(crate) title: Name,
    /// Without one, the direction that fits a screen best is taken.
    pub(crate) direction: Option<Direction>,
    pub(crate) nodes: Vec<Rule>,
    pub(crate) edges: Vec<Rule>,
}

#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) class: ClassId,
    pub(crate) when: Option<Query>,
    pub(crate) style: Style,
}

/// OCL, with the class of its `self`.
#[derive(Clone, Debug)]
pub(crate) struct Query {
    pub(crate) class: ClassId,
    pub(crate) text: Name,
}

/// The properties of a node or an edge. `docs/diagrams.md` explains each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Style {
    pub(crate) label: Option<Template>,
    pub(crate) details: Option<Vec<Template>>,
    pub(crate) value: Option<Template>,
    pub(crate) active: Option<Query>,
    pub(crate) press: Option<Vec<Template>>,
    pub(crate) release: Option<Vec<Template>>,
    pub(crate) turn: Option<Vec<Template>>,
    pub(crate) dial: Option<(Query, i32, i32)>,
    pub(crate) shape: Option<Shape>,
    pub(crate) part: Option<(&'static Kind, Vec<(String, Query)>)>,
    pub(crate) width: Option<i32>,
    pub(crate) inside: Option<Query>,
    pub(crate) is_initial: Option<Query>,
    pub(crate) is_final: Option<Query>,
    pub(crate) ways: Option<Vec<Way>>,
    pub(crate) jump: Option<Jump>,
    pub(crate) from: Option<Query>,
    pub(crate) to: Option<Query>,
    pub(crate) line: Option<Line>,
}

pub(crate) type Template = Vec<Piece>;

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Query(Query),
    /// Left out if one of its queries gives nothing.
    Optional(Vec<Query>),
    /// The position of a dial.
    Position,
}

/// Statements that a flow chart goes through from a node.
#[derive(Clone, Debug)]
pub(crate) struct Way {
    pub(crate) kind: WayKind,
    pub(crate) label: String,
    pub(crate) body: Query,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WayKind {
    /// A chart starts at the node.
    Runs,
    Branch,
    /// The body leads back to the node.
    Loop,
    /// The same, but the body comes first.
    Again,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Jump {
    Return,
    Break,
    Continue,
}

impl Style {
    /// Takes over each property that a later rule has.
    pub(crate) fn adopt(&mut self, later: &Style) {
        macro_rules! adopt {
            ($($property:ident)*) => {$(
                if later.$property.is_some() {
                    self.$property.clone_from(&later.$property);
                }
            )*};
        }
        adopt!(label details value active press release turn dial shape part width);
        adopt!(inside is_initial is_final ways jump);
    }
}
