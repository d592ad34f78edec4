//! Test suites in TDL and in the short form: their library, parser, runner and printers.
//!
//! A suite is parsed, linked against a language and a model, and then run. The runner reaches the
//! model only through [`language::Engine`], and test and model take turns, so no clock is read.

mod ast;
mod export;
mod library;
mod link;
mod names;
mod parse;
mod run;
mod suite;
mod test;

pub use export::{to_short_form, to_standard_form};
pub use library::{LibraryFile, library};
pub use link::Linker;
pub use parse::{is_keyword, lexicon};
pub use run::{Listener, MessageOutcome, TestOutcome, TestRun, Verdict};
pub use suite::Suite;
pub use test::{Message, Sender, Test};
