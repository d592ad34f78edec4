//! The cases in `tests/languages`, one folder for each built-in language.
//!
//! In a suite, every test passes unless its name starts with `fails` or `inconclusive`, and a
//! comment `// problem: TEXT` says what must be reported. A model with an `.output` file prints
//! that. Any other model gets the diagnostics that its `// error:` and `// warning:` comments give.

use tracelight::Workspace;
use tracelight::report::Verdict;

use crate::fixture::{self, open_with};

/// Enough for the longest run that ends, and little enough for the endless ones.
const FUEL: u64 = 20_000_000;

#[test]
fn every_case_gives_what_it_says() {
    let mut failures = Vec::new();
    for language in fixture::names("languages") {
        let folder = format!("languages/{language}");
        let (names, files) = (fixture::names(&folder), fixture::folder(&folder));
        let read = |name: &str| fixture::read(&format!("{folder}/{name}"));
        let is_suite = |name: &str| name.ends_with(".tdl") || name.ends_with(".tdlan2");
        let suites: String = names
            .iter()
            .filter(|name| is_suite(name))
            .map(|name| read(name))
            .collect();
        for name in names.iter().filter(|name| !name.ends_with(".output")) {
            let workspace = open_with(files.clone(), |setup| {
                (setup.path, setup.language, setup.fuel) =
                    (name.clone(), Some(language.clone()), Some(FUEL));
            });
            let stem = name.rsplit_once('.').unwrap().0;
            let beside = |extension: &str| {
                Some(format!("{stem}.{extension}")).filter(|own| names.contains(own))
            };
            let found = match beside("output") {
                _ if is_suite(name) => suite_failures(&workspace, &read(name)),
                Some(output) => output_failures(&workspace, &read(&output)),
                None if beside("tdl").or(beside("tdlan2")).is_some()
                    || suites.contains(name.as_str()) =>
                {
                    Vec::new()
                }
                None => fixture::unmet_marks(name, &read(name), &workspace.diagnostics()),
            };
            failures.extend(
                found
                    .iter()
                    .map(|failure| format!("{folder}/{name}: {failure}")),
            );
        }
    }
    fixture::assert_none(&failures);
}

fn suite_failures(workspace: &Workspace, text: &str) -> Vec<String> {
    let tests = match workspace.test() {
        Ok(results) => results.tests().tests,
        Err(error) => return vec![error.to_string()],
    };
    let mut failures = Vec::from_iter(tests.is_empty().then(|| "it has no test".to_owned()));
    for (index, test) in tests.iter().enumerate() {
        let expected = match &test.name {
            name if name.starts_with("fails") => Verdict::Fail,
            name if name.starts_with("inconclusive") => Verdict::Inconclusive,
            _ => Verdict::Pass,
        };
        let lines = test.location.line
            ..tests
                .get(index + 1)
                .map_or(u32::MAX, |next| next.location.line);
        let problems = fixture::problems(test);
        let mut wanted = fixture::marks(text, "problem")
            .into_iter()
            .filter(|(line, _)| lines.contains(line));
        if test.verdict != expected || wanted.any(|(_, part)| !problems.contains(part)) {
            failures.push(format!("`{}` is {:?}: {problems}", test.name, test.verdict));
        }
    }
    failures
}

fn output_failures(workspace: &Workspace, expected: &str) -> Vec<String> {
    match workspace.run() {
        Ok(report) if report.problem.is_none() && report.output.iter().eq(expected.lines()) => {
            Vec::new()
        }
        Ok(report) => vec![format!(
            "it printed {:#?}, with the problem {:?}",
            report.output, report.problem
        )],
        Err(error) => vec![error.to_string()],
    }
}
