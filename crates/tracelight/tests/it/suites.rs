//! Verdicts, messages and budgets, on state machines.

use tracelight::Workspace;
use tracelight::report::Verdict::{Fail, Inconclusive, Pass};
use tracelight::report::{EntryKind, Status};

use crate::fixture::{self, assert_contains, open, problems, refusal, tests};

const ENDLESS: &str = "--- m.fsm\nmachine M { initial A state A { / 'x' -> B } state B { -> A } }";

fn turnstile(suite: &str) -> Workspace {
    open(fixture::with(
        fixture::example("fsm/turnstile"),
        &format!("--- turnstile.tdl\n{suite}"),
    ))
}

/// A package with one standard test. `>` starts a message from the tester, and `<` one to it.
fn standard(declarations: &str, messages: &[&str]) -> Workspace {
    let line = |message: &&str| {
        let gate = if message.contains("oclQuery") || message.starts_with("<<") {
            "oclGate"
        } else {
            "genericGate"
        };
        let (from, to) = if message.starts_with('>') {
            ("tester", "fsm")
        } else {
            ("fsm", "tester")
        };
        format!(
            "{from}.{gate} sends {} to {to}.{gate};\n",
            message.trim_start_matches(['<', '>'])
        )
    };
    let messages: String = messages.iter().map(line).collect();
    turnstile(&format!(
        "Package p {{ FSM m; {declarations}\nTest Description t uses configuration fsmConfiguration {{\n{messages}}} }}"
    ))
}

#[track_caller]
fn assert_outcome(workspace: &Workspace, verdict: tracelight::report::Verdict, problem: &str) {
    let test = &tests(workspace)[0];
    assert_eq!(test.verdict, verdict, "{}", problems(test));
    assert_contains(&problems(test), problem);
}

#[test]
fn a_failed_check_shows_both_values_at_its_line_and_the_test_goes_on() {
    let suite = "test 't' {\n set unprocessedString = 'c'\n run\n check true and consumedString = 'p'\n check true }";
    let test = &tests(&turnstile(suite))[0];
    assert_eq!(
        test.messages
            .iter()
            .map(|own| own.verdict)
            .collect::<Vec<_>>(),
        [Pass, Pass, Fail, Pass]
    );
    assert_eq!(
        problems(test),
        "turnstile.tdl:4:17: `consumedString` is not as expected [expected \"p\", got \"c\"]"
    );
}

#[test]
fn short_tests_explain_what_is_wrong() {
    for (body, verdict, problem) in [
        (
            "check currentState = Free",
            Fail,
            "the model has not run yet",
        ),
        (
            "run check ownedStates->size() > 2",
            Fail,
            "[expected more than 2, got 2]",
        ),
        (
            "run check finalState.name = 'x'",
            Fail,
            "the result is `invalid`: `name` is asked of null",
        ),
        (
            "run expect currentState = Free",
            Fail,
            "[expected State Free, got State Locked]",
        ),
        ("check name", Inconclusive, "a check must be true or false"),
        (
            "check curentState = Free",
            Inconclusive,
            "did you mean `currentState`?",
        ),
        (
            "set curentState = Free",
            Inconclusive,
            "did you mean `currentState`?",
        ),
        (
            "set currentState = Fre",
            Inconclusive,
            "did you mean `Free`?",
        ),
        (
            "set currentState = pay",
            Inconclusive,
            "Transition pay is no `State`",
        ),
        (
            "set currentState = State",
            Inconclusive,
            "they are State Locked in FSM Turnstile, State Free",
        ),
        (
            "set initialState = Free",
            Inconclusive,
            "it is not `dynamic`, so a test cannot set it",
        ),
        ("answer 1", Inconclusive, "no query has been sent"),
        (
            "set unprocessedString = 'c' run reset run check currentState = Locked",
            Pass,
            "",
        ),
        (
            "set unprocessedString = 'c' run set unprocessedString = 'c' run check consumedString = 'cc'",
            Pass,
            "",
        ),
        ("terminate check false", Pass, ""),
    ] {
        assert_outcome(
            &turnstile(&format!("test 't' {{ {body} }}")),
            verdict,
            problem,
        );
    }
}

#[test]
fn instances_match_as_tdl_defines_it() {
    let states =
        "State free (_name = 'Free'); State locked (_name = 'Locked', owningFSM = m); State any;";
    for (messages, verdict, problem) in [
        (
            &["<m (ownedStates = {free, locked}, finalState = 'null', consumedString = '')"][..],
            Pass,
            "",
        ),
        (&["<free (_name = 'Locked')", "<any (_name = ?)"], Pass, ""),
        (
            &[
                ">m (currentState = free)",
                ">runModel",
                "<m (currentState = free)",
            ],
            Pass,
            "",
        ),
        (
            &[">oclQuery (query = 'ownedStates')", "<<{locked, free}"],
            Pass,
            "",
        ),
        (
            &[">oclQuery (query = 'ownedStates')", "<<{free, locked}"],
            Fail,
            "got {State Locked",
        ),
        (
            &[">oclQuery (query = 'ownedStates')", "<<locked"],
            Fail,
            "not as expected",
        ),
        (
            &[">oclQuery (context = free, query = 'name.size()')", "<<'4'"],
            Pass,
            "",
        ),
        (&[">oclQuery (query = 'finalState')", "<<'null'"], Pass, ""),
        (&["<free (_name = 'Fre')"], Fail, "did you mean `Free`?"),
        (
            &[">free (_name = 'Fre')"],
            Inconclusive,
            "did you mean `Free`?",
        ),
        (&[">any"], Inconclusive, "2 elements match State"),
        (&["<m (_name = 'x')", ">any"], Fail, "2 elements match"),
    ] {
        assert_outcome(&standard(states, messages), verdict, problem);
    }
}

#[test]
fn instances_may_refer_to_each_other() {
    let declarations =
        "FSM own (ownedStates = free); State free (_name = 'Free', owningFSM = own);";
    assert_outcome(&standard(declarations, &["<free"]), Pass, "");
}

#[test]
fn a_query_that_does_not_parse_spoils_only_its_own_test() {
    let workspace = turnstile(
        "Test Description bad uses configuration fsmConfiguration {
           tester.genericGate sends runModel to fsm.genericGate;
           tester.oclGate sends oclQuery (query = 'self.->') to fsm.oclGate;
           fsm.oclGate sends 'x' to tester.oclGate;
         }
         test 'failing' { set unprocessedString = 'p' run check false }",
    );
    let results = workspace.test().unwrap();
    let report = results.tests();
    assert_eq!(
        (report.tests[0].verdict, report.tests[1].verdict),
        (Inconclusive, Fail)
    );
    assert_contains(
        &problems(&report.tests[0]),
        "turnstile.tdl:3:57: expected the name of a feature",
    );
    assert!(report.tests[0].messages[2].skipped);
    assert_eq!(results.coverage().tests[0].covered, 0);
    let ranking = results.ranking(None).unwrap();
    assert_eq!((ranking.failing, ranking.passing), (1, 0));
    assert_eq!(workspace.diagnostics().len(), 1);
}

#[test]
fn a_suite_that_is_no_valid_tdl_is_refused_at_its_place() {
    assert_contains(
        &refusal(&standard("", &[">runModl"])),
        "turnstile.tdl:3:26: no instance `runModl` is declared (did you mean `runModel`?)",
    );
    assert_contains(
        &refusal(&standard("", &[">m (nme = 'x')"])),
        "`FSM` has no feature `nme` (did you mean `name`?)",
    );
    assert_contains(
        &refusal(&standard("Stat s;", &["<s"])),
        "has no class `Stat` (did you mean `State`?)",
    );
    assert_contains(
        &refusal(&standard("Import all from comon;", &[])),
        "did you mean `common`?",
    );
    let unsupported =
        "Test Description t uses configuration fsmConfiguration { repeat '2' times { } }";
    assert_contains(
        &refusal(&turnstile(unsupported)),
        "1:58: the TDL construct `repeat` is not supported",
    );
    let errors = refusal(&turnstile(
        "test 'a' {\n chek true\n run\n check (1 +\n}\ntest 'b' { set = }",
    ));
    assert_eq!(errors.lines().count(), 3, "{errors}");
    assert_contains(&errors, "2:2: expected a statement");
}

#[test]
fn an_endless_model_fails_and_keeps_its_trace_and_coverage() {
    let suite = "--- m.tdl\ntest 't' { set unprocessedString = 'a' run check producedString.startsWith('xx') }";
    let workspace = open(fixture::files(&format!("{ENDLESS}\n{suite}")));
    let results = workspace.test().unwrap();
    let test = &results.tests().tests[0];
    assert_contains(
        &problems(test),
        "the model does not end within the limit of 200,000 fuel",
    );
    assert_eq!((test.verdict, test.messages[2].verdict), (Fail, Pass));
    assert!(
        results
            .coverage()
            .total
            .elements
            .values()
            .all(|status| *status == Status::Covered)
    );

    let whole = workspace.trace(0, 0..u64::MAX).unwrap();
    assert!(whole.steps > 1000 && whole.steps == test.steps);
    assert_eq!(
        workspace.trace(0, 500..510).unwrap().entries,
        whole.entries[500..510]
    );
    assert_eq!(
        whole.entries[whole.entries.len() - 2].kind,
        EntryKind::Failure
    );
}

#[test]
fn an_asynchronous_run_is_suspended_and_stopped() {
    let suite = "--- m.tdl\ntest 't' { set unprocessedString = 'a' runAsync wait 500 stop check producedString <> '' }";
    assert_outcome(
        &open(fixture::files(&format!("{ENDLESS}\n{suite}"))),
        Pass,
        "",
    );
}

#[test]
fn slices_make_no_difference_to_the_results() {
    let suite = "--- m.tdl\ntest 't' { set unprocessedString = 'a' run check producedString = '' } test 'u' { run }";
    let workspace = open(fixture::files(&format!("{ENDLESS}\n{suite}")));
    let mut job = workspace.start_tests().unwrap();
    let mut slices = 0;
    while !job.advance(37) {
        slices += 1;
    }
    assert!(slices > 1000);
    assert_eq!(job.progress(), (2, 2));
    assert_eq!(job.finish().tests(), workspace.test().unwrap().tests());
}

#[test]
fn a_trace_nests_steps_and_shows_changes() {
    let trace = turnstile("test 't' { set unprocessedString = 'cx' run }")
        .trace(0, 8..100)
        .unwrap();
    let line = |entry: &tracelight::report::TraceEntry| {
        let change = entry
            .change
            .iter()
            .map(|own| format!(" {}: {} → {}", own.feature, own.before, own.after));
        format!(
            "{}{}{}",
            "  ".repeat(entry.depth as usize),
            entry.text,
            change.collect::<String>()
        )
    };
    let expected = [
        "  State Locked",
        "    Transition pay",
        "      FSM Turnstile currentState: State Locked → State Free",
        "      FSM Turnstile unprocessedString: \"cx\" → \"x\"",
        "      FSM Turnstile consumedString: \"\" → \"c\"",
        "      FSM Turnstile producedString: \"\" → \"unlock;\"",
        "  State Free",
        "    stuck in Free: no transition fits \"x\"",
    ];
    assert_eq!(trace.entries.iter().map(line).collect::<Vec<_>>(), expected);
    assert_eq!(trace.entries[1].location.as_ref().unwrap().line, 7);
}
