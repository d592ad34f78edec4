//! Where a failing test first went wrong, which can be long before the message that says so.

use model::{ElementId, Read};
use tdl::{Message, Sender, Test, Verdict};

use crate::survey::{Entry, Record};

pub(crate) struct Symptom {
    /// The number of entries of the timeline that can be to blame.
    pub(crate) cut: usize,
    /// The position of the message that tells of it. Past the end, an event was left over.
    pub(crate) message: usize,
    /// The element of an event that came unasked.
    pub(crate) intruder: Option<ElementId>,
    pub(crate) is_about_events: bool,
    /// Whether the model did nothing that can be seen to be wrong, but left something undone.
    pub(crate) is_omission: bool,
}

impl Symptom {
    /// The earliest of all that the test complains of.
    pub(crate) fn of(test: &Test, record: &Record) -> Symptom {
        let outcomes = record.outcome.messages.iter().zip(0..);
        let failed = outcomes.filter_map(|(own, at)| (own.verdict == Verdict::Fail).then_some(at));
        let left_over = record
            .outcome
            .problem
            .is_some()
            .then_some(test.messages.len());
        let symptoms = failed
            .chain(left_over)
            .map(|at| Symptom::at(test, record, at));
        symptoms.min_by_key(|own| own.cut).unwrap_or(Symptom {
            cut: record.log.timeline.len(),
            message: test.messages.len(),
            intruder: None,
            is_about_events: false,
            is_omission: false,
        })
    }

    fn at(test: &Test, record: &Record, message: usize) -> Symptom {
        let log = &record.log;
        let is_later = |entry: &Entry| matches!(*entry, Entry::Message(own) if own > message);
        let end = log.timeline.iter().position(is_later);
        let mut entries = log.timeline[..end.unwrap_or(log.timeline.len())]
            .iter()
            .zip(1..);
        let own = test.messages.get(message);
        let cause = match own {
            Some(own) if own.sender == Sender::Tester => None,
            Some(own) if !own.takes_event() => entries.find(|(entry, _)| match **entry {
                Entry::Text(slot, false) => {
                    !log.texts[&slot].is_input
                        && log
                            .compared
                            .contains(&(message, Read::Slot(slot.0, slot.1)))
                }
                _ => false,
            }),
            _ => {
                let taken = test.messages[..message]
                    .iter()
                    .filter(|own| own.takes_event());
                let mut events = entries.filter(|own| matches!(own.0, Entry::Event(_)));
                events.nth(taken.count())
            }
        };
        Symptom {
            cut: cause.map(|own| own.1).or(end).unwrap_or(log.timeline.len()),
            message,
            is_about_events: own.is_none_or(Message::takes_event),
            is_omission: cause.is_none() && own.is_some_and(|own| own.sender == Sender::Model),
            intruder: cause.and_then(|(entry, _)| match *entry {
                Entry::Event(element) => element,
                _ => None,
            }),
        }
    }
}
