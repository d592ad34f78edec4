//! One of a suite's models. Several may link to the subject, each with its own ids for it.

use std::sync::Arc;

use language::{AleEngine, Budget, Engine};
use model::{ElementId, Model, Write};
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::FileId;

use crate::edit::{saved_features, targets};
use crate::{Edit, Refusal};

pub(crate) type Ids = FxHashMap<ElementId, ElementId>;

#[derive(Clone)]
pub(super) struct Station {
    pub(super) engine: AleEngine,
    /// For the elements of the files that it shares with the primary model.
    pub(super) to_primary: Arc<Ids>,
    from_primary: Arc<Ids>,
    /// The subject's elements, in its own ids.
    subject: Arc<FxHashSet<ElementId>>,
    /// The id of the first element that an edit makes, in the primary model.
    first_new: u32,
    budget: Budget,
    is_edited: bool,
    /// Whether its compiled queries have looked names up in the edited model.
    knows_new_names: bool,
}

impl Station {
    pub(super) fn new(
        mut engine: AleEngine,
        primary: &Model,
        subject: FileId,
        budget: Budget,
    ) -> Station {
        engine.renew(budget);
        let model = engine.model();
        let mut from_primary = Ids::default();
        for document in &primary.documents {
            let own = model.document(document.file).into_iter();
            let own = own.flat_map(|own| model.elements(own));
            from_primary.extend(primary.elements(document).zip(own));
        }
        let subject = model.document(subject).into_iter();
        Station {
            to_primary: Arc::new(from_primary.iter().map(|(&a, &b)| (b, a)).collect()),
            from_primary: Arc::new(from_primary),
            subject: Arc::new(subject.flat_map(|own| model.elements(own)).collect()),
            first_new: primary.store.element_count() as u32,
            engine,
            budget,
            is_edited: false,
            knows_new_names: false,
        }
    }

    /// The subject's elements that its other files refer to, in the primary model's ids.
    pub(super) fn linked(&self) -> impl Iterator<Item = ElementId> + '_ {
        let store = &self.engine.model().store;
        (store.attached().filter(|own| !self.subject.contains(own)))
            .flat_map(move |own| {
                saved_features(store, own).flat_map(move |feature| targets(store, own, feature))
            })
            .filter(|target| self.subject.contains(target))
            .filter_map(|target| self.to_primary.get(&target).copied())
    }

    /// Whether it has the subject, and the current edit is still to be made.
    pub(super) fn lags(&self) -> bool {
        !self.is_edited && !self.subject.is_empty()
    }

    pub(super) fn apply(&mut self, edit: &Edit) -> Result<Vec<Write>, Refusal> {
        let outside = || Refusal("it reaches into another file".into());
        let writes = self.engine.edit(|store| {
            let own_first_new = store.element_count() as u32;
            let edit = edit.translated(|id| match id.0.checked_sub(self.first_new) {
                Some(number) => Some(ElementId(own_first_new + number)),
                None => self.from_primary.get(&id).copied(),
            });
            let writes = edit.ok_or_else(outside)?.apply(store)?;
            let is_inside = |write: &Write| {
                self.subject.contains(&write.element)
                    || !store.is_kept(write.element)
                    || !store.metamodel().is_saved(write.feature)
            };
            writes
                .iter()
                .all(is_inside)
                .then_some(writes)
                .ok_or_else(outside)
        })?;
        self.is_edited = true;
        Ok(writes)
    }

    pub(super) fn forget_names(&mut self) {
        self.engine.renew(self.budget);
        self.knows_new_names = true;
    }

    pub(super) fn revert(&mut self) {
        self.engine.store_mut().log_reads(None);
        self.engine.store_mut().log_writes(false);
        self.engine.revert();
        self.is_edited = false;
        if std::mem::take(&mut self.knows_new_names) {
            self.engine.renew(self.budget);
        }
    }
}
