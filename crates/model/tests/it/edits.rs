//! Random edits of a town, for the property tests.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tracelight_model::{EditError, ElementId, FeatureId, Primitive, Store, Type, Value};

/// Text that XML, fragments or lists of references treat specially.
const TEXTS: &[&str] = &[
    "a",
    "b",
    "a b",
    "",
    " x ",
    "/",
    "//@people.0",
    "p:q",
    "x#y",
    "50%25",
    "<&\"'>",
    "]]>",
    "one\ntwo",
    "\r\n\t",
    "\u{1}",
    "été 状態",
    "welcome",
];

/// Each number picks among the choices that the model has at that point.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    verb: Verb,
    element: usize,
    feature: usize,
    values: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
enum Verb {
    Set,
    Clear,
    Add,
    Remove,
    SetAll,
}

pub(crate) fn edit() -> impl Strategy<Value = Edit> {
    use Verb::{Add, Clear, Remove, Set, SetAll};
    let verb = prop::sample::select(&[Set, Set, Add, Add, Add, SetAll, Remove, Clear]);
    let values = prop::collection::vec(0..1000_usize, 1..5);
    (verb, 0..1000_usize, 0..1000_usize, values).prop_map(|(verb, element, feature, values)| Edit {
        verb,
        element,
        feature,
        values,
    })
}

impl Edit {
    /// Edits one of `elements`, and adds to them any that it makes.
    pub(crate) fn apply(
        &self,
        store: &mut Store,
        elements: &mut Vec<ElementId>,
    ) -> Result<(), EditError> {
        let element = pick(elements, self.element);
        let feature = pick(
            store.metamodel().features_of(store.class(element)),
            self.feature,
        );
        let values: Vec<Value> = (self.values.iter())
            .map(|&choice| value(store, elements, feature, choice))
            .collect();
        match self.verb {
            Verb::Set => store.set(element, feature, values[0]),
            Verb::Clear => store.set(element, feature, Value::Null),
            Verb::Add => store.add(element, feature, values[0]),
            Verb::SetAll => store.set_all(element, feature, values),
            Verb::Remove => {
                let held = [store.values(element, feature), &values[..1]].concat();
                store.remove(element, feature, pick(&held, self.values[0]))
            }
        }
    }
}

fn value(store: &mut Store, elements: &mut Vec<ElementId>, id: FeatureId, choice: usize) -> Value {
    let metamodel = store.metamodel().clone();
    let (ty, choice, odd) = (metamodel[id].ty, choice / 20, choice % 20);
    match ty {
        // Now and then a value is of any class at all, and so likely to be refused.
        _ if odd == 0 => Value::Element(pick(elements, choice)),
        Type::Enum(of) => Value::Literal(pick(&metamodel[of].literals, choice)),
        Type::Data(data) => match metamodel[data].primitive {
            Primitive::Boolean => Value::Boolean(choice % 2 == 0),
            Primitive::Integer => Value::Integer(pick(&[0, 1, -7, i64::MAX], choice)),
            Primitive::Real => Value::Real(pick(&[0.0, 0.1, -2.5e-9, 1e21, f64::INFINITY], choice)),
            Primitive::Text | Primitive::Any => store.new_text(pick(TEXTS, choice)),
        },
        Type::Class(_) | Type::Element => {
            let mut fitting = elements.clone();
            fitting.retain(|&own| metamodel.fits(store.class(own), ty));
            if !fitting.is_empty() && odd > 2 {
                return Value::Element(pick(&fitting, choice));
            }
            let classes: Vec<_> = (metamodel.class_ids())
                .filter(|&class| metamodel.fits(class, ty) && !metamodel[class].is_abstract)
                .collect();
            elements.push(store.create(pick(&classes, choice)));
            Value::Element(elements[elements.len() - 1])
        }
    }
}

fn pick<T: Copy>(choices: &[T], choice: usize) -> T {
    choices[choice % choices.len()]
}

/// Everything that references and containers lead to from some elements.
pub(crate) fn reachable(store: &Store, from: &[ElementId]) -> Vec<ElementId> {
    let (mut pending, mut found) = (from.to_vec(), BTreeSet::new());
    while let Some(element) = pending.pop() {
        if found.insert(element) {
            let features = store.metamodel().features_of(store.class(element));
            let values = features.iter().flat_map(|&id| store.values(element, id));
            pending.extend(values.filter_map(|value| value.element()));
            pending.extend(store.container(element));
        }
    }
    found.into_iter().collect()
}

/// A town to start from, which has something of each class.
pub(crate) const START: &str = r#"
    <places xsi:type="t:House"><door/><parts xsi:type="t:House"/></places>
    <places xsi:type="g:Park" xmlns:g="urn:town/green"/>
    <people xmi:id="first" home="//@places.0"/><people/><people/><mayor/>"#;
