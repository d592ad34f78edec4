//! The examples that ship with the product.

use tracelight::report::{RankedElement, Status};
use tracelight::{Files, Setup, Workspace};

use crate::fixture;

/// Each faulty example, with the text of its fault and a text that mends it.
const FAULTS: &[(&str, &str, &str)] = &[
    ("fsm/turnstile", "\"turn;\" -> Free", "\"turn;\" -> Locked"),
    (
        "fsm/bit-shifter",
        "state One {",
        "state One { on '1' / '1' -> One",
    ),
    (
        "arduino/alarm",
        "delay 1000\n      alarm = 1",
        "delay 1000\n      alarm = 0",
    ),
    (
        "arduino/car-park",
        "free < 2 {\n    free = free - 1",
        "free < 2 {\n    free = free + 1",
    ),
    ("bpmn/savings", "= BONUS ->", "= Account.balance + BONUS ->"),
    ("minijava/binary-search", "middle - 2", "middle - 1"),
    ("pssm/phone", "OnHold -> Ringing", "OnHold -> Talking"),
    ("pssm/parcel-locker", "weight < limit", "weight <= limit"),
];

#[test]
fn only_the_faulty_examples_fail_and_mending_the_fault_is_enough() {
    for example in crate::fixture::examples() {
        let (id, mut files) = (&example.id, fixture::example(&example.id));
        assert!(
            !example.title.is_empty() && !example.description.is_empty(),
            "{id}"
        );
        if let Some((_, fault, repair)) = FAULTS.iter().find(|own| own.0 == id) {
            let report = Workspace::open(files.clone(), &Setup::default())
                .test()
                .unwrap()
                .tests();
            assert!(
                report.failed > 0 && report.passed > 0 && report.inconclusive == 0,
                "{id}"
            );
            let model = String::from_utf8(files.read(&example.model).unwrap()).unwrap();
            assert_eq!(model.matches(fault).count(), 1, "{id}");
            files.insert(&example.model, model.replace(fault, repair));
        }
        let workspace = Workspace::open(files, &Setup::default());
        assert_eq!(workspace.diagnostics(), [], "{id}");
        let problems: String = fixture::tests(&workspace)
            .iter()
            .map(fixture::problems)
            .collect();
        assert_eq!(problems, "", "{id}");
    }
}

#[test]
fn the_turnstile_fault_ranks_first_and_alone() {
    let ranking = fixture::open(fixture::example("fsm/turnstile"))
        .test()
        .unwrap()
        .ranking(None)
        .unwrap();
    let RankedElement {
        element,
        worst,
        ncf,
        nuf,
        ncs,
        nus,
        ..
    } = &ranking.ranking[0];
    assert_eq!((element.name.as_deref(), *worst), (Some("pass"), 1));
    assert_eq!([*ncf, *nuf, *ncs, *nus], [2, 0, 0, 3]);
}

/// Table 1 of Khorram et al. 2022: their test presses the button and triggers the sensor.
#[test]
fn the_alarm_gives_the_table_of_the_paper() {
    use Status::{Covered, NotCovered, NotTraced};
    let suite = "--- alarm.tdl
        test 't' { send button_pressed(button1) send IRSensor_detected(irSensor) }";
    let coverage = |rules: Option<&str>| {
        let files = fixture::with(fixture::example("arduino/alarm"), suite);
        let workspace = fixture::open_with(files, |setup| setup.rules = rules.map(String::from));
        workspace.test().unwrap().coverage()
    };
    let reports = [coverage(Some("none")), coverage(None)];
    for (text, by_trace, by_rules) in [
        ("button button1", Covered, NotTraced),
        ("if button1 == 1 {", Covered, Covered),
        ("button1 == 1", NotTraced, Covered),
        ("lamp = 0", NotCovered, NotCovered),
    ] {
        let statuses = reports.each_ref().map(|report| {
            let element = report.elements.iter().find(|own| own.text == text).unwrap();
            report.total.elements[&element.element]
        });
        assert_eq!(statuses, [by_trace, by_rules], "{text}");
    }
}

#[test]
fn a_misspelt_example_gets_a_suggestion() {
    let error = tracelight::example_files("fsm/turnstyle").unwrap_err();
    fixture::assert_contains(&error.to_string(), "did you mean `fsm/turnstile`?");
}

#[test]
fn a_java_trace_shows_variables_and_no_bookkeeping() {
    let workspace = fixture::open(fixture::example("minijava/bank-account"));
    let entries = workspace.trace(0, 0..100).unwrap().entries.into_iter();
    let changes = entries.filter_map(|entry| {
        let change = entry.change?;
        Some(format!(
            "{}: {} = {}",
            entry.text, change.feature, change.after
        ))
    });
    assert_eq!(
        changes.collect::<Vec<_>>(),
        [
            "Parameter opening: opening = 100",
            "Field balance: balance = 100",
            "Parameter amount: amount = 30",
            "Field balance: balance = 70",
            "Program: result = true",
            "Program: result = 70",
        ]
    );
}
