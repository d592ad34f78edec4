//! Playing with a model, and the tests that come of it.

use tracelight::MemoryFiles;
use tracelight::report::{BlankKind, Offer, OfferKind, PlayReport, TurnOutcome, Verdict};

use crate::fixture::{self, assert_contains, open, problems, tests};

fn play(files: &MemoryFiles, statements: &[&str]) -> PlayReport {
    let mut player = open(files.clone()).play().unwrap();
    for statement in statements {
        player.send(statement);
        while !player.advance(1000) {}
    }
    player.report()
}

#[track_caller]
fn assert_passes(mut files: MemoryFiles, suite: &str, report: &PlayReport) {
    let test = format!("test 'played' {{\n{}\n}}", report.test.join("\n"));
    files.insert(suite, test.as_str());
    let result = tests(&open(files)).remove(0);
    assert_eq!(
        result.verdict,
        Verdict::Pass,
        "{test}\n{}",
        problems(&result)
    );
}

/// The statement of an offer, with the first choice or a number in each blank.
fn filled(offer: &Offer) -> String {
    let values = offer.blanks.iter().map(|blank| match blank.kind {
        BlankKind::Text => "\"1\"",
        _ => blank.choices.first().map_or("1", String::as_str),
    });
    let pieces = offer.parts.iter().zip(values.chain([""]));
    pieces.flat_map(|(part, value)| [part, value]).collect()
}

#[test]
fn all_that_an_example_offers_is_taken_and_gives_a_test_that_passes() {
    for example in crate::fixture::examples() {
        let files = fixture::example(&example.id);
        let mut offers = play(&files, &[]).offers;
        offers.retain(|own| own.kind != OfferKind::Event || own.blanks.is_empty());
        offers.sort_by_key(|own| own.kind != OfferKind::Example);
        let statements: Vec<String> = offers.iter().map(filled).collect();
        let report = play(
            &files,
            &Vec::from_iter(statements.iter().map(String::as_str)),
        );
        let mut running = report
            .turns
            .iter()
            .take_while(|own| own.outcome != TurnOutcome::Stopped);
        let refused = running.find(|turn| turn.outcome == TurnOutcome::Refused);
        assert_eq!(refused, None, "{}", example.id);
        assert!(
            report.turns.iter().any(|turn| turn.steps > 0),
            "{}",
            example.id
        );
        assert_passes(files, &example.suite, &report);
    }
}

#[test]
fn a_suspended_model_goes_on_and_its_events_are_expected() {
    let files = fixture::example("arduino/gate");
    let statements = [
        "send button_pressed(opener)",
        "send IRSensor_detected(beam)",
    ];
    let offered: Vec<String> = play(&files, &[]).offers.iter().map(filled).collect();
    assert!(
        statements
            .iter()
            .all(|own| offered.contains(&own.to_string()))
    );
    let rest = [
        "send button_released(opener)",
        "send IRSensor_notDetected(beam)",
    ];
    let report = play(&files, &[statements[0], rest[0], statements[1], rest[1]]);
    let opened = "expect pin_level_changed(gatePin(level = 90))";
    assert_eq!(report.test[..2], [statements[0], opened]);
    assert!(report.test.contains(&"check gatePin.level = 90".into()));
    assert_eq!(report.turns[3].events.len(), 5);
    let gate = report
        .state
        .iter()
        .find(|own| own.name == "gatePin.level")
        .unwrap();
    assert_eq!((gate.before.as_deref(), &*gate.value), (Some("90"), "0"));
    assert_passes(files, "gate.tdl", &report);
}

#[test]
fn state_below_a_named_element_is_set_and_asserted_by_its_shorthand() {
    let files = fixture::example("bpmn/lending");
    let report = play(&files, &["set Reader.loans = 1", "run"]);
    assert!(
        report
            .offers
            .iter()
            .any(|own| own.parts[0] == "set Reader.loans = ")
    );
    for line in [
        "expect Book.status = \"lent\"",
        "check currentNode = granted",
    ] {
        assert!(report.test.contains(&line.into()), "{:?}", report.test);
    }
}

#[test]
fn a_verb_is_offered_with_names_from_the_model() {
    let files = fixture::example("minijava/factorial");
    let call = "call Factorial.compute(3)";
    let report = play(&files, &[call, call]);
    assert_eq!(report.offers[0].parts, ["call ", "(", ")"]);
    assert!(
        report.offers[0].blanks[0]
            .choices
            .contains(&"Factorial.compute".into())
    );
    assert_eq!(
        report.test[report.test.len() - 2..],
        [call, "check result = 6"]
    );
}

#[test]
fn a_wrong_statement_is_refused_and_an_error_stops_the_model() {
    let files = fixture::example("minijava/factorial");
    let wrong = [
        "cal x",
        "check 1 = 2",
        "set nothing = 1",
        "terminate",
        "} test 'x' {",
        "/*",
    ];
    let rest = [
        "call Factorial.compute(3)",
        "call Factorial.nothing()",
        "run",
    ];
    let report = play(&files, &[&wrong[..], &rest].concat());
    let outcomes: Vec<_> = report.turns.iter().map(|turn| turn.outcome).collect();
    assert_eq!(outcomes[..6], [TurnOutcome::Refused; 6]);
    assert_eq!(
        outcomes[6..],
        [
            TurnOutcome::Done,
            TurnOutcome::Stopped,
            TurnOutcome::Refused
        ]
    );
    let problem = |turn: usize| report.turns[turn].problem.as_ref().unwrap().to_string();
    assert_contains(&problem(0), "`call`");
    assert_contains(&problem(7), "no method `nothing`");
    assert!(report.offers.is_empty());
    assert_passes(files, "factorial.tdl", &report);
}

#[test]
fn a_run_in_the_background_reacts_when_time_passes() {
    let files = fixture::files(
        "--- m.arduino
        board b { digital keyPin: button key digital lampPin: led lamp }
        sketch s on b { wait for keyPin rising while true { lamp = 1 lamp = 0 } }",
    );
    let report = play(&files, &["runAsync", "set keyPin.level = 1", "wait 1000"]);
    assert!(report.offers.iter().any(|own| own.parts == ["stop"]));
    assert_eq!(report.turns[1].steps, 0);
    assert!(report.turns[2].events.len() == 50 && report.turns[2].more > 0);
    // Too many events came to expect them all.
    assert!(report.test.iter().all(|line| !line.starts_with("expect")));
    assert_passes(files, "m.tdl", &report);
}

#[test]
fn each_signal_is_offered_once_and_the_active_state_is_checked() {
    let report = play(&fixture::example("pssm/parcel-locker"), &["run"]);
    let labels = report.offers.iter().map(|own| &own.label);
    assert_eq!(
        labels
            .filter(|own| own.contains("hasParcel") && !own.contains(' '))
            .count(),
        1
    );
    let is_check = |line: &String| line.ends_with("currentVertex = New");
    assert!(report.test.iter().any(is_check), "{:?}", report.test);
}
