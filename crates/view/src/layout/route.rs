//! Turns the points that `dagre` gives into curves that meet outlines squarely.

use super::hops::Hop;
use super::level::Level;
use super::rows::Rows;
use super::{Route, Work};
use crate::geometry::{Point, point};
use crate::shape::Line;

/// How far a loop sticks out of its block.
pub(super) const LOOP_REACH: f64 = 26.0;
/// Half the distance between the ends of a loop.
const LOOP_HALF: f64 = 6.0;

/// The space between edges that end at one side, and between the labels of loops.
pub(super) const SPACING: f64 = 14.0;
const LABEL_GAP: f64 = 4.0;

/// Half the length of a side along which an edge may take the nearest end.
const LONG_REACH: f64 = 90.0;

/// The sign of the way from the centre of a block to one of its sides.
const TOP: f64 = -1.0;
const BOTTOM: f64 = 1.0;

impl Work<'_> {
    /// Replaces each hop's points by those at which it enters and leaves rows and outlines.
    pub(super) fn route(&mut self, level: &Level, rows: &Rows) {
        let hops: Vec<usize> = (level.hops.iter().copied())
            .filter(|&own| !self.hops[own].is_loop())
            .collect();
        for &index in &hops {
            let points = &mut self.hops[index].points;
            // An edge may turn all the way through a row that has no labels.
            if points.iter().any(|own| rows.half(own.y) > 0.0) {
                points.retain(|own| rows.half(own.y) > 0.0);
            }
        }
        let mut ends = Vec::new();
        for &member in &level.members {
            for side in [TOP, BOTTOM] {
                let is_here = |&own: &usize| {
                    let hop = &self.hops[own];
                    Some(member) == if side == TOP { hop.to } else { hop.from }
                };
                let here: Vec<usize> = hops.iter().copied().filter(is_here).collect();
                for (hop, offset) in self.spread(member, side, here) {
                    ends.push((hop, side, self.end(hop, member, side, offset, rows)));
                }
            }
        }
        for &index in &hops {
            let points = &mut self.hops[index].points;
            let through = points
                .iter()
                .map(|&own| (own, point(0.0, rows.half(own.y))));
            let through = through.filter(|(_, half)| half.y > 0.0);
            *points = through
                .flat_map(|(own, half)| [own - half, own + half])
                .collect();
        }
        for (hop, side, [outline, clear]) in ends {
            let points = &mut self.hops[hop].points;
            if side == TOP {
                points.extend([clear, outline]);
            } else {
                points.splice(..0, [outline, clear]);
            }
        }
    }

    /// Where each hop meets a side, from its middle: straight on if it can, and never two at once.
    fn spread(&self, block: usize, side: f64, mut hops: Vec<usize>) -> Vec<(usize, f64)> {
        let (size, shape) = (self.sizes[block], self.blocks[block].shape);
        let mut fixed = Vec::new();
        hops.retain(|&hop| {
            let is_fan = side == BOTTOM && self.line(hop).fans_out();
            let offset = self.port(hop, side).or(is_fan.then_some(0.0));
            fixed.extend(offset.map(|offset| (hop, offset)));
            offset.is_none()
        });
        let aim = |hop: usize| {
            let points = &self.hops[hop].points;
            let next = if side == TOP {
                points.last()
            } else {
                points.first()
            };
            next.map_or(0.0, |own| own.x - self.centres[block].x)
        };
        hops.sort_by(|&left, &right| aim(left).total_cmp(&aim(right)));
        let (reach, count) = (shape.reach(size, self.direction), hops.len() as f64);
        let gap = SPACING.min(2.0 * reach / (count - 1.0).max(1.0));
        let pitch = gap.max(2.0 * reach / (count + 1.0));
        let mut offsets: Vec<f64> = (hops.iter().enumerate())
            .map(|(index, &hop)| match aim(hop) {
                _ if shape.tapers(self.direction) || self.line(hop) == Line::Wire => {
                    (index as f64 - (count - 1.0) / 2.0) * pitch
                }
                // A lone edge that has to bend anyway looks best in the middle of a short side.
                aim if count < 2.0 && reach < aim.abs() && reach < LONG_REACH => 0.0,
                aim => aim.clamp(-reach, reach),
            })
            .collect();
        let mut least = -reach;
        for offset in &mut offsets {
            *offset = offset.max(least);
            least = *offset + gap;
        }
        let mut most = reach;
        for offset in offsets.iter_mut().rev() {
            *offset = offset.min(most);
            most = *offset - gap;
        }
        hops.into_iter().zip(offsets).chain(fixed).collect()
    }

    /// If a hop goes on inside the block at one of its ends, where it crosses the outline,
    /// from the middle of the side.
    fn port(&self, hop: usize, side: f64) -> Option<f64> {
        let index = if side == TOP {
            hop + 1
        } else {
            hop.checked_sub(1)?
        };
        let inner = self
            .hops
            .get(index)
            .filter(|own| own.link == self.hops[hop].link)?;
        let crossing = match side == TOP {
            true => inner.points.first().filter(|_| inner.from.is_none()),
            false => inner.points.last().filter(|_| inner.to.is_none()),
        };
        let block = if side == TOP {
            self.hops[hop].to
        } else {
            self.hops[hop].from
        };
        Some(crossing?.x - self.sizes[block?].x / 2.0)
    }

    /// How far to the right the blocks at its ends want a hop to be.
    pub(super) fn bias(&self, hop: usize) -> f64 {
        [TOP, BOTTOM]
            .into_iter()
            .filter_map(|side| self.port(hop, side))
            .fold(0.0, |all, own| all + own)
    }

    /// The point on the outline, and the one from which the hop is free to turn.
    fn end(&self, hop: usize, block: usize, side: f64, offset: f64, rows: &Rows) -> [Point; 2] {
        let (centre, size) = (self.centres[block], self.sizes[block]);
        let is_head = (side == TOP) != self.hops[hop].is_reversed;
        let ornament = self.line(hop).ornaments()[usize::from(is_head)];
        let outline = size.y / 2.0
            - self.blocks[block]
                .shape
                .recess(size, offset, self.direction);
        let clear = rows.half(centre.y).max(size.y / 2.0 + ornament);
        [outline, clear].map(|distance| centre + point(offset, side * distance))
    }

    fn loops(&self, level: &Level, block: usize) -> Vec<usize> {
        let is_own = |&own: &usize| self.hops[own].ends() == Some((block, block));
        level.hops.iter().copied().filter(is_own).collect()
    }

    /// The size of the row of labels that the loops of a block have beside it.
    pub(super) fn loop_labels(&self, level: &Level, block: usize) -> Option<Point> {
        let sizes = self
            .loops(level, block)
            .into_iter()
            .map(|hop| self.loop_room(hop));
        sizes.reduce(|all, own| point(all.x.max(own.x), all.y + own.y))
    }

    fn loop_room(&self, hop: usize) -> Point {
        self.label_size(hop).max(point(0.0, 20.0)) + point(0.0, LABEL_GAP)
    }

    /// Gives the centre and size of each label.
    pub(super) fn place_loops(&mut self, level: &Level, block: usize) -> Vec<(Point, Point)> {
        let (size, mut boxes) = (self.sizes[block], Vec::new());
        let side = self.centres[block] + point(size.x / 2.0, 0.0);
        let half = point(0.0, LOOP_HALF.min(size.y / 4.0));
        let slack = (size.y / 2.0 - 2.0 * half.y).max(0.0);
        let mut top = self
            .loop_labels(level, block)
            .map_or(0.0, |all| -all.y / 2.0);
        for index in self.loops(level, block) {
            let room = self.loop_room(index);
            let middle = top + room.y / 2.0;
            top += room.y;
            // A cubic curve reaches three quarters of the way to its handles.
            let (foot, handle) = (
                point(0.0, middle.clamp(-slack, slack)),
                point(LOOP_REACH / 0.75, middle),
            );
            let curve = [
                foot - half,
                handle - half * 2.2,
                handle + half * 2.2,
                foot + half,
            ];
            let label = side + point(LOOP_REACH + room.x / 2.0, middle);
            self.hops[index].points = curve.map(|own| side + own).into();
            self.hops[index].label = Some(label);
            boxes.push((label, room));
        }
        boxes
    }

    /// Joins the hops of each link, and turns them back.
    pub(super) fn routes(&self) -> Vec<Route> {
        let route = |hops: &[Hop]| {
            let mut points: Vec<Point> = hops.iter().flat_map(|own| own.points.clone()).collect();
            if hops[0].is_reversed {
                points.reverse();
            }
            let curves = match *points {
                [a, b, c, d] if hops[0].is_loop() => vec![[a, b, c, d]],
                _ => curves(points),
            };
            let middle = curves
                .get(curves.len() / 2)
                .map(|own| (own[0] + own[3]) * 0.5);
            let is_labelled = self.links[hops[0].link].label.x > 0.0;
            let label = hops
                .iter()
                .find_map(|own| own.label)
                .filter(|_| is_labelled);
            let turn = |place| self.direction.turn(place);
            Route {
                label: turn(label.or(middle).unwrap_or_default()),
                curves: curves.into_iter().map(|own| own.map(turn)).collect(),
            }
        };
        self.hops
            .chunk_by(|left, right| left.link == right.link)
            .map(route)
            .collect()
    }
}

/// Each curve starts and ends upright. Points on one straight stretch make one curve.
fn curves(points: Vec<Point>) -> Vec<[Point; 4]> {
    let mut corners: Vec<Point> = Vec::new();
    for next in points {
        let is_in_line = |own: &Point| (own.x - next.x).abs() < 0.2;
        if corners
            .last_chunk::<2>()
            .is_some_and(|last| last.iter().all(is_in_line))
        {
            corners.pop();
        }
        if corners
            .last()
            .is_none_or(|&last| (last - next).length() > 0.2)
        {
            corners.push(next);
        }
    }
    let curve = |&[from, to]: &[Point; 2]| {
        let middle = (from.y + to.y) / 2.0;
        [from, point(from.x, middle), point(to.x, middle), to]
    };
    corners.array_windows().map(curve).collect()
}
