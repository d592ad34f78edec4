//! The examples that ship with the product.

use tracelight::report::RankedElement;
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
];

#[test]
fn only_the_faulty_examples_fail_and_mending_the_fault_is_enough() {
    for example in tracelight::examples() {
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

#[test]
fn a_misspelt_example_gets_a_suggestion() {
    let error = tracelight::example_files("fsm/turnstyle").unwrap_err();
    fixture::assert_contains(&error.to_string(), "did you mean `fsm/turnstile`?");
}
