//! Values as text, for files and for people.

use std::borrow::Cow;

use super::Store;
use crate::{ElementId, FeatureId, Kind, Text, Value};

/// What [`Store::show`] cuts longer text and collections down to, in bytes.
const SHOWN: usize = 200;

impl Store {
    /// A value as files and `toString` spell it: text has no quotes.
    pub fn spell(&self, value: Value) -> Cow<'_, str> {
        match value {
            Value::Text(text) => self.text(text).into(),
            Value::Literal(literal) => self.metamodel[literal].text.as_str().into(),
            _ => self.show_within(value, usize::MAX).into(),
        }
    }

    /// A value for a message or a trace: text has quotes, and the middle of a long one is cut.
    pub fn show(&self, value: Value) -> String {
        self.show_within(value, SHOWN)
    }

    /// The element's class and, if it has one, its name.
    pub fn label(&self, element: ElementId) -> String {
        let class = &self.metamodel[self.class(element)].name;
        match self.name(element) {
            Some(name) if !name.is_empty() => format!("{class} {name}"),
            _ => class.clone(),
        }
    }

    /// Like [`Store::label`], but a nameless part of a named element goes by that element's name.
    pub fn whereabouts(&self, element: ElementId) -> String {
        let place = self.place(element).filter(|_| self.name(element).is_none());
        match place {
            Some((outer, feature))
                if self.name(outer).is_some() && !self.metamodel[feature].is_many() =>
            {
                format!("{}.{}", self.label(outer), self.metamodel[feature].name)
            }
            _ => self.label(element),
        }
    }

    /// Whether people are spared an element's feature: it is internal, or what contains the element is.
    pub fn is_internal(&self, element: ElementId, feature: FeatureId) -> bool {
        let holder = self.place(element).map(|(_, holder)| holder);
        (holder.into_iter().chain([feature])).any(|own| self.metamodel[own].is_internal())
    }

    fn show_within(&self, value: Value, room: usize) -> String {
        match value {
            Value::Null => "null".into(),
            Value::Invalid => "invalid".into(),
            Value::Boolean(truth) => truth.to_string(),
            Value::Integer(number) => number.to_string(),
            Value::Real(number) => spell_real(number),
            Value::Text(text) => self.show_text(text, room),
            Value::Literal(literal) => self.metamodel[literal].name.clone(),
            Value::Element(element) => self.label(element),
            Value::Class(class) => self.metamodel[class].name.clone(),
            Value::Enum(of) => self.metamodel[of].name.clone(),
            Value::List(kind, list) => self.show_list(kind, self.items(list), room),
        }
    }

    fn show_text(&self, text: Text, room: usize) -> String {
        let text = self.text(text);
        if text.len() <= room {
            return syntax::quote(text, '"');
        }
        let head = &text[..text.floor_char_boundary(room / 2)];
        let tail = &text[text.ceil_char_boundary(text.len() - room / 2)..];
        syntax::quote(&format!("{head}…{tail}"), '"')
    }

    fn show_list(&self, kind: Kind, items: &[Value], room: usize) -> String {
        let mut shown = format!("{}{{", kind.name());
        let entries = items.chunks(if kind.is_collection() { 1 } else { 2 });
        let count = entries.len();
        for (index, entry) in entries.enumerate() {
            shown.push_str(if index == 0 { "" } else { ", " });
            let Some(left) = room.checked_sub(shown.len()) else {
                shown.push_str(&format!("… {} more", count - index));
                break;
            };
            match (kind, entry) {
                (Kind::Tuple, &[name, _]) => shown.extend([&*self.spell(name), " = "]),
                (Kind::Map, &[key, _]) => shown.extend([&self.show_within(key, left), " = "]),
                _ => {}
            }
            shown.push_str(&self.show_within(entry[entry.len() - 1], left));
        }
        shown + "}"
    }
}

/// As Java spells a double, which is how EMF's files and the papers' tools have it.
fn spell_real(number: f64) -> String {
    if number.is_infinite() {
        return if number > 0.0 {
            "Infinity"
        } else {
            "-Infinity"
        }
        .into();
    }
    if number == 0.0 || number.is_nan() || (1e-3..1e7).contains(&number.abs()) {
        return format!("{number:?}");
    }
    let scientific = format!("{number:E}");
    if scientific.contains('.') {
        scientific
    } else {
        scientific.replace('E', ".0E")
    }
}
