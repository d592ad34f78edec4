//! Events, suspension and verbs, on a small reactive language.

use tracelight::report::Verdict::{Fail, Inconclusive, Pass};
use tracelight::{Form, MemoryFiles};

use crate::fixture::{self, assert_contains, open, problems, refusal, tests};

const DOORBELL: &str = "--- bell.dsl
ecore = bell.emf
ale = bell.ale
behavioralInterface = bell.bi
--- bell.emf
@namespace(uri='http://example.org/bell', prefix='bell')
package bell;
class House { val Bell[*] bells; }
class Bell { attr String name; @dynamic attr int count; @dynamic attr boolean muted; }
@dynamic class Visitor { attr int rings; }
--- bell.bi
BehavioralInterface Doorbell
  accepted event ring: parameters = [bell: Bell, visitor: Visitor]
  accepted event unmute: parameters = [bell: Bell]
  accepted event jam: parameters = [bell: Bell]
  accepted event spin: parameters = [bell: Bell]
  exposed event chimed: parameters = [bell: Bell]
--- bell.ale
behavior bell;
open class House {
  @callable def void press(Bell bell, Sequence(Integer) times) { for (n in times) { bell.count += n; } }
}
open class Bell {
  @accepts(ring) @step def void ring(Visitor visitor) {
    waitUntil(not self.muted);
    for (i in [1..visitor.rings]) { self.chime(); }
  }
  @step @exposes(chimed) def void chime() { self.count += 1; }
  @accepts(unmute) @step def void unmute() { self.muted := false; }
  @accepts(jam) def void jam() { while (self.count = 0) { self.idle(); } self.chime(); }
  @accepts(spin) @runToCompletion def void spin() { while (true) { self.idle(); } }
  @step def void idle() { }
}
--- house.xmi
<bell:House xmlns:bell='http://example.org/bell'><bells name='front'/><bells name='back'/></bell:House>";

fn doorbell(body: &str) -> MemoryFiles {
    fixture::files(&format!(
        "{DOORBELL}\n--- house.tdl\ntest 'a test' {{ {body} }}"
    ))
}

const CASES: &[(&str, tracelight::report::Verdict, &str)] = &[
    (
        "send ring(front, Visitor(rings = 2)) expect chimed(front(count = 1)) expect chimed(Bell(count = 2))",
        Pass,
        "",
    ),
    (
        "send ring(front, Visitor(rings = 2)) check front.count = 2",
        Pass,
        "",
    ),
    (
        "send ring(front, Visitor(rings = 2)) expect chimed(front)",
        Fail,
        "an event that the test does not expect: chimed(Bell front(count = 2",
    ),
    (
        "send ring(front, Visitor(rings = 1)) expect chimed(back)",
        Fail,
        "[expected chimed(Bell back), got chimed(Bell front)]",
    ),
    (
        "send unmute(front) expect chimed(front)",
        Fail,
        "nothing came",
    ),
    (
        "set front.muted = true send ring(front, Visitor(rings = 1)) check front.count = 0 send unmute(front) expect chimed(front)",
        Pass,
        "",
    ),
    (
        "send jam(front) press front(2, 3) expect chimed(front(count = 6))",
        Pass,
        "",
    ),
    (
        "send jam(front) press back(1) check back.count = 1",
        Pass,
        "",
    ),
    (
        "send spin(front) send unmute(front)",
        Fail,
        "does not end within the limit",
    ),
    ("send Unmute(bell = back)", Pass, ""),
];

#[test]
fn events_are_sent_exposed_and_expected() {
    let faulty = [
        (
            "send rign(front)",
            Inconclusive,
            "accepts no event `rign` (did you mean `ring`?)",
        ),
        ("send unmute(fornt)", Inconclusive, "did you mean `front`?"),
        (
            "send unmute",
            Inconclusive,
            "the argument `bell` is missing",
        ),
        (
            "send unmute(front, back)",
            Inconclusive,
            "one argument too many",
        ),
        ("run", Inconclusive, "driven by events alone"),
    ];
    for (body, verdict, problem) in CASES.iter().chain(&faulty) {
        let test = &tests(&open(doorbell(body)))[0];
        assert_eq!(test.verdict, *verdict, "{body}\n{}", problems(test));
        assert_contains(&problems(test), problem);
    }
}

#[test]
fn a_suite_keeps_its_verdicts_in_standard_tdl_and_back() {
    for (body, verdict, _) in CASES {
        let mut files = doorbell(body);
        for form in [Form::Tdl, Form::Short] {
            let workspace = open(files.clone());
            let text = workspace.convert(form, "house.tdl").unwrap();
            workspace
                .library()
                .unwrap()
                .into_iter()
                .for_each(|(name, text)| files.insert(&name, text));
            files.insert("house.tdl", text.clone());
            let test = &tests(&open(files.clone()))[0];
            assert_eq!(
                (test.name.as_str(), test.verdict),
                ("a test", *verdict),
                "{text}"
            );
        }
    }
}

#[test]
fn left_over_events_fail_a_standard_test_that_only_sends() {
    let suite = "--- house.tdl
        Bell front (_name = 'front'); Visitor one (rings = '1');
        Test Description t uses configuration bellConfiguration {
          tester.dslSpecificTestGate sends ring (bell = front, visitor = one) to bell.dslSpecificMUTGate;
          terminate;
        }";
    let test = &tests(&open(fixture::with(doorbell(""), suite)))[0];
    assert_eq!((test.verdict, test.messages[0].verdict), (Fail, Pass));
}

#[test]
fn an_event_during_a_wait_is_traced_beside_it() {
    let body = "set front.muted = true send ring(front, Visitor(rings = 1)) send unmute(front)";
    let trace = open(doorbell(body)).trace(0, 0..100).unwrap();
    let steps: Vec<_> = trace
        .entries
        .iter()
        .filter_map(|entry| Some((entry.operation.as_deref()?, entry.depth)))
        .collect();
    assert_eq!(steps, [("ring", 0), ("unmute", 0), ("chime", 1)]);
}

#[test]
fn events_must_be_tied_to_fitting_operations() {
    let changed = |from, to| {
        open(fixture::files(&format!(
            "{}\n--- house.tdl\n",
            DOORBELL.replace(from, to)
        )))
    };
    assert_contains(
        &refusal(&changed("@accepts(jam)", "@accepts(jams)")),
        "no accepted event `jams` (did you mean `jam`?)",
    );
    assert_contains(
        &refusal(&changed("@accepts(jam)", "@accepts(ring)")),
        "does not fit the event `ring`",
    );
    assert_contains(
        &refusal(&changed("visitor: Visitor", "visitor: Visiter")),
        "bell.bi:2:59: there is no type `Visiter`",
    );
    let warnings = changed("@accepts(jam)", "").diagnostics();
    assert_contains(
        &warnings[0].to_string(),
        "bell.bi:4:18: warning: the event `jam` is tied to no operation",
    );
}
