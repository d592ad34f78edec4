//! The spectrum in the three files that GZoltar writes, which tools for fault localization read.

use rustc_hash::FxHashSet;
use syntax::path;

use super::{status, traced, verdict_word};
use crate::report::{CoverageReport, Element, Status, Verdict};

/// `counted` tells which tests count for the ranking. The format has no place for the others.
pub(super) fn files(
    report: &CoverageReport,
    counted: &[bool],
    suite: &str,
    subject: &str,
) -> [(&'static str, String); 3] {
    let elements: Vec<&Element> = traced(report).collect();
    let (suite, subject) = (word(path::stem(suite)), word(path::stem(subject)));
    let mut spectra = String::from("name\n");
    for element in &elements {
        // This is the shape of a line of Java: package$Class#method(parameters):line.
        spectra += &format!(
            "{subject}${}#{}({}):{}\n",
            word(&element.class),
            word(element.name.as_deref().unwrap_or_default()),
            element.element,
            element.location.as_ref().map_or(0, |own| own.line),
        );
    }
    let (mut matrix, mut tests) = (
        String::new(),
        String::from("name,outcome,runtime,stacktrace\n"),
    );
    let mut names = FxHashSet::default();
    for (index, test) in report
        .tests
        .iter()
        .enumerate()
        .filter(|(index, _)| counted[*index])
    {
        let verdict = test.verdict.unwrap_or(Verdict::Pass);
        matrix.extend(elements.iter().map(|own| {
            if status(test, &own.element) == Status::Covered {
                "1 "
            } else {
                "0 "
            }
        }));
        matrix += if verdict == Verdict::Pass {
            "+\n"
        } else {
            "-\n"
        };
        let mut name = word(&test.name);
        if !names.insert(name.clone()) {
            name += &format!("[{}]", index + 1);
        }
        tests += &format!("{suite}#{name},{},0,\n", verdict_word(verdict));
    }
    [
        ("matrix.txt", matrix),
        ("spectra.csv", spectra),
        ("tests.csv", tests),
    ]
}

/// These files know no quoting, so their readers split them at punctuation.
fn word(name: &str) -> String {
    if name.is_empty() {
        return "_".into();
    }
    name.replace(|own: char| !own.is_alphanumeric(), "_")
}
