//! The runner needs nothing but the engine interface: here it drives an engine written in Rust.

#![allow(clippy::unwrap_used)]

use std::sync::Arc;

use language::{
    Budget, Engine, Evaluator, Event, EventId, EventKind, Fuel, Interface, Occurrence, Progress,
    QueryError, Stimulus, Ty,
};
use model::{ClassId, ElementId, Metamodel, Model, Observer, Step, Store, Value};
use syntax::{Diagnostic, Name, Sources};
use tracelight_tdl::{Linker, Listener, Suite, TestRun, Verdict};

/// A timer that counts down to 0, one step at a time, and then rings.
struct Countdown {
    model: Model,
    interface: Interface,
    evaluator: Evaluator,
    running: bool,
    rings: usize,
}

impl Engine for Countdown {
    fn interface(&self) -> &Interface {
        &self.interface
    }

    fn model(&self) -> &Model {
        &self.model
    }

    fn store_mut(&mut self) -> &mut Store {
        &mut self.model.store
    }

    fn reset(&mut self) {
        self.model.store.undo();
        self.evaluator.reset();
        (self.running, self.rings) = (false, 0);
    }

    fn start(&mut self, _: Stimulus) -> Result<(), Diagnostic> {
        self.running = true;
        Ok(())
    }

    fn advance(&mut self, fuel: &mut Fuel, observer: &mut dyn Observer) -> Progress {
        let element = self.model.root().unwrap();
        let store = &mut self.model.store;
        let left = store
            .metamodel()
            .feature(store.class(element), "left")
            .unwrap();
        while self.running && !fuel.is_spent() {
            fuel.0 -= 1;
            observer.begin(
                store,
                Step {
                    element,
                    operation: "tick",
                },
            );
            match store.get(element, left) {
                Value::Integer(0) => (self.running, self.rings) = (false, self.rings + 1),
                Value::Integer(time @ 1..) => {
                    store.set(element, left, Value::Integer(time - 1)).unwrap()
                }
                _ => {
                    observer.fail();
                    return Progress::Failed(Diagnostic::error(None, "time cannot be negative"));
                }
            }
            observer.end();
        }
        if self.running {
            Progress::Paused
        } else {
            Progress::Idle
        }
    }

    fn interrupt(&mut self, _: u64, _: &mut dyn Observer) -> Result<(), Diagnostic> {
        Err(Diagnostic::error(None, "it takes too long"))
    }

    fn stop(&mut self, _: &mut dyn Observer) {
        self.running = false;
    }

    fn take_event(&mut self) -> Option<Occurrence> {
        self.rings = self.rings.checked_sub(1)?;
        Some(Occurrence {
            event: EventId(0),
            arguments: vec![self.model.root().into()],
        })
    }

    fn query(
        &mut self,
        class: ClassId,
        element: ElementId,
        query: &Name,
    ) -> Result<Value, QueryError> {
        self.evaluator.query(&mut self.model, class, element, query)
    }
}

struct StepCount(usize);

impl Listener for StepCount {}

impl Observer for StepCount {
    fn begin(&mut self, _: &Store, _: Step<'_>) {
        self.0 += 1;
    }
}

const METAMODEL: &str = "@namespace(uri='urn:timer', prefix='t') package timer; class Timer { attr String name; @dynamic attr int left; }";

const SUITE: &str = "
    test 'rings' { set left = 3  run  expect rang(egg)  check left = 0 }
    test 'starts afresh' { check egg.left = 1 }
    test 'rings once' { run  expect rang(egg)  expect rang(egg) }
    test 'breaks' { set left = -1  run  run }
    test 'overruns' { set left = 500  run  check left = 400 }";

#[test]
fn a_suite_runs_on_an_engine_written_in_rust() {
    let mut sources = Sources::default();
    let files = [
        ("t.emf", METAMODEL),
        (
            "t.xmi",
            "<t:Timer xmlns:t='urn:timer' name='egg' left='1'/>",
        ),
        ("t.tdl", SUITE),
    ];
    let [metamodel, model, suite] = files.map(|(path, text)| sources.add(path, text));
    let metamodel = Arc::new(
        Metamodel::new(model::read_metamodel(&mut sources, &[metamodel]).unwrap().0).unwrap(),
    );
    let parameters = vec![("timer".into(), Ty::Element)];
    let mut engine = Countdown {
        model: model::read_xmi(&mut sources, &metamodel, model).unwrap(),
        interface: Interface {
            events: vec![Event {
                name: "rang".into(),
                kind: EventKind::Exposed,
                parameters,
                span: None,
            }],
        },
        evaluator: Evaluator::new(metamodel, Budget::default()),
        running: false,
        rings: 0,
    };
    let suite = Suite::load(&mut sources, suite, "", &[], &engine.interface).unwrap();
    let mut linker = Linker::new(&suite, &engine.interface, &engine.model);
    let tests: Vec<_> = (0..5).map(|index| linker.link(index).unwrap()).collect();

    let outcomes = tests.iter().map(|test| {
        let (mut run, mut steps) = (TestRun::new(&mut engine, 100), StepCount(0));
        let mut slices =
            std::iter::repeat_with(|| run.advance(test, &mut engine, &mut Fuel(7), &mut steps));
        let outcome = slices.find_map(|outcome| outcome).unwrap();
        let problems = outcome
            .messages
            .iter()
            .filter_map(|message| message.problem.as_ref());
        (
            outcome.verdict,
            steps.0,
            problems
                .map(|problem| problem.message.as_str())
                .collect::<String>(),
        )
    });
    let expected = [
        (Verdict::Pass, 4, ""),
        (Verdict::Pass, 0, ""),
        (Verdict::Fail, 2, "an event was expected, but nothing came"),
        (Verdict::Fail, 1, "time cannot be negative"),
        (Verdict::Fail, 100, "it takes too long"),
    ];
    assert_eq!(
        outcomes.collect::<Vec<_>>(),
        expected.map(|(verdict, steps, text)| (verdict, steps, text.to_owned()))
    );
}
