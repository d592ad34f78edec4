//! Links references lazily: one whose scope reads another waits for it, on a stack in the heap.

use model::{ElementId, FeatureId, Model, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::{Diagnostic, limits};

use super::draft::{Reference, Slot, Target};
use super::external::{self, Linked};
use crate::Scopes;
use crate::names::Names;
use crate::outline::{self, Outline};

/// A reference that could not be linked.
pub(super) struct Unresolved<'a> {
    pub(super) reference: &'a Reference,
    pub(super) cause: Cause,
}

pub(super) enum Cause {
    /// With the candidates that the language gave, if it gave any.
    Unknown(Option<Vec<ElementId>>),
    Ambiguous(Vec<ElementId>),
    Misfit(ElementId),
    Cycle,
    /// The other end of a pair of opposites does not point back.
    Contradicted(FeatureId, ElementId),
    Other(Diagnostic),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Waiting,
    /// Its scope has been asked for, and needs others first.
    Blocked,
    Linked,
    Failed,
}

struct Linker<'a, 'm> {
    model: &'m mut Model,
    slots: &'a [Slot],
    files: &'m Linked<'a>,
    names: Names<'m>,
    states: Vec<State>,
    by_place: FxHashMap<(ElementId, FeatureId), usize>,
    /// The slots of each feature that has an opposite. Any of them may add to that opposite.
    by_feature: FxHashMap<FeatureId, Vec<usize>>,
    /// What the linked slots with an opposite were given.
    paired: Vec<(&'a Slot, Vec<ElementId>)>,
    unresolved: Vec<Unresolved<'a>>,
}

pub(super) fn link<'a>(
    model: &mut Model,
    slots: &'a [Slot],
    files: &Linked<'a>,
    scopes: &mut dyn Scopes,
) -> Vec<Unresolved<'a>> {
    let outline = Outline::new(model);
    let mut linker = Linker {
        names: Names::new(&model.store, &outline),
        model,
        slots,
        files,
        states: vec![State::Waiting; slots.len()],
        by_place: FxHashMap::default(),
        by_feature: FxHashMap::default(),
        paired: Vec::new(),
        unresolved: Vec::new(),
    };
    for (index, slot) in slots.iter().enumerate() {
        linker.by_place.insert((slot.element, slot.feature), index);
        if linker.model.store.metamodel()[slot.feature]
            .opposite
            .is_some()
        {
            linker
                .by_feature
                .entry(slot.feature)
                .or_default()
                .push(index);
        }
    }
    let mut stack: Vec<usize> = (0..slots.len()).rev().collect();
    while let Some(&index) = stack.last() {
        match linker.states[index] {
            State::Linked | State::Failed => drop(stack.pop()),
            State::Waiting | State::Blocked => linker.attempt(index, scopes, &mut stack),
        }
    }
    if linker.unresolved.is_empty() {
        linker.order_opposites(&outline);
    }
    linker.unresolved
}

impl Unresolved<'_> {
    /// The offset and assignment of a tentative reference that found nothing.
    pub(super) fn rejection(&self) -> Option<(u32, usize)> {
        let missed = matches!(self.cause, Cause::Unknown(_) | Cause::Misfit(_));
        Some((
            self.reference.span.start,
            self.reference.tentative.filter(|_| missed)?,
        ))
    }
}

impl<'a> Linker<'a, '_> {
    /// Links a slot, or else puts those that it needs on the stack.
    fn attempt(&mut self, index: usize, scopes: &mut dyn Scopes, stack: &mut Vec<usize>) {
        let slot = &self.slots[index];
        let is_named = |reference: &Reference| matches!(reference.target, Target::Named(_));
        let scopes = if slot.references.iter().any(is_named) {
            scopes
        } else {
            &mut ()
        };
        let scope = scopes.scope(&mut self.model.store, slot.element, slot.feature);
        self.states[index] = State::Blocked;
        let height = stack.len();
        let mut needed = Vec::new();
        for &(element, feature) in scope.reads.iter().rev() {
            let opposite = self.model.store.metamodel()[feature].opposite;
            let others = opposite.and_then(|opposite| self.by_feature.remove(&opposite));
            let own = self.by_place.get(&(element, feature)).copied();
            needed.extend(own.map(|own| self.states[own]));
            let all = others.into_iter().flatten().rev().chain(own);
            stack.extend(all.filter(|&other| self.states[other] == State::Waiting));
        }
        if stack.len() > height {
            return;
        }
        let linked = match scope.candidates {
            // The error of the reference that it needs says all there is to say.
            _ if needed.contains(&State::Failed) => false,
            _ if needed.contains(&State::Blocked) => self.fail(&slot.references[0], Cause::Cycle),
            Err(error) => self.fail(&slot.references[0], Cause::Other(error)),
            Ok(candidates) => self.connect(slot, candidates.as_deref()),
        };
        self.states[index] = if linked { State::Linked } else { State::Failed };
    }

    fn connect(&mut self, slot: &'a Slot, candidates: Option<&[ElementId]>) -> bool {
        let mut targets = Vec::new();
        for reference in &slot.references {
            match self.find(slot.element, reference, candidates) {
                Ok(target) => targets.push(target),
                Err(cause) => drop(self.fail(reference, cause)),
            }
        }
        if targets.len() < slot.references.len() {
            return false;
        }
        let store = &mut self.model.store;
        let mut values: Vec<Value> = targets.iter().map(|&own| Value::Element(own)).collect();
        let result = if store.metamodel()[slot.feature].is_many() {
            // What the opposite end has put there already comes after what is written here.
            values.extend(store.values(slot.element, slot.feature));
            store.set_all(slot.element, slot.feature, values)
        } else {
            store.set(slot.element, slot.feature, values[0])
        };
        if store.metamodel()[slot.feature].opposite.is_some() {
            self.paired.push((slot, targets));
        }
        let Err(error) = result else { return true };
        let error = Diagnostic::error(None, error.to_string());
        self.fail(&slot.references[0], Cause::Other(error))
    }

    fn find(
        &mut self,
        from: ElementId,
        reference: &Reference,
        candidates: Option<&[ElementId]>,
    ) -> Result<ElementId, Cause> {
        let (store, ty) = (&self.model.store, reference.ty);
        let found = match (&reference.target, candidates) {
            (Target::Address(address), _) => {
                let (path, fragment) = external::split(address);
                let document = self
                    .files
                    .get(path)
                    .and_then(|&file| self.model.document(file));
                document.and_then(|own| outline::follow(self.model, &own.roots, fragment))
            }
            (Target::Named(path), Some(candidates)) => {
                self.names.first(store, candidates, ty, path)
            }
            (Target::Named(path), None) => match self.names.nearest(store, from, ty, path) {
                several @ [_, _, ..] => {
                    return Err(Cause::Ambiguous(several.iter().copied().take(6).collect()));
                }
                other => other.first().copied(),
            },
        };
        match found {
            Some(target) if store.metamodel().fits(store.class(target), ty) => Ok(target),
            Some(target) => Err(Cause::Misfit(target)),
            // Only the errors that are shown need their candidates.
            None if self.unresolved.len() >= limits::DIAGNOSTICS => Err(Cause::Unknown(None)),
            None => Err(Cause::Unknown(candidates.map(<[_]>::to_vec))),
        }
    }

    /// Puts each list that only its opposite fills in document order, whatever the order of
    /// linking was, and checks that the two ends agree wherever both are written.
    fn order_opposites(&mut self, outline: &Outline) {
        let metamodel = self.model.store.metamodel().clone();
        let mut seen = FxHashSet::default();
        for (slot, targets) in std::mem::take(&mut self.paired) {
            let store = &mut self.model.store;
            let held = store.values(slot.element, slot.feature).iter();
            let held: FxHashSet<_> = held.filter_map(|value| value.element()).collect();
            let Some(back) = metamodel[slot.feature].opposite else {
                continue;
            };
            for (reference, target) in slot.references.iter().zip(targets) {
                let store = &mut self.model.store;
                if !held.contains(&target) {
                    self.fail(reference, Cause::Contradicted(back, target));
                } else if metamodel[back].is_many()
                    && outline.is_own(target)
                    && !self.by_place.contains_key(&(target, back))
                    && seen.insert((target, back))
                {
                    let mut values = store.values(target, back).to_vec();
                    values.sort_by_key(|value| value.element().map(|own| outline.node(own).order));
                    if let Err(error) = store.set_all(target, back, values) {
                        let error = Diagnostic::error(None, error.to_string());
                        self.fail(reference, Cause::Other(error));
                    }
                }
            }
        }
    }

    /// Always false, which is what a step of linking gives when it fails.
    fn fail(&mut self, reference: &'a Reference, cause: Cause) -> bool {
        self.unresolved.push(Unresolved { reference, cause });
        false
    }
}
