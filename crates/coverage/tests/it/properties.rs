//! The rules, in any order, against their definition applied over and over.

use std::collections::BTreeSet;

use model::{ElementId, Store};
use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::RngSeed;

use crate::kitchen::{SOUP, Test};

/// A context, a kind of rule, and its reference if it has one.
type Rule = (&'static str, &'static str, &'static str);

const RULES: &[Rule] = &[
    ("Taste", "covers", "condition"),
    ("Taste", "covers", "good"),
    ("Sense", "covers", "inner"),
    ("Stir", "covers", "tools"),
    ("Group", "covers", "tasks"),
    ("Group", "ALL", "tasks"),
    ("Group", "ONE", "tasks"),
    ("Recipe", "ALL", "tools"),
    ("Taste", "ONE", "bad"),
    ("Taste", "ONE", ""),
    ("Named", "ALL", ""),
];

const STEPPING: &[&str] = &["soup", "boil", "taste", "serve", "garnish", "salt"];

fn written(&(class, kind, reference): &Rule) -> String {
    match kind {
        "covers" => format!("context {class} {{ covers {reference} }},"),
        _ => format!("context {class} {{ covered when {kind} {reference} iscovered }},"),
    }
}

fn closure(test: &Test, rules: &[Rule], seeds: &[&str]) -> Vec<usize> {
    let mut covered = seeds.iter().map(|name| test.element(name)).collect();
    for _ in test.subject.elements() {
        for &rule in rules {
            apply(&test.model.store, rule, &mut covered);
        }
    }
    let numbered = test.subject.elements().enumerate();
    numbered
        .filter_map(|(number, own)| covered.contains(&own).then_some(number))
        .collect()
}

fn apply(store: &Store, (class, kind, reference): Rule, covered: &mut BTreeSet<ElementId>) {
    let class = store.metamodel().class(class).unwrap();
    for own in store.instances(class) {
        let others: Vec<_> = match store.metamodel().feature(class, reference) {
            Some(id) => store
                .values(own, id)
                .iter()
                .filter_map(|v| v.element())
                .collect(),
            None => store.subtree(own).skip(1).collect(),
        };
        let count = others
            .iter()
            .filter(|other| covered.contains(other))
            .count();
        match kind {
            "covers" if covered.contains(&own) => covered.extend(others),
            "ONE" if count > 0 => covered.extend([own]),
            "ALL" if count > 0 && count == others.len() => covered.extend([own]),
            _ => {}
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn inclusion_is_the_least_fixed_point(
        rules in subsequence(RULES, 0..=RULES.len()).prop_shuffle(),
        steps in subsequence(STEPPING, 0..=STEPPING.len()),
    ) {
        let contexts: String = rules.iter().map(written).collect();
        let test = Test::new(SOUP, &contexts).run(&steps.join(" "));
        let row = test.row();
        prop_assert_eq!(Vec::from_iter(row.covered().ones()), closure(&test, &rules, &steps));
        prop_assert_eq!(Vec::from_iter(row.traced().ones()), closure(&test, &rules, STEPPING));
    }
}
