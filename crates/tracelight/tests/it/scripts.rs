//! The cases in `tests/ocl` and `tests/ale`, which hold their expected results themselves.

use crate::fixture::{self, assert_contains, assert_none, open_with};

#[test]
fn ocl_queries_give_their_results() {
    let workspace = open_with(fixture::folder("ledger"), |setup| {
        setup.fuel = Some(20_000_000)
    });
    let mut failures = Vec::new();
    for name in fixture::names("ocl") {
        for line in fixture::read(&format!("ocl/{name}"))
            .lines()
            .filter(|line| !line.starts_with("--"))
        {
            let (query, expected) = line.split_once(" ==> ").unwrap();
            let result = workspace
                .query(query)
                .map(|report| report.text)
                .map_err(|error| error.to_string());
            let holds = match (&result, expected.strip_prefix("error: ")) {
                (Ok(text), None) => text == expected,
                (Err(error), Some(part)) => error.contains(part),
                _ => false,
            };
            failures.extend((!holds).then(|| format!("{name}: {line}\n    got {result:?}")));
        }
    }
    assert_none(&failures);
}

#[test]
fn ale_files_print_and_fail_as_they_say() {
    let mut failures = Vec::new();
    for name in fixture::names("ale")
        .iter()
        .filter(|name| name.ends_with(".ale"))
    {
        let descriptor = format!("--- shapes.dsl\necore = shapes.emf\nale = {name}");
        let workspace = open_with(
            fixture::with(fixture::folder("ale"), &descriptor),
            |setup| {
                (setup.fuel, setup.memory) = (Some(50_000_000), Some(8));
            },
        );
        let (mut problems, mut output) = (workspace.diagnostics(), Vec::new());
        if let Ok(report) = workspace.run() {
            problems.extend(report.problem);
            output = report.output;
        }
        let text = fixture::read(&format!("ale/{name}"));
        failures.extend(fixture::unmet_marks(name, &text, &problems));
        let expected: Vec<&str> = fixture::marks(&text, "prints")
            .into_iter()
            .map(|mark| mark.1)
            .collect();
        failures.extend((output != expected).then(|| format!("{name} printed {output:#?}")));
    }
    assert_none(&failures);
}

#[test]
fn nesting_is_allowed_up_to_the_limit_and_refused_past_it() {
    let workspace = fixture::open(fixture::folder("ledger"));
    let nested =
        |open: &str, close: &str, depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
    for (open, close) in [
        ("(", ")"),
        ("-(", ")"),
        ("", " + 1"),
        ("Set{", "}"),
        ("1->collect(x | ", ")"),
    ] {
        assert!(workspace.query(&nested(open, close, 100)).is_ok(), "{open}");
        let error = workspace.query(&nested(open, close, 100_000)).unwrap_err();
        assert_contains(&error.to_string(), "nested deeper than the limit of 256");
    }
}

#[test]
fn no_part_of_a_case_makes_the_compiler_panic() {
    let workspace = fixture::open(fixture::folder("ledger"));
    let mut errors = 0;
    for line in fixture::read("ocl/collections.ocl").lines() {
        let query = line.split(" ==> ").next().unwrap();
        for (cut, _) in query.char_indices().step_by(3) {
            let halves = [&query[..cut], &query[cut..]];
            errors += halves
                .iter()
                .filter(|half| workspace.query(half).is_err())
                .count();
        }
    }
    assert!(errors > 1000);
}
