//! Metamorphic relations in the notation of GOTTEN (Cañizares et al. 2021), and their tuples.
//!
//! Each model is boiled down once to a [`Profile`], so judging a tuple evaluates no OCL and walks
//! no model. Nothing here executes a model: the outputs of runs are handed in.

pub mod ast;
mod check;
mod content;
mod datum;
mod followup;
mod graft;
mod parse;
pub mod probes;
mod profile;
mod project;
mod recorded;
mod relation;
mod stimuli;
mod term;
mod tuples;

pub use datum::{Datum, Items, Sort};
pub use followup::{Plan, Quest, Recipe, Workbench, parse_recipes};
pub use graft::graft;
pub use parse::{lexicon, parse_formula, parse_processors, sketch};
pub use profile::{Profile, Profiler};
pub use project::{Domain, InputFeature, Languages, Origin, Project, Specimen};
pub use recorded::{Recorded, misspelt, read_outputs};
pub use relation::{Outcome, Relation, Variable};
pub use stimuli::{Script, Stimuli};
pub use term::{Binary, Side, Term, Tolerance, Unary};
pub use tuples::{Pairs, Tuples};
