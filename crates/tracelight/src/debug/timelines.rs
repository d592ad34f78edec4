//! When each value changes, in a bounded number of marks.

use model::{Store, Value, Write};
use rustc_hash::FxHashMap;

use crate::report::Timeline;
use crate::trace::{Shapes, Slot, Stage, Target};

const MOST_TIMELINES: usize = 200;
const MOST_MARKS: usize = 128;

#[derive(Default)]
pub(super) struct Timelines {
    lines: Vec<Line>,
    indexes: FxHashMap<Slot, usize>,
}

struct Line {
    slot: Slot,
    is_variable: bool,
    changes: u64,
    start: Option<f64>,
    marks: Vec<(u64, Option<f64>)>,
    /// The least distance between two marks. The last mark is always the latest change.
    gap: u64,
}

impl Timelines {
    pub(super) fn note(
        &mut self,
        shapes: &Shapes,
        position: u64,
        store: &Store,
        write: Write,
        target: Target,
    ) {
        let Some(slot) = shapes.slot(store, write, target) else {
            return;
        };
        let number = |value| match shapes.unwrap(store, value) {
            Value::Integer(number) => Some(number as f64),
            Value::Real(number) => Some(number).filter(|own| own.is_finite()),
            Value::Boolean(truth) => Some(f64::from(truth)),
            _ => None,
        };
        let (before, after) = match target {
            Target::Feature if store.is_kept(write.element) => (write.before, write.after),
            Target::Variable(_) => (Value::Null, write.after),
            Target::NewVariable(variable) => (Value::Null, Value::Element(variable)),
            Target::Feature | Target::Item(_) => (Value::Null, Value::Null),
        };
        let index = self.index(slot).unwrap_or(self.lines.len());
        if index == MOST_TIMELINES {
            return;
        } else if index == self.lines.len() {
            self.indexes.insert(slot, index);
            self.lines.push(Line {
                slot,
                is_variable: !matches!(target, Target::Feature),
                changes: 0,
                start: number(before),
                marks: Vec::new(),
                gap: 0,
            });
        }
        self.lines[index].add(position, number(after));
    }

    pub(super) fn index(&self, slot: Slot) -> Option<usize> {
        self.indexes.get(&slot).copied()
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> + '_ {
        self.lines.iter().map(|line| line.slot)
    }

    pub(super) fn report(&self, stage: &Stage) -> Vec<Timeline> {
        let timeline = |line: &Line| Timeline {
            name: if line.is_variable {
                let name = stage.store().name(line.slot.0).unwrap_or_default();
                let scope = stage.scope(line.slot.0);
                scope.map_or(name.into(), |scope| format!("{name} in {scope}"))
            } else {
                stage.title(line.slot)
            },
            changes: line.changes,
            start: line.start,
            marks: line.marks.clone(),
        };
        self.lines.iter().map(timeline).collect()
    }
}

impl Line {
    fn add(&mut self, position: u64, number: Option<f64>) {
        self.changes += 1;
        if self.marks.len() == MOST_MARKS {
            let gap = 2 * (position - self.marks[0].0) / MOST_MARKS as u64;
            self.gap = gap.max(2 * self.gap);
            self.marks
                .dedup_by(|later, kept| later.0 - kept.0 < self.gap);
        }
        if matches!(self.marks[..], [.., (kept, _), (last, _)] if last - kept < self.gap) {
            self.marks.pop();
        }
        self.marks.push((position, number));
    }
}
