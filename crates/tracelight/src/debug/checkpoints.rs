//! Evenly spaced copies of a run. When they become too many, every other one goes.

use language::Engine;

use crate::trace::Replay;

const MOST_CHECKPOINTS: usize = 512;
const MOST_BYTES: u64 = 128 << 20;
/// The fuel between the checkpoints of a short run.
const FIRST_GAP: u64 = 20_000;

/// Generous sizes of a loaded element, and of the frames of a step in progress.
const ELEMENT_BYTES: u64 = 256;
const STEP_BYTES: u64 = 512;

pub(super) struct Checkpoints {
    /// The first is the start of the run.
    replays: Vec<Replay>,
    gap: u64,
    model_bytes: u64,
    /// The most that a run has been seen to add. Its store keeps that room after a collection.
    run_bytes: u64,
}

impl Checkpoints {
    pub(super) fn new(start: &Replay) -> Checkpoints {
        Checkpoints {
            replays: vec![start.clone()],
            gap: FIRST_GAP,
            model_bytes: ELEMENT_BYTES * start.engine.model().store.element_count() as u64,
            run_bytes: 0,
        }
    }

    pub(super) fn all(&self) -> &[Replay] {
        &self.replays
    }

    /// The fuel at which the next one is to be taken.
    pub(super) fn due(&self) -> u64 {
        self.replays[self.replays.len() - 1].spent + self.gap
    }

    pub(super) fn offer(&mut self, replay: &Replay) {
        let store = &replay.engine.model().store;
        let bytes = 2 * store.allocated() + STEP_BYTES * replay.trail.stack.len() as u64;
        self.run_bytes = self.run_bytes.max(bytes);
        let room = (MOST_BYTES / (self.model_bytes + self.run_bytes).max(1)) as usize;
        while replay.verdict.is_none() && replay.spent >= self.due() {
            if self.replays.len() < room.min(MOST_CHECKPOINTS) {
                self.replays.push(replay.clone());
            } else {
                self.replays = self.replays.drain(..).step_by(2).collect();
                self.gap *= 2;
            }
        }
    }

    /// The last one to which the entry at a position is still to come.
    pub(super) fn before(&self, position: u64) -> &Replay {
        let count = self.replays.partition_point(|own| own.is_before(position));
        &self.replays[count - 1]
    }
}
