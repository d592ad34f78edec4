//! Follow-ups: edits of a source that make a relation's premise true.
//!
//! A search sees only input features, and never runs a processor. It is bounded by a number of
//! trials, and nothing in it is random but from the seed.

mod derived;
mod distance;
mod guided;
mod knobs;
mod recipe;
mod shrink;
mod step;
mod workbench;

pub use recipe::{Recipe, parse_recipes};
pub use step::Plan;
pub use workbench::{Quest, Workbench};
