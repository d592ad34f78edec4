//! Loads a language from its files, and runs its models behind the [`Engine`] interface.
//!
//! Nothing here knows a particular language: what a model means comes from its ALE files.

mod ale;
mod checks;
mod descriptor;
mod engine;
mod evaluator;
mod inspect;
mod interface;
mod language;
mod roles;
mod scopes;

pub use ale::AleEngine;
pub use descriptor::Descriptor;
pub use engine::{Budget, Engine, Occurrence, Progress, QueryError, Stimulus};
pub use evaluator::Evaluator;
pub use interface::{Event, EventId, EventKind, Interface};
pub use language::Language;
pub use script::Ty;
pub use vm::Fuel;
