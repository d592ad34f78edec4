//! Gives nodes their places and edges their routes.
//!
//! `dagre` lays out the contents of each node on their own, innermost first, so that the node is a
//! plain box to the level around it. An edge that crosses outlines is cut into a hop for each
//! level. All of that happens in a frame that is turned so that edges point down.

mod hops;
mod level;
mod pack;
mod route;
mod rows;

use self::hops::Hop;
use self::level::Level;
use crate::geometry::{Direction, Point, Rect, point};
use crate::shape::{Line, Shape};

/// The free space around a diagram, which also holds the tags that stick out of nodes.
const MARGIN: f64 = 20.0;

/// The width of a typical pane over its height.
const ASPECT: f64 = 1.45;

pub(crate) struct Block {
    pub(crate) parent: Option<usize>,
    pub(crate) shape: Shape,
    /// For one that holds others, the size of its heading.
    pub(crate) size: Point,
    /// The size of a label that stands beside it.
    pub(crate) caption: Point,
}

pub(crate) struct Link {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) line: Line,
    pub(crate) label: Point,
}

pub(crate) struct Layout {
    pub(crate) direction: Direction,
    pub(crate) size: Point,
    pub(crate) boxes: Vec<Rect>,
    pub(crate) routes: Vec<Route>,
}

pub(crate) struct Route {
    /// Cubic curves, each from the end of the last.
    pub(crate) curves: Vec<[Point; 4]>,
    pub(crate) label: Point,
}

/// The state of a layout, in the turned frame.
struct Work<'a> {
    blocks: &'a [Block],
    links: &'a [Link],
    direction: Direction,
    /// The place of each block in an order that every hop follows.
    order: Vec<usize>,
    hops: Vec<Hop>,
    sizes: Vec<Point>,
    /// From the corner of the block's level.
    centres: Vec<Point>,
}

impl Layout {
    /// There is none if the edges are so long and so many that it would take seconds.
    pub(crate) fn new(blocks: &[Block], links: &[Link], direction: Direction) -> Option<Layout> {
        let (order, hops) = hops::cut(blocks, links);
        let sizes = blocks.iter().map(|own| direction.turn(own.size)).collect();
        let centres = vec![Point::default(); blocks.len()];
        let mut work = Work {
            blocks,
            links,
            direction,
            order,
            hops,
            sizes,
            centres,
        };
        let levels = work.levels();
        if !work.is_affordable(&levels) {
            return None;
        }
        let sizes: Vec<Point> = levels.iter().map(|level| work.place(level)).collect();
        let tops = levels.partition_point(|level| level.owner.is_some());
        let turned: Vec<Point> = sizes[tops..]
            .iter()
            .map(|&own| direction.turn(own))
            .collect();
        let (corners, size) = pack::pack(&turned);
        let margin = point(MARGIN, MARGIN);
        for (index, level) in levels.iter().enumerate().rev() {
            let corner = match level.owner {
                Some(owner) => work.centres[owner] - work.sizes[owner] * 0.5,
                None => direction.turn(corners[index - tops] + margin),
            };
            work.shift(level, corner);
        }
        let boxes = (work.centres.iter().zip(&work.sizes))
            .map(|(&centre, &size)| Rect::around(direction.turn(centre), direction.turn(size)));
        Some(Layout {
            direction,
            size: size + margin * 2.0,
            boxes: boxes.collect(),
            routes: work.routes(),
        })
    }

    /// The smaller it is, the larger the diagram appears in a pane.
    pub(crate) fn bulk(&self) -> f64 {
        bulk(self.size)
    }
}

fn bulk(size: Point) -> f64 {
    size.y.max(size.x / ASPECT)
}

impl Work<'_> {
    /// The contents of each block, innermost first, and then each connected part of the top.
    fn levels(&self) -> Vec<Level> {
        let count = self.blocks.len();
        let mut part: Vec<usize> = (0..count).collect();
        for (from, to) in self.hops.iter().filter_map(Hop::ends) {
            let (old, new) = (part[from].max(part[to]), part[from].min(part[to]));
            part.iter_mut()
                .filter(|own| **own == old)
                .for_each(|own| *own = new);
        }
        let key = |block: usize| self.blocks[block].parent.unwrap_or(count + part[block]);
        let mut levels: Vec<Level> = (0..2 * count).map(|_| Level::default()).collect();
        for (index, block) in self.blocks.iter().enumerate() {
            levels[key(index)].owner = block.parent;
            levels[key(index)].members.push(index);
        }
        for (index, hop) in self.hops.iter().enumerate() {
            if let Some(member) = hop.from.or(hop.to) {
                levels[key(member)].hops.push(index);
            }
        }
        levels.retain(|level| !level.members.is_empty());
        let depth = |level: &Level| hops::around(self.blocks, level.members[0]).len();
        levels.sort_by_cached_key(|level| std::cmp::Reverse(depth(level)));
        levels
    }

    fn shift(&mut self, level: &Level, offset: Point) {
        self.displace(level, |place| place + offset);
    }

    fn displace(&mut self, level: &Level, to: impl Fn(Point) -> Point) {
        for &member in &level.members {
            self.centres[member] = to(self.centres[member]);
        }
        for &hop in &level.hops {
            let Hop { points, label, .. } = &mut self.hops[hop];
            for place in points.iter_mut().chain(label) {
                *place = to(*place);
            }
        }
    }
}
