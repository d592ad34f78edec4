//! Finding a workspace's files, and reading them as people save them.

use tracelight::report::{HighlightKind, Verdict};
use tracelight::{Files, Form, MemoryFiles};

use crate::fixture::{self, assert_contains, open, open_with, refusal, tests};

const GATE: &str = "machine Portail {\n\tinitial Fermé\n\tstate Fermé { on \"🔑\" / \"開\" -> Ouvert }\n\tstate Ouvert\n}\n";
const SUITE: &str = "test \"clé\" {\n\tset unprocessedString = \"🔑\"\n\trun\n\tcheck \"é\" <> \"\" and currentState = Fermé\n}\n";

fn gate(encode: impl Fn(&str) -> Vec<u8>) -> MemoryFiles {
    MemoryFiles::from_iter([
        ("my lab/gate.fsm", encode(GATE)),
        ("my lab/gate.tdl", encode(SUITE)),
    ])
}

#[test]
fn marks_line_ends_and_scripts_change_nothing() {
    let problem = |files| {
        fixture::problems(&tests(&open_with(files, |setup| setup.path = "my lab".into()))[0])
    };
    let clean = problem(gate(|text| text.into()));
    assert_eq!(
        clean,
        "my lab/gate.tdl:4:22: `currentState` is not as expected [expected State Fermé, got State Ouvert]"
    );
    assert_eq!(
        problem(gate(|text| format!(
            "\u{feff}{}",
            text.replace('\n', "\r\n")
        )
        .into())),
        clean
    );
    let utf16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    assert_eq!(problem(gate(utf16)), clean);
}

#[test]
fn highlights_come_with_byte_offsets_even_beside_errors() {
    let workspace = open(fixture::files(
        "--- m.fsm\nmachine É { initial ? } // note\n--- m.tdl\ntest \"é\" { chek }",
    ));
    let words = |path: &str, kind| {
        let own = workspace
            .highlights(path)
            .into_iter()
            .filter(move |own| own.kind == kind);
        own.map(|own| {
            workspace.source(path).unwrap()[own.start as usize..own.end as usize].to_owned()
        })
        .collect::<Vec<_>>()
    };
    assert_eq!(
        words("m.fsm", HighlightKind::Keyword),
        ["machine", "initial"]
    );
    assert_eq!(words("m.fsm", HighlightKind::Comment), ["// note"]);
    assert_eq!(words("m.tdl", HighlightKind::String), ["\"é\""]);
}

#[test]
fn eclipse_paths_resolve_with_or_without_a_root_and_a_model_can_take_their_place() {
    let xmi = open(fixture::example("fsm/turnstile"))
        .convert(Form::Xmi, "t.model")
        .unwrap();
    let files = fixture::files(&format!(
        "--- ws/Gate/t.model\n{xmi}\n--- other.fsm\nmachine Other {{ }}\n--- ws/Gate_Test/setup.tdlan2
         Package setup {{ Test Configuration c {{
           create Tester a of type TestSystem;
           create SUT b of type MUT with {{ MUTPath: '/Gate/t.model'; DSLName: 'org.eclipse.gemoc.example.k3fsm.K3fsm'; }};
         }} }}\n--- ws/Gate_Test/suite.tdlan2
         Package suite {{ Import all from setup; FSM m (_name = 'Turnstile');
           Test Description t uses configuration c {{ b.genericGate sends m to a.genericGate; }} }}"
    ));
    let verdict = |root: Option<&str>, model: Option<&str>| {
        let workspace = open_with(files.clone(), |setup| {
            setup.path = "ws/Gate_Test/suite.tdlan2".into();
            (setup.root, setup.model) = (root.map(String::from), model.map(String::from));
        });
        tests(&workspace)[0].verdict
    };
    assert_eq!(verdict(Some("ws"), None), Verdict::Pass);
    assert_eq!(verdict(None, None), Verdict::Pass);
    assert_eq!(verdict(Some("ws"), Some("other.fsm")), Verdict::Fail);
}

#[test]
fn what_is_missing_or_ambiguous_is_named() {
    for (files, message) in [
        ("--- a.fsm\nmachine A { }", "there is no test suite in `.`"),
        (
            "--- a.fsm\n--- b.fsm\n--- t.tdl\ntest 't' { }",
            "2 files could be the model, such as `a.fsm` and `b.fsm`",
        ),
        (
            "--- a.txt\n--- t.tdl\n",
            "nothing in `.` says which language this is",
        ),
        (
            "--- tracelight.json\n{\"language\": \"fsm\", \"suite\": \"t.tld\"}\n--- t.tdl\n",
            "there is no file `t.tld` (did you mean `t.tdl`?)",
        ),
        (
            "--- tracelight.json\n{\n  \"modle\": \"a\"\n}",
            "tracelight.json:2:9: unknown field `modle`",
        ),
        (
            "--- tracelight.json\n{\"version\": 2, \"models\": []}",
            "format version 2, and this release reads up to 1",
        ),
        (
            "--- l.dsl\nname = l\necore = l.ecore\nk3 = a.B",
            "l.dsl:3:6: semantics in Kermeta 3 is Java",
        ),
        (
            "--- l.dsl\necore = l.ecore\nale = l.ale",
            "l.dsl:1:9: there is no file `l.ecore`",
        ),
    ] {
        assert_contains(&refusal(&open(fixture::files(files))), message);
    }
    let misspelt = open_with(fixture::example("fsm/parity"), |setup| {
        setup.language = Some("fms".into())
    });
    assert_contains(
        &refusal(&misspelt),
        "there is no language `fms` (did you mean `fsm`?)",
    );
}

#[test]
fn a_model_under_the_wrong_language_names_both_and_offers_the_right_one() {
    let xmi = open(fixture::example("fsm/turnstile"))
        .convert(Form::Xmi, "t.model")
        .unwrap();
    let mut files = fixture::folder("ledger");
    files.insert("family.xmi", xmi);
    let error = refusal(&open(files));
    for part in ["family.xmi:2:", "k3fsm", "ledger", "try `--language fsm`"] {
        assert_contains(&error, part);
    }
}

#[test]
fn the_first_format_of_workspaces_still_opens() {
    let files = fixture::folder("stored/workspace-1");
    assert!(files.read("tracelight.json").is_ok());
    let workspace = tracelight::Workspace::open(files, &tracelight::Setup::default());
    let tests = tests(&workspace);
    assert_eq!(tests[0].verdict, Verdict::Pass);
    assert_contains(&fixture::problems(&tests[1]), "the limit of 5,000 fuel");
}
