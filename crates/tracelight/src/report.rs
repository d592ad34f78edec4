//! What the engine answers, as plain data. Serialized, each report is the JSON that the command
//! line prints. Later releases may add fields and variants, but keep the ones that are here.

mod assist;
mod bundle;
mod contracts;
mod coverage;
mod debug;
mod diagnostic;
mod diagram;
mod example;
mod execution;
mod experiment;
mod follow_ups;
mod mutation;
mod play;
mod ranking;
mod relations;
mod repair;
mod source;
mod spectrum;
mod tests;
mod trace;
mod transformation;

pub use assist::*;
pub use bundle::*;
pub use contracts::*;
pub use coverage::{BranchStatus, CoverageReport, CoverageRow, Reason, Status};
pub use debug::*;
pub use diagnostic::{Diagnostic, Note, Severity};
pub use diagram::*;
pub use example::Example;
pub use execution::{QueryReport, RunReport};
pub use experiment::*;
pub use follow_ups::{FollowUp, FollowUpReport};
pub use mutation::*;
pub use play::*;
pub use ranking::{Exam, Formula, RankedElement, RankingReport, Score, TieGroup};
pub use relations::{
    CaseModel, Disagreement, FeatureInfo, FeatureValue, InputMetamodel, InputModel, Outcome,
    Outcomes, Pairs, ProcessorInfo, ProcessorKind, ProcessorRun, RelationInfo, RelationResult,
    RelationsOutline, RelationsReport, TestCase, TupleResult, Unjudged, UnjudgedCause,
};
pub use repair::*;
pub use source::{Element, Highlight, HighlightKind, Location};
pub use spectrum::{Counts, SpectrumReport, Standing, Suspect, TieBreak};
pub use tests::{MessageResult, Sender, TestReport, TestResult, Verdict};
pub use trace::{Change, EntryKind, TraceEntry, TraceReport};
pub use transformation::*;
