//! Workspaces for tests, and ways to hold their results against what their files say.

use std::fs;
use std::path::{Path, PathBuf};

use tracelight::report::{Diagnostic, TestResult};
use tracelight::{MemoryFiles, Setup, Workspace};

/// Several files in one string, each after a line `--- PATH`.
pub(crate) fn files(fixture: &str) -> MemoryFiles {
    with(MemoryFiles::default(), fixture)
}

pub(crate) fn with(mut files: MemoryFiles, fixture: &str) -> MemoryFiles {
    for file in format!("\n{fixture}").split("\n--- ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap_or((file, ""));
        files.insert(path, text);
    }
    files
}

pub(crate) fn example(id: &str) -> MemoryFiles {
    MemoryFiles::from_iter(tracelight::example_files(id).unwrap())
}

/// A folder of the repository's `tests`.
pub(crate) fn folder(name: &str) -> MemoryFiles {
    let read = |file: String| {
        (
            file.clone(),
            fs::read(root().join(name).join(file)).unwrap(),
        )
    };
    names(name).into_iter().map(read).collect()
}

/// The sorted names of what is in a folder of the repository's `tests`.
pub(crate) fn names(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(root().join(folder)).unwrap();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    assert!(!names.is_empty(), "{folder} has no cases");
    names
}

pub(crate) fn read(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests")
}

/// Opens files with a small budget, so that endless models end soon in a debug build too.
pub(crate) fn open(files: MemoryFiles) -> Workspace {
    open_with(files, |_| {})
}

pub(crate) fn open_with(files: MemoryFiles, change: impl FnOnce(&mut Setup)) -> Workspace {
    let mut setup = Setup::default();
    setup.fuel = Some(200_000);
    change(&mut setup);
    Workspace::open(files, &setup)
}

pub(crate) fn tests(workspace: &Workspace) -> Vec<TestResult> {
    workspace
        .test()
        .unwrap_or_else(|error| panic!("{error}"))
        .tests()
        .tests
}

/// The error that keeps a workspace's tests from running.
pub(crate) fn refusal(workspace: &Workspace) -> String {
    workspace
        .test()
        .err()
        .map(|error| error.to_string())
        .unwrap()
}

/// Everything that a test's result says is wrong, one problem to a line.
pub(crate) fn problems(test: &TestResult) -> String {
    let of_messages = test.messages.iter().filter_map(|message| {
        let values = message.expected.as_ref().zip(message.actual.as_ref());
        let values = values.map_or(String::new(), |(expected, actual)| {
            format!(" [expected {expected}, got {actual}]")
        });
        Some(format!("{}{values}", message.problem.as_ref()?))
    });
    of_messages
        .chain(test.problem.iter().map(Diagnostic::to_string))
        .collect::<Vec<_>>()
        .join("\n")
}

/// Each line number of a text with what follows a comment such as `// error: ` on it.
pub(crate) fn marks<'a>(text: &'a str, mark: &str) -> Vec<(u32, &'a str)> {
    let mark = format!("// {mark}:");
    let marked = (1..)
        .zip(text.lines())
        .filter_map(|(number, line)| Some((number, line.split_once(&mark)?.1)));
    marked
        .map(|(number, rest)| (number, rest.strip_prefix(' ').unwrap_or(rest)))
        .collect()
}

/// How diagnostics differ from the `// error:` and `// warning:` comments of a file.
pub(crate) fn unmet_marks(file: &str, text: &str, diagnostics: &[Diagnostic]) -> Vec<String> {
    let expected: Vec<_> = ["error", "warning"]
        .iter()
        .flat_map(|kind| marks(text, kind).into_iter().map(move |mark| (*kind, mark)))
        .collect();
    let is_at = |diagnostic: &Diagnostic, line: u32| {
        let places = diagnostic.location.iter().chain(
            diagnostic
                .notes
                .last()
                .and_then(|note| note.location.as_ref()),
        );
        places
            .into_iter()
            .any(|place| place.file == file && place.line == line)
    };
    let missing = expected.iter().filter(|(kind, (line, part))| {
        let is_kind = |own: &Diagnostic| format!("{:?}", own.severity).eq_ignore_ascii_case(kind);
        !diagnostics
            .iter()
            .any(|own| is_at(own, *line) && is_kind(own) && own.to_string().contains(part))
    });
    let unexpected = diagnostics
        .iter()
        .filter(|own| !expected.iter().any(|(_, (line, _))| is_at(own, *line)));
    let mut unmet: Vec<String> = missing
        .map(|(kind, (line, part))| format!("{file}:{line}: no {kind} with: {part}"))
        .collect();
    let shown: Vec<String> = if unmet.is_empty() {
        unexpected.map(Diagnostic::to_string).collect()
    } else {
        diagnostics.iter().map(Diagnostic::to_string).collect()
    };
    unmet.extend(shown);
    unmet
}

pub(crate) fn assert_none(failures: &[String]) {
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[track_caller]
pub(crate) fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

/// The examples that have a model and a suite.
pub(crate) fn examples() -> Vec<tracelight::report::Example> {
    let mut examples = tracelight::examples();
    examples.retain(|own| own.kind == tracelight::report::Kind::Tests);
    examples
}
