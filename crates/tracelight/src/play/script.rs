//! Turns what a session has shown into a test. Each assertion is tried before it is written.

use language::{AleEngine, Engine, EventKind, Fuel, Occurrence};
use model::{Model, Store, Value};
use syntax::{Diagnostic, quote};
use tdl::{Linker, Suite, Test, TestRun, Verdict};

use super::KEPT;
use crate::trace::{Slot, Stage, is_word};

/// The most checks after one statement, and the most bytes of each.
const CHECKS: usize = 12;
const CHECK_BYTES: usize = 300;

/// One statement, and what was seen to follow it.
#[derive(Clone)]
pub(super) struct Seen {
    statement: String,
    pub(super) events: Vec<String>,
    pub(super) more_events: u64,
    /// Whether expecting `events` takes all that were exposed.
    can_expect: bool,
    checks: Vec<String>,
}

impl Seen {
    /// Takes the exposed events out of the engine.
    pub(super) fn take(
        stage: &Stage,
        engine: &mut AleEngine,
        statement: &str,
        written: &[Slot],
    ) -> Seen {
        let mut trial = engine.clone();
        let (mut events, mut more_events) = (Vec::new(), 0);
        while let Some(occurrence) = engine.take_event() {
            if events.len() < KEPT {
                events.push(event(stage, engine, &occurrence));
            } else {
                more_events += 1;
            }
        }
        // Starting a test resets its engine, so this one is started on another.
        let start = TestRun::new(&mut stage.start.clone(), stage.workspace.0.budget.fuel);
        let mut holds = |lines: &String| {
            let outcome = link(stage, stage.model(), lines).ok().and_then(|test| {
                (start.clone()).advance(&test, &mut trial, &mut Fuel::new(u64::MAX), &mut ())
            });
            outcome.is_some_and(|outcome| outcome.verdict == Verdict::Pass)
        };
        let expected: String = events.iter().map(|own| format!("expect {own}\n")).collect();
        let can_expect = holds(&expected);
        // What the tester has just set says nothing of the model.
        let written = written.iter().filter(|_| !statement.starts_with("set "));
        let checks = written.filter_map(|&slot| {
            let mut ways = assertions(stage, &engine.model().store, slot)?.into_iter();
            ways.find(|way| way.len() <= CHECK_BYTES && holds(way))
        });
        Seen {
            statement: statement.into(),
            checks: checks.take(CHECKS).collect(),
            events,
            more_events,
            can_expect,
        }
    }
}

/// A test that expects one event must expect them all, so it expects none if it cannot.
pub(super) fn test(seen: &[Seen]) -> Vec<String> {
    let expects = seen.iter().all(|turn| turn.can_expect);
    let lines = seen.iter().flat_map(|turn| {
        let events = turn.events.iter().filter(move |_| expects);
        std::iter::once(turn.statement.clone())
            .chain(events.map(|event| format!("expect {event}")))
            .chain(turn.checks.iter().cloned())
    });
    lines.collect()
}

/// The test with this body. Its spans are in the first file that the workspace does not have.
pub(crate) fn link(stage: &Stage, model: &Model, body: &str) -> Result<Test, Diagnostic> {
    let mut sources = stage.workspace.0.sources.clone();
    let file = sources.add("<play>", format!("test play {{\n{body}\n}}"));
    let interface = stage.start.interface();
    let foreign = || Diagnostic::error(None, "this is no statement of a test");
    let first = |errors: Vec<Diagnostic>| errors.into_iter().next().unwrap_or_else(foreign);
    let suite = Suite::load(&mut sources, file, "", &[], interface).map_err(first)?;
    if suite.models().count() != 1 {
        return Err(foreign());
    }
    Linker::new(&suite, interface, model).link(0).map_err(first)
}

/// The ways to assert a slot's value, best first.
pub(crate) fn assertions(stage: &Stage, store: &Store, slot: Slot) -> Option<Vec<String>> {
    let (value, feature) = (store.get(slot.0, slot.1), &store.metamodel()[slot.1]);
    // Below the root, a list of elements is mostly a table that the semantics keeps for itself.
    let is_private = feature.is_many() && feature.is_reference() || feature.is_internal();
    if stage.shapes.is_stack(slot.1) || is_private && Some(slot.0) != stage.model().root() {
        return None;
    }
    let literal = stage.literal(store, value)?;
    let mut ways = vec![format!("check {} = {literal}", stage.title(slot))];
    let state = stage.assignment(slot).filter(|_| !feature.is_many());
    ways.extend(state.map(|[before, after]| format!("expect {before}{literal}{after}")));
    ways.extend(
        stage
            .navigation(slot)
            .map(|own| format!("check {own} = {literal}")),
    );
    Some(ways)
}

/// Arguments go by position, unless their names tell this event from another.
pub(crate) fn event(stage: &Stage, engine: &AleEngine, occurrence: &Occurrence) -> String {
    let (interface, store) = (engine.interface(), &engine.model().store);
    let event = &interface[occurrence.event];
    let has_namesake = (interface.events.iter().filter(|own| own.name == event.name)).count() > 1;
    let arguments =
        (event.parameters.iter().zip(&occurrence.arguments)).map(|((name, _), &own)| {
            let argument = argument(stage, store, own).unwrap_or("?".into());
            if has_namesake {
                format!("{name} = {argument}")
            } else {
                argument
            }
        });
    let arguments: Vec<String> = arguments.collect();
    let mut exposed = (interface.events.iter()).filter(|own| own.kind == EventKind::Exposed);
    match (&arguments[..], &occurrence.arguments[..]) {
        // The element alone says enough, as in `expect beep`.
        ([only], &[Value::Element(element)])
            if store.name(element) == Some(only) && exposed.nth(1).is_none() =>
        {
            only.clone()
        }
        _ => applied(&event.name, arguments),
    }
}

/// An event carries a copy of its element, which is told by its name and its attributes.
fn argument(stage: &Stage, store: &Store, value: Value) -> Option<String> {
    let scalar = |value| match value {
        Value::List(..) => None,
        _ => stage.literal(store, value),
    };
    let Some(element) = value.element().filter(|&own| !store.is_kept(own)) else {
        return scalar(value);
    };
    let (metamodel, class) = (store.metamodel(), store.class(element));
    let head = match store.name(element).filter(|name| !name.is_empty()) {
        Some(name) if is_word(name) => name.into(),
        Some(name) => quote(name, '"'),
        None => metamodel[class].name.clone(),
    };
    let members = metamodel.features_of(class).iter().filter_map(|&id| {
        let feature = &metamodel[id];
        let is_state = feature.dynamic && !feature.is_reference()
            || metamodel[feature.owner].dynamic && feature.name != "name";
        let value = scalar(store.get(element, id)).filter(|_| is_state)?;
        Some(format!("{} = {value}", feature.name))
    });
    Some(applied(&head, members.collect()))
}

pub(super) fn applied(head: &str, arguments: Vec<String>) -> String {
    if arguments.is_empty() {
        head.into()
    } else {
        format!("{head}({})", arguments.join(", "))
    }
}
