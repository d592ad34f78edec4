#![allow(clippy::unwrap_used)]

mod expressions;
mod formulas;
mod properties;
mod rankings;

use fixedbitset::FixedBitSet;
use tracelight_rank::{Formula, Ranking, Spectrum};

/// Each test is `F` or `P` for its verdict, a space, and then `x` or `.` for each element.
fn spectrum(tests: &[&str]) -> Spectrum {
    let row = |test: &&str| {
        let covered = test[2..].match_indices('x').map(|(element, _)| element);
        (test.starts_with('F'), covered.collect::<FixedBitSet>())
    };
    Spectrum::new(0..tests[0].len() - 2, tests.iter().map(row))
}

fn rank(formula: &str, tests: &[&str]) -> Ranking {
    let formula = Formula::named(formula).unwrap();
    spectrum(tests).rank(formula).unwrap()
}
