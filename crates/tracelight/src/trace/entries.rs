//! Puts the entries of a trace into words.

use model::{ElementId, Store, Value, Write};

use super::shapes::Target;
use super::{Entry, Slot, Stage, Trail};
use crate::places;
use crate::report::{Change, EntryKind, TraceEntry};

impl Stage {
    pub(crate) fn describe(&self, trail: &Trail, entry: Entry<'_>) -> TraceEntry {
        let plain = |kind, text: String, span: Option<_>| TraceEntry {
            kind,
            depth: trail.level(entry).saturating_sub(1),
            text,
            step: None,
            operation: None,
            element: None,
            location: span.map(|span| self.location(span)),
            code: None,
            change: None,
        };
        let about = |kind, text, element| TraceEntry {
            element: self.fragment(element),
            ..plain(kind, text, self.written(element))
        };
        match entry {
            Entry::Message(message) => {
                let text = places::one_line(&self.workspace.0.sources, message.content);
                plain(EntryKind::Message, text, Some(message.span))
            }
            Entry::Step(store, step) => TraceEntry {
                step: Some(trail.steps),
                operation: Some(step.operation.into()),
                code: self.element(step.element).map(|element| element.text),
                ..about(EntryKind::Step, store.label(step.element), step.element)
            },
            Entry::Change(store, write, target) => {
                let (element, change) = self.change(store, write, target);
                TraceEntry {
                    change: Some(change),
                    ..about(EntryKind::Change, store.whereabouts(element), element)
                }
            }
            Entry::Print(line) => plain(EntryKind::Print, line.into(), None),
            Entry::Failure(text, span) => plain(EntryKind::Failure, text.into(), span),
        }
    }

    /// A change, with the element that it is about.
    fn change(&self, store: &Store, write: Write, target: Target) -> (ElementId, Change) {
        let shapes = &self.shapes;
        let variable = |variable: Option<ElementId>, index: String, before, after| {
            let declared = variable.and_then(|own| shapes.tag(store, own));
            let name = declared.and_then(|own| store.name(own));
            let name = format!("{}{index}", name.unwrap_or_default());
            let change = Change {
                feature: name.clone(),
                name,
                before,
                after: shapes.show(store, after),
            };
            (declared.unwrap_or(write.element), change)
        };
        let before = || shapes.show(store, write.before);
        match target {
            Target::Variable(own) => variable(Some(own), String::new(), before(), write.after),
            Target::NewVariable(own) => {
                variable(Some(own), String::new(), String::new(), Value::Element(own))
            }
            Target::Item(list) => {
                let index = store.children(list).position(|own| own == write.element);
                let index = format!("[{}]", index.unwrap_or_default());
                variable(shapes.owner(store, list), index, before(), write.after)
            }
            Target::Feature => {
                let feature = store.metamodel()[write.feature].name.clone();
                let show = |value| match value {
                    Value::List(..) => shapes.show(store, value),
                    _ => store.show(value),
                };
                let change = Change {
                    name: if store.is_kept(write.element) {
                        self.title(Slot(write.element, write.feature))
                    } else {
                        format!("{}.{feature}", store.whereabouts(write.element))
                    },
                    feature,
                    before: show(write.before),
                    after: show(write.after),
                };
                (write.element, change)
            }
        }
    }
}
