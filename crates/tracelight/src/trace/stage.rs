//! What all the runs of one model share: the model as it was loaded, and how to speak of it.

use language::{AleEngine, Engine};
use model::{ElementId, Model, Store, Value};
use syntax::{Diagnostic, Name, Span};

use super::names::Names;
use super::shapes::{Shapes, Slot};
use crate::report::{Element, Location};
use crate::{Error, Snapshot, Workspace, places};

pub(crate) struct Stage {
    pub(crate) workspace: Workspace,
    /// It logs its writes, and never runs: each run takes a clone.
    pub(crate) start: AleEngine,
    pub(crate) shapes: Shapes,
    pub(crate) names: Names,
    /// The runtime state of the loaded elements, in document order.
    pub(crate) slots: Vec<Slot>,
}

impl Stage {
    pub(crate) fn of_test(workspace: &Workspace, test: usize) -> Result<Stage, Error> {
        let contents = &*workspace.0;
        contents.suite()?;
        contents.require_checked()?;
        let Some(&(_, model)) = contents.tests.get(test) else {
            let message = format!("the suite has only {} tests", contents.tests.len());
            return Err(contents.error(Diagnostic::error(None, message)));
        };
        let engine = contents.models[model].engine().clone();
        Ok(Stage::new(workspace, engine))
    }

    pub(crate) fn new(workspace: &Workspace, mut start: AleEngine) -> Stage {
        start.store_mut().log_writes(true);
        // Compiled here, the query is shared by all clones, which would otherwise copy the program.
        clock(&mut start);
        start.reset();
        let store = &start.model().store;
        let metamodel = store.metamodel();
        let slots = store.attached().flat_map(|element| {
            let features = metamodel.features_of(store.class(element)).iter();
            let dynamic = features.filter(|&&own| metamodel[own].dynamic);
            dynamic.map(move |&feature| Slot(element, feature))
        });
        Stage {
            workspace: workspace.clone(),
            shapes: Shapes::new(metamodel),
            names: Names::new(store),
            slots: slots.collect(),
            start,
        }
    }

    pub(crate) fn model(&self) -> &Model {
        self.start.model()
    }

    pub(crate) fn store(&self) -> &Store {
        &self.start.model().store
    }

    pub(crate) fn snapshot(&self, engine: AleEngine, stack: Vec<ElementId>) -> Snapshot {
        Snapshot {
            workspace: self.workspace.clone(),
            engine,
            stack,
        }
    }

    /// The name of an element in reports, if it is in the file whose coverage is counted.
    pub(crate) fn fragment(&self, element: ElementId) -> Option<String> {
        let span = self.written(element)?;
        let counts = Some(span.file) == self.workspace.0.subject;
        counts.then(|| self.model().fragment(element))?
    }

    /// The elements that have fragments, with those.
    pub(crate) fn fragments(&self) -> Vec<(ElementId, String)> {
        let (model, subject) = (self.model(), self.workspace.0.subject);
        let document = subject.and_then(|file| model.document(file));
        document.map_or(Vec::new(), |document| model.fragments(document))
    }

    /// Where an element is written. One that a run has made is nowhere.
    pub(crate) fn written(&self, element: ElementId) -> Option<Span> {
        self.model().span(element)
    }

    pub(crate) fn location(&self, span: Span) -> Location {
        places::location(&self.workspace.0.sources, span)
    }

    /// The first line of an element, since lighting up all of a loop would hide where the run is.
    pub(crate) fn heading(&self, element: ElementId) -> Option<Location> {
        let span = self.written(element)?;
        let line = self.workspace.0.sources.text(span).lines().next()?;
        let end = span.start + line.trim_end().len() as u32;
        Some(self.location(Span { end, ..span }))
    }

    pub(crate) fn element(&self, element: ElementId) -> Option<Element> {
        self.written(element)?;
        let fragment = self.fragment(element).unwrap_or_default();
        let sources = &self.workspace.0.sources;
        Some(places::element(sources, self.model(), element, fragment))
    }
}

/// The virtual time. Like any query, it may collect garbage, so a run that goes on is not asked.
pub(super) fn clock(engine: &mut AleEngine) -> Option<i64> {
    let model = engine.model();
    let (root, file) = (model.root()?, model.documents.first()?.file);
    let (class, text) = (model.store.class(root), String::from("now()"));
    let span = Span::new(file, 0..text.len());
    match engine.query(class, root, &Name { text, span }) {
        Ok(Value::Integer(time)) => Some(time),
        _ => None,
    }
}
