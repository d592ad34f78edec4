//! The debugger's keys, and the drawing of timelines and changes.

use tracelight::report::{Direction, Timeline};

use super::Stride;
use crate::words;

/// The bytes that are kept of a long start which two values share.
const SHARED: usize = 10;

/// A timeline as SVG paths, in a box that is 1,000 wide and 10 high.
#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    /// A number's course, as steps. Any other value has a flat line.
    pub course: String,
    /// A dot for each change.
    pub dots: String,
}

impl Plot {
    pub fn new(timeline: &Timeline, total: u64) -> Plot {
        let numbers = timeline.marks.iter().filter_map(|mark| mark.1);
        let numbers = numbers.chain(timeline.start);
        let lowest = numbers.clone().fold(f64::INFINITY, f64::min);
        let highest = numbers.fold(f64::NEG_INFINITY, f64::max);
        let height = |number: Option<f64>| match number {
            Some(number) if highest > lowest => 10.0 * (highest - number) / (highest - lowest),
            _ => 5.0,
        };
        let (mut course, mut dots) = (String::new(), String::new());
        if timeline.start.is_some() || highest <= lowest {
            course = format!("M0 {:.1}", height(timeline.start));
        }
        for &(position, number) in &timeline.marks {
            let x = 1000.0 * position as f64 / total.saturating_sub(1).max(1) as f64;
            let y = height(number);
            course += &match course.is_empty() {
                true => format!("M{x:.0} {y:.1}"),
                false => format!("H{x:.0}V{y:.1}"),
            };
            dots += &format!("M{x:.0} {y:.1}h0");
        }
        course += "H1000";
        Plot { course, dots }
    }
}

/// The change that is meant by a click at some share of a timeline's width.
pub fn nearest_mark(timeline: &Timeline, total: u64, share: f64) -> Option<u64> {
    let clicked = (share * total.saturating_sub(1) as f64).round() as u64;
    let positions = timeline.marks.iter().map(|mark| mark.0);
    positions.min_by_key(|position| position.abs_diff(clicked))
}

/// A value before and after a change, without a long shared start that would hide the change.
pub fn abridge(before: &str, after: &str) -> [String; 2] {
    let [shared, ..] = words::difference(before, after);
    let cut = shared.ceil_char_boundary(shared.len().saturating_sub(SHARED));
    [before, after].map(|value| match cut {
        0..=SHARED => value.into(),
        _ => format!("…{}", &value[cut..]),
    })
}

/// The move that a key stands for. With Shift, a letter goes backwards.
pub fn shortcut(key: &str, has_shift: bool) -> Option<(Direction, Stride)> {
    let direction = if has_shift {
        Direction::Backwards
    } else {
        Direction::Forwards
    };
    Some(match key.to_ascii_lowercase().as_str() {
        "arrowright" => (Direction::Forwards, Stride::Into),
        "arrowleft" => (Direction::Backwards, Stride::Into),
        "i" => (direction, Stride::Into),
        "o" => (direction, Stride::Over),
        "u" => (direction, Stride::Out),
        "c" => (direction, Stride::Continue),
        _ => return None,
    })
}
