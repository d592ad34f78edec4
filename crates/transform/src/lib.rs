//! ATL transformations: parsed, checked, and run on the common store and machine.
//!
//! A module becomes expressions that ask a host for what only a transformation has: trace links,
//! caches and bindings. Source and target share one store, so OCL can see both. Nothing here knows
//! a particular metamodel, apart from the derived features of Ecore.

pub mod ast;
mod budget;
mod check;
mod generate;
mod hoist;
mod host;
mod lower;
mod metamodels;
mod parse;
mod query;
mod read;
mod record;
mod rules;
mod run;
mod transformation;

pub use budget::Budget;
pub use generate::Generator;
pub use metamodels::Metamodels;
pub use parse::parse;
pub use query::{Evaluator, Queries, Query, Reads, Stopped};
pub use read::load_code;
pub use record::{Link, Part, PartKind, Record, Tested, Written};
pub use run::Run;
pub use transformation::{Side, Transformation};
pub use vm::Fuel;
