//! The debugger, held against a plain trace of the whole test.

use tracelight::report::{Direction, EntryKind, Found, Goal, Pause, Search, TraceEntry};
use tracelight::{Debugger, Workspace};

use crate::fixture::{self, assert_contains, open};

/// Its test runs until the fuel is spent, which leaves many checkpoints.
const ENDLESS: &str = "--- m.fsm
machine M { initial A state A { on 'a' / 'x' -> B } state B { -> C } state C { / 'y' -> B } }
--- m.tdl
test 't' { set unprocessedString = 'ab' run check producedString = '' }";

fn with_suite(example: &str, file: &str, suite: &str) -> Workspace {
    let suite = format!("--- {file}\n{suite}");
    open(fixture::with(fixture::example(example), &suite))
}

/// One line for each value, with a star if it has changed.
fn state(pause: &Pause) -> Vec<String> {
    let lines = pause.state.iter().map(|value| {
        let heading = value.heading.iter().map(|own| format!("[{own}] "));
        let (heading, star) = (
            heading.collect::<String>(),
            "*".repeat(value.changed.into()),
        );
        format!("{heading}{} = {}{star}", value.name, value.value)
    });
    lines.collect()
}

/// With so little fuel, a long search has to be taken up again and again.
fn find(debugger: &mut Debugger, from: u64, direction: Direction, goal: Goal) -> Option<u64> {
    let mut search = Search::new(from, direction, goal);
    loop {
        match debugger.find(&search, 1000) {
            Found::At(position) => return Some(position),
            Found::End(_) => return None,
            Found::NotYet(rest) => search = rest,
        }
    }
}

fn position(entries: &[TraceEntry], is: impl Fn(&TraceEntry) -> bool) -> u64 {
    entries.iter().position(is).unwrap() as u64
}

#[test]
fn any_position_in_any_order_has_the_entries_and_state_of_a_plain_run() {
    let workspace = open(fixture::files(ENDLESS));
    let whole = workspace.trace(0, 0..u64::MAX).unwrap();
    let mut debugger = workspace.debug(0).unwrap();
    let slices = std::iter::repeat_with(|| debugger.advance(777)).take_while(|done| !done);
    assert!(slices.count() > 100);
    let recording = debugger.recording();
    assert_eq!(
        (recording.total, recording.steps),
        (whole.total, whole.steps)
    );
    let failure = position(&whole.entries, |own| own.kind == EntryKind::Failure);
    assert_eq!(recording.failure, Some(failure));
    assert!(recording.timelines.iter().all(|own| own.marks.len() <= 128));
    assert!(recording.timelines.iter().any(|own| own.changes > 500));

    let scattered = (0..60).map(|number| number * 7919 % whole.total);
    for at in scattered
        .chain(0..20)
        .chain((whole.total - 5..whole.total).rev())
    {
        let end = (at + 3).min(whole.total);
        assert_eq!(
            debugger.entries(at..at + 3),
            whole.entries[at as usize..end as usize]
        );
        let pause = debugger.pause(at);
        for name in ["producedString", "unprocessedString", "currentState"] {
            let so_far = whole.entries[..=at as usize].iter();
            let mut changes = so_far.filter_map(|own| own.change.as_ref());
            let latest = changes.rfind(|change| change.name == name);
            let expected = latest.map_or("null", |own| own.after.trim_start_matches("State "));
            let value = pause.state.iter().find(|own| own.name == name).unwrap();
            assert_eq!(value.value, expected, "{name} at {at}");
        }
    }
    assert_eq!(debugger.pause(u64::MAX).position, whole.total - 1);
}

#[test]
fn every_search_finds_what_reading_the_trace_finds() {
    let suite = "test 't' { run call Factorial.compute(60) check result = 1 }";
    let workspace = with_suite("minijava/factorial", "factorial.tdl", suite);
    let entries = workspace.trace(0, 0..u64::MAX).unwrap().entries;
    let mut debugger = workspace.debug(0).unwrap();
    let level = |entry: &TraceEntry| match entry.kind {
        EntryKind::Message | EntryKind::Failure => 0,
        _ => entry.depth + 1,
    };
    let stops = |entry: &TraceEntry| !matches!(entry.kind, EntryKind::Change | EntryKind::Print);
    let base = entries
        .iter()
        .find(|own| own.code.as_deref() == Some("return 1;"));
    let base = base.unwrap().element.clone().unwrap();
    let timelines = debugger.recording().timelines;
    let result = timelines
        .iter()
        .position(|own| own.name == "result")
        .unwrap();
    for from in (0..entries.len()).step_by(13) {
        let here = level(&entries[from]);
        let breakpoints = Goal::Breakpoints(vec![base.clone()]);
        for goal in [
            Goal::Into,
            Goal::Over,
            Goal::Out,
            breakpoints,
            Goal::Change(result),
        ] {
            let is = |&index: &usize| match (&goal, &entries[index]) {
                (Goal::Into, entry) => stops(entry),
                (Goal::Over, entry) => stops(entry) && level(entry) <= here,
                (Goal::Out, entry) => stops(entry) && level(entry) < here.max(1),
                (Goal::Change(_), entry) => entry.change.iter().any(|own| own.name == "result"),
                (_, entry) => {
                    entry.element.as_ref() == Some(&base) || entry.kind == EntryKind::Failure
                }
            };
            for (direction, expected) in [
                (Direction::Forwards, (from + 1..entries.len()).find(is)),
                (Direction::Backwards, (0..from).rfind(is)),
            ] {
                let found = find(&mut debugger, from as u64, direction, goal.clone());
                assert_eq!(
                    found,
                    expected.map(|own| own as u64),
                    "{goal:?} from {from}"
                );
            }
        }
    }
}

#[test]
fn a_counter_declared_in_ale_shows_rewinds_and_can_be_queried() {
    let suite = "--- family.tdlan2\ntest 't' { set posted = 40 run check posted = 42 }";
    let workspace = open(fixture::with(fixture::folder("ledger"), suite));
    let mut debugger = workspace.debug(0).unwrap();
    let recording = debugger.recording();
    assert_eq!(recording.failure, None);
    let index = recording
        .timelines
        .iter()
        .position(|own| own.name == "posted");
    let (mut at, mut seen) = (recording.total - 1, Vec::new());
    let goal = Goal::Change(index.unwrap());
    while let Some(change) = find(&mut debugger, at, Direction::Backwards, goal.clone()) {
        at = change;
        let value = debugger.query(at, "posted").unwrap();
        assert!(state(&debugger.pause(at)).contains(&format!("posted = {value}*")));
        seen.push(value);
    }
    assert_eq!(seen, ["42", "41", "40"]);
    assert_eq!(debugger.query(0, "posted").unwrap(), "0");
    let error = debugger.query(0, "postd").unwrap_err();
    assert_contains(&error.to_string(), "`posted`");
}

#[test]
fn a_program_shows_its_calls_variables_objects_and_arrays() {
    let program = "--- Main.java
        class Box { int size; Box inner; }
        class Main {
          static int down(int n) { if (n == 0) { return 0; } return down(n - 1); }
          public static void main(String[] args) {
            Box box = new Box();
            box.inner = box;
            int[] row = new int[3];
            row[1] = 7;
            System.out.println(down(1));
            System.out.println(\"done\");
          }
        }\n--- m.tdl\ntest 't' { run }";
    let mut debugger = open(fixture::files(program)).debug(0).unwrap();
    let entries = debugger.entries(0..1000);
    let changes = entries.iter().filter_map(|own| own.change.as_ref());
    let names: Vec<&str> = changes.map(|own| &*own.name).collect();
    assert_eq!(names, ["args", "box", "inner", "row", "row[1]", "n", "n"]);

    let deepest = position(&entries, |own| own.code.as_deref() == Some("return 0;"));
    let pause = debugger.pause(deepest);
    let expected = [
        "[down] n = 0",
        "[down] n = 1",
        "[main] args = {}",
        "box = Box(size = 0, inner = Box(…))",
        "row = {0, 7, 0}",
        "[Box #1] size = 0",
    ];
    assert_eq!(state(&pause)[..6], expected);
    assert_eq!(debugger.query(deepest, "n + row->sum()").unwrap(), "7");
    let output: Vec<_> = pause.output.iter().map(|line| &*line.text).collect();
    assert_eq!(output, ["0", "done"]);
    assert_eq!(entries[pause.output[1].position as usize].text, "done");
}

#[test]
fn a_breakpoint_inside_an_instruction_is_on_the_instruction() {
    let mut debugger = open(fixture::example("arduino/alarm")).debug(2).unwrap();
    let entries = debugger.entries(0..1000);
    let delay = position(&entries, |own| own.code.as_deref() == Some("delay 1000"));
    let write = position(&entries, |own| own.code.as_deref() == Some("alarm = 1"));
    let fragment = entries[write as usize].element.clone().unwrap();
    let element = debugger
        .breakpoint(&format!("{fragment}/@operand"))
        .unwrap();
    assert_eq!(element.element, fragment);
    assert_eq!(debugger.query(delay, "now()").unwrap(), "0");
    assert!(state(&debugger.pause(delay + 1)).contains(&"now() = 1000*".into()));
}

#[test]
fn an_empty_test_has_a_state_and_nowhere_to_go() {
    let workspace = with_suite("fsm/turnstile", "turnstile.tdl", "test 't' {}");
    let mut debugger = workspace.debug(0).unwrap();
    assert_eq!(state(&debugger.pause(5))[0], "currentState = null");
    assert_eq!(
        find(&mut debugger, 0, Direction::Forwards, Goal::Over),
        None
    );
    assert_contains(&workspace.debug(1).err().unwrap().to_string(), "only 1");
}
