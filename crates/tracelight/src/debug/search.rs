//! Stepping, breakpoints and jumps to a change: all are searches through replayed entries.

use model::ElementId;

use super::{Debugger, STRIDE};
use crate::report::{Direction, Found, Goal, Search};
use crate::trace::{Entry, Shapes, Slot, Trail};

/// A goal in the engine's terms.
enum Wanted {
    Within(u32),
    Steps(Vec<ElementId>),
    Change(Option<Slot>),
}

impl Debugger {
    /// Searches with about `fuel` units of work. The entry at the start itself never counts.
    pub fn find(&mut self, search: &Search, fuel: u64) -> Found {
        self.advance(u64::MAX);
        let last = self.head.trail.entries.saturating_sub(1);
        let from = search.from.min(last);
        let wanted = match &search.goal {
            Goal::Into => Wanted::Within(u32::MAX),
            Goal::Over => Wanted::Within(self.stop(from).level),
            Goal::Out => Wanted::Within(self.stop(from).level.saturating_sub(1)),
            Goal::Within(level) => Wanted::Within(*level),
            Goal::Breakpoints(fragments) => {
                let all = self.stage.fragments().into_iter();
                let marked = all.filter(|own| fragments.contains(&own.1));
                Wanted::Steps(marked.map(|own| own.0).collect())
            }
            Goal::Change(index) => Wanted::Change(self.timelines.slots().nth(*index)),
        };
        let (found, end) = match search.direction {
            Direction::Forwards => (self.find_after(from, &wanted, fuel), last),
            Direction::Backwards => (self.find_before(from, &wanted, fuel), 0),
        };
        match (found, wanted) {
            (Ok(position), _) => Found::At(position),
            (Err(reached), _) if reached == end => Found::End(end),
            (Err(reached), Wanted::Within(level)) => {
                Found::NotYet(Search::new(reached, search.direction, Goal::Within(level)))
            }
            (Err(from), _) => Found::NotYet(Search {
                from,
                ..search.clone()
            }),
        }
    }

    /// The error is the last position that has been looked at.
    fn find_after(&mut self, from: u64, wanted: &Wanted, fuel: u64) -> Result<u64, u64> {
        self.approach(from);
        let (mut replay, mut found) = (self.nearest(from + 1).clone(), None);
        let end = replay.spent.saturating_add(fuel);
        while replay.is_before(from + 1) || replay.verdict.is_none() && replay.spent < end {
            replay.advance(&self.stage, &self.test, STRIDE, |trail, entry| {
                if trail.entries > from && wanted.is(&self.stage.shapes, trail, entry) {
                    found.get_or_insert(trail.entries);
                }
            });
            if let Some(position) = found {
                return Ok(position);
            }
        }
        let reached = replay.trail.entries.saturating_sub(1);
        self.near = Some(replay);
        Err(reached)
    }

    /// Goes through the stretches between checkpoints, latest first. The error is as above.
    fn find_before(&self, mut from: u64, wanted: &Wanted, fuel: u64) -> Result<u64, u64> {
        let mut spent = 0;
        while from > 0 && spent <= fuel {
            let start = self.nearest(from - 1);
            let (mut replay, mut found) = (start.clone(), None);
            while replay.is_before(from - 1) {
                replay.advance(&self.stage, &self.test, STRIDE, |trail, entry| {
                    if trail.entries < from && wanted.is(&self.stage.shapes, trail, entry) {
                        found = Some(trail.entries);
                    }
                });
            }
            if let Some(position) = found {
                return Ok(position);
            }
            from = start.trail.entries;
            spent += replay.spent - start.spent;
        }
        Err(from)
    }
}

impl Wanted {
    fn is(&self, shapes: &Shapes, trail: &Trail, entry: Entry<'_>) -> bool {
        match (self, entry) {
            (Wanted::Within(level), _) => entry.is_stop() && trail.level(entry) <= *level,
            (Wanted::Steps(elements), Entry::Step(_, step)) => elements.contains(&step.element),
            (Wanted::Steps(_), Entry::Failure(..)) => true,
            (Wanted::Change(slot @ Some(_)), Entry::Change(store, write, target)) => {
                shapes.slot(store, write, target) == *slot
            }
            _ => false,
        }
    }
}
