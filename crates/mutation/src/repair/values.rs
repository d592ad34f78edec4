//! The other values that a feature might have been meant to have, the likeliest first.

use std::hash::Hash;

use model::{ElementId, FeatureId, Primitive, Store, Type};
use rustc_hash::{FxHashMap, FxHashSet};
use tdl::Message;

use crate::edit::saved_features;
use crate::survey::Slot;
use crate::suspicion::Suspicion;
use crate::suspicion::clues::{Clues, PARTS};
use crate::{Bench, Datum};

/// The most characters that are tried of the start of a longer text.
const PREFIX: usize = 16;

/// What the model and the tests have to offer.
pub(super) struct Values {
    /// Each feature's values in the model.
    in_use: FxHashMap<FeatureId, Vec<Datum>>,
    /// The words of the messages that fail, and of the stimuli around them.
    clues: Vec<String>,
    /// The texts that were still to be read or written when a test went wrong.
    rests: Vec<String>,
    /// All the other words of the suite.
    words: Vec<String>,
    names: FxHashSet<String>,
}

impl Values {
    pub(super) fn new(bench: &Bench, suspicion: &Suspicion, elements: &[ElementId]) -> Values {
        let store = &bench.model().store;
        let mut in_use: FxHashMap<_, Vec<Datum>> = FxHashMap::default();
        for &element in elements {
            for feature in saved_features(store, element) {
                let values = store.values(element, feature).iter();
                in_use
                    .entry(feature)
                    .or_default()
                    .extend(values.map(|&own| Datum::of(store, own)));
            }
        }
        in_use
            .values_mut()
            .for_each(|values| *values = distinct(values.drain(..)));
        let (mut clues, mut rests) = (Vec::new(), Vec::new());
        for Clues {
            expected,
            sent,
            sent_next,
            ..
        } in suspicion.failures.iter().map(|own| &own.clues)
        {
            for mentions in [expected, sent, sent_next] {
                clues.extend(mentions.words.iter().cloned());
                rests.extend(mentions.rests.iter().cloned());
            }
        }
        let messages = bench.surveyed().flat_map(|own| &own.0.messages);
        let mut words = distinct(messages.flat_map(Message::words));
        words.sort();
        Values {
            in_use,
            clues: distinct(clues),
            rests: distinct(rests),
            words,
            names: store
                .attached()
                .filter_map(|own| store.name(own))
                .map(String::from)
                .collect(),
        }
    }

    /// For an attribute.
    pub(super) fn others(&self, store: &Store, (element, id): Slot) -> Vec<Datum> {
        let (metamodel, present) = (store.metamodel(), Datum::of(store, store.get(element, id)));
        let feature = &metamodel[id];
        let in_use = self.in_use.get(&id).into_iter().flatten().cloned();
        let words = || self.clues.iter().chain(&self.words);
        let others: Vec<Datum> = match feature.ty {
            Type::Enum(of) => metamodel[of]
                .literals
                .iter()
                .copied()
                .map(Datum::Literal)
                .collect(),
            Type::Data(data) => match (metamodel[data].primitive, &present) {
                (Primitive::Boolean, _) => vec![Datum::Boolean(true), Datum::Boolean(false)],
                (Primitive::Integer, _) => {
                    let own = if let Datum::Integer(own) = present {
                        own
                    } else {
                        0
                    };
                    let near = [
                        0,
                        1,
                        own.wrapping_sub(1),
                        own.wrapping_add(1),
                        own.wrapping_neg(),
                        2,
                    ];
                    let written = words()
                        .filter_map(|own| own.parse().ok())
                        .map(Datum::Integer);
                    near.into_iter()
                        .map(Datum::Integer)
                        .chain(in_use)
                        .chain(written)
                        .collect()
                }
                (Primitive::Real, _) => {
                    let own = if let Datum::Real(bits) = present {
                        f64::from_bits(bits)
                    } else {
                        0.0
                    };
                    let near = [0.0, 1.0, own - 1.0, own + 1.0, -own, own * 10.0, own / 10.0];
                    let written = words().filter_map(|own| own.parse().ok());
                    let written = written.filter(|own: &f64| own.is_finite()).map(Datum::real);
                    near.into_iter()
                        .map(Datum::real)
                        .chain(in_use)
                        .chain(written)
                        .collect()
                }
                // Only a name that a test asks for in vain is worth giving.
                _ if feature.name == "name" || feature.is_id => {
                    let missed = self.clues.iter().filter(|own| !self.names.contains(*own));
                    missed.cloned().map(Datum::Text).collect()
                }
                (_, Datum::Text(text)) if let Ok(truth) = text.parse::<bool>() => {
                    vec![Datum::Text((!truth).to_string())]
                }
                _ => {
                    let (fitting, others): (Vec<_>, _) =
                        in_use.partition(|own| self.is_clue(store, own));
                    let prefixes = (1..=PREFIX).flat_map(|length| {
                        (self.rests.iter()).map(move |own| own.chars().take(length).collect())
                    });
                    (fitting.into_iter().chain(prefixes.map(Datum::Text)))
                        .chain((feature.lower == 0).then_some(Datum::Null))
                        .chain(self.clues.iter().cloned().map(Datum::Text))
                        .chain(others)
                        .chain(self.words.iter().cloned().map(Datum::Text))
                        .collect()
                }
            },
            Type::Class(_) | Type::Element => Vec::new(),
        };
        distinct(others.into_iter().filter(|own| *own != present))
    }

    pub(super) fn is_name(&self, word: &str) -> bool {
        self.names.contains(word)
    }

    /// Whether a value is, or is named by, something that the failures speak of.
    pub(super) fn is_clue(&self, store: &Store, value: &Datum) -> bool {
        let is_word = |word: &str| self.clues.iter().any(|own| own == word);
        match value {
            Datum::Text(text) if !text.is_empty() => {
                is_word(text) || self.rests.iter().any(|own| own.starts_with(text))
            }
            Datum::Integer(number) => is_word(&number.to_string()),
            Datum::Element(element) => store
                .ancestry(*element)
                .take(2)
                .any(|own| store.name(own).is_some_and(is_word)),
            _ => false,
        }
    }

    /// How many of the values in an element and its nearest contents are clues.
    pub(super) fn relevance(&self, store: &Store, element: ElementId) -> usize {
        let slots = (store.subtree(element).take(PARTS))
            .flat_map(|own| saved_features(store, own).map(move |feature| (own, feature)));
        let plain = slots.filter(|own| !store.metamodel()[own.1].containment);
        plain
            .filter(|own| self.is_clue(store, &Datum::of(store, store.get(own.0, own.1))))
            .count()
    }
}

/// The first of each, in order.
pub(super) fn distinct<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = FxHashSet::default();
    items
        .into_iter()
        .filter(|own| seen.insert(own.clone()))
        .collect()
}
