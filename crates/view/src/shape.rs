//! The outlines of nodes, and the kinds of line between them.

use crate::geometry::{Direction, Point, Rect, point};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Shape {
    #[default]
    Box,
    Rounded,
    Pill,
    Decision,
    Frame,
    Region,
    Circle,
    Dot,
    Bullseye,
    Cross,
    Diamond,
    Bar,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Line {
    #[default]
    Arrow,
    Dotted,
    Plain,
    Wire,
    /// From an element of a tree to one of its contents.
    Twig,
    /// From a class to a subclass.
    Inherits,
    /// From a class to one that it contains.
    Owns,
}

/// How far the ends of a decision stick out.
const POINT: f64 = 14.0;

impl Shape {
    pub(crate) const NAMES: &[(&str, Shape)] = &[
        ("box", Shape::Box),
        ("rounded", Shape::Rounded),
        ("pill", Shape::Pill),
        ("decision", Shape::Decision),
        ("frame", Shape::Frame),
        ("region", Shape::Region),
        ("circle", Shape::Circle),
        ("dot", Shape::Dot),
        ("bullseye", Shape::Bullseye),
        ("cross", Shape::Cross),
        ("diamond", Shape::Diamond),
        ("bar", Shape::Bar),
    ];

    /// The size of a symbol, whose label stands beside it. Other shapes grow around their text.
    pub(crate) fn symbol_size(self, direction: Direction) -> Option<Point> {
        Some(match self {
            Shape::Dot => point(14.0, 14.0),
            Shape::Circle | Shape::Bullseye | Shape::Cross => point(22.0, 22.0),
            Shape::Diamond => point(26.0, 26.0),
            Shape::Bar => direction.turn(point(64.0, 6.0)),
            _ => return None,
        })
    }

    /// The room between its text and each of its ends.
    pub(crate) fn padding(self) -> f64 {
        match self {
            Shape::Decision => POINT + 6.0,
            Shape::Pill | Shape::Rounded => 16.0,
            _ => 12.0,
        }
    }

    /// How far from the middle of a side an edge may end. In `size`, edges point down.
    pub(crate) fn reach(self, size: Point, direction: Direction) -> f64 {
        let half = size.x / 2.0;
        match self {
            _ if self.tapers(direction) => half * 0.55,
            Shape::Pill => (half - size.y / 2.0).max(0.0),
            Shape::Decision => (half - POINT - 4.0).max(0.0),
            _ => (half - 9.0).max(0.0),
        }
    }

    /// Whether the side at which edges end is round or pointed.
    pub(crate) fn tapers(self, direction: Direction) -> bool {
        match self {
            Shape::Circle | Shape::Dot | Shape::Bullseye | Shape::Cross | Shape::Diamond => true,
            Shape::Pill | Shape::Decision => direction == Direction::Right,
            _ => false,
        }
    }

    /// How far such a side falls back, at an offset from its middle.
    pub(crate) fn recess(self, size: Point, offset: f64, direction: Direction) -> f64 {
        let half = size.x / 2.0;
        match self {
            _ if !self.tapers(direction) => 0.0,
            Shape::Diamond => offset.abs(),
            Shape::Decision => offset.abs() * POINT / half,
            _ => half - (half * half - offset * offset).max(0.0).sqrt(),
        }
    }

    pub(crate) fn outline(self, bounds: Rect) -> String {
        let (at, tip) = (|across, down| bounds.at(across, down), point(POINT, 0.0));
        match self {
            Shape::Box | Shape::Bar => rounded(bounds, 4.0),
            Shape::Rounded | Shape::Frame | Shape::Region => rounded(bounds, 10.0),
            Shape::Diamond => polygon(&[at(0.5, 0.0), at(1.0, 0.5), at(0.5, 1.0), at(0.0, 0.5)]),
            Shape::Decision => polygon(&[
                at(0.0, 0.0) + tip,
                at(1.0, 0.0) - tip,
                at(1.0, 0.5),
                at(1.0, 1.0) - tip,
                at(0.0, 1.0) + tip,
                at(0.0, 0.5),
            ]),
            _ => rounded(bounds, f64::INFINITY),
        }
    }
}

impl Line {
    pub(crate) const NAMES: &[(&str, Line)] = &[
        ("arrow", Line::Arrow),
        ("dotted", Line::Dotted),
        ("plain", Line::Plain),
        ("wire", Line::Wire),
    ];

    /// The lengths of the ornaments at its start and at its end.
    pub(crate) fn ornaments(self) -> [f64; 2] {
        match self {
            Line::Arrow | Line::Dotted => [0.0, 9.0],
            Line::Plain | Line::Wire | Line::Twig => [0.0, 0.0],
            Line::Inherits => [12.0, 0.0],
            Line::Owns => [14.0, 9.0],
        }
    }

    /// Whether all such lines of a node start at one point.
    pub(crate) fn fans_out(self) -> bool {
        matches!(self, Line::Twig | Line::Inherits)
    }
}

pub(crate) fn rounded(bounds: Rect, radius: f64) -> String {
    let radius = radius.min(bounds.width / 2.0).min(bounds.height / 2.0);
    let (across, down) = (point(radius, 0.0), point(0.0, radius));
    let corners = [
        (bounds.at(1.0, 0.0), across * -1.0, down),
        (bounds.at(1.0, 1.0), down * -1.0, across * -1.0),
        (bounds.at(0.0, 1.0), across, down * -1.0),
        (bounds.at(0.0, 0.0), down, across),
    ];
    let radii = across + down;
    let arcs = corners.map(|(at, from, to)| format!("L{}A{radii} 0 0 1 {}", at + from, at + to));
    format!("M{}{}Z", bounds.at(0.0, 0.0) + across, arcs.concat())
}

pub(crate) fn polygon(corners: &[Point]) -> String {
    let corners: Vec<String> = corners.iter().map(Point::to_string).collect();
    format!("M{}Z", corners.join("L"))
}
