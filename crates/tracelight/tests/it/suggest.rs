//! Suggested tests do what is claimed of them, once they are in the suite.

use tracelight::report::{MutationReport, SuggestionReport, Verdict};
use tracelight::{MemoryFiles, MutationSetup};

use crate::fixture::{assert_contains, example, files, open};
use crate::mutate::{LIFT, finish};

fn setup() -> MutationSetup {
    let mut setup = MutationSetup::default();
    setup.limit = 40;
    setup
}

fn suggest(files: MemoryFiles, slice: u64) -> (MutationReport, SuggestionReport) {
    let job = finish(&open(files), &setup());
    let mut search = job.start_suggestions();
    while !search.advance(slice) {}
    (job.report(), search.report())
}

/// Adds the suggestions to the suite, and holds them to their claims.
#[track_caller]
fn adopt(mut files: MemoryFiles, suite: &str) -> SuggestionReport {
    let (before, report) = suggest(files.clone(), u64::MAX);
    assert!(!report.tests.is_empty(), "{suite}");
    let added: String = report
        .tests
        .iter()
        .map(|test| format!("\n{}", test.text))
        .collect();
    files.insert(
        suite,
        format!("{}{added}", open(files.clone()).source(suite).unwrap()),
    );
    let workspace = open(files);
    let after = finish(&workspace, &setup()).report();
    let coverage = workspace.test().unwrap().coverage();
    for (test, index) in report.tests.iter().zip(before.tests.len()..) {
        assert_eq!(after.tests[index].verdict, Verdict::Pass, "{}", test.text);
        assert_contains(&test.text, "// Records today's behaviour");
        for id in &test.kills {
            let mutant = after.mutants.iter().find(|own| own.id == *id).unwrap();
            assert!(mutant.killed_by.contains(&index), "{}{mutant:?}", test.text);
        }
        for element in &test.covers {
            let status = coverage.tests[index].elements[&element.element];
            assert_eq!(status, tracelight::report::Status::Covered, "{}", test.text);
        }
    }
    assert!(after.survived <= report.survivors.len() && after.survived < before.survived);
    report
}

#[test]
fn a_machine_gets_short_tests_for_all_that_its_suite_misses() {
    let report = adopt(files(LIFT), "lift.tdl");
    assert_eq!((report.uncovered.len(), report.survivors.len()), (0, 0));
    let reaching = report
        .tests
        .iter()
        .find(|test| !test.covers.is_empty())
        .unwrap();
    assert_contains(&reaching.text, "  set unprocessedString = \"uo");
    assert_contains(&reaching.text, "check currentState = Roof");
}

#[test]
fn every_language_gets_tests_that_kill_survivors() {
    let ids = [
        "arduino/alarm",
        "bpmn/postage",
        "minijava/bank-account",
        "pssm/parcel-locker",
    ];
    for own in crate::fixture::examples()
        .iter()
        .filter(|own| ids.contains(&&*own.id))
    {
        adopt(example(&own.id), &own.suite);
    }
}

#[test]
fn a_boundary_is_found_and_an_equivalent_mutant_is_left() {
    let model = "--- Age.java
class Age {
  static boolean adult(int years) {
    return years >= 18;
  }
  static int same(int n) {
    return n * 1;
  }
}
--- age.tdl
test \"old\" { call Age.adult(70) check result = true }
test \"young\" { call Age.adult(3) check result = false }";
    let report = adopt(files(model), "age.tdl");
    let texts: String = report.tests.iter().map(|test| &*test.text).collect();
    for call in ["call Age.adult(18)", "call Age.adult(17)", "call Age.same("] {
        assert_contains(&texts, call);
    }
    assert_eq!(report.survivors.len(), 1, "only `n / 1` is left");
}

#[test]
fn of_two_twins_only_one_is_redundant() {
    let twin =
        "\ntest \"up again\" { set unprocessedString = \"u\" run check producedString = \"1\" }";
    let (_, report) = suggest(files(&format!("{LIFT}{twin}")), u64::MAX);
    assert_eq!(report.redundant, ["up again"]);
}

#[test]
fn slices_make_no_difference() {
    assert_eq!(suggest(files(LIFT), 1), suggest(files(LIFT), u64::MAX));
}

#[test]
fn no_suggestion_contradicts_a_failing_test() {
    let failing = "test \"out\" { set unprocessedString = \"ud\" run check currentState = Roof }";
    let (_, report) = suggest(files(&format!("{LIFT}\n{failing}")), u64::MAX);
    assert_contains(&report.remarks.concat(), "may well record its fault");
    let repeats = report
        .tests
        .iter()
        .filter(|own| own.text.contains("= \"ud\"\n"));
    assert_eq!((report.tests.is_empty(), repeats.count()), (false, 0));
}
