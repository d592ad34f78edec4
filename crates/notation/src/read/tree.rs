//! What the rules matched, as the parsing machine hands it to the builder.

use std::ops::Range;

use model::ClassId;

/// The matches of rules, inner ones first. Some are left from alternatives that failed.
#[derive(Default)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    pub(super) events: Vec<Event>,
    pub(super) roots: Vec<usize>,
}

pub(super) struct Node {
    /// An escape has none.
    pub(super) rule: Option<usize>,
    pub(super) tokens: Range<usize>,
    pub(super) events: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Event {
    /// The node of an unassigned call.
    Pass(usize),
    /// An assignment and a node.
    Child(usize, usize),
    /// An assignment, and the start and end of its tokens.
    Value(usize, usize, usize),
    Create(ClassId),
    /// A class, an assignment, and the position of the action.
    Wrap(ClassId, usize, usize),
}

impl Tree {
    /// Which nodes belong to the final parse.
    pub(super) fn used(&self) -> Vec<bool> {
        let mut used = vec![false; self.nodes.len()];
        self.roots.iter().for_each(|&root| used[root] = true);
        for (index, node) in self.nodes.iter().enumerate().rev() {
            for event in &self.events[node.events.clone()] {
                if let Event::Pass(inner) | Event::Child(_, inner) = *event {
                    used[inner] |= used[index];
                }
            }
        }
        used
    }
}
