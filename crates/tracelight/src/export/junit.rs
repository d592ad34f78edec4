//! JUnit XML, within the schema by which Jenkins checks it.

use syntax::path;

use super::xml::Xml;
use super::{cause, verdict_word};
use crate::report::{TestReport, TestResult, Verdict};

/// An inconclusive test is an `error`: as `skipped`, it would leave a build green.
pub(super) fn report(report: &TestReport, suite: &str) -> String {
    let name = Some(path::stem(suite));
    let counts =
        [report.tests.len(), report.failed, report.inconclusive].map(|own| own.to_string());
    let [tests, failures, errors] = counts.each_ref().map(|own| Some(own.as_str()));
    let totals = [
        ("name", name),
        ("tests", tests),
        ("failures", failures),
        ("errors", errors),
    ];
    Xml::document("testsuites", &totals, |xml| {
        let more = [("skipped", Some("0")), ("file", Some(suite))];
        xml.nest("testsuite", &[&totals[..], &more].concat(), |xml| {
            for test in &report.tests {
                let names = [("name", Some(test.name.as_str())), ("classname", name)];
                if test.verdict == Verdict::Pass && test.output.is_empty() {
                    xml.empty("testcase", &names);
                } else {
                    xml.nest("testcase", &names, |xml| outcome(xml, test));
                }
            }
        });
    })
}

fn outcome(xml: &mut Xml, test: &TestResult) {
    if test.verdict != Verdict::Pass {
        let tag = if test.verdict == Verdict::Fail {
            "failure"
        } else {
            "error"
        };
        let cause = cause(test);
        let attributes = [
            ("type", Some(verdict_word(test.verdict))),
            ("message", cause.as_deref()),
        ];
        xml.text(tag, &attributes, &details(test));
    }
    if !test.output.is_empty() {
        xml.text("system-out", &[], &test.output.join("\n"));
    }
}

fn details(test: &TestResult) -> String {
    let mut lines = Vec::new();
    for message in test.messages.iter().filter(|own| !own.skipped) {
        lines.extend(message.problem.iter().map(ToString::to_string));
        lines.extend(
            message
                .expected
                .iter()
                .map(|own| format!("  expected: {own}")),
        );
        lines.extend(
            message
                .actual
                .iter()
                .map(|own| format!("    actual: {own}")),
        );
    }
    lines.extend(test.problem.iter().map(ToString::to_string));
    lines.join("\n")
}
