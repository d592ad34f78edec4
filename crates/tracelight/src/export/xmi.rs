//! The report models of Khorram et al. As in all XMI, a default value is left out: that of a
//! verdict is `PASS`, and that of a status is `COVERED`.

use syntax::path;
use tdl::Test;

use super::xml::{Attribute, Xml};
use super::{cause, message_cause, status, verdict_word};
use crate::report::{CoverageReport, CoverageRow, Status, TestReport, Verdict};

const XMI: [Attribute<'_>; 2] = [
    ("xmi:version", Some("2.0")),
    ("xmlns:xmi", Some("http://www.omg.org/XMI")),
];
pub(crate) const TESTS_URI: &str = "https://org.imt.tdl.testResult/TDLTestReport";
pub(crate) const COVERAGE_URI: &str = "http://coverage.metamodel/TestCoverage";
const TESTS: Attribute<'_> = ("xmlns:TDLTestReport", Some(TESTS_URI));
const COVERAGE: Attribute<'_> = ("xmlns:TestCoverage", Some(COVERAGE_URI));

/// The way from a report to the suite and the model that it speaks of.
pub(super) struct Links<'a> {
    suite: String,
    subject: String,
    tests: &'a [(Test, usize)],
}

pub(super) fn tests(report: &TestReport, links: &Links<'_>) -> String {
    let value = |verdict| {
        (
            "value",
            (verdict != Verdict::Pass).then(|| verdict_word(verdict)),
        )
    };
    Xml::document(
        "TDLTestReport:TestSuiteResult",
        &[XMI[0], XMI[1], TESTS],
        |xml| {
            link(xml, "testSuite", &links.suite, "/");
            for (result, (test, _)) in report.tests.iter().zip(links.tests) {
                let cause = cause(result);
                xml.nest(
                    "testCaseResults",
                    &[value(result.verdict), ("description", cause.as_deref())],
                    |xml| {
                        link(xml, "testCase", &links.suite, &fragment(test));
                        for (result, message) in result.messages.iter().zip(&test.messages) {
                            let cause = message_cause(result);
                            let id = ("tdlMessageId", Some(result.id.as_str()));
                            let attributes =
                                [id, value(result.verdict), ("description", cause.as_deref())];
                            let fragment = format!(
                                "{}/@behaviourDescription/@behaviour/@block/@behaviour.{}",
                                fragment(test),
                                message.behaviour
                            );
                            xml.nest("testMessageResults", &attributes, |xml| {
                                link(xml, "message", &links.suite, &fragment)
                            });
                        }
                    },
                );
            }
        },
    )
}

pub(super) fn elements(report: &CoverageReport, links: &Links<'_>) -> String {
    coverage(
        report,
        links,
        |row| row.percent,
        |xml, tag, row| {
            for element in &report.elements {
                let word = match status(row, &element.element) {
                    Status::Covered => None,
                    Status::NotCovered => Some("NOTCOVERED"),
                    Status::NotTraced => Some("NOTTRACED"),
                };
                xml.nest(tag, &[("coverageStatus", word)], |xml| {
                    links.element(xml, &element.element)
                });
            }
        },
    )
}

pub(super) fn branches(report: &CoverageReport, links: &Links<'_>) -> String {
    coverage(
        report,
        links,
        |row| row.branch_percent,
        |xml, tag, row| {
            for branches in row
                .branches
                .chunk_by(|one, next| one.element == next.element)
            {
                let word = match branches.iter().filter(|own| own.covered).count() {
                    0 => Some("NOTCOVERED"),
                    taken => (taken < branches.len()).then_some("PARTLYCOVERED"),
                };
                xml.nest(tag, &[("coverageStatus", word)], |xml| {
                    links.element(xml, &branches[0].element);
                    for branch in branches {
                        let status = ("coverageStatus", (!branch.covered).then_some("NOTCOVERED"));
                        xml.nest("relatedObjectCoverageStatus", &[status], |xml| {
                            branch.target.iter().for_each(|own| links.element(xml, own));
                        });
                    }
                });
            }
        },
    )
}

/// `statuses` writes those of one test, or of the suite, under the tag that it is given.
fn coverage(
    report: &CoverageReport,
    links: &Links<'_>,
    percent: fn(&CoverageRow) -> Option<f64>,
    statuses: impl Fn(&mut Xml, &str, &CoverageRow),
) -> String {
    let percent = |row| percent(row).map(|own| format!("{own:?}"));
    let total = percent(&report.total);
    let attributes = [
        XMI[0],
        XMI[1],
        COVERAGE,
        ("coveragePercentage", total.as_deref()),
    ];
    Xml::document("TestCoverage:TestSuiteCoverage", &attributes, |xml| {
        link(xml, "testSuite", &links.suite, "/");
        for (row, (test, _)) in report.tests.iter().zip(links.tests) {
            xml.nest(
                "testCaseCoverages",
                &[("coveragePercentage", percent(row).as_deref())],
                |xml| {
                    link(xml, "testCase", &links.suite, &fragment(test));
                    statuses(xml, "tcObjectCoverageStatus", row);
                },
            );
        }
        statuses(xml, "tsObjectCoverageStatus", &report.total);
    })
}

impl<'a> Links<'a> {
    pub(super) fn new(
        report: &str,
        suite: &str,
        subject: &str,
        tests: &'a [(Test, usize)],
    ) -> Links<'a> {
        let way_to = |file| model::encode_path(&path::relative(path::parent(report), file));
        Links {
            suite: way_to(suite),
            subject: way_to(subject),
            tests,
        }
    }

    fn element(&self, xml: &mut Xml, fragment: &str) {
        link(xml, "modelObject", &self.subject, fragment);
    }
}

fn link(xml: &mut Xml, reference: &str, file: &str, fragment: &str) {
    xml.empty(reference, &[("href", Some(&format!("{file}#{fragment}")))]);
}

fn fragment(test: &Test) -> String {
    format!("//@packagedElement.{}", test.declaration)
}
