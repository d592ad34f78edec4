//! What the runs of a language's processor cover: elements of the model, or else its semantics.

use std::sync::Arc;

use coverage::{Recorder, Rules, Subject};
use fixedbitset::FixedBitSet;
use language::{AleEngine, Budget, Language};
use metamorphic::probes::{self, Probe};
use model::{ActivityId, ElementId, Model, Observer, Step, Store};
use rustc_hash::FxHashMap;
use syntax::{Diagnostic, FileId, Sources};

use crate::job::FinalState;
use crate::places;
use crate::report::Element;
use crate::workspace::Checker;

#[derive(Clone)]
pub(super) enum Coverage {
    /// The semantics is under suspicion, but has no probes yet.
    Unseen,
    /// With those that the current run has passed.
    Statements(Vec<Element>, FixedBitSet),
    Elements(Box<Elements>),
}

/// An element of a follow-up stands for that of its source which has the same address.
#[derive(Clone)]
pub(super) struct Elements {
    rules: Arc<Rules>,
    suspects: Vec<Element>,
    numbers: FxHashMap<Address, usize>,
    current: Option<Watched>,
}

/// A source, and the way to an element by names, or by positions where there are none.
type Address = (FileId, String);

#[derive(Clone)]
struct Watched {
    subject: Arc<Subject>,
    recorder: Recorder,
    /// In the order of the subject.
    elements: Vec<(Address, Element)>,
}

impl Coverage {
    pub(super) fn of_statements(sources: &Sources, probes: &[Probe]) -> Coverage {
        let describe = |probe: &Probe| {
            let (location, operation) = (
                places::location(sources, probe.span),
                probe.operation.clone(),
            );
            let (class, element, text) = match probe.is_statement {
                true => {
                    let element = format!("{operation}:{}:{}", location.line, location.column);
                    ("Statement", element, places::one_line(sources, probe.span))
                }
                false => (
                    "Operation",
                    operation.clone(),
                    format!("operation {operation}"),
                ),
            };
            Element {
                element,
                class: class.into(),
                name: Some(operation),
                location: Some(location),
                text,
            }
        };
        Coverage::Statements(probes.iter().map(describe).collect(), FixedBitSet::new())
    }

    /// They are covered as the language's own rules say.
    pub(super) fn of_elements(
        sources: &mut Sources,
        root: &str,
        language: &Language,
        budget: Budget,
    ) -> Result<Coverage, Vec<Diagnostic>> {
        let mut checker = Checker(language.evaluator(budget));
        let (rules, _) = Rules::load(
            sources,
            &language.rule_files,
            root,
            &language.metamodel,
            &mut checker,
        )?;
        Ok(Coverage::Elements(Box::new(Elements {
            rules: Arc::new(rules),
            suspects: Vec::new(),
            numbers: FxHashMap::default(),
            current: None,
        })))
    }

    pub(super) fn suspects(&self) -> &[Element] {
        match self {
            Coverage::Unseen => &[],
            Coverage::Statements(suspects, _) => suspects,
            Coverage::Elements(own) => &own.suspects,
        }
    }

    /// Gets ready for a run of a model that is `source` or a follow-up of it.
    pub(super) fn begin(
        &mut self,
        sources: &Sources,
        language: &Language,
        model: &Model,
        source: FileId,
    ) {
        let Coverage::Elements(own) = self else {
            return;
        };
        let subject = Subject::new(model, 0, &own.rules, |class| language.takes_steps(class));
        let mut ways: FxHashMap<ElementId, String> = FxHashMap::default();
        let elements =
            model
                .fragments(&model.documents[0])
                .into_iter()
                .map(|(element, fragment)| {
                    let outer = model
                        .store
                        .container(element)
                        .and_then(|outer| ways.get(&outer));
                    let way = match (outer, model.store.name(element)) {
                        (None, _) => fragment.clone(),
                        (Some(outer), Some(_)) => format!("{outer}/{}", model.store.label(element)),
                        (Some(outer), None) => {
                            format!("{outer}/{}", syntax::path::file_name(&fragment))
                        }
                    };
                    ways.insert(element, way.clone());
                    (
                        (source, way),
                        places::element(sources, model, element, fragment),
                    )
                });
        let mut elements: Vec<(Address, Element)> = elements.collect();
        // Namesakes are told apart by their order.
        let mut seen: FxHashMap<String, usize> = FxHashMap::default();
        for ((_, way), _) in &mut elements {
            let count = seen.entry(way.clone()).or_default();
            *count += 1;
            *way += &format!("#{count}");
        }
        own.current = Some(Watched {
            recorder: subject.recorder(),
            subject: Arc::new(subject),
            elements,
        });
    }

    /// What the run has covered, given the engine as it left it.
    pub(super) fn end(&mut self, engine: &mut AleEngine) -> FixedBitSet {
        match self {
            Coverage::Unseen => FixedBitSet::new(),
            Coverage::Statements(_, passed) => std::mem::take(passed),
            Coverage::Elements(own) => own.end(engine).unwrap_or_default(),
        }
    }
}

impl Elements {
    fn end(&mut self, engine: &mut AleEngine) -> Option<FixedBitSet> {
        let Watched {
            subject,
            recorder,
            elements,
        } = self.current.take()?;
        let row = subject.row(&recorder, &mut FinalState(engine)).ok()?;
        let mut covered = FixedBitSet::new();
        for (index, (address, element)) in elements.into_iter().enumerate() {
            if row.traced().contains(index) {
                let number = *self.numbers.entry(address).or_insert_with(|| {
                    self.suspects.push(element);
                    self.suspects.len() - 1
                });
                covered.extend(row.covered().contains(index).then_some(number));
            }
        }
        Some(covered)
    }
}

pub(super) struct Lookout<'a>(pub(super) &'a mut Coverage);

impl Lookout<'_> {
    fn record(&mut self, tell: impl FnOnce(&mut Recorder)) {
        if let Coverage::Elements(own) = self.0
            && let Some(watched) = &mut own.current
        {
            tell(&mut watched.recorder);
        }
    }
}

impl tdl::Listener for Lookout<'_> {}

impl Observer for Lookout<'_> {
    fn begin(&mut self, store: &Store, step: Step<'_>) {
        self.record(|recorder| recorder.begin(store, step));
    }

    fn end(&mut self) {
        self.record(Recorder::end);
    }

    fn fail(&mut self) {
        self.record(Recorder::fail);
    }

    fn switch(&mut self, activity: ActivityId) {
        self.record(|recorder| recorder.switch(activity));
    }

    fn print(&mut self, line: &str) {
        if let Coverage::Statements(suspects, passed) = self.0 {
            passed.extend(probes::number(line).filter(|&number| number < suspects.len()));
        }
    }
}
