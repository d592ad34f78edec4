//! Every example, converted to its other forms, gives the same results.

use tracelight::{Form, MemoryFiles, Setup, Workspace};

use crate::fixture;

/// Each test's name, verdict, steps and covered elements.
fn outcome(files: &MemoryFiles) -> Vec<String> {
    let results = Workspace::open(files.clone(), &Setup::default())
        .test()
        .unwrap_or_else(|error| panic!("{error}"));
    let rows = results
        .tests()
        .tests
        .into_iter()
        .zip(results.coverage().tests);
    rows.map(|(test, row)| {
        format!(
            "{} {:?} {} {:?}",
            test.name, test.verdict, test.steps, row.elements
        )
    })
    .collect()
}

#[test]
fn models_and_suites_survive_each_conversion() {
    for example in tracelight::examples() {
        let mut files = fixture::example(&example.id);
        let original = outcome(&files);
        let (model, suite) = (&example.model, &example.suite);
        for (form, path) in [
            (Form::Xmi, model),
            (Form::Text, model),
            (Form::Tdl, suite),
            (Form::Short, suite),
        ] {
            let text = fixture::open(files.clone()).convert(form, path).unwrap();
            files.insert(path, text.clone());
            assert_eq!(
                outcome(&files),
                original,
                "{} as {form:?}:\n{text}",
                example.id
            );
        }
    }
}

#[test]
fn standard_tdl_reads_well_in_the_short_form() {
    let short = fixture::open(fixture::example("fsm/parity"))
        .convert(Form::Short, "parity.tdl")
        .unwrap();
    let first = "test \"twoOnesAreEven\" {\n  set unprocessedString = \"0101?\"\n  run\n  expect producedString = \"yes\"\n}\n";
    assert!(
        short.starts_with(first) && short.ends_with("  query self.currentState\n  answer Odd\n}\n"),
        "{short}"
    );
}
