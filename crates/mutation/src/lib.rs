//! Edits of models: mutants, and the search for repairs.
//!
//! Everything here sees only a model, its language and its tests. Nothing knows a particular
//! language, and nothing is random but from a seed.

mod bench;
mod compare;
mod dice;
mod edit;
mod patch;
mod repair;
mod survey;
mod suspicion;
mod wodel;

pub use bench::{Bench, Parts, Trial, mutant_fuel};
pub use compare::{Difference, Tree, differences};
pub use dice::Dice;
pub use edit::{Change, Datum, Edit, Refusal};
pub use patch::Patcher;
pub use repair::{Findings, Merit, Repair, RepairSearch};
pub use suspicion::{Evidence, Suspicion};
pub use wodel::{Brood, Generator, Operator, generic_operators, parse_operators};
