//! Points and rectangles, in pixels from the top left.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

/// A place, an offset or a size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

/// A rectangle, in pixels from the top left of a diagram.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

/// The way in which a diagram's edges mostly point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Direction {
    Down,
    Right,
}

pub(crate) const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

/// To a tenth of a pixel, which keeps the numbers in a path short.
pub(crate) fn round(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

impl Point {
    pub(crate) fn min(self, other: Point) -> Point {
        point(self.x.min(other.x), self.y.min(other.y))
    }

    pub(crate) fn max(self, other: Point) -> Point {
        point(self.x.max(other.x), self.y.max(other.y))
    }

    pub(crate) fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }
}

impl Rect {
    pub(crate) fn around(centre: Point, size: Point) -> Rect {
        Rect {
            x: round(centre.x - size.x / 2.0),
            y: round(centre.y - size.y / 2.0),
            width: round(size.x),
            height: round(size.y),
        }
    }

    pub(crate) fn size(self) -> Point {
        point(self.width, self.height)
    }

    pub(crate) fn centre(self) -> Point {
        self.at(0.5, 0.5)
    }

    /// The point at these shares of its width and height.
    pub(crate) fn at(self, across: f64, down: f64) -> Point {
        point(self.x + across * self.width, self.y + down * self.height)
    }

    pub(crate) fn grown(self, margin: f64) -> Rect {
        Rect::around(self.centre(), self.size() + point(margin, margin) * 2.0)
    }
}

impl Direction {
    /// Converts to and from the frame in which edges point down.
    pub(crate) fn turn(self, place: Point) -> Point {
        match self {
            Direction::Down => place,
            Direction::Right => point(place.y, place.x),
        }
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    fn mul(self, factor: f64) -> Point {
        point(self.x * factor, self.y * factor)
    }
}

/// As in an SVG path.
impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", round(self.x), round(self.y))
    }
}
