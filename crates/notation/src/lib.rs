//! Grammar-driven parsing and printing of models.
//!
//! Printed text reads back as the same model, under any grammar: what the grammar cannot say is
//! written in escapes, and the printer reads its own text to make sure. This crate knows no
//! particular language, and reaches a language's scoping rules only through [`Scopes`].

mod grammar;
mod names;
mod outline;
mod print;
mod read;
mod scopes;
pub mod words;

pub use grammar::Grammar;
pub use print::{Nameable, Template};
pub use read::Expectation;
pub use scopes::{Scope, Scopes};
