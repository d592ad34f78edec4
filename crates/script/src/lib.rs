//! One expression language, in the dialects AQL, OCL and ATL, plus the statements of ALE:
//! parsed, checked, and compiled to one instruction set.
//!
//! Dialects differ only in parsing and lowering. Nothing here runs code; the standard library is
//! here because each operation's signature belongs beside its logic.

pub mod ast;
mod compile;
mod declare;
pub mod library;
mod parse;
mod program;
mod types;

pub use compile::{compile, compile_body, compile_query, sight};
pub use declare::declare;
pub use parse::{Dialect, atl, parse_behavior, parse_expression, parse_query, sketch_behavior};
pub use program::{
    Access, Arithmetic, Comparison, Constant, Effect, Fallback, Function, FunctionId, Handler,
    Instruction, Operand, Program, Register, Selector, Update,
};
pub use types::Ty;
