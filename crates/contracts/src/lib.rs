//! Contracts on what a transformation makes of a model, after Muñoz et al. 2022: their verdicts,
//! the evidence behind those, and the footprints that relate them to rules.
//!
//! A contract holds only if it is true. Every span that leaves this crate is a place in a file.
//! Nothing here ranks, or reads an input.

mod blame;
mod compile;
mod deepen;
mod faults;
mod footprint;
mod judge;
mod link;
mod mentions;
mod outline;
mod parse;
mod seed;
mod shape;
mod words;

pub use blame::{Blame, Slice};
pub use compile::{Contract, Contracts};
pub use faults::Faults;
pub use footprint::{Footprint, Footprints, Item, Matching};
pub use judge::{Evidence, Judge, Verdict, Violation};
pub use outline::{Declared, Heading, Outline, Surroundings};
pub use seed::{Mutation, mutations};
