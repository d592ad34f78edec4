//! Which tests and messages the Tests tab lists.

use tracelight::report::{TestReport, TestResult, Verdict};

use crate::words;

pub const TESTS_PER_PAGE: usize = 50;
pub const MESSAGES_PER_PAGE: usize = 25;
/// So many of the tests on a page that do not pass are unfolded unasked.
pub const UNFOLDED: usize = 5;
/// A suite of up to so many tests is taken in at a glance, and has no filter.
pub const FEW_TESTS: usize = 12;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// What a test's name must contain, in any letter case.
    pub words: String,
    pub hides_passing: bool,
}

impl Filter {
    /// The indexes of the tests that it lets through.
    pub fn apply(&self, report: &TestReport) -> Vec<usize> {
        let words = self.words.trim().to_lowercase();
        let fits = |test: &TestResult| {
            !(self.hides_passing && test.verdict == Verdict::Pass)
                && test.name.to_lowercase().contains(&words)
        };
        let tests = &report.tests;
        (0..tests.len())
            .filter(|&it| tests.len() <= FEW_TESTS || fits(&tests[it]))
            .collect()
    }
}

/// The first message from some index on that has gone wrong.
pub fn next_problem(test: &TestResult, from: usize) -> Option<usize> {
    (from..test.messages.len()).find(|&index| test.messages[index].problem.is_some())
}

/// The name and the text of a test to fill in.
pub fn new_test(is_taken: impl Fn(&str) -> bool) -> (String, String) {
    let name = words::free_name("new test", is_taken);
    let advice = "// First `set`, `run` or `send`. Then `check` or `expect`.";
    let text = format!("test \"{name}\" {{\n  {advice}\n  \n}}\n");
    (name, text)
}
