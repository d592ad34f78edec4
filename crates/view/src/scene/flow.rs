//! Works out the arrows of a flow chart from nested statements.

use model::ElementId;
use rustc_hash::FxHashSet;

use super::Item;
use super::rules::Builder;
use crate::Subject;
use crate::ast::{Jump, Way, WayKind};
use crate::shape::{Line, Shape};

/// An arrow that has left a node, and waits for its target.
struct Exit {
    from: usize,
    item: Item,
}

/// The arrows that jump out of the innermost loop, and those that start its next round.
#[derive(Default)]
struct Loop {
    breaks: Vec<Exit>,
    continues: Vec<Exit>,
}

struct Chart<'a, 'b, 'c> {
    builder: &'a mut Builder<'b, 'c>,
    /// Each node joins one chart once, which also bounds the recursion.
    placed: FxHashSet<usize>,
    innermost: Loop,
}

pub(super) fn connect(builder: &mut Builder<'_, '_>) {
    let count = builder.styled.len();
    let mut chart = Chart {
        builder,
        placed: FxHashSet::default(),
        innermost: Loop::default(),
    };
    for node in 0..count {
        for way in chart.ways(node, WayKind::Runs) {
            chart.placed.insert(node);
            let (body, mut exit) = chart.open(node, &way);
            exit.item.subject = None;
            let exits = chart.sequence(&body, vec![exit]);
            if !exits.is_empty() {
                let end = chart.builder.scene.add_symbol(Shape::Bullseye, node);
                chart.join(exits, end);
            }
        }
    }
}

impl Chart<'_, '_, '_> {
    fn sequence(&mut self, nodes: &[usize], mut exits: Vec<Exit>) -> Vec<Exit> {
        for &node in nodes {
            if self.placed.insert(node) {
                exits = self.statement(node, exits);
            }
        }
        exits
    }

    /// Leads the arrows that come so far into a node, and gives those that go on after it.
    fn statement(&mut self, node: usize, mut entries: Vec<Exit>) -> Vec<Exit> {
        let mut exits = Vec::new();
        for way in self.ways(node, WayKind::Again) {
            let (body, back) = self.open(node, &way);
            entries.push(back);
            entries = self.round(&body, entries, &mut exits);
        }
        self.join(entries, node);
        for way in self.ways(node, WayKind::Loop) {
            let (body, entry) = self.open(node, &way);
            let ends = self.round(&body, vec![entry], &mut exits);
            self.join(ends, node);
        }
        let branches = self.ways(node, WayKind::Branch);
        for way in &branches {
            let (body, entry) = self.open(node, way);
            exits.extend(self.sequence(&body, vec![entry]));
        }
        let onward = Exit {
            from: node,
            item: Item::default(),
        };
        match self.builder.styled[node].1.jump {
            Some(Jump::Break) => self.innermost.breaks.push(onward),
            Some(Jump::Continue) => self.innermost.continues.push(onward),
            None if branches.is_empty() => exits.push(onward),
            Some(Jump::Return) | None => {}
        }
        exits
    }

    /// Goes through the body of a loop, and gives the arrows that lead to its test.
    fn round(&mut self, body: &[usize], entries: Vec<Exit>, breaks: &mut Vec<Exit>) -> Vec<Exit> {
        let outer = std::mem::take(&mut self.innermost);
        let mut ends = self.sequence(body, entries);
        let own = std::mem::replace(&mut self.innermost, outer);
        breaks.extend(own.breaks);
        ends.extend(own.continues);
        ends
    }

    fn ways(&self, node: usize, kind: WayKind) -> Vec<Way> {
        let ways = self.builder.styled[node].1.ways.iter().flatten();
        ways.filter(|way| way.kind == kind).cloned().collect()
    }

    /// The nodes of a way, and the arrow into it.
    fn open(&mut self, node: usize, way: &Way) -> (Vec<usize>, Exit) {
        let owner = self.builder.styled[node].0;
        let elements = self.builder.reader.elements(&way.body, owner);
        let subject = Some(Subject::Branch(owner, elements.first().copied()));
        let item = Item {
            subject,
            ..Item::labelled(&way.label)
        };
        (self.outermost_nodes(elements), Exit { from: node, item })
    }

    /// An element that is no node, such as a block, stands for the nodes inside it.
    fn outermost_nodes(&self, mut pending: Vec<ElementId>) -> Vec<usize> {
        let mut nodes = Vec::new();
        pending.reverse();
        while let Some(element) = pending.pop() {
            if let Some(&node) = self.builder.nodes.get(&element) {
                nodes.push(node);
            } else {
                let start = pending.len();
                pending.extend(self.builder.reader.model.store.children(element));
                pending[start..].reverse();
            }
        }
        nodes
    }

    fn join(&mut self, exits: Vec<Exit>, to: usize) {
        for Exit { from, item } in exits {
            self.builder.scene.link(from, to, Line::Arrow, item);
        }
    }
}
