//! The contracts as a graph, with the most general ones on the left.

use std::collections::BTreeSet;

use super::Checked;

/// In CSS pixels: the size of a node, and the distances between the corners of neighbours.
pub const NODE: [usize; 2] = [128, 44];
const PITCH: [usize; 2] = [172, 54];
/// Contracts with no edge stand below the others, so many in a row.
const ABREAST: usize = 4;

#[derive(Debug, PartialEq)]
pub struct Graph {
    /// The top left corner of each contract's node.
    pub corners: Vec<[usize; 2]>,
    /// Each from a contract to one that depends on it. Those that others imply are left out.
    pub edges: Vec<[usize; 2]>,
    pub size: [usize; 2],
}

impl Graph {
    /// A contract stands to the right of all that it depends on, in line with the nearest of those
    /// if it is the first to follow that one.
    pub fn new(checked: &Checked) -> Graph {
        let contracts = &checked.report.contracts;
        let (mut edges, mut depths) = (Vec::new(), vec![0; contracts.len()]);
        let (mut roots, mut followers) = (Vec::new(), vec![Vec::new(); contracts.len()]);
        let mut above = vec![BTreeSet::new(); contracts.len()];
        for (index, contract) in contracts.iter().enumerate() {
            let named = contract.depends_on.iter();
            let mut parents: Vec<_> = named.filter_map(|it| checked.contract_named(it)).collect();
            let remote: BTreeSet<usize> =
                parents.iter().flat_map(|&it| &above[it]).copied().collect();
            parents.retain(|it| !remote.contains(it));
            edges.extend(parents.iter().map(|&parent| [parent, index]));
            above[index] = remote.into_iter().chain(parents.clone()).collect();
            match parents.into_iter().max_by_key(|&it| depths[it]) {
                Some(nearest) => {
                    depths[index] = depths[nearest] + 1;
                    followers[nearest].push(index);
                }
                None => roots.push(index),
            }
        }
        let (mut corners, mut row) = (vec![[0; 2]; contracts.len()], 0);
        let (loners, mut roots): (Vec<usize>, Vec<usize>) =
            roots.iter().partition(|&&it| followers[it].is_empty());
        roots.reverse();
        while let Some(index) = roots.pop() {
            corners[index] = [depths[index] * PITCH[0], row * PITCH[1]];
            row += usize::from(followers[index].is_empty());
            roots.extend(followers[index].iter().rev());
        }
        for (place, index) in loners.into_iter().enumerate() {
            corners[index] = [
                place % ABREAST * PITCH[0],
                (row + place / ABREAST) * PITCH[1],
            ];
        }
        let end = |axis: usize| {
            corners
                .iter()
                .map(|it| it[axis] + NODE[axis])
                .max()
                .unwrap_or(0)
        };
        Graph {
            size: [end(0), end(1)],
            corners,
            edges,
        }
    }

    /// An edge as the `d` of an SVG path, with its arrowhead.
    pub fn path(&self, [from, to]: [usize; 2]) -> String {
        let ([x, y], [end, level]) = (self.corners[from], self.corners[to]);
        let (x, y, level) = (x + NODE[0], y + NODE[1] / 2, level + NODE[1] / 2);
        // It turns only in the last gap between columns, and so crosses no node on its way down.
        let (turn, tail) = (end - (PITCH[0] - NODE[0]), end - 7);
        let half = turn.midpoint(tail);
        format!("M{x} {y}H{turn}C{half} {y} {half} {level} {tail} {level}H{end}m-6 -4l6 4l-6 4")
    }
}
