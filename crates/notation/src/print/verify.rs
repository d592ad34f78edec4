//! Finds where a draft is misread, and what to do differently there.

use model::{ElementId, FeatureId, Metamodel, Model, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::{Diagnostic, FileId};

use super::Cautions;
use super::writer::Printed;
use crate::outline::Outline;

pub(super) enum Fault {
    /// Its text is read as another class or with other children, or not at all.
    Shape(ElementId),
    Value(ElementId, FeatureId),
    /// A reference in its text does not link.
    Link(ElementId),
    /// An error that is in no element's text.
    Elsewhere,
}

/// The faults of a draft that was read as `twin`.
pub(super) fn differences(model: &Model, outline: &Outline, twin: &Model) -> Vec<Fault> {
    let (ours, theirs, metamodel) = (&model.store, &twin.store, model.store.metamodel());
    let (roots, twin_roots) = (&model.documents[0].roots, &twin.documents[0].roots);
    if roots.len() != twin_roots.len() {
        return vec![Fault::Elsewhere];
    }
    let saved = |element| {
        let features = metamodel.features_of(ours.class(element)).iter().copied();
        features.filter(|&feature| metamodel.is_saved(feature))
    };
    let mut faults = Vec::new();
    let mut pairs: Vec<_> = roots
        .iter()
        .copied()
        .zip(twin_roots.iter().copied())
        .collect();
    let mut next = 0;
    while let Some(&(own, other)) = pairs.get(next) {
        next += 1;
        let lists = || {
            let containments = saved(own).filter(|&feature| metamodel[feature].containment);
            containments.map(|feature| (ours.values(own, feature), theirs.values(other, feature)))
        };
        if ours.class(own) != theirs.class(other) || lists().any(|(a, b)| a.len() != b.len()) {
            faults.push(Fault::Shape(own));
            continue;
        }
        let children = lists().flat_map(|(a, b)| a.iter().zip(b));
        pairs.extend(children.filter_map(|(a, b)| a.element().zip(b.element())));
    }
    if !faults.is_empty() {
        return faults;
    }
    let mut twins: FxHashMap<ElementId, ElementId> = pairs.iter().copied().collect();
    for document in &model.documents[1..] {
        let others = twin
            .document(document.file)
            .into_iter()
            .flat_map(|own| twin.elements(own));
        twins.extend(model.elements(document).zip(others));
    }
    let is_same = |(&a, &b): (&Value, &Value)| match a {
        Value::Element(target) => twins.get(&target).copied() == b.element(),
        _ => ours.spell(a) == theirs.spell(b),
    };
    pairs.sort_by_key(|&(own, _)| outline.node(own).order);
    for (own, other) in pairs {
        for feature in saved(own).filter(|&feature| !metamodel[feature].containment) {
            let (a, b) = (ours.values(own, feature), theirs.values(other, feature));
            if a.len() != b.len() || !a.iter().zip(b).all(is_same) {
                faults.push(Fault::Value(own, feature));
            }
        }
    }
    faults
}

/// The innermost elements in whose text the errors lie.
pub(super) fn culprits(errors: &[Diagnostic], file: FileId, printed: &Printed) -> Vec<Fault> {
    let faults = errors.iter().map(|error| {
        let notes = error.notes.iter().filter_map(|note| note.span);
        let span = error
            .span
            .into_iter()
            .chain(notes)
            .find(|span| span.file == file)?;
        let offset = span.start as usize;
        if let Some(&element) = printed.references.get(&offset) {
            return Some(Fault::Link(element));
        }
        let mut places = printed.places.iter();
        places
            .find(|(range, _)| range.contains(&offset))
            .map(|&(_, own)| Fault::Shape(own))
    });
    faults
        .map(|fault| fault.unwrap_or(Fault::Elsewhere))
        .collect()
}

/// Whether a fault lies in text with a name that could have been taken for a keyword.
fn may_be_keywords(metamodel: &Metamodel, printed: &Printed, faults: &[Fault]) -> bool {
    let mut faulty = FxHashSet::default();
    for fault in faults {
        match *fault {
            // The order of an opposite list has nothing to do with names.
            Fault::Value(_, feature) if metamodel[feature].opposite.is_some() => {}
            Fault::Shape(own) | Fault::Link(own) | Fault::Value(own, _) => drop(faulty.insert(own)),
            Fault::Elsewhere => return !printed.bare_keywords.is_empty(),
        }
    }
    let rank = |offset| printed.bare_keywords.partition_point(|&own| own < offset);
    let mut places = printed.places.iter();
    places.any(|(range, own)| faulty.contains(own) && rank(range.start) < rank(range.end))
}

impl Cautions {
    /// Takes the mildest step against each fault that has not been taken yet.
    pub(super) fn learn(&mut self, model: &Model, printed: &Printed, faults: &[Fault]) {
        let metamodel = model.store.metamodel();
        if !self.carets && may_be_keywords(metamodel, printed, faults) {
            self.carets = true;
            return;
        }
        let (mut exact, mut misread) = (Vec::new(), FxHashSet::default());
        for fault in faults {
            match *fault {
                Fault::Value(element, feature) => {
                    let is_new = self.suffixed.insert((element, feature));
                    if !is_new
                        && metamodel[feature].is_reference()
                        && !self.exact.contains(&element)
                    {
                        exact.push(element);
                    } else if !is_new {
                        misread.insert(element);
                    }
                }
                Fault::Link(element) if !self.exact.contains(&element) => exact.push(element),
                Fault::Link(element) | Fault::Shape(element) => drop(misread.insert(element)),
                Fault::Elsewhere => self.inline.extend(&model.documents[0].roots),
            }
        }
        self.exact.extend(exact);
        for element in misread {
            self.reshape(model, printed, element);
        }
    }

    /// An element in the derived notation is misread only because of the text around it.
    fn reshape(&mut self, model: &Model, printed: &Printed, element: ElementId) {
        if !printed.derived.contains(&element) {
            *self.misread.entry(element).or_default() += 1;
            return;
        }
        let mut around = model.store.ancestry(element);
        match around.find(|own| !printed.derived.contains(own)) {
            Some(outer) => self.inline.extend([outer]),
            None => self.inline.extend(&model.documents[0].roots),
        }
    }
}
