//! Mutation operators: Wodel's `.mutator` files, and those that follow from a metamodel alone.
//!
//! An operator turns a model into edits. Whether one makes a useful mutant is for a bench to say.

mod ast;
mod choices;
mod generate;
mod generic;
mod parse;
mod run;
mod select;
mod setting;

pub use ast::Operator;
pub use generate::{Brood, Generator};
pub use generic::generic_operators;
pub use parse::parse_operators;
