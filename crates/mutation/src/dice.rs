//! Random numbers from a seed, the same on every platform.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

#[derive(Clone, Debug)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// Each `purpose` has numbers of its own, so that one use does not shift those of another.
    pub fn new(seed: u64, purpose: impl IntoIterator<Item = u64>) -> Dice {
        let mut numbers = ChaCha8Rng::seed_from_u64(seed);
        let mix = |stream: u64, part: u64| (stream ^ part).wrapping_mul(0x100_0000_01b3);
        numbers.set_stream(purpose.into_iter().fold(0xcbf2_9ce4_8422_2325, mix));
        Dice(numbers)
    }

    /// From `from` up to `to`, which is left out unless the two are equal.
    pub fn between(&mut self, from: i64, to: i64) -> i64 {
        from.wrapping_add_unsigned(self.0.next_u64() % to.abs_diff(from).max(1))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.between(0, count as i64) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Keeps `count` of the items, each as likely as another, in their order.
    pub fn thin<T>(&mut self, items: &mut Vec<T>, count: usize) {
        let (mut left, mut wanted) = (items.len(), count);
        items.retain(|_| {
            let is_kept = self.below(left) < wanted;
            (left, wanted) = (left - 1, wanted - usize::from(is_kept));
            is_kept
        });
    }
}
