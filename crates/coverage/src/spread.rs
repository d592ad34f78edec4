//! Applies the inclusion rules until nothing changes. Each node is visited once.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use model::FeatureId;
use rustc_hash::FxHashMap;

use crate::measure::Facts;
use crate::reason::Cause;
use crate::rules::Contents::{Children, Descendants};
use crate::rules::Quantity::{All, One};
use crate::rules::{Contents, Effect, Quantity};

pub(crate) struct Spread {
    pub(crate) reached: FixedBitSet,
    /// Why each node was reached that was no seed.
    pub(crate) causes: FxHashMap<usize, Cause>,
}

/// What is covered if the seeds are.
pub(crate) fn spread(facts: &Facts, seeds: &FixedBitSet) -> Spread {
    let subject = facts.subject;
    let mut spreader = Spreader {
        facts,
        spread: Spread {
            reached: seeds.clone(),
            causes: FxHashMap::default(),
        },
        pending: seeds.ones().collect(),
        touched: FixedBitSet::with_capacity(subject.nodes.len()),
        missing: FxHashMap::default(),
        incomplete: Vec::new(),
    };
    spreader.count_contents();
    while let Some(number) = spreader.pending.pop_front() {
        spreader.visit(number);
    }
    spreader.spread
}

struct Spreader<'a> {
    facts: &'a Facts<'a>,
    spread: Spread,
    /// A queue, so that each cause is the shortest way from a step.
    pending: VecDeque<usize>,
    /// The visited nodes and all that contain them.
    touched: FixedBitSet,
    /// For each reference of a node, the children that are not visited yet.
    missing: FxHashMap<(usize, FeatureId), u32>,
    /// Empty unless a rule asks for all descendants.
    incomplete: Vec<Incomplete>,
}

/// What keeps a node's subtree from being covered in full.
#[derive(Clone, Copy, Default)]
struct Incomplete {
    is_visited: bool,
    children: u32,
}

impl Spreader<'_> {
    fn count_contents(&mut self) {
        let subject = self.facts.subject;
        let places = || (0..subject.nodes.len()).filter_map(|number| subject.place(number));
        let has_rule =
            |is_it: fn(&Effect) -> bool| subject.rules.iter().any(|(_, rule)| is_it(&rule.effect));
        if has_rule(|effect| matches!(effect, Effect::CoveredBy(All, Children(_)))) {
            places().for_each(|place| *self.missing.entry(place).or_default() += 1);
        }
        if has_rule(|effect| matches!(effect, Effect::CoveredBy(All, Descendants(_)))) {
            self.incomplete = vec![Incomplete::default(); subject.nodes.len()];
            places().for_each(|(container, _)| self.incomplete[container].children += 1);
        }
    }

    fn visit(&mut self, number: usize) {
        let facts = self.facts;
        if facts.subject.driver == Some(number) {
            self.reach(0, Cause::Driver);
        }
        for (id, rule) in facts.rules(number) {
            if let Effect::Covers(reference, _) = rule.effect {
                for &target in facts.targets(number, reference) {
                    self.reach(target, Cause::Rule(id, Some(number)));
                }
            }
        }
        if let Some(place @ (container, reference)) = facts.subject.place(number) {
            self.offer(container, One, Children(reference), number);
            if let Some(missing) = self.missing.get_mut(&place) {
                *missing -= 1;
                if *missing == 0 {
                    self.offer(container, All, Children(reference), number);
                }
            }
        }
        self.touch_containers(number);
        self.complete_containers(number);
    }

    /// Stops at a node that was touched before, since its containers have all been told.
    fn touch_containers(&mut self, visited: usize) {
        let mut number = visited;
        while !self.touched.put(number)
            && let Some((container, reference)) = self.facts.subject.place(number)
        {
            self.offer(container, One, Descendants(None), visited);
            self.offer(container, One, Descendants(Some(reference)), visited);
            number = container;
        }
    }

    fn complete_containers(&mut self, visited: usize) {
        let Some(own) = self.incomplete.get_mut(visited) else {
            return;
        };
        own.is_visited = true;
        let mut number = visited;
        while self.incomplete[number].is_visited
            && self.incomplete[number].children == 0
            && let Some((container, _)) = self.facts.subject.place(number)
        {
            self.incomplete[container].children -= 1;
            if self.incomplete[container].children == 0 {
                self.offer(container, All, Descendants(None), visited);
            }
            number = container;
        }
    }

    /// Tells a container that so many of some contents are covered, which a rule may wait for.
    fn offer(&mut self, container: usize, quantity: Quantity, contents: Contents, last: usize) {
        let awaited = Effect::CoveredBy(quantity, contents);
        let facts = self.facts;
        if let Some((id, _)) = facts
            .rules(container)
            .find(|(_, rule)| rule.effect == awaited)
        {
            self.reach(
                container,
                Cause::Rule(id, (quantity == One).then_some(last)),
            );
        }
    }

    fn reach(&mut self, number: usize, cause: Cause) {
        if !self.spread.reached.put(number) {
            self.spread.causes.insert(number, cause);
            self.pending.push_back(number);
        }
    }
}
