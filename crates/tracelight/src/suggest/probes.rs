//! What a test can see of a model after a run, and the assertions that say so.

use std::hash::{Hash, Hasher};

use language::{AleEngine, Engine};
use model::Value;
use rustc_hash::FxHasher;
use syntax::{Name, Span};
use tdl::{Sender, Test};

use crate::play;
use crate::trace::{Slot, Stage};

/// The most things that are looked at after each run, and the most events.
const PROBES: usize = 200;
const EVENTS: usize = 200;

pub(super) struct Probes {
    /// What the suite looks at comes first, since that is what its author takes for the result.
    all: Vec<Probe>,
    /// The number of those.
    pub(super) usual: usize,
    /// Whether the suite expects events.
    pub(super) expects: bool,
}

enum Probe {
    Query(Name),
    State(Slot),
}

/// Digests, so that two runs are cheap to compare.
#[derive(Clone, PartialEq)]
pub(super) struct Sight {
    pub(super) passes: bool,
    pub(super) events: u64,
    values: Vec<u64>,
}

impl Probes {
    pub(super) fn new(stage: &Stage, tests: &[&Test]) -> Probes {
        let messages = || tests.iter().flat_map(|test| &test.messages);
        let mut queries: Vec<Name> = Vec::new();
        let of_root = tests
            .iter()
            .flat_map(|test| test.queries())
            .filter(|own| own.0.is_none());
        for query in of_root.filter_map(|(_, query)| observed(query)) {
            if queries.iter().all(|own| own.text != query.text) {
                queries.push(query);
            }
        }
        let assertions = messages().filter(|own| own.sender == Sender::Model);
        let sources = &stage.workspace.0.sources;
        let asserted: Vec<&str> = (assertions.filter(|own| !own.takes_event()))
            .map(|own| sources.text(own.content))
            .filter(|text| !text.starts_with("check"))
            .collect();
        let mut slots = stage.listed(std::iter::empty());
        slots.retain(|&slot| queries.iter().all(|own| own.text != stage.title(slot)));
        let (usual, others): (Vec<Slot>, Vec<Slot>) = slots.into_iter().partition(|&slot| {
            let title = stage.title(slot);
            asserted
                .iter()
                .any(|text| title.split('.').all(|part| text.contains(part)))
        });
        let time = stage.model().documents.first().map(|own| Name {
            text: "now()".into(),
            span: Span::new(own.file, 0..0),
        });
        let count = queries.len() + usual.len();
        let all = (queries.into_iter().map(Probe::Query))
            .chain(usual.into_iter().chain(others).map(Probe::State))
            .take(PROBES)
            .chain(time.map(Probe::Query));
        Probes {
            all: all.collect(),
            usual: count.min(PROBES),
            expects: messages().any(|own| own.takes_event()),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    /// Takes the exposed events out of the engine.
    pub(super) fn look(&self, engine: &mut AleEngine, passes: bool) -> Sight {
        let mut events = FxHasher::default();
        for _ in 0..EVENTS {
            let Some(occurrence) = engine.take_event() else {
                break;
            };
            let store = &engine.model().store;
            (occurrence.event.0 + 1).hash(&mut events);
            for argument in occurrence.arguments {
                store.show(argument).hash(&mut events);
                // An event carries a copy of its element, with the state that this had.
                for element in argument.element().into_iter() {
                    let features = store.metamodel().features_of(store.class(element)).iter();
                    let state = features.filter(|&&id| store.metamodel()[id].dynamic);
                    state.for_each(|&id| store.show(store.get(element, id)).hash(&mut events));
                }
            }
        }
        let digest = |probe: &Probe| {
            let (value, mut hasher) = (probe.value(engine), FxHasher::default());
            match value {
                Some(Value::Element(element)) if engine.model().store.is_kept(element) => {
                    (element.0 + 1).hash(&mut hasher);
                }
                _ => value
                    .map(|own| engine.model().store.show(own))
                    .hash(&mut hasher),
            }
            hasher.finish()
        };
        Sight {
            passes,
            events: events.finish(),
            values: self.all.iter().map(digest).collect(),
        }
    }

    /// The ways to assert what a probe sees now, best first. Not all of them need hold.
    pub(super) fn assertions(
        &self,
        stage: &Stage,
        engine: &mut AleEngine,
        probe: usize,
    ) -> Vec<String> {
        let ways = match &self.all[probe] {
            Probe::State(slot) => play::assertions(stage, &engine.model().store, *slot),
            probe @ Probe::Query(query) => (probe.value(engine))
                .and_then(|value| stage.literal(&engine.model().store, value))
                .map(|literal| vec![format!("check {} = {literal}", query.text)]),
        };
        ways.unwrap_or_default()
    }
}

impl Probe {
    fn value(&self, engine: &mut AleEngine) -> Option<Value> {
        let (store, root) = (&engine.model().store, engine.model().root()?);
        match self {
            Probe::State(Slot(element, feature)) => Some(store.get(*element, *feature)),
            Probe::Query(query) => engine.query(store.class(root), root, query).ok(),
        }
    }
}

impl Sight {
    /// The probes that see something else in the other.
    pub(super) fn differences<'a>(&'a self, other: &'a Sight) -> impl Iterator<Item = usize> + 'a {
        (0..self.values.len()).filter(|&probe| self.values[probe] != other.values[probe])
    }
}

/// What a query looks at: in `check result = 5` that is `result`.
fn observed(query: &Name) -> Option<Name> {
    let (lexicon, mut depth) = (tdl::lexicon(), 0);
    let ends = |token: &syntax::Token| {
        let word = &query.text[token.start as usize..token.end as usize];
        depth += i32::from(matches!(word, "(" | "{")) - i32::from(matches!(word, ")" | "}"));
        depth == 0
            && matches!(
                word,
                "=" | "<" | ">" | "<=" | ">=" | "<>" | "and" | "or" | "implies"
            )
    };
    let end = syntax::tokenize(&query.text, &lexicon).find(ends);
    let text = query.text[..end.map_or(query.text.len(), |own| own.start as usize)].trim();
    let is_plain = !text.is_empty() && !text.contains('\n') && !text.starts_with("not ");
    is_plain.then(|| Name {
        text: text.into(),
        span: query.span,
    })
}
