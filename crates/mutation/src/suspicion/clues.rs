//! What the messages around a failure speak of.

use model::{ElementId, Store, Value};
use tdl::{Message, Sender, Test};

use super::symptom::Symptom;
use crate::edit::saved_features;
use crate::survey::Record;

/// The most elements, an element and its first contents, in which a clue counts for that element.
pub(crate) const PARTS: usize = 8;

pub(crate) struct Clues {
    /// The last stimulus before the failure.
    pub(crate) sent: Mentions,
    /// The message that fails.
    pub(crate) expected: Mentions,
    /// What the test would have expected next, and sent next.
    pub(crate) expected_next: Mentions,
    pub(crate) sent_next: Mentions,
}

#[derive(Default)]
pub(crate) struct Mentions {
    pub(crate) words: Vec<String>,
    /// What was left of a text that the model was using up, or was still to be written of one.
    pub(crate) rests: Vec<String>,
}

impl Clues {
    pub(super) fn new(test: &Test, record: &Record, symptom: &Symptom) -> Clues {
        let (earlier, later) = test.messages.split_at(symptom.message);
        let is_stimulus = |own: &&Message| own.sender == Sender::Tester;
        let mentions = |message: Option<&Message>| Mentions {
            words: message.map(Message::words).unwrap_or_default(),
            rests: Vec::new(),
        };
        let mut clues = Clues {
            sent: mentions(earlier.iter().chain(later.first()).rfind(is_stimulus)),
            expected: mentions(later.first().filter(|own| !is_stimulus(own))),
            expected_next: mentions(later.get(1).filter(|own| !is_stimulus(own))),
            sent_next: mentions(later.iter().skip(1).find(is_stimulus)),
        };
        for growth in record.log.texts.values() {
            if growth.is_input {
                clues.sent.rests.push(growth.text.clone());
            } else {
                let words = clues.expected.words.iter();
                let rests = words.filter_map(|own| own.strip_prefix(&growth.text));
                clues.expected.rests.extend(rests.map(String::from));
            }
        }
        clues
    }
}

impl Mentions {
    pub(crate) fn names(&self, store: &Store, element: ElementId) -> bool {
        (store.name(element)).is_some_and(|name| self.words.iter().any(|own| own == name))
    }

    /// Whether a text is the start of one of the rests.
    pub(crate) fn continues_with(&self, text: &str) -> bool {
        !text.is_empty() && self.rests.iter().any(|own| own.starts_with(text))
    }

    /// Whether an element or one of its first contents is mentioned, holds a text that comes next,
    /// or refers to something that is mentioned, or to its container or part.
    pub(crate) fn concern(&self, store: &Store, element: ElementId) -> bool {
        let is_clue = |value: Value| match value {
            Value::Text(text) => self.continues_with(store.text(text)),
            Value::Element(target) => (store.ancestry(target).take(2))
                .chain(store.children(target).take(PARTS))
                .any(|own| self.names(store, own) && !store.ancestry(element).any(|up| up == own)),
            _ => false,
        };
        store.subtree(element).take(PARTS).any(|part| {
            let mut plain = saved_features(store, part).filter(|&id| {
                let feature = &store.metamodel()[id];
                !feature.containment && feature.name != "name"
            });
            self.names(store, part) || plain.any(|id| is_clue(store.get(part, id)))
        })
    }
}
