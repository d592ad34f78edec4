//! Whether two models are the same, whatever notation each came from.

use rustc_hash::FxHashMap;

use crate::{ElementId, Model, Value};

/// The first structural difference between the main documents of two models, if there is one.
///
/// It compares what a file would save, in order. Classes, features and literals are matched by
/// name, so the two may have metamodels of their own. An `xmi:id` is no part of the structure.
pub fn difference(a: &Model, b: &Model) -> Option<String> {
    let (a, b) = (Side::new(a), Side::new(b));
    let (these, those) = (a.roots(), b.roots());
    if these.len() != those.len() {
        let (these, those) = (these.len(), those.len());
        return Some(format!("there are {these} roots against {those}"));
    }
    let pairs = || a.elements.iter().copied().zip(b.elements.iter().copied());
    // A missing element shifts all later ones, so references mean little until the trees agree.
    [true, false].into_iter().find_map(|containment| {
        pairs().find_map(|(this, that)| {
            let cause = compare((&a, this), (&b, that), containment)?;
            Some(format!("{}: {cause}", a.describe(Value::Element(this))))
        })
    })
}

struct Side<'a> {
    model: &'a Model,
    /// Those of the main document, in order.
    elements: Vec<ElementId>,
    /// Each element's document, and its position in that.
    places: FxHashMap<ElementId, (usize, usize)>,
}

impl<'a> Side<'a> {
    fn new(model: &'a Model) -> Side<'a> {
        let (store, metamodel) = (&model.store, model.store.metamodel());
        let (mut elements, mut places) = (Vec::new(), FxHashMap::default());
        for (index, document) in model.documents.iter().enumerate() {
            let first = places.len();
            for element in model.elements(document) {
                let is_saved = store.place(element).is_none_or(|(container, feature)| {
                    metamodel.is_saved(feature) && places.contains_key(&container)
                });
                if is_saved && !places.contains_key(&element) {
                    places.insert(element, (index, places.len() - first));
                    elements.extend((index == 0).then_some(element));
                }
            }
        }
        Side {
            model,
            elements,
            places,
        }
    }

    fn roots(&self) -> &[ElementId] {
        self.model.documents.first().map_or(&[], |main| &main.roots)
    }

    fn describe(&self, value: Value) -> String {
        let shown = self.model.store.show(value);
        match value.element().and_then(|own| self.model.fragment(own)) {
            Some(fragment) => format!("{shown} at {fragment}"),
            None => shown,
        }
    }

    /// The order in which linked files were read is no part of the structure.
    fn place(&self, element: ElementId) -> Option<(bool, usize)> {
        let &(document, position) = self.places.get(&element)?;
        Some((document == 0, position))
    }
}

/// Compares the classes and the numbers of children, or else all the other values.
fn compare(
    (a, this): (&Side, ElementId),
    (b, that): (&Side, ElementId),
    containment: bool,
) -> Option<String> {
    let (left, right) = (&a.model.store, &b.model.store);
    let (ours, theirs) = (left.metamodel(), right.metamodel());
    if ours[left.class(this)].name != theirs[right.class(that)].name {
        return Some(format!("the other is {}", right.label(that)));
    }
    let features = ours.features_of(left.class(this)).iter().copied();
    let mut features =
        features.filter(|&id| ours.is_saved(id) && ours[id].containment == containment);
    features.find_map(|id| {
        let name = &ours[id].name;
        let other = theirs.feature(right.class(that), name);
        let these = left.values(this, id);
        let those = other.map_or(&[][..], |other| right.values(that, other));
        if these.len() != those.len() {
            let (these, those) = (these.len(), those.len());
            return Some(format!("`{name}` has {these} values against {those}"));
        }
        let differ = |&(&x, &y): &(&Value, &Value)| match (x, y) {
            (Value::Element(x), Value::Element(y)) => !containment && a.place(x) != b.place(y),
            _ => left.spell(x) != right.spell(y),
        };
        let (&x, &y) = these.iter().zip(those).find(differ)?;
        let (x, y) = (a.describe(x), b.describe(y));
        Some(format!("`{name}` has {x} against {y}"))
    })
}
