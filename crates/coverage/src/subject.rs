//! The model as it was loaded, which is what coverage counts.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use model::{ClassId, ElementId, FeatureId, Metamodel, Model, Value};
use rustc_hash::FxHashMap;

use crate::rules::{Effect, Reading};
use crate::{Recorder, Rules};

/// One file of a model, with the rules under which its coverage is measured.
///
/// Its elements are numbered from 0 in document order, so the rows of different models that link
/// to the file line up. The elements of the model's other files come after them: they pass
/// coverage on, but are not counted.
#[derive(Clone, Debug)]
pub struct Subject {
    pub(crate) rules: Rules,
    pub(crate) metamodel: Arc<Metamodel>,
    pub(crate) nodes: Vec<Node>,
    /// How many of the nodes are in the subject's own file.
    pub(crate) counted: usize,
    /// The number of each loaded element.
    numbers: Vec<Option<u32>>,
    /// The root of the test's own model, if the subject's root stands for it.
    pub(crate) driver: Option<usize>,
    /// The nodes whose class has a step.
    pub(crate) stepping: FixedBitSet,
    /// The values of the references that rules follow.
    pub(crate) references: FxHashMap<(usize, FeatureId), Vec<usize>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) element: ElementId,
    pub(crate) class: ClassId,
    place: Option<(u32, FeatureId)>,
    /// The number that follows its last descendant.
    pub(crate) end: u32,
}

impl Subject {
    /// Takes a model that has not run yet, and the index of the document to count. `takes_steps`
    /// tells whether a class has or inherits a `@step` operation.
    pub fn new(
        model: &Model,
        document: usize,
        rules: &Rules,
        takes_steps: impl Fn(ClassId) -> bool,
    ) -> Subject {
        let mut subject = Subject {
            rules: rules.clone(),
            metamodel: Arc::clone(model.store.metamodel()),
            nodes: Vec::new(),
            counted: 0,
            numbers: vec![None; model.store.element_count()],
            driver: None,
            stepping: FixedBitSet::new(),
            references: FxHashMap::default(),
        };
        subject.add_document(model, document);
        subject.counted = subject.nodes.len();
        for other in (0..model.documents.len()).filter(|&other| other != document) {
            subject.add_document(model, other);
        }
        for number in (0..subject.nodes.len()).rev() {
            if let Some((container, _)) = subject.place(number) {
                let end = subject.nodes[number].end.max(subject.nodes[container].end);
                subject.nodes[container].end = end;
            }
        }
        if document != 0 && subject.counted > 0 {
            subject.driver = model.root().and_then(|root| subject.position(root));
        }
        let by_class: Vec<bool> = subject.metamodel.class_ids().map(takes_steps).collect();
        subject.stepping = subject.select(|node| by_class[node.class.index()]);
        subject.read_references(model);
        subject
    }

    /// The counted elements, in the order of their numbers.
    pub fn elements(&self) -> impl ExactSizeIterator<Item = ElementId> + '_ {
        self.nodes[..self.counted].iter().map(|node| node.element)
    }

    /// The number of an element, if it is counted.
    pub fn number(&self, element: ElementId) -> Option<usize> {
        self.position(element)
            .filter(|&number| number < self.counted)
    }

    /// An observer for one test of the model.
    pub fn recorder(&self) -> Recorder {
        let mut points = FixedBitSet::with_capacity(self.numbers.len());
        for node in &self.nodes[..self.counted] {
            let may_branch = self
                .rules
                .of(node.class)
                .any(|(_, rule)| rule.is_branching());
            points.set(node.element.index(), may_branch);
        }
        Recorder::new(points)
    }

    /// The number of a loaded element, counted or not.
    pub(crate) fn position(&self, element: ElementId) -> Option<usize> {
        Some((*self.numbers.get(element.index())?)? as usize)
    }

    pub(crate) fn positions(&self, values: &[Value]) -> Vec<usize> {
        let position = |value: &Value| self.position(value.element()?);
        values.iter().filter_map(position).collect()
    }

    /// A node's container, and the reference that holds it.
    pub(crate) fn place(&self, number: usize) -> Option<(usize, FeatureId)> {
        let (container, feature) = self.nodes[number].place?;
        Some((container as usize, feature))
    }

    /// Some nodes and all that contain them.
    pub(crate) fn with_containers(&self, nodes: &FixedBitSet) -> FixedBitSet {
        let mut found = FixedBitSet::with_capacity(self.nodes.len());
        for mut number in nodes.ones() {
            while !found.put(number)
                && let Some((container, _)) = self.place(number)
            {
                number = container;
            }
        }
        found
    }

    pub(crate) fn select(&self, test: impl Fn(&Node) -> bool) -> FixedBitSet {
        let mut selected = FixedBitSet::with_capacity(self.nodes.len());
        selected.extend((0..self.nodes.len()).filter(|&number| test(&self.nodes[number])));
        selected
    }

    fn add_document(&mut self, model: &Model, index: usize) {
        let document = model.documents.get(index).into_iter();
        for element in document.flat_map(|document| model.elements(document)) {
            // One file can contain the root of another, which is then met twice.
            if self.position(element).is_some() {
                continue;
            }
            let number = self.nodes.len() as u32;
            let numbered = |(container, feature)| Some((self.position(container)? as u32, feature));
            let place = model.store.place(element).and_then(numbered);
            let class = model.store.class(element);
            self.nodes.push(Node {
                element,
                class,
                place,
                end: number + 1,
            });
            self.numbers[element.index()] = Some(number);
        }
    }

    fn read_references(&mut self, model: &Model) {
        for (number, node) in self.nodes.iter().enumerate() {
            for (_, rule) in self.rules.of(node.class) {
                if let Effect::Covers(reference, Reading::AsLoaded) = rule.effect {
                    let targets = self.positions(model.store.values(node.element, reference));
                    self.references.insert((number, reference), targets);
                }
            }
        }
    }
}
