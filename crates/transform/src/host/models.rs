//! Which of a module's models each element of the store is in.

use fixedbitset::FixedBitSet;
use model::{ClassId, ElementId, List, Model, Store, Value};

use crate::ast::Module;
use crate::transformation::ModelSet;

#[derive(Clone, Debug)]
pub(crate) struct Models {
    homes: Vec<Option<u8>>,
    /// A source's elements in the order of its file, and a target's in that of their creation.
    members: Vec<Vec<ElementId>>,
    sources: usize,
}

impl Models {
    pub(crate) fn new(model: &Model, module: &Module) -> Models {
        let mut models = Models {
            homes: vec![None; model.store.element_count()],
            members: vec![Vec::new(); module.models().count()],
            sources: module.sources.len(),
        };
        for (index, document) in model.documents.iter().enumerate().take(models.sources) {
            (model.elements(document)).for_each(|element| models.add(element, index));
        }
        models
    }

    pub(super) fn add(&mut self, element: ElementId, model: usize) {
        if self.homes.len() <= element.index() {
            self.homes.resize(element.index() + 1, None);
        }
        self.homes[element.index()] = Some(model as u8);
        self.members[model].push(element);
    }

    pub(crate) fn home(&self, element: ElementId) -> Option<usize> {
        self.homes.get(element.index())?.map(usize::from)
    }

    pub(crate) fn size(&self, model: usize) -> usize {
        self.members[model].len()
    }

    pub(crate) fn roots(&self, store: &Store, model: usize) -> impl Iterator<Item = ElementId> {
        let members = self.members[model].iter().copied();
        members.filter(move |&element| store.container(element).is_none())
    }

    /// In document order. Eclipse keeps each element of a target at the top until the run is over,
    /// so there it is the order of creation, with each element's contents right after it.
    pub(crate) fn instances(&self, store: &mut Store, class: ClassId, models: ModelSet) -> List {
        let mut found = Vec::new();
        for model in models.models() {
            store.add_work(self.size(model) as u64);
            let store = &*store;
            let suitable = |own| store.is_a(own, class).then_some(Value::Element(own));
            if model < self.sources {
                found.extend(self.members[model].iter().copied().filter_map(suitable));
                continue;
            }
            let mut seen = FixedBitSet::with_capacity(self.homes.len());
            let mut pending: Vec<_> = self.members[model].iter().copied().rev().collect();
            while let Some(next) = pending.pop() {
                if !seen.put(next.index()) {
                    found.extend(suitable(next));
                    let rest = pending.len();
                    pending.extend(store.children(next));
                    pending[rest..].reverse();
                }
            }
        }
        store.new_list(found)
    }
}
