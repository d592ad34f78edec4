//! Runs a block once, with one combination of choices, and notes the changes that it makes.
//!
//! Every step gives `None` if this combination makes no mutant.

use std::cell::Cell;

use model::{ClassId, ElementId, FeatureId, Store};

use super::ast::{Command, Place, Setting};
use super::choices::Choices;
use crate::{Change, Datum, Edit};

/// What a run and each of its changes cost, in elements looked at.
const STEP_WORK: u64 = 32;

pub(super) struct Run<'a> {
    pub(super) store: &'a mut Store,
    pub(super) roots: &'a [ElementId],
    /// The elements that each command so far has given.
    pub(super) results: Vec<Vec<ElementId>>,
    pub(super) work: Cell<u64>,
    pub(super) choices: &'a mut Choices,
    pub(super) seed: u64,
    changes: Vec<Change>,
    /// The new elements that were made with no place to go.
    homeless: Vec<ElementId>,
    /// The number of random values so far.
    pub(super) draws: u64,
}

impl<'a> Run<'a> {
    pub(super) fn new(
        store: &'a mut Store,
        roots: &'a [ElementId],
        choices: &'a mut Choices,
        seed: u64,
    ) -> Run<'a> {
        Run {
            store,
            roots,
            results: Vec::new(),
            work: Cell::new(STEP_WORK),
            choices,
            seed,
            changes: Vec::new(),
            homeless: Vec::new(),
            draws: 0,
        }
    }

    pub(super) fn block(&mut self, commands: &[Command]) -> Option<Edit> {
        for command in commands {
            let elements = self.command(command)?;
            self.results.push(elements);
        }
        for element in std::mem::take(&mut self.homeless) {
            if self.store.container(element).is_none() {
                let has_room = |run: &Run, owner| !run.holders(owner, element).is_empty();
                let owner = self.choose_element(|run| {
                    run.elements().filter(|&own| has_room(run, own)).collect()
                })?;
                self.put_inside(owner, element)?;
            }
        }
        (!self.changes.is_empty()).then(|| Edit(std::mem::take(&mut self.changes)))
    }

    pub(super) fn choose_element(
        &mut self,
        options: impl FnOnce(&Run) -> Vec<ElementId>,
    ) -> Option<ElementId> {
        match self.choose(|run| options(run).into_iter().map(Datum::Element).collect())? {
            Datum::Element(element) => Some(element),
            _ => None,
        }
    }

    pub(super) fn choose(&mut self, options: impl FnOnce(&Run) -> Vec<Datum>) -> Option<Datum> {
        if !self.choices.knows_next() {
            let options = options(self);
            self.choices.offer(options);
        }
        self.choices.take()
    }

    pub(super) fn choose_among<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        match self.choose(|_| (0..items.len() as i64).map(Datum::Integer).collect())? {
            Datum::Integer(index) => items.get(index as usize).copied(),
            _ => None,
        }
    }

    fn command(&mut self, command: &Command) -> Option<Vec<ElementId>> {
        match command {
            Command::Select(selection, within) => self.select(selection, within.as_ref()),
            Command::Modify(selection, settings) => {
                let elements = self.select(selection, None)?;
                elements
                    .iter()
                    .try_for_each(|&own| self.modify(own, settings))?;
                Some(elements)
            }
            Command::Create(class, place, settings) => {
                let element = self.make(Change::Create { class: *class })?;
                self.modify(element, settings)?;
                self.settle(element, place.as_ref())?;
                Some(vec![element])
            }
            Command::Clone {
                original,
                deep,
                place,
                settings,
            } => {
                let originals = self.select(original, None)?.into_iter();
                originals
                    .map(|own| self.copy(own, *deep, place.as_ref(), settings))
                    .collect()
            }
            Command::Remove(selection) => {
                let elements = self.select(selection, None)?.into_iter();
                // As an edit it also clears references, which a later command may look for.
                let edit = Edit(elements.map(|element| Change::Delete { element }).collect());
                edit.apply(self.store).ok()?;
                self.charge(self.store.element_count())?;
                self.changes.extend(edit.0);
                Some(Vec::new())
            }
            Command::Retype(selection, classes) => {
                let elements = self.select(selection, None)?;
                elements
                    .iter()
                    .try_for_each(|&own| self.retype(own, classes))?;
                Some(elements)
            }
            Command::Replace(old, new) => {
                let (olds, news) = (self.select(old, None)?, self.select(new, None)?);
                let (old, new) = (self.choose_among(&olds)?, self.choose_among(&news)?);
                self.replace(old, new)?;
                Some(vec![new])
            }
        }
    }

    fn retype(&mut self, element: ElementId, classes: &[ClassId]) -> Option<()> {
        let present = self.store.class(element);
        let others: Vec<ClassId> = classes
            .iter()
            .copied()
            .filter(|&own| own != present)
            .collect();
        let class = self.choose_among(&others)?;
        self.apply(Change::Retype { element, class })
    }

    fn replace(&mut self, old: ElementId, new: ElementId) -> Option<()> {
        let (element, feature, index) = self.position(old).filter(|_| old != new)?;
        self.insert(element, feature, Some(index), Datum::Element(new))?;
        if self.store.container(old).is_some() {
            self.apply(Change::Delete { element: old })?;
        }
        Some(())
    }

    fn copy(
        &mut self,
        original: ElementId,
        deep: bool,
        place: Option<&Place>,
        settings: &[Setting],
    ) -> Option<ElementId> {
        let copy = self.make(Change::Copy {
            element: original,
            deep,
        })?;
        let beside = self.position(original).filter(|&(_, feature, _)| {
            place.is_none() && self.store.metamodel()[feature].is_many()
        });
        match beside {
            Some((owner, feature, index)) => {
                self.insert(owner, feature, Some(index + 1), Datum::Element(copy))?;
            }
            None => self.settle(copy, place)?,
        }
        self.modify(copy, settings)?;
        Some(copy)
    }

    /// Without a place, an element gets one at the end of the block, unless a command attaches it.
    fn settle(&mut self, element: ElementId, place: Option<&Place>) -> Option<()> {
        let Some(Place { owner, feature }) = place else {
            self.homeless.push(element);
            return Some(());
        };
        let owners = self.select(owner, None)?;
        let owner = self.choose_among(&owners)?;
        match feature {
            Some(member) => self.insert(
                owner,
                member.of(self.store, owner)?,
                None,
                Datum::Element(element),
            ),
            None => self.put_inside(owner, element),
        }
    }

    fn put_inside(&mut self, owner: ElementId, element: ElementId) -> Option<()> {
        let feature = self.choose_among(&self.holders(owner, element))?;
        self.insert(owner, feature, None, Datum::Element(element))
    }

    /// The features that could take an element without giving up another.
    fn holders(&self, owner: ElementId, element: ElementId) -> Vec<FeatureId> {
        let (store, metamodel) = (&*self.store, self.store.metamodel());
        let has_room = |&id: &FeatureId| {
            let feature = &metamodel[id];
            let is_free = feature.is_many() || store.get(owner, id).is_null();
            let is_static = metamodel.is_saved(id) && !feature.dynamic;
            feature.containment
                && is_static
                && is_free
                && metamodel.fits(store.class(element), feature.ty)
        };
        let features = metamodel.features_of(store.class(owner));
        features.iter().copied().filter(has_room).collect()
    }

    fn position(&self, element: ElementId) -> Option<(ElementId, FeatureId, usize)> {
        let (owner, feature) = self.store.place(element)?;
        let mut siblings = self.store.values(owner, feature).iter();
        Some((
            owner,
            feature,
            siblings.position(|own| own.element() == Some(element))?,
        ))
    }

    pub(super) fn insert(
        &mut self,
        element: ElementId,
        feature: FeatureId,
        index: Option<usize>,
        value: Datum,
    ) -> Option<()> {
        self.apply(Change::Insert {
            element,
            feature,
            index,
            value,
        })
    }

    fn make(&mut self, change: Change) -> Option<ElementId> {
        let element = ElementId(self.store.element_count() as u32);
        self.apply(change).map(|()| element)
    }

    pub(super) fn apply(&mut self, change: Change) -> Option<()> {
        let before = self.store.element_count();
        change.apply(self.store).ok()?;
        self.changes.push(change);
        let (made, moved) = (self.store.element_count() - before, self.store.take_work());
        self.charge(STEP_WORK as usize * (1 + made) + moved as usize)
    }

    /// A few `clone all` in a row would otherwise fill any memory.
    fn charge(&self, work: usize) -> Option<()> {
        self.work.update(|done| done + work as u64);
        (self.work.get() < super::generate::WORK).then_some(())
    }
}
