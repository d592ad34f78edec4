//! In suites, of both forms.

use super::{Typed, typed};
use crate::fixture::{self, assert_contains};

/// In the last test of a suite whose first has an error.
fn short(example: &str, body: &str) -> Typed {
    let path = format!("{}.tdl", example.split('/').next_back().unwrap());
    typed(
        fixture::example(example),
        &path,
        &format!("test \"a\" {{ chek ( }}\ntest \"b\" {{\n  {body}\n}}"),
    )
}

fn alarm(body: &str) -> Typed {
    short("arduino/alarm", body)
}

fn standard(body: &str) -> Typed {
    let text = format!(
        "Package a {{\n  Import all from common;\n  Pin pin (_name = \"lampPin\");
        PushButton knob;
        Test Description t uses configuration arduinoConfiguration {{\n{body}\n}}\n}}"
    );
    typed(fixture::example("arduino/alarm"), "alarm.tdl", &text)
}

#[test]
fn a_short_test_offers_statements_events_and_fitting_elements() {
    assert_eq!(alarm("run\n¦").usual(), "send expect set run check");
    alarm("send ¦").offers("button_pressed run", "pin_level_changed lampPin");
    assert_eq!(alarm("send button_pressed(¦)").usual(), "button1");
    assert_eq!(
        alarm("send run(watch) expect pin_level_changed(lampPin(¦").usual(),
        "level"
    );
    assert_eq!(alarm("set lampPin.¦").usual(), "level lamp");
    alarm("expect lamp(color = ¦)").offers("red blue", "lampPin");
    assert_eq!(
        short("fsm/turnstile", "set currentState = ¦").usual(),
        "Locked Free"
    );
    let inserted = alarm("send b¦")
        .words()
        .into_iter()
        .find(|own| own.label == "button_pressed");
    assert_eq!(
        inserted.unwrap().insert.unwrap(),
        "button_pressed(‹button1›)"
    );
}

#[test]
fn verbs_come_from_the_language() {
    short("minijava/factorial", "¦").offers("call new check", "");
    let methods = short("minijava/factorial", "call Factorial.¦").usual();
    assert!(
        methods.contains("compute") && !methods.contains("Factorial"),
        "{methods}"
    );
    assert_contains(
        &short("minijava/factorial", "ca¦ll A.b()").hover(),
        "program.ale",
    );
    short("pssm/coffee-machine", "send ¦").offers("order hot", "Heating");
}

#[test]
fn ocl_is_completed_by_its_types() {
    alarm("check ¦").offers("self lampPin boards Pin not", "send level");
    assert_eq!(
        alarm("check lampPin.¦ = 1\ncheck true")
            .usual()
            .split(' ')
            .take(3)
            .collect::<Vec<_>>(),
        ["level", "name", "module"]
    );
    alarm("check uno.digitalPins->¦").offers("select size", "level substring");
    alarm("check uno.digitalPins->forAll(p | if p.name.¦").offers("size startsWith", "level abs");
    alarm("check uno.digitalPins->exists(¦").offers("level boards", "");
    alarm("check Pin.¦").offers("allInstances", "create level");
    alarm("check lamp.color = Color::¦").offers("red", "lamp");
    alarm("check lampPin.level = 1 ¦").offers("and check", "lampPin");
}

#[test]
fn hover_in_a_suite_leads_to_the_model_and_the_language() {
    assert_contains(
        &alarm("send button_pressed(butt¦on1)").hover(),
        "alarm.arduino:4 button1",
    );
    assert_contains(
        &alarm("send button_pr¦essed(").hover(),
        "arduino.bi:5 button_pressed",
    );
    let level = alarm("check lampPin.lev¦el = 1").hover();
    assert_contains(&level, "holds a whole number");
    assert_contains(&level, "What changes as a sketch runs.");
    assert_contains(&alarm("ex¦pect x").hover(), "Takes the oldest event");
    assert_contains(
        &alarm("check boards->si¦ze() = 1").hover(),
        "size: (): Integer | The number of",
    );
    assert_contains(
        &alarm("check boards->forAll(b |\n ¦b.name = '')").hover(),
        "alarm.tdl:3 b",
    );
}

#[test]
fn the_elements_of_a_model_with_errors_are_still_offered() {
    let files = fixture::with(
        fixture::example("fsm/turnstile"),
        "--- turnstile.fsm\nmachine M { state A { -> } state B",
    );
    assert_eq!(
        typed(files, "turnstile.tdl", "test t { set currentState = ¦").usual(),
        "A B"
    );
}

#[test]
fn standard_tdl_offers_its_declarations_and_the_library() {
    assert_eq!(standard("¦").usual(), "tester arduino");
    assert_eq!(
        standard("tester.¦").usual(),
        "genericGate oclGate reactiveGate"
    );
    standard("tester.reactiveGate sends ¦")
        .offers("pin button_pressed runModel", "pin_level_changed");
    standard("arduino.reactiveGate sends ¦").offers("pin pin_level_changed", "runModel");
    assert_eq!(
        standard("arduino.genericGate sends pin (¦").usual(),
        "_name level"
    );
    assert_eq!(
        standard("tester.reactiveGate sends button_pressed (button = ¦").usual(),
        "knob"
    );
    standard("tester.genericGate sends pin (_name = \"¦\")").offers("lampPin", "lamp");
    standard("tester.oclGate sends oclQuery (query = \"self.¦\", context = pin)")
        .offers("level", "boards");
    assert_contains(
        &standard("tester.genericGate sends p¦in to").hover(),
        "alarm.tdl:3 pin",
    );
    assert_contains(
        &standard("tester.genericGate sends pin (_na¦me = ").hover(),
        "arduino.emf",
    );
}
