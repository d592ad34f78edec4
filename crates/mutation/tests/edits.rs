//! Edits of the built-in languages' models: on the bench, and as patches of their text.
#![allow(clippy::disallowed_methods, clippy::unwrap_used)]

use std::sync::Arc;

use language::{AleEngine, Budget, Fuel, Language};
use model::{ElementId, FeatureId};
use syntax::{MemoryFiles, Sources};
use tdl::{Linker, Suite, Verdict};
use tracelight_mutation::{Bench, Change, Datum, Edit, Parts, Patcher};

struct Lab {
    bench: Bench,
    patcher: Patcher,
}

fn read(path: &str) -> String {
    let languages = concat!(env!("CARGO_MANIFEST_DIR"), "/../../languages");
    std::fs::read_to_string(format!("{languages}/{path}")).unwrap()
}

impl Lab {
    fn new(language: &str, model: &str, suite: &str) -> Lab {
        let folder = format!("{}/../../languages/{language}", env!("CARGO_MANIFEST_DIR"));
        let entries = std::fs::read_dir(folder).unwrap().flatten();
        let files: MemoryFiles = entries
            .filter_map(|own| {
                Some((
                    own.file_name().into_string().ok()?,
                    std::fs::read(own.path()).ok()?,
                ))
            })
            .collect();
        let mut sources = Sources::new(Arc::new(files));
        let descriptor = sources.load(&format!("{language}.dsl")).unwrap();
        let language = Arc::new(Language::load(&mut sources, descriptor).unwrap());
        let budget = Budget {
            fuel: 100_000,
            ..Budget::default()
        };
        let (subject, suite) = (sources.add("model", model), sources.add("suite.tdl", suite));
        let model = language.read_model(&mut sources, subject, budget).unwrap();
        let suite = Suite::load(&mut sources, suite, "", &[], &language.interface).unwrap();
        let mut linker = Linker::new(&suite, &language.interface, &model);
        let tests = (0..suite.models().count()).map(|index| (linker.link(index).unwrap(), 0));
        let tests = tests.collect();
        let patcher = Patcher::new(&language, &sources, &model, 0, budget).unwrap();
        let engines = vec![AleEngine::new(Arc::clone(&language), model, budget).unwrap()];
        let parts = Parts {
            language,
            suite,
            tests,
            engines,
            subject,
            budget,
        };
        let bench = Bench::new(parts).unwrap();
        Lab { bench, patcher }
    }

    fn nth(&self, class: &str, index: usize) -> ElementId {
        let store = &self.bench.model().store;
        let class = store.metamodel().class(class).unwrap();
        store.instances(class).nth(index).unwrap()
    }

    fn feature(&self, element: ElementId, name: &str) -> FeatureId {
        let store = &self.bench.model().store;
        store
            .metamodel()
            .feature(store.class(element), name)
            .unwrap()
    }

    fn set(&self, element: ElementId, name: &str, value: Datum) -> Change {
        let feature = self.feature(element, name);
        Change::Set {
            element,
            feature,
            value,
        }
    }

    fn insert(&self, element: ElementId, name: &str, index: usize, child: ElementId) -> Change {
        let (feature, value) = (self.feature(element, name), Datum::Element(child));
        Change::Insert {
            element,
            feature,
            index: Some(index),
            value,
        }
    }

    fn patched(&mut self, changes: &[Change]) -> String {
        self.bench.apply(&Edit(changes.to_vec())).unwrap();
        let text = self.patcher.patch(self.bench.rest()).unwrap();
        self.bench.revert();
        text
    }

    fn verdicts(&mut self) -> Vec<Verdict> {
        let verdict = |test| {
            self.bench
                .clone()
                .run(test, &mut ())
                .unwrap()
                .outcome
                .verdict
        };
        (0..self.bench.test_count()).map(verdict).collect()
    }
}

const MACHINE: &str = "\
machine M { // head
\tstate A {
\t\t// first
\t\ton '0'/'x' -> A // loop
\t\ton '1'   -> B
\t}
\tstate B { }
\tstate C
\tinitial A
}
";

#[test]
fn a_patch_keeps_comments_spelling_and_layout() {
    for line_break in ["\n", "\r\n"] {
        let mut lab = Lab::new("fsm", &MACHINE.replace('\n', line_break), "");
        let [a, b, c] = [0, 1, 2].map(|index| lab.nth("State", index));
        let (root, first) = (lab.nth("FSM", 0), lab.nth("Transition", 0));
        let copy = ElementId(lab.bench.model().store.element_count() as u32);
        let copied = Change::Copy {
            element: first,
            deep: true,
        };
        let cases = [
            (
                vec![lab.set(first, "target", Datum::Element(b))],
                "-> A",
                "-> B",
            ),
            (
                vec![lab.set(first, "output", Datum::Text("y".into()))],
                "'x'",
                "\"y\"",
            ),
            (vec![lab.set(first, "output", Datum::Null)], "/'x'", ""),
            (
                vec![lab.set(root, "initialState", Datum::Element(c))],
                "initial A",
                "initial C",
            ),
            (vec![Change::Delete { element: c }], "\tstate C\n", ""),
            (
                vec![Change::Delete { element: first }],
                "on '0'/'x' -> A ",
                "",
            ),
            (
                vec![
                    copied.clone(),
                    lab.insert(a, "outgoingTransitions", 1, copy),
                ],
                "// loop\n",
                "// loop\n\t\ton \"0\" / \"x\" -> A\n",
            ),
            (
                vec![copied, lab.insert(c, "outgoingTransitions", 0, copy)],
                "state C",
                "state C {\n\t\ton \"0\" / \"x\" -> A\n\t}",
            ),
        ];
        for (changes, old, new) in cases {
            let expected = MACHINE.replace(old, new).replace('\n', line_break);
            assert_eq!(lab.patched(&changes), expected);
        }
    }
}

#[test]
fn a_moved_element_takes_its_text_along() {
    let model = "\
board b { digital p: buzzer z }
sketch s on b {
    repeat 2 {
        // inside
        z = (1)
    }
    if z == 1 {
        z = 0
    }
}
";
    let mut lab = Lab::new("arduino", model, "");
    let moved = lab.insert(lab.nth("Block", 2), "instructions", 1, lab.nth("Repeat", 0));
    let expected = "\
board b { digital p: buzzer z }
sketch s on b {
    if z == 1 {
        z = 0
        repeat 2 {
            // inside
            z = (1)
        }
    }
}
";
    assert_eq!(lab.patched(&[moved]), expected);
}

#[test]
fn another_operator_gets_the_parentheses_that_it_needs() {
    let model = "class A {\n  int f(int a) { return a*2 * /* c */ 3; }\n}\n";
    let mut lab = Lab::new("minijava", model, "");
    let class = lab.bench.model().store.metamodel().class("Plus").unwrap();
    let retype = |index| Change::Retype {
        element: lab.nth("Multiplication", index),
        class,
    };
    let [outer, inner] = [0, 1].map(retype);
    assert_eq!(lab.patched(&[outer]), model.replace(" * ", " + "));
    assert_eq!(lab.patched(&[inner]), model.replace("a*2", "(a+2)"));
}

#[test]
fn a_patch_of_xmi_renumbers_the_references_that_it_shifts() {
    let model = r#"<?xml version="1.0" encoding="UTF-8"?>
<k3fsm:FSM xmlns:k3fsm="http://www.eclipse.org/gemoc/example/k3fsm"
    initialState="//@ownedStates.1" name='M'>
  <!-- unused -->
  <ownedStates name="A"/>
  <ownedStates name="B"/>
</k3fsm:FSM>
"#;
    let mut lab = Lab::new("fsm", model, "");
    let element = lab.nth("State", 0);
    let expected = model
        .replace("  <ownedStates name=\"A\"/>\n", "")
        .replace("s.1", "s.0");
    assert_eq!(lab.patched(&[Change::Delete { element }]), expected);
}

/// Each removal, and each other value for a single reference or a number.
fn many_edits(lab: &Lab) -> Vec<Edit> {
    let (store, elements) = (&lab.bench.model().store, lab.bench.elements());
    let (metamodel, mut changes) = (store.metamodel(), Vec::new());
    for &element in &elements[1..] {
        changes.push(Change::Delete { element });
        for &feature in metamodel.features_of(store.class(element)) {
            let own = &metamodel[feature];
            let fits = |other: &&ElementId| metamodel.fits(store.class(**other), own.ty);
            let others = elements
                .iter()
                .filter(fits)
                .take(3)
                .map(|&own| Datum::Element(own));
            for value in others.chain([Datum::Integer(0)]) {
                let is_plain = !own.is_many() && !own.containment && !own.transient;
                changes.extend(is_plain.then_some(Change::Set {
                    element,
                    feature,
                    value,
                }));
            }
        }
    }
    changes.into_iter().map(Edit::from).collect()
}

#[test]
fn the_bench_agrees_with_loading_the_patched_text() {
    let examples = [
        (
            "fsm",
            "bit-shifter/bit-shifter.fsm",
            "bit-shifter/bit-shifter.tdl",
        ),
        ("arduino", "alarm/alarm.arduino", "alarm/alarm.tdl"),
    ];
    let (mut compared, mut spared) = (0, 0);
    for (language, model, suite) in examples {
        let [model, suite] = [model, suite].map(|own| read(&format!("{language}/examples/{own}")));
        let mut lab = Lab::new(language, &model, &suite);
        while !lab.bench.survey(&mut Fuel::new(500)) {}
        let (before, fingerprint) = (lab.verdicts(), lab.bench.fingerprint());
        for edit in many_edits(&lab) {
            if lab
                .bench
                .apply(&edit)
                .and_then(|()| lab.bench.check())
                .is_err()
            {
                continue;
            }
            let text = lab.patcher.patch(lab.bench.rest()).unwrap();
            assert!(text.starts_with(model.lines().next().unwrap()), "{text}");
            assert_eq!(
                text == model,
                lab.bench.fingerprint() == fingerprint,
                "{text}"
            );
            let loaded = Lab::new(language, &text, &suite).verdicts();
            assert_eq!(lab.verdicts(), loaded, "{text}");
            for test in (0..before.len()).filter(|&test| !lab.bench.affects(test)) {
                assert_eq!(loaded[test], before[test], "{text}");
                spared += 1;
            }
            compared += 1;
        }
        lab.bench.revert();
        assert_eq!(
            (lab.verdicts(), lab.bench.fingerprint()),
            (before, fingerprint)
        );
    }
    assert!(compared > 50 && spared > 10, "{compared} {spared}");
}
