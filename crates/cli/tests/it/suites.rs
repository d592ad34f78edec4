//! `test`, `coverage`, `locate` and `trace`.

use serde_json::json;

use crate::lab::{Lab, MODEL, SUITE, column, has};

const SECOND: &str = "//@ownedStates.0/@outgoingTransitions.1";
const THIRD: &str = "//@ownedStates.0/@outgoingTransitions.2";

#[test]
fn a_failure_shows_expected_beside_actual_at_its_line() {
    let run = Lab::echo().run("test", 1);
    has(
        &run.out,
        &[
            "PASS echoes a",
            "FAIL echoes b echo.tdl:6",
            "echo.tdl:9:9",
            "9 │ check producedString",
            "expected: \"ab\"",
            "actual: \"ac\"",
            "2 tests: 1 passed, 1 failed",
        ],
    );
    assert_eq!(run.err, "");
}

#[test]
fn a_failure_shows_what_the_model_printed() {
    let lab = Lab::echo().with(
        "echo.tdl",
        SUITE.replace("= \"ab\"\n  run", "= \"q\"\n  run"),
    );
    has(
        &lab.run("test", 1).out,
        &["The model printed:", "stuck in Only"],
    );
}

#[test]
fn json_has_a_verdict_for_each_test_and_message() {
    let report = Lab::echo().json("test", 1);
    assert_eq!(
        column(&report["tests"], "name"),
        json!(["echoes a", "echoes b"])
    );
    assert_eq!(column(&report["tests"], "verdict"), json!(["pass", "fail"]));
    assert_eq!(
        column(&report["tests"][1]["messages"], "verdict"),
        json!(["pass", "pass", "fail"])
    );
}

#[test]
fn a_repaired_model_exits_with_zero_and_has_no_ranking() {
    let lab = Lab::echo().with("fixed/good.fsm", MODEL.replace("\"c\"", "\"b\""));
    for verb in ["test", "coverage", "locate", "trace"] {
        lab.run(verb, 1);
        lab.run(&format!("{verb} --model fixed/good.fsm"), 0);
    }
    has(
        &lab.run("locate --model fixed/good.fsm", 0).out,
        &["no ranking", "no test fails"],
    );
}

#[test]
fn an_inconclusive_test_does_not_pass() {
    let lab = Lab::echo().with("echo.tdl", "test \"t\" { check self.nothing = 1 }");
    has(
        &lab.run("test", 1).out,
        &["INCONCLUSIVE t", "`nothing`", "1 inconclusive"],
    );
    lab.run("check", 2);
}

#[test]
fn coverage_is_a_matrix_with_percentages() {
    let lab = Lab::echo();
    has(
        &lab.run("coverage", 1).out,
        &[
            "4 first: on \"a\" / \"a\" -> Only ✓ ● ●",
            "5 second",
            "✓ · ●",
            "6 third",
            "✗ · ·",
            "1 echoes a PASS 60.00%",
            "Not taken: from state Only to third",
            "Elements covered: 80.00% (4 of 5)",
            "Branches covered: 66.67% (2 of 3)",
        ],
    );
    let report = lab.json("coverage --rules none", 1);
    assert_eq!(column(&report["tests"], "percent"), json!([60.0, 80.0]));
    assert_eq!(report["total"]["elements"][THIRD], "not-covered");
    assert_eq!(report["total"]["branches"], json!([]));
}

#[test]
fn many_tests_are_counted_in_place_of_their_columns() {
    let suite: String = (0..10)
        .map(|round| SUITE.replace("echoes", &format!("round {round}")))
        .collect();
    let run = Lab::echo().with("echo.tdl", suite).run("coverage", 1);
    has(
        &run.out,
        &["first", "✓ 20\n", "second", "✓ 10\n", "third", "✗ 0\n"],
    );
}

#[test]
fn coverage_says_why_an_element_is_ignored() {
    let rules =
        "ruleset R {\n import metamodel k3fsm\n context State { ignore() description \"dull\" }\n}";
    let lab = Lab::echo().with("own.cov", rules);
    has(
        &lab.run("coverage --rules own.cov", 1).out,
        &["1 element is not traced"],
    );
    has(
        &lab.run("coverage --rules own.cov --why", 1).out,
        &[
            "state Only echo.fsm:3",
            "not traced, because",
            "own.cov:3: dull",
            "third",
            "not covered",
        ],
    );
}

#[test]
fn locate_ranks_the_fault_first_and_explains_ties() {
    let lab = Lab::echo();
    has(
        &lab.run("locate --top 2 --formula ochiai", 1).out,
        &[
            "1 1.0000 1/1 0/1 echo.fsm:5 second",
            "2–4 0.7071 1/1 1/1",
            "3 more elements",
            "Ranks 2–4 tie: the same tests",
        ],
    );
    let report = lab.json("locate --top 1 --formula dstar", 1);
    assert_eq!(column(&report["ranking"], "worst"), json!([1, 4, 4, 4, 5]));
    assert_eq!(report["ranking"][0]["element"], SECOND);
    assert_eq!(report["ranking"][0]["score"], "inf");
    has(
        &lab.run("locate --formula ochia", 2).err,
        &["no formula `ochia`", "`ochiai`"],
    );
}

#[test]
fn a_trace_is_a_tree_of_the_first_failing_test() {
    has(
        &Lab::echo().run("trace", 1).out,
        &[
            "FAIL echoes b",
            "\nrun echo.tdl:8",
            "│ State Only",
            "│ │ Transition second: fire echo.fsm:5",
            "│ │ │ FSM Echo: producedString = \"ac\" (was \"a\")",
            "✗",
        ],
    );
}

#[test]
fn a_nameless_step_is_told_by_its_text() {
    let lab = Lab::echo().with("echo.fsm", MODEL.replace("second: ", ""));
    let step = "Transition: fire `on \"b\" / \"c\" -> Only` echo.fsm:5";
    has(
        &lab.run("trace", 1).out,
        &["Transition first: fire echo", step],
    );
}

#[test]
fn a_test_is_chosen_by_name_or_number() {
    let lab = Lab::echo();
    assert_eq!(lab.json("trace --test 1", 0)["test"], "echoes a");
    assert_eq!(lab.json("trace --test echoes~b", 1)["test"], "echoes b");
    for missing in ["0", "3", "other"] {
        has(
            &lab.run(&format!("trace --test {missing}"), 2).err,
            &["there is no test", "2 `echoes b`"],
        );
    }
    let lab = lab.with("echo.tdl", SUITE.replace("echoes b", "1"));
    assert_eq!(lab.json("trace --test 1", 1)["verdict"], "fail");
}

#[test]
fn an_endless_trace_is_shown_a_window_at_a_time() {
    let lab = Lab::echo().with(
        "echo.fsm",
        "machine M { initial S state S { on \"\" / \"\" -> S } }",
    );
    let run = lab.run("trace --fuel 100000", 1);
    assert!(run.out.lines().count() < 210);
    has(&run.out, &["entries 1 to 200 of", "`--from 200`"]);
    let first = lab.json("trace --fuel 100000 --count 12", 1);
    let later = lab.json("trace --fuel 100000 --from 10 --count 2", 1);
    assert_eq!(
        later["entries"],
        json!(first["entries"].as_array().unwrap()[10..])
    );
}

#[test]
fn a_suite_without_tests_does_not_pass() {
    let run = Lab::echo()
        .with("echo.tdl", "// Later.")
        .run("test echo.tdl", 2);
    has(&run.err, &["the suite has no test"]);
}
