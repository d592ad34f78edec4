//! One file of a model as it would be saved, with a digest of each element's contents.

use std::hash::{DefaultHasher, Hash, Hasher};

use model::{Document, ElementId, FeatureId, Model, Store, Value};

pub struct Tree<'a> {
    model: &'a Model,
    document: &'a Document,
    /// In document order.
    elements: Vec<ElementId>,
    /// By the store's indexes: each element's position in `elements`, and its digest.
    positions: Vec<Option<u32>>,
    digests: Vec<u64>,
}

impl<'a> Tree<'a> {
    pub fn new(model: &'a Model, document: &'a Document) -> Tree<'a> {
        let (store, count) = (&model.store, model.store.element_count());
        let mut tree = Tree {
            model,
            document,
            elements: Vec::new(),
            positions: vec![None; count],
            digests: vec![0; count],
        };
        for element in model.elements(document) {
            let is_saved = |(outer, id)| tree.holds(outer) && store.metamodel().is_saved(id);
            if document.roots.contains(&element) || store.place(element).is_some_and(is_saved) {
                tree.positions[element.index()] = Some(tree.elements.len() as u32);
                tree.elements.push(element);
            }
        }
        for &element in tree.elements.iter().rev() {
            tree.digests[element.index()] = tree.digest_anew(element);
        }
        tree
    }

    pub(super) fn store(&self) -> &'a Store {
        &self.model.store
    }

    pub(super) fn roots(&self) -> &'a [ElementId] {
        &self.document.roots
    }

    pub(super) fn elements(&self) -> &[ElementId] {
        &self.elements
    }

    pub(super) fn holds(&self, element: ElementId) -> bool {
        self.positions[element.index()].is_some()
    }

    /// What names an element of another file.
    pub(super) fn address(&self, element: ElementId) -> Option<String> {
        self.model.fragment(element)
    }

    /// Of an element with its contents. References count by the names of their targets, which stay
    /// when elements move.
    pub(super) fn digest(&self, element: ElementId) -> u64 {
        self.digests[element.index()]
    }

    /// The features that hold an element's contents.
    pub(super) fn containments(&self, element: ElementId) -> impl Iterator<Item = FeatureId> + 'a {
        let metamodel = self.store().metamodel();
        let features = metamodel
            .features_of(self.store().class(element))
            .iter()
            .copied();
        features.filter(|&id| metamodel.is_saved(id) && metamodel[id].containment)
    }

    /// Its attributes and references, less the lists that only mirror single references.
    pub(super) fn own_features(&self, element: ElementId) -> impl Iterator<Item = FeatureId> + 'a {
        let metamodel = self.store().metamodel();
        let features = metamodel
            .features_of(self.store().class(element))
            .iter()
            .copied();
        features.filter(|&id| {
            let feature = &metamodel[id];
            let mirrors = feature.is_many()
                && feature
                    .opposite
                    .is_some_and(|own| !metamodel[own].is_many());
            metamodel.is_saved(id) && !feature.containment && !mirrors
        })
    }

    pub(super) fn children(&self, element: ElementId, feature: FeatureId) -> Vec<ElementId> {
        let values = self.store().values(element, feature).iter();
        values.filter_map(|own| own.element()).collect()
    }

    fn digest_anew(&self, element: ElementId) -> u64 {
        let (store, mut hasher) = (self.store(), DefaultHasher::new());
        store.class(element).hash(&mut hasher);
        for feature in self.own_features(element).chain(self.containments(element)) {
            let values = store.values(element, feature);
            values.len().hash(&mut hasher);
            for &value in values {
                match value {
                    Value::Element(child) if store.metamodel()[feature].containment => {
                        self.digest(child).hash(&mut hasher);
                    }
                    Value::Element(target) => store.name(target).hash(&mut hasher),
                    _ => store.spell(value).hash(&mut hasher),
                }
            }
        }
        hasher.finish()
    }
}
