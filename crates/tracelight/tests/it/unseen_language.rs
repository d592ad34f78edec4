//! A language that is no state machine, given only as `.dsl`, `.ecore` and `.ale` files.

use tracelight::report::{EntryKind, Status, Verdict};
use tracelight::{Form, MemoryFiles};

use crate::fixture::{self, assert_contains, open, open_with, problems, tests};

/// The ledger with another suite.
fn ledger(suite: &str) -> tracelight::Workspace {
    let files = fixture::with(fixture::folder("ledger"), &format!("--- own.tdl\n{suite}"));
    open_with(files, |setup| setup.path = "own.tdl".into())
}

fn verdicts(files: MemoryFiles) -> Vec<Verdict> {
    tests(&open(files))
        .iter()
        .map(|test| test.verdict)
        .collect()
}

#[test]
fn it_is_tested_covered_and_ranked() {
    let workspace = open(fixture::folder("ledger"));
    assert_eq!(workspace.diagnostics(), []);
    let results = workspace.test().unwrap();
    let report = results.tests();
    assert_eq!((report.passed, report.failed), (2, 1));
    assert_eq!(
        problems(&report.tests[2]),
        "family.tdlan2:28:30: `balance` of Account savings is not as expected [expected 70, got 0]"
    );
    let coverage = results.coverage();
    assert_eq!(coverage.total.percent, Some(80.0));
    assert_eq!(coverage.total.elements["/"], Status::NotTraced);
    assert_eq!(coverage.total.elements["//@accounts.2"], Status::NotCovered);
    assert_eq!(coverage.tests[1].percent, Some(0.0));
    let ranking = results.ranking(Some("Tarantula")).unwrap();
    assert_eq!((ranking.ranking.len(), ranking.ranking[0].worst), (5, 4));
}

#[test]
fn its_written_library_gives_the_same_results() {
    let mut files = fixture::folder("ledger");
    let library = open(files.clone()).library().unwrap();
    let text: String = library.iter().map(|(_, text)| text.as_str()).collect();
    assert_contains(
        &text,
        "Type Transfer extends Entry (\n    _to of type Account,",
    );
    assert_contains(
        &text,
        "Type Entry (_from of type Account) with { abstract; };",
    );
    assert_contains(&text, "balance of type EInt with { dynamic; }");
    for (name, text) in library {
        files.insert(&format!("generated/{name}"), text);
    }
    assert_eq!(
        verdicts(files.clone()),
        [Verdict::Pass, Verdict::Pass, Verdict::Fail]
    );
    files.insert("generated/common.tdlan2", "Package common { Type }");
    assert_contains(
        &fixture::refusal(&open(files)),
        "generated/common.tdlan2:1:",
    );
}

#[test]
fn its_models_have_a_derived_notation() {
    let workspace = open(fixture::folder("ledger"));
    let text = workspace.convert(Form::Text, "family.ledger").unwrap();
    let files = fixture::with(
        fixture::folder("ledger"),
        &format!("--- family.ledger\n{text}"),
    );
    let reread = open_with(files, |setup| setup.path = "family.ledger".into());
    assert_eq!(
        reread.convert(Form::Xmi, "a.xmi"),
        workspace.convert(Form::Xmi, "a.xmi")
    );
}

#[test]
fn a_counter_declared_in_ale_is_traced_set_and_checked() {
    let workspace =
        ledger("test 'a' { set posted = 40 run check posted = 42 } test 'b' { check posted = 0 }");
    assert!(
        tests(&workspace)
            .iter()
            .all(|test| test.verdict == Verdict::Pass)
    );
    let changes = workspace
        .trace(0, 0..100)
        .unwrap()
        .entries
        .into_iter()
        .filter_map(|entry| entry.change);
    let values: Vec<String> = changes
        .filter(|change| change.feature == "posted")
        .map(|change| change.after)
        .collect();
    assert_eq!(values, ["40", "41", "42"]);
}

#[test]
fn a_step_that_divides_by_zero_is_covered_ranked_and_placed() {
    let workspace = ledger(
        "test 'empty' { }
         test 'no heir' { set frozen = savings run set wages.balance = 1 check rent.balance = 30 }
         test 'nothing posted' { set frozen = {wages} run }",
    );
    let results = workspace.test().unwrap();
    let failing = &results.tests().tests[1];
    let verdicts: Vec<_> = failing
        .messages
        .iter()
        .map(|own| (own.verdict, own.skipped))
        .collect();
    let (pass, skipped) = ((Verdict::Pass, false), (Verdict::Inconclusive, true));
    assert_eq!(verdicts, [pass, (Verdict::Fail, false), skipped, pass]);
    let error = failing.messages[1].problem.as_ref().unwrap();
    assert_eq!(error.to_string(), "family.xmi:7:3: division by zero");
    let notes: Vec<_> = error
        .notes
        .iter()
        .map(|note| (note.message.as_str(), note.location.as_ref().unwrap().line))
        .collect();
    assert_eq!(
        notes,
        [
            ("in the step `post` of Split", 7),
            ("the semantics was in `Split.post`", 37)
        ]
    );

    let coverage = results.coverage();
    assert_eq!(
        (coverage.tests[0].covered, coverage.tests[0].traced),
        (0, 5)
    );
    assert_eq!(coverage.tests[1].elements["//@entries.1"], Status::Covered);
    let ranking = results.ranking(None).unwrap().ranking;
    assert!(
        ranking
            .iter()
            .any(|own| own.element.class == "Split" && own.best == 1)
    );
    let trace = workspace.trace(1, 0..100).unwrap();
    assert_eq!(
        trace
            .entries
            .iter()
            .filter(|entry| entry.kind == EntryKind::Failure)
            .count(),
        1
    );
}

#[test]
fn a_straight_line_is_one_explained_tie_in_any_order_of_tests() {
    let (passing, failing) = (
        "test 'p' { run }",
        "test 'f' { run check savings.balance = 1 }",
    );
    let rank = |suite: String| {
        ledger(&suite)
            .test()
            .unwrap()
            .ranking(Some("dstar"))
            .unwrap()
    };
    let ranking = rank(format!("{passing} {failing}"));
    assert_eq!(ranking, rank(format!("{failing} {passing}")));
    assert_eq!(
        (
            ranking.ties.len(),
            ranking.ties[0].best,
            ranking.ties[0].worst
        ),
        (1, 1, 4)
    );
    assert_contains(&ranking.ties[0].reason, "the same tests cover them");
    let sound = rank(passing.into());
    assert!(sound.ranking.is_empty() && sound.remark.unwrap().contains("no test fails"));
}

#[test]
fn it_is_found_from_a_model_in_another_folder() {
    let mut files = fixture::folder("ledger");
    files.insert("models/own.xmi", fixture::read("ledger/family.xmi"));
    let workspace = open_with(files, |setup| setup.path = "models/own.xmi".into());
    assert_eq!(workspace.query("accounts->size()").unwrap().text, "3");
}
