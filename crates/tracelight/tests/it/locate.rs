//! The default ranking, and the search for repairs.

use tracelight::report::{RankingReport, Repair, RepairReport};
use tracelight::{MemoryFiles, Workspace};

use crate::fixture::{self, assert_contains};

fn locate(files: &MemoryFiles, edits: Option<usize>) -> RankingReport {
    let results = fixture::open(files.clone()).test().unwrap();
    results.start_locating(edits).unwrap().finish()
}

fn search(files: &MemoryFiles) -> RepairReport {
    locate(files, None).search.unwrap()
}

/// The line and the text of the element that ranks first, which must be alone there.
fn suspect(report: &RankingReport) -> (u32, &str) {
    let first = &report.ranking[0];
    assert_eq!(first.worst, 1, "{report:#?}");
    (
        first.element.location.as_ref().unwrap().line,
        &first.element.text,
    )
}

fn repaired(files: &MemoryFiles, repair: &Repair) -> (String, Workspace) {
    let (mut files, path) = (files.clone(), &repair.diff.file);
    let text = repair
        .applied_to(fixture::open(files.clone()).source(path).unwrap())
        .unwrap();
    files.insert(path, text.as_str());
    (text, fixture::open(files))
}

fn failed(workspace: &Workspace) -> usize {
    let report = workspace.test().unwrap().tests();
    report.tests.len() - report.passed
}

#[test]
fn the_write_that_gives_no_event_is_first_with_and_without_a_search() {
    let files = fixture::example("arduino/alarm");
    let plain = locate(&files, Some(0));
    assert_eq!(suspect(&plain), (16, "alarm = 1"));
    assert_contains(
        plain.ranking[0].reason.as_ref().unwrap(),
        "an event was due",
    );
    assert!(plain.search.is_none() && plain.ranking.iter().all(|own| own.reason.is_some()));
    let results = fixture::open(files.clone()).test().unwrap();
    assert_eq!(results.ranking(None).unwrap(), plain);
    assert!(results.ranking(Some("ochiai")).unwrap().ranking[0].worst > 1);

    let searched = locate(&files, None);
    assert_eq!(suspect(&searched), (16, "alarm = 1"));
    let repair = &searched.search.unwrap().repairs[0];
    assert_eq!((repair.end - repair.start, &*repair.replacement), (1, "0"));
}

#[test]
fn a_missing_transition_is_pointed_at_and_added() {
    let files = fixture::example("fsm/bit-shifter");
    let plain = locate(&files, Some(0));
    assert_eq!(suspect(&plain), (11, "state One {"));
    assert_contains(plain.ranking[0].reason.as_ref().unwrap(), "got stuck here");
    let repairs = search(&files).repairs;
    assert_eq!(repairs.len(), 1);
    let (text, _) = repaired(&files, &repairs[0]);
    assert_contains(&text, "-> Zero\n    on \"1\" / \"1\" -> One\n  }\n");
    assert!(text.starts_with("// Shifts a string"));
}

#[test]
fn every_repair_of_an_example_makes_its_suite_pass() {
    let mut languages = Vec::new();
    for example in fixture::examples() {
        let files = fixture::example(&example.id);
        for repair in locate(&files, Some(150))
            .search
            .iter()
            .flat_map(|own| &own.repairs)
        {
            let (text, workspace) = repaired(&files, repair);
            assert_eq!(failed(&workspace), 0, "{}: {text}", example.id);
            languages.extend(example.id.split('/').next().map(String::from));
        }
    }
    languages.sort();
    languages.dedup();
    assert!(languages.len() >= 4, "{languages:?}");
}

const LOOP: &str = r#"
--- tracelight.json
{ "version": 1, "language": "fsm", "model": "m.fsm", "suite": "m.tdl" }
--- m.fsm
machine M {
  initial A
  state A { on "a" / "x" -> B }
  state B { on "a" / "y" -> C }
  state C { on "a" / "z" -> C }
  state D { on "a" / "x" -> D }
}
--- m.tdl
test "two" { set unprocessedString = "aa" run check producedString = "xy" }
test "three" { set unprocessedString = "aaa" run check producedString = "xyx" }
"#;

#[test]
fn several_repairs_come_with_a_test_that_tells_them_apart() {
    let files = fixture::files(LOOP);
    let report = search(&files);
    let texts: Vec<_> = report
        .repairs
        .iter()
        .map(|own| repaired(&files, own).0)
        .collect();
    for wanted in [r#""y" -> A"#, r#""y" -> D"#, r#""x" -> C"#] {
        assert!(
            texts.iter().any(|own| own.contains(wanted)),
            "{wanted}: {texts:#?}"
        );
    }
    assert!(!report.tests.is_empty());
    for test in &report.tests {
        let files = fixture::with(files.clone(), &format!("--- m.tdl\n{}", test.text));
        assert_eq!(failed(&repaired(&files, &report.repairs[0]).1), 0);
        assert!(!test.rules_out.is_empty());
        for number in &test.rules_out {
            assert_eq!(failed(&repaired(&files, &report.repairs[number - 1]).1), 1);
        }
    }
}

#[test]
fn neither_the_slices_nor_the_order_of_the_tests_matter() {
    let files = fixture::files(LOOP);
    let whole = locate(&files, None);
    let mut job = fixture::open(files.clone())
        .test()
        .unwrap()
        .start_locating(None)
        .unwrap();
    while !job.advance(700) {
        assert_eq!(job.report().ranking.len(), whole.ranking.len());
    }
    assert_eq!(job.report(), whole);

    let tests: Vec<&str> = LOOP.lines().rev().take(2).collect();
    let reversed = fixture::with(files, &format!("--- m.tdl\n{}", tests.join("\n")));
    assert_eq!(locate(&reversed, None).ranking, whole.ranking);
}

#[test]
fn the_search_keeps_to_its_limit() {
    let report = locate(&fixture::example("fsm/bit-shifter"), Some(2))
        .search
        .unwrap();
    assert_eq!((report.tried, report.limit, report.finished), (2, 2, true));
    assert_eq!(report.repairs, []);
}

#[test]
fn with_two_faults_an_edit_that_mends_one_of_them_counts() {
    let suite = r#"--- m.tdl
test "first" { set unprocessedString = "a" run check producedString = "p" }
test "first too" { set unprocessedString = "a" run check producedString = "p" }
test "fourth" { set currentState = D set unprocessedString = "a" run check producedString = "q" }
"#;
    let report = locate(&fixture::with(fixture::files(LOOP), suite), None);
    assert_eq!(suspect(&report).0, 3);
    assert_contains(
        report.ranking[0].reason.as_ref().unwrap(),
        "make 2 of 3 failing tests pass",
    );
    assert_eq!(report.search.unwrap().repairs, []);
}

#[test]
fn an_endless_model_is_repaired_too() {
    let files = fixture::with(
        fixture::files(LOOP),
        r#"--- m.fsm
machine M { initial A state A { / "x" -> A } }
--- m.tdl
test "one" { set unprocessedString = "a" run check producedString = "x" }
"#,
    );
    assert_contains(
        &repaired(&files, &search(&files).repairs[0]).0,
        r#"{ on "a" / "x" -> A }"#,
    );
}
