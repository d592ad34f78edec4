//! Lays out the blocks that share a container, with `dagre`.

use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel};

use super::Work;
use super::route::{LOOP_REACH, SPACING};
use super::rows::Rows;
use crate::geometry::{Point, point};
use crate::shape::{Line, Shape};

/// The space between the outline of a block and its contents.
const PADDING: f64 = 16.0;

/// The rows that all the edges together may cross. The time of a layout grows with these.
const MOST_CROSSED_ROWS: i32 = 2_500;

#[derive(Default)]
pub(super) struct Level {
    pub(super) owner: Option<usize>,
    pub(super) members: Vec<usize>,
    pub(super) hops: Vec<usize>,
}

impl Work<'_> {
    pub(super) fn is_affordable(&self, levels: &[Level]) -> bool {
        let crossed = levels.iter().flat_map(|level| self.spans(level));
        crossed.sum::<i32>() <= MOST_CROSSED_ROWS
    }

    /// Places a level's blocks and hops from its corner, and gives its size.
    pub(super) fn place(&mut self, level: &Level) -> Point {
        for &member in &level.members {
            self.widen(level, member);
        }
        let mut graph = self.graph(level);
        let is_wired = level.hops.iter().any(|&own| self.line(own) == Line::Wire);
        let options = LayoutOptions {
            nodesep: if is_wired { 12.0 } else { 24.0 },
            edgesep: 14.0,
            ranksep: 36.0,
            tie_keep_first: true,
            ..LayoutOptions::default()
        };
        dagre::layout(&mut graph, Some(options));

        for &member in &level.members {
            let node = graph.node(&member.to_string());
            let centre = node.and_then(|own| Some(point(own.x?, own.y?)));
            self.centres[member] = centre.unwrap_or_default();
        }
        for &index in &level.hops {
            let [from, to] = self.keys(index);
            let Some(edge) = graph.edge(&from, &to, Some(&index.to_string())) else {
                continue;
            };
            let inner = edge.points.get(1..edge.points.len().saturating_sub(1));
            let hop = &mut self.hops[index];
            hop.points = inner
                .into_iter()
                .flatten()
                .map(|own| point(own.x, own.y))
                .collect();
            if let (Some(label), Some(x), Some(y)) = (&mut hop.label, edge.x, edge.y) {
                *label = point(x, y);
            }
        }
        self.loosen(level);

        let blocks = level
            .members
            .iter()
            .map(|&own| (self.centres[own], self.room(own)));
        let hops = level.hops.iter().filter(|&&own| !self.hops[own].is_loop());
        let labels = hops.filter_map(|&own| Some((self.hops[own].label?, self.label_size(own))));
        let mut boxes: Vec<(Point, Point)> = blocks.chain(labels).collect();
        let mut rows = Rows::default();
        boxes
            .iter()
            .for_each(|(centre, size)| rows.add(centre.y, size.y));
        for &member in &level.members {
            for (centre, size) in self.place_loops(level, member) {
                let middle = self.centres[member].y;
                rows.add(middle, size.y + 2.0 * (centre.y - middle).abs());
                boxes.push((centre, size));
            }
        }
        self.route(level, &rows);
        self.enclose(level, &boxes)
    }

    fn graph(&self, level: &Level) -> Graph<NodeLabel, EdgeLabel> {
        let mut graph = Graph::with_options(GraphOptions {
            multigraph: true,
            ..GraphOptions::default()
        });
        let node = |size: Point| NodeLabel {
            width: size.x,
            height: size.y,
            ..NodeLabel::default()
        };
        let edge = |size: Point, minlen, weight| EdgeLabel {
            width: size.x,
            height: size.y,
            minlen,
            weight,
            labelpos: LabelPos::Center,
            ..EdgeLabel::default()
        };
        for &member in &level.members {
            let key = member.to_string();
            graph.set_node(&key, Some(node(self.room(member))));
            if let Some(stack) = self.loop_labels(level, member) {
                let room = stack + point(LOOP_REACH - 14.0, 0.0);
                graph.set_edge(&key, &key, Some(edge(room, 1, 1)), Some("loops"));
            }
        }
        // Of edges between the same blocks, `dagre` puts the earlier to the left.
        let mut hops: Vec<(usize, i32)> =
            level.hops.iter().copied().zip(self.spans(level)).collect();
        hops.sort_by(|left, right| self.bias(left.0).total_cmp(&self.bias(right.0)));
        let entry = level
            .hops
            .iter()
            .find(|&&own| self.hops[own].from.is_none());
        for (index, span) in hops {
            let (hop, [from, to]) = (&self.hops[index], self.keys(index));
            if hop.is_loop() {
                continue;
            }
            let mut minlen = 1;
            if hop.ends().is_none() {
                // A point beyond the first or last row keeps a lane free up to the outline.
                let port = if hop.from.is_none() { &from } else { &to };
                graph.set_node(port, Some(node(point(1.0, 1.0))));
                minlen = span;
            }
            // A heavier edge is kept shorter, which holds a branch close to its decision.
            let size = self.label_size(index);
            let weight = if hop.is_reversed {
                1
            } else {
                2 + i32::from(size.x > 0.0)
            };
            let label = edge(size, minlen, weight);
            graph.set_edge(from, to, Some(label), Some(&index.to_string()));
        }
        if let Some([port, _]) = entry.map(|&own| self.keys(own)) {
            // Nothing else may share the row of the points at which edges come in.
            let is_reached = |member| {
                let mut hops = level.hops.iter().map(|&own| &self.hops[own]);
                hops.any(|hop| hop.to == Some(member) && !hop.is_loop())
            };
            for member in level.members.iter().filter(|&&own| !is_reached(own)) {
                let unseen = edge(Point::default(), 1, 1);
                graph.set_edge(&port, member.to_string(), Some(unseen), None);
            }
        }
        graph
    }

    fn keys(&self, hop: usize) -> [String; 2] {
        let ends = [self.hops[hop].from, self.hops[hop].to];
        ends.map(|end| end.map_or_else(|| format!("port {hop}"), |block| block.to_string()))
    }

    /// About how many rows each hop of a level crosses.
    fn spans(&self, level: &Level) -> Vec<i32> {
        let hops = || level.hops.iter().map(|&own| &self.hops[own]);
        let mut edges: Vec<_> = hops().filter_map(|own| own.ends()).collect();
        edges.retain(|(from, to)| from != to);
        edges.sort_by_key(|&(from, _)| self.order[from]);
        let mut above = vec![0; self.blocks.len()];
        for (from, to) in edges {
            above[to] = above[to].max(above[from] + 1);
        }
        let last: i32 = above.iter().copied().max().unwrap_or(0);
        let span = |ends| match ends {
            (Some(from), Some(to)) => above[to] - above[from],
            (Some(from), None) => last - above[from] + 1,
            (None, to) => to.map_or(0, |to: usize| above[to]) + 1,
        };
        hops().map(|hop| span((hop.from, hop.to))).collect()
    }

    /// Makes a plain box large enough for its edges and loops to end apart.
    fn widen(&mut self, level: &Level, block: usize) {
        let hops = || {
            level
                .hops
                .iter()
                .map(|&own| &self.hops[own])
                .filter(|own| !own.is_loop())
        };
        let leaving = hops().filter(|hop| hop.from == Some(block)).count();
        let edges = leaving.max(hops().filter(|hop| hop.to == Some(block)).count());
        let is_plain = matches!(self.blocks[block].shape, Shape::Box | Shape::Rounded)
            && self.blocks.iter().all(|own| own.parent != Some(block))
            && level.hops.iter().all(|&own| !self.line(own).fans_out());
        if is_plain {
            let loops = self.loop_labels(level, block).unwrap_or_default();
            let size = &mut self.sizes[block];
            size.y = size.y.max(loops.y * 0.8);
            size.x = size.x.max(SPACING * edges.min(12) as f64 + 4.0);
        }
    }

    /// A caption gets room on both sides, so that its block stays in line with the others.
    fn room(&self, block: usize) -> Point {
        let (size, caption) = (
            self.sizes[block],
            self.direction.turn(self.blocks[block].caption),
        );
        point(size.x + 2.0 * caption.x, size.y.max(caption.y))
    }

    pub(super) fn line(&self, hop: usize) -> Line {
        self.links[self.hops[hop].link].line
    }

    pub(super) fn label_size(&self, hop: usize) -> Point {
        let hop = &self.hops[hop];
        let size = hop.label.map(|_| self.links[hop.link].label);
        self.direction.turn(size.unwrap_or_default())
    }

    /// Moves a level to its corner, sizes the block around it, and leads hops to that outline.
    fn enclose(&mut self, level: &Level, boxes: &[(Point, Point)]) -> Point {
        let corners = boxes
            .iter()
            .flat_map(|&(at, size)| [at - size * 0.5, at + size * 0.5]);
        let points = level
            .hops
            .iter()
            .flat_map(|&own| self.hops[own].points.iter().copied());
        let all: Vec<Point> = corners.chain(points).collect();
        let least = all.iter().copied().reduce(Point::min).unwrap_or_default();
        let extent = all.iter().copied().reduce(Point::max).unwrap_or_default() - least;
        let Some(owner) = level.owner else {
            self.shift(level, least * -1.0);
            return extent;
        };
        let (heading, inner) = (self.blocks[owner].size, self.direction.turn(extent));
        let top = heading.y + PADDING;
        let size = point(
            heading.x.max(inner.x + 2.0 * PADDING),
            top + inner.y + PADDING,
        );
        let corner = point((size.x - inner.x) / 2.0, top);
        self.shift(level, self.direction.turn(corner) - least);
        let size = self.direction.turn(size);
        self.sizes[owner] = size;
        for &index in &level.hops {
            let hop = &mut self.hops[index];
            match (hop.from, hop.to, hop.points.as_slice()) {
                (None, _, &[first, ..]) => hop.points.insert(0, point(first.x, 0.0)),
                (_, None, &[.., last]) => hop.points.push(point(last.x, size.y)),
                _ => {}
            }
        }
        size
    }
}
