//! Keeps what coverage needs of a run, in memory that does not grow with the run's length.

use fixedbitset::FixedBitSet;
use model::{ActivityId, ElementId, Observer, Step, Store};
use rustc_hash::{FxHashMap, FxHashSet};

/// The number of different ways through one branching point that are kept.
pub(crate) const WAYS: usize = 4096;

/// Observes one test. [`crate::Subject::recorder`] makes it.
///
/// Which branches a point has is known only after the run. So for each element that may be a
/// point, it keeps the different ways through it: the sets of elements whose steps were directly
/// nested in one of its own steps.
#[derive(Clone, Debug)]
pub struct Recorder {
    /// A bit for each loaded element.
    stepped: FixedBitSet,
    points: FixedBitSet,
    ways: FxHashMap<ElementId, Ways>,
    activity: ActivityId,
    open: OpenSteps,
    /// Only the activities that have open steps.
    suspended: FxHashMap<ActivityId, OpenSteps>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ways {
    pub(crate) kept: FxHashSet<Box<[ElementId]>>,
    pub(crate) overflowed: bool,
}

#[derive(Clone, Debug, Default)]
struct OpenSteps {
    depth: usize,
    /// The open steps of points, innermost last. The others need only be counted.
    frames: Vec<Frame>,
    /// The ways of all the frames so far, one after the other.
    nested: Vec<ElementId>,
}

#[derive(Clone, Copy, Debug)]
struct Frame {
    point: ElementId,
    depth: usize,
    /// Where its way starts in `nested`.
    start: usize,
    /// The length of its way when repeats were last taken out.
    distinct: usize,
}

impl Recorder {
    pub(crate) fn new(points: FixedBitSet) -> Recorder {
        Recorder {
            stepped: FixedBitSet::with_capacity(points.len()),
            points,
            ways: FxHashMap::default(),
            activity: ActivityId::default(),
            open: OpenSteps::default(),
            suspended: FxHashMap::default(),
        }
    }

    pub(crate) fn has_stepped(&self, element: ElementId) -> bool {
        self.stepped.contains(element.index())
    }

    /// Absent if no step of the point has ended normally.
    pub(crate) fn ways(&self, point: ElementId) -> Option<&Ways> {
        self.ways.get(&point)
    }

    fn close(&mut self, frame: Frame) {
        let nested = &mut self.open.nested;
        remove_repeats(nested, frame.start);
        let (way, ways) = (
            &nested[frame.start..],
            self.ways.entry(frame.point).or_default(),
        );
        if !ways.kept.contains(way) {
            if ways.kept.len() < WAYS || way.is_empty() {
                ways.kept.insert(way.into());
            } else {
                ways.overflowed = true;
            }
        }
        nested.truncate(frame.start);
    }
}

impl Observer for Recorder {
    #[inline]
    fn begin(&mut self, _store: &Store, Step { element, .. }: Step<'_>) {
        let open = &mut self.open;
        open.depth += 1;
        if element.index() >= self.stepped.len() {
            return;
        }
        self.stepped.insert(element.index());
        if let Some(frame) = open.frames.last_mut()
            && frame.depth + 1 == open.depth
        {
            open.nested.push(element);
            if open.nested.len() - frame.start > 2 * frame.distinct + 16 {
                remove_repeats(&mut open.nested, frame.start);
                frame.distinct = open.nested.len() - frame.start;
            }
        }
        if self.points.contains(element.index()) {
            open.frames.push(Frame {
                point: element,
                depth: open.depth,
                start: open.nested.len(),
                distinct: 0,
            });
        }
    }

    #[inline]
    fn end(&mut self) {
        let depth = self.open.depth;
        self.open.depth = depth.saturating_sub(1);
        if let Some(frame) = self.open.frames.pop_if(|frame| frame.depth == depth) {
            self.close(frame);
        }
    }

    fn fail(&mut self) {
        self.open = OpenSteps::default();
    }

    fn switch(&mut self, activity: ActivityId) {
        let left = std::mem::replace(&mut self.activity, activity);
        if self.open.depth > 0 {
            self.suspended.insert(left, std::mem::take(&mut self.open));
        }
        if let Some(resumed) = self.suspended.remove(&activity) {
            self.open = resumed;
        }
    }
}

/// Sorts the elements from `start` on, and leaves each of them once.
fn remove_repeats(elements: &mut Vec<ElementId>, start: usize) {
    elements[start..].sort_unstable();
    let mut end = start;
    for index in start..elements.len() {
        if end == start || elements[end - 1] != elements[index] {
            elements[end] = elements[index];
            end += 1;
        }
    }
    elements.truncate(end);
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use model::{Declarations, Metamodel};

    use super::*;

    #[test]
    fn a_long_run_takes_no_more_room_than_a_short_one() {
        let store = Store::new(Arc::new(Metamodel::new(Declarations::new()).unwrap()));
        let step = |element| Step {
            element: ElementId(element),
            operation: "run",
        };
        let mut points = FixedBitSet::with_capacity(10);
        points.insert_range(..);
        let mut recorder = Recorder::new(points);
        recorder.begin(&store, step(0));
        for round in 1..20_000 {
            for activity in [round, 0] {
                recorder.switch(ActivityId(activity));
                recorder.begin(&store, step(1 + round % 9));
                recorder.begin(&store, step(10 + round));
                recorder.end();
                recorder.end();
            }
        }
        assert!(recorder.open.nested.capacity() <= 64);
        assert!(recorder.suspended.is_empty());
        recorder.end();
        assert!(recorder.ways.values().all(|ways| ways.kept.len() == 1));
        let way = recorder.ways[&ElementId(0)].kept.iter().next().unwrap();
        assert_eq!(way.len(), 9);
    }
}
