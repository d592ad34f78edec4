//! Cuts each link into hops that stay within one level and point down.

use super::{Block, Link};
use crate::geometry::Point;

/// The hops of a link follow one another, from its upper end to its lower.
#[derive(Default)]
pub(super) struct Hop {
    pub(super) link: usize,
    /// Whether the link points up.
    pub(super) is_reversed: bool,
    /// Absent at the outline of the block around the level.
    pub(super) from: Option<usize>,
    pub(super) to: Option<usize>,
    /// The centre of the link's label, on the one hop that has it.
    pub(super) label: Option<Point>,
    pub(super) points: Vec<Point>,
}

impl Hop {
    pub(super) fn ends(&self) -> Option<(usize, usize)> {
        self.from.zip(self.to)
    }

    pub(super) fn is_loop(&self) -> bool {
        self.from == self.to
    }
}

/// Also gives the place of each block in an order that the hops follow.
pub(super) fn cut(blocks: &[Block], links: &[Link]) -> (Vec<usize>, Vec<Hop>) {
    let paths: Vec<_> = links.iter().map(|link| paths(blocks, link)).collect();
    let siblings = paths
        .iter()
        .filter_map(|(from, to)| Some((*from.last()?, *to.last()?)));
    let order = order(blocks.len(), siblings);
    let mut hops = Vec::new();
    for (link, (mut upper, mut lower)) in paths.into_iter().enumerate() {
        let ends = upper.last().zip(lower.last());
        let is_reversed = ends.is_some_and(|(&from, &to)| order[from] > order[to]);
        if is_reversed {
            std::mem::swap(&mut upper, &mut lower);
        }
        let hop = |from, to| Hop {
            link,
            is_reversed,
            from,
            to,
            ..Hop::default()
        };
        let middle = hop(upper.pop(), lower.pop());
        hops.extend(upper.into_iter().map(|inner| hop(Some(inner), None)));
        hops.push(Hop {
            label: Some(Point::default()),
            ..middle
        });
        hops.extend(lower.into_iter().rev().map(|inner| hop(None, Some(inner))));
    }
    (order, hops)
}

/// A block and those around it, innermost first.
pub(super) fn around(blocks: &[Block], block: usize) -> Vec<usize> {
    std::iter::successors(Some(block), |&own| blocks[own].parent).collect()
}

/// Each end of a link with those blocks around it that do not hold the other end too.
fn paths(blocks: &[Block], link: &Link) -> (Vec<usize>, Vec<usize>) {
    if link.from == link.to {
        return (vec![link.from], vec![link.to]);
    }
    let (mut from, mut to) = (around(blocks, link.from), around(blocks, link.to));
    while !from.is_empty() && from.last() == to.last() {
        from.pop();
        to.pop();
    }
    (from, to)
}

/// Depth first from the blocks that nothing leads to, so that only the end of a cycle points up.
fn order(count: usize, edges: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
    let (mut targets, mut is_target) = (vec![Vec::new(); count], vec![false; count]);
    for (from, to) in edges.filter(|(from, to)| from != to) {
        targets[from].insert(0, to);
        is_target[to] = true;
    }
    let (mut order, mut seen, mut left) = (vec![0; count], vec![false; count], count);
    for start in (0..count).filter(|&own| !is_target[own]).chain(0..count) {
        let mut path = Vec::new();
        path.extend((!std::mem::replace(&mut seen[start], true)).then_some(start));
        while let Some(&block) = path.last() {
            if let Some(next) = targets[block].pop() {
                path.extend((!std::mem::replace(&mut seen[next], true)).then_some(next));
            } else {
                path.pop();
                left -= 1;
                order[block] = left;
            }
        }
    }
    order
}
