//! The rows of a level, which hold blocks and labels in turn. An edge turns only between rows.

use std::collections::BTreeMap;

use super::Work;
use super::level::Level;
use crate::geometry::Point;

/// The space that a gap gains for each pixel that an edge moves sideways in it, and the most.
const SLOPE: f64 = 0.16;
const MOST_GAINED: f64 = 70.0;

/// Half the height of each row, by its middle.
#[derive(Default)]
pub(super) struct Rows(BTreeMap<i64, f64>);

impl Rows {
    pub(super) fn add(&mut self, middle: f64, height: f64) {
        let half = self.0.entry(key(middle)).or_default();
        *half = half.max(height / 2.0);
    }

    pub(super) fn half(&self, middle: f64) -> f64 {
        self.0.get(&key(middle)).copied().unwrap_or(0.0)
    }
}

fn key(middle: f64) -> i64 {
    middle.round() as i64
}

impl Work<'_> {
    /// Widens the gaps in which edges go far sideways, where they would run into one another.
    pub(super) fn loosen(&mut self, level: &Level) {
        let mut gains = BTreeMap::<i64, f64>::new();
        for hop in level.hops.iter().map(|&own| &self.hops[own]) {
            let end =
                |block: Option<usize>| block.map(|own| (self.centres[own], self.sizes[own].x));
            let inner = hop.points.iter().map(|&own| (own, 0.0));
            let stops: Vec<_> = end(hop.from)
                .into_iter()
                .chain(inner)
                .chain(end(hop.to))
                .collect();
            for [(upper, upper_width), (lower, lower_width)] in stops.array_windows() {
                let sideways = (upper.x - lower.x).abs() - (upper_width + lower_width) / 2.0;
                let gain = gains.entry(key(lower.y)).or_default();
                *gain = gain.max((sideways * SLOPE).round().min(MOST_GAINED));
            }
        }
        let mut total = 0.0;
        for gain in gains.values_mut() {
            total += *gain;
            *gain = total;
        }
        self.displace(level, |place| {
            let gain = gains.range(..=key(place.y)).next_back();
            Point {
                y: place.y + gain.map_or(0.0, |own| *own.1),
                ..place
            }
        });
    }
}
