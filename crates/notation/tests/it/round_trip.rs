//! Any model at all prints as text that reads back the same.

use model::{ElementId, Model, Primitive, Type, Value};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{Language, MACHINES, SCRIPTS, SCRIPTS_GRAMMAR};

const TEXTS: [&str; 16] = [
    "a", "b", "c", "a", "", "a b", "a.b", "if", "on", "state", "var", "é", "\"\\\n", "@{", "^a",
    "1",
];
const REALS: [f64; 6] = [1.5, -2.0, 1e300, 1e-9, f64::NAN, f64::NEG_INFINITY];

/// Each step adds a child or a root, or sets a value. Nothing is required to be valid.
fn build(language: &mut Language, steps: &[[u8; 3]]) -> Model {
    let metamodel = language.metamodel.clone();
    let mut model = Model::new(metamodel.clone());
    let store = &mut model.store;
    let concrete: Vec<_> = metamodel
        .class_ids()
        .filter(|&own| !metamodel[own].is_abstract)
        .collect();
    let mut roots = vec![store.create(concrete[0])];
    for &[which, slot, choice] in steps {
        let element = ElementId(u32::from(which) % store.element_count() as u32);
        if slot == 0 {
            roots.extend(pick(&concrete, choice).map(|class| store.create(class)));
            continue;
        }
        let id = pick(metamodel.features_of(store.class(element)), slot).unwrap();
        let feature = &metamodel[id];
        let fits = |class| metamodel.fits(class, feature.ty);
        let value = match feature.ty {
            _ if metamodel.is_container(id) => None,
            _ if feature.containment && !feature.is_many() && store.is_set(element, id) => None,
            _ if feature.containment => {
                let classes: Vec<_> = concrete.iter().copied().filter(|&own| fits(own)).collect();
                pick(&classes, choice).map(|class| Value::Element(store.create(class)))
            }
            Type::Class(_) | Type::Element => {
                let all = (0..store.element_count() as u32).map(ElementId);
                let targets: Vec<_> = all.filter(|&own| fits(store.class(own))).collect();
                pick(&targets, choice).map(Value::Element)
            }
            Type::Enum(of) => pick(&metamodel[of].literals, choice).map(Value::Literal),
            Type::Data(_) if choice < 16 && !feature.is_many() => Some(Value::Null),
            Type::Data(data) => match metamodel[data].primitive {
                Primitive::Boolean => Some(Value::Boolean(choice % 2 == 0)),
                Primitive::Integer => Some(Value::Integer(i64::from(choice) - 100)),
                Primitive::Real => pick(&REALS, choice).map(Value::Real),
                _ => pick(&TEXTS, choice).map(|text| store.new_text(text)),
            },
        };
        match value {
            Some(value) if feature.is_many() => store.add(element, id, value).unwrap(),
            Some(value) => store.set(element, id, value).unwrap(),
            None => {}
        }
    }
    model.add_document(language.sources.add("m", ""), roots);
    model
}

fn pick<T: Copy>(items: &[T], choice: u8) -> Option<T> {
    items.get(usize::from(choice) % items.len().max(1)).copied()
}

fn steps() -> impl Strategy<Value = Vec<[u8; 3]>> {
    prop::collection::vec(any::<[u8; 3]>(), 0..150)
}

/// Printing is checked to keep the model, and to give the same text the second time.
fn survives(mut language: Language, steps: &[[u8; 3]]) {
    let mut model = build(&mut language, steps);
    let text = language.print_in(&mut model, &mut ());
    assert_eq!(language.reprint(&text), text);
}

proptest! {
    #![proptest_config(Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn under_a_grammar(steps in steps()) {
        survives(Language::machines(), &steps);
        survives(Language::scripts(), &steps);
    }

    #[test]
    fn under_the_derived_notation(steps in steps()) {
        survives(Language::derived(MACHINES), &steps);
        survives(Language::derived(SCRIPTS), &steps);
    }

    #[test]
    fn under_a_grammar_that_is_ambiguous_everywhere(steps in steps()) {
        let grammar = "Script: tags+=ID* statements+=Statement*;
            Statement: {Sensor} name=ID pin=INT? | {Variable} name=ID type=[Record]?
              | {Record} name=ID friends+=[Record]* | {Block} 'a' statements+=Statement*;";
        survives(Language::derived(SCRIPTS).with(grammar).unwrap(), &steps);
    }

    #[test]
    fn damaged_text_is_read_or_refused_at_a_place(steps in steps(), cut: [u16; 2]) {
        for mut language in [Language::scripts(), Language::derived(SCRIPTS)] {
            let mut model = build(&mut language, &steps);
            let text = damaged(&language.print_in(&mut model, &mut ()), cut);
            match language.read_in(&text, &mut ()) {
                Ok(mut model) => drop(language.print_in(&mut model, &mut ())),
                Err(errors) => prop_assert!(is_placed(&errors, "m:"), "{errors:?} {text}"),
            }
        }
    }

    #[test]
    fn a_damaged_grammar_is_refused_at_a_place_or_works(steps in steps(), cut: [u16; 2]) {
        match Language::derived(SCRIPTS).with(&damaged(SCRIPTS_GRAMMAR, cut)) {
            Ok(language) => survives(language, &steps),
            Err(errors) => prop_assert!(is_placed(&errors, "g:"), "{errors:?}"),
        }
    }
}

/// The text without a few of its words.
fn damaged(text: &str, [start, length]: [u16; 2]) -> String {
    let mut words: Vec<&str> = text.split_inclusive(' ').collect();
    let start = usize::from(start) % words.len();
    words.drain(start..words.len().min(start + 1 + usize::from(length % 3)));
    words.concat()
}

fn is_placed(errors: &[String], file: &str) -> bool {
    !errors.is_empty() && errors.iter().all(|error| error.starts_with(file))
}
