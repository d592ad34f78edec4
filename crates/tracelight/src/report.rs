//! What the engine answers, as plain data. Serialized, each report is the JSON that the command
//! line prints. Later releases may add fields and variants, but keep the ones that are here.

mod coverage;
mod diagnostic;
mod example;
mod execution;
mod ranking;
mod source;
mod tests;
mod trace;

pub use coverage::{BranchStatus, CoverageReport, CoverageRow, Reason, Status};
pub use diagnostic::{Diagnostic, Note, Severity};
pub use example::Example;
pub use execution::{QueryReport, RunReport};
pub use ranking::{Exam, Formula, RankedElement, RankingReport, Score, TieGroup};
pub use source::{Element, Highlight, HighlightKind, Location};
pub use tests::{MessageResult, Sender, TestReport, TestResult, Verdict};
pub use trace::{Change, EntryKind, TraceEntry, TraceReport};
