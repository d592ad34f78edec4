//! Which elements and branches the tests reach.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Diagnostic, Element, Location, Verdict};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CoverageReport {
    /// Every element of the model, in document order.
    pub elements: Vec<Element>,
    /// One row for each test. An inconclusive test covers nothing.
    pub tests: Vec<CoverageRow>,
    /// What any test covers.
    pub total: CoverageRow,
    /// Why each element has its status in the total, by its fragment.
    pub reasons: BTreeMap<String, Reason>,
    /// A rule that could not be applied. The tests that it spoils cover nothing.
    pub problem: Option<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CoverageRow {
    pub name: String,
    /// Absent for the total.
    pub verdict: Option<Verdict>,
    pub covered: usize,
    /// The number of elements that are covered or not covered.
    pub traced: usize,
    /// To two decimals. Absent if no element is traced.
    pub percent: Option<f64>,
    /// The status of each element, by its fragment.
    pub elements: BTreeMap<String, Status>,
    /// Absent if the rules find no branch.
    pub branch_percent: Option<f64>,
    pub branches: Vec<BranchStatus>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    Covered,
    NotCovered,
    /// No test could cover it, or the rules ignore it.
    NotTraced,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BranchStatus {
    /// The fragment of the branching point.
    pub element: String,
    /// The fragment of the element that the branch leads to. Absent for `else`.
    pub target: Option<String>,
    pub covered: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reason {
    /// A clause that can follow "because".
    pub text: String,
    /// The coverage rule that decides, if one does.
    pub rule: Option<Location>,
    /// What the rule's author wrote about it.
    pub description: Option<String>,
    /// The fragment of the element that passes its coverage on to this one, or would.
    pub through: Option<String>,
}
