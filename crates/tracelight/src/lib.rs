//! The facade: a workspace of files in, plain reports out.

pub mod report;

pub use syntax::{Files, MemoryFiles};
