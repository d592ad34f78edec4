//! Spectra, the formulas that score them, and rankings with their ties and EXAM.
//!
//! This crate knows nothing of models: an element is a number. Under a published formula, two
//! elements tie exactly if their scores are mathematically equal. No score is NaN, and the order of
//! the tests never matters.

mod expression;
mod formula;
mod ranking;
mod score;
mod spectrum;
mod ties;

pub use expression::Expression;
pub use formula::{FORMULAS, Formula};
pub use ranking::{Exam, Ranked, Ranking, Tie, TieReason};
pub use spectrum::{Counts, Spectrum};
