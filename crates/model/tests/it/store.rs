//! The store's invariants, under random edits and at great depth.

use proptest::prelude::*;
use tracelight_model::{ElementId, Store, Value, write_xmi};

use crate::edits::{Edit, START, edit, reachable};
use crate::fixture::{load, load_town, seeded, town, town_file};

#[derive(Clone, Debug)]
enum Action {
    Edit(Edit),
    Collect,
    Undo,
}

fn action() -> impl Strategy<Value = Action> {
    prop_oneof![
        40 => edit().prop_map(Action::Edit),
        3 => Just(Action::Collect),
        1 => Just(Action::Undo),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn edits_keep_the_invariants(actions in prop::collection::vec(action(), 0..80)) {
        let mut store = load_town("", START).store;
        let kept: Vec<_> = store.attached().collect();
        let baseline = dump(&store, &kept);
        let mut elements = kept.clone();
        for action in &actions {
            let (known, before) = (elements.len(), dump(&store, &elements));
            match action {
                Action::Edit(edit) => {
                    if edit.apply(&mut store, &mut elements).is_err() {
                        prop_assert_eq!(dump(&store, &elements[..known]), before);
                    }
                }
                Action::Collect => {
                    let held = elements[known - 1];
                    elements = reachable(&store, &[&kept[..], &[held]].concat());
                    let live = dump(&store, &elements);
                    store.collect([Value::Element(held)]);
                    prop_assert_eq!(dump(&store, &elements), live);
                }
                Action::Undo => {
                    store.undo();
                    elements = kept.clone();
                    prop_assert_eq!(&dump(&store, &elements), &baseline);
                    prop_assert_eq!(store.element_count(), kept.len());
                }
            }
            check(&store, &elements);
        }
    }
}

/// The container and the values of each element.
fn dump(store: &Store, elements: &[ElementId]) -> Vec<String> {
    let show = |value: &Value| match value.element() {
        Some(element) => format!("#{}", element.0),
        None => store.show(*value),
    };
    let one = |&element: &ElementId| {
        let features = store.metamodel().features_of(store.class(element)).iter();
        let values = features.map(|&id| store.values(element, id).iter().map(show).collect());
        let values: Vec<String> = values.collect();
        format!("{:?} {}", store.place(element), values.join("|"))
    };
    elements.iter().map(one).collect()
}

fn check(store: &Store, elements: &[ElementId]) {
    let metamodel = store.metamodel();
    let count = |element, feature, wanted| {
        let values = store.values(element, feature).iter();
        values
            .filter(|value| value.element() == Some(wanted))
            .count()
    };
    for &element in elements {
        assert!(
            store.ancestry(element).nth(elements.len()).is_none(),
            "a cycle"
        );
        if let Some((container, feature)) = store.place(element) {
            assert_eq!(
                count(container, feature, element),
                1,
                "its container lacks it"
            );
        }
        for &id in metamodel.features_of(store.class(element)) {
            let feature = &metamodel[id];
            for target in store
                .values(element, id)
                .iter()
                .filter_map(|own| own.element())
            {
                assert!(
                    elements.contains(&target),
                    "`{}` leads to garbage",
                    feature.name
                );
                assert!(metamodel.fits(store.class(target), feature.ty));
                if feature.containment {
                    assert_eq!(store.place(target), Some((element, id)), "two containers");
                }
                if let Some(back) = feature.opposite {
                    assert_eq!(
                        count(target, back, element),
                        1,
                        "`{}` is one-sided",
                        feature.name
                    );
                }
            }
        }
    }
}

#[test]
fn collecting_frees_garbage_for_reuse() {
    let mut store = load_town("", START).store;
    let (root, metamodel) = (store.roots()[0], store.metamodel().clone());
    let person = metamodel.class("Person").unwrap();
    let mayor = metamodel.feature(store.class(root), "mayor").unwrap();
    let [spouse, name] = ["spouse", "name"].map(|own| metamodel.feature(person, own).unwrap());
    let mut sizes = Vec::new();
    for _ in 0..50 {
        // Each couple is a cycle, which the next mayor cuts loose.
        let (one, other) = (store.create(person), store.create(person));
        let text = store.new_text(&"é".repeat(100));
        store.set(other, name, text).unwrap();
        store.set(one, spouse, Value::Element(other)).unwrap();
        store.set(root, mayor, Value::Element(one)).unwrap();
        store.collect([]);
        assert_eq!(store.name(other), Some(&*"é".repeat(100)));
        sizes.push((store.element_count(), store.allocated()));
    }
    assert_eq!(sizes[2], sizes[49]);
}

#[test]
fn containment_can_be_100_000_deep() {
    const DEPTH: usize = 100_000;
    let (metamodel, text) = (town(), town_file("", "<places xsi:type='t:House'/>"));
    let (mut model, sources) = load(&metamodel, &[("a.xmi", &text)]).unwrap();
    let house = metamodel.class("House").unwrap();
    let parts = metamodel.feature(house, "parts").unwrap();
    let top = model.store.instances(house).next().unwrap();
    let mut bottom = top;
    for _ in 0..DEPTH {
        let inner = model.store.create(house);
        model
            .store
            .add(bottom, parts, Value::Element(inner))
            .unwrap();
        bottom = inner;
    }
    let cycle = model.store.add(bottom, parts, Value::Element(top));
    assert_eq!(cycle.unwrap_err().to_string(), "House would contain itself");
    model.store.collect([]);
    assert_eq!(model.store.attached().count(), DEPTH + 2);
    assert_eq!(tracelight_model::difference(&model, &model.clone()), None);
    let written = write_xmi(&model, &sources, "a.xmi");
    assert_eq!(written.lines().count(), 2 * DEPTH + 4);
    model.store.undo();
    assert_eq!(model.store.attached().count(), 2);
}
