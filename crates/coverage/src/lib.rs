//! Element and branch coverage of a model, and the `.cov` rules that shape it.
//!
//! What is counted is the model as it was loaded, whatever a run does to it, and the order of the
//! rules never changes a status. This crate runs nothing itself: steps reach it through a
//! [`Recorder`], and OCL stays behind [`QueryChecker`] and [`Queries`].

mod branches;
mod measure;
mod queries;
mod reason;
mod recorder;
mod row;
mod rules;
mod spread;
mod subject;

pub use queries::{Queries, QueryChecker};
pub use reason::Reason;
pub use recorder::Recorder;
pub use row::{Branch, Matrix, PointStatus, Row, Status, Tally};
pub use rules::Rules;
pub use subject::Subject;
