//! The values of features. They belong to no store, so those of two models can be compared.

mod read;

use std::fmt;
use std::sync::Arc;

use model::{Store, Value};

use crate::content;

/// The most characters of a text, and the most items of a set, that are shown.
const SHOWN_TEXT: usize = 60;
const SHOWN_ITEMS: usize = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Datum {
    #[default]
    Null,
    Boolean(bool),
    /// GOTTEN's types are loose: a `Long` may have a fraction, and that counts.
    Number(f64),
    Text(Arc<str>),
    Set(Arc<Items>),
}

/// The type of a feature or of a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Boolean,
    Number,
    Text,
    Set,
}

/// Items are compared by content, but two elements that look alike still count as two.
#[derive(Debug)]
pub struct Items {
    /// One for each distinct item, sorted.
    digests: Vec<u64>,
    /// Those that are no elements, in their order and with their repeats.
    pub plain: Vec<Datum>,
    has_elements: bool,
}

impl Sort {
    pub(crate) fn named(name: &str) -> Option<Sort> {
        Some(match name.to_lowercase().as_str() {
            "int" | "integer" | "long" | "double" | "float" | "real" => Sort::Number,
            "boolean" | "bool" => Sort::Boolean,
            "string" => Sort::Text,
            "set" => Sort::Set,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Sort::Boolean => "Boolean",
            Sort::Number => "number",
            Sort::Text => "String",
            Sort::Set => "Set",
        }
    }
}

impl Datum {
    /// A query's value as a feature of some type. An error says why it is none.
    pub fn of(store: &Store, value: Value, sort: Sort) -> Result<Datum, String> {
        Ok(match (sort, store.spread(&value)) {
            (Sort::Set, items) => Datum::Set(Arc::new(Items::of(store, items))),
            (_, [] | [Value::Null]) => Datum::Null,
            (Sort::Boolean, &[Value::Boolean(truth)]) => Datum::Boolean(truth),
            (Sort::Number, &[Value::Integer(number)]) => Datum::Number(number as f64),
            (Sort::Number, &[Value::Real(number)]) => Datum::Number(number),
            (Sort::Number, &[Value::Literal(id)]) => {
                Datum::Number(store.metamodel()[id].value as f64)
            }
            (_, &[Value::Text(text)]) => return Datum::read(store.text(text), sort),
            (Sort::Text, &[own]) if own.element().is_none() => Datum::Text(store.spell(own).into()),
            _ => return Err(format!("{} is no {}", store.show(value), sort.name())),
        })
    }

    /// As plain text, whole and without quotes. [`Datum::read`] reads that, but for elements.
    pub fn spell(&self) -> String {
        match self {
            Datum::Null => String::new(),
            Datum::Text(text) => text.to_string(),
            Datum::Set(items) => {
                let spelt: Vec<String> = items.plain.iter().map(Datum::spell).collect();
                format!("[{}]", spelt.join("; "))
            }
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Datum::Null => formatter.write_str("null"),
            Datum::Boolean(truth) => truth.fmt(formatter),
            // Most numbers are whole, and those are much faster to write as integers.
            Datum::Number(number) if *number == f64::from(*number as i32) => {
                (*number as i32).fmt(formatter)
            }
            Datum::Number(number) => number.fmt(formatter),
            Datum::Text(text) => {
                let mut shown: String = text.chars().take(SHOWN_TEXT).collect();
                shown.extend((shown.len() < text.len()).then_some('…'));
                formatter.write_str(&syntax::quote(&shown, '"'))
            }
            Datum::Set(items) if !items.has_elements && items.len() <= SHOWN_ITEMS => {
                let mut shown: Vec<String> = items.plain.iter().map(Datum::to_string).collect();
                let mut seen = rustc_hash::FxHashSet::default();
                shown.retain(|own| seen.insert(own.clone()));
                write!(formatter, "{{{}}}", shown.join(", "))
            }
            Datum::Set(items) if items.len() == 1 => formatter.write_str("{1 item}"),
            Datum::Set(items) => write!(formatter, "{{{} items}}", items.len()),
        }
    }
}

impl Items {
    pub(crate) fn new(plain: Vec<Datum>) -> Items {
        let mut digests: Vec<u64> = plain
            .iter()
            .map(|own| content::of_text(&own.spell()))
            .collect();
        digests.sort_unstable();
        digests.dedup();
        Items {
            digests,
            plain,
            has_elements: false,
        }
    }

    fn of(store: &Store, values: &[Value]) -> Items {
        let plain = values.iter().filter_map(|&value| match value {
            Value::Element(_) | Value::Null => None,
            Value::Boolean(truth) => Some(Datum::Boolean(truth)),
            Value::Integer(number) => Some(Datum::Number(number as f64)),
            Value::Real(number) => Some(Datum::Number(number)),
            _ => Some(Datum::Text(store.spell(value).into())),
        });
        let mut items = Items::new(plain.collect());
        let elements = store
            .distinct(values)
            .into_iter()
            .filter_map(Value::element);
        (items.digests).extend(elements.map(|own| content::of_elements(store, &[own], &[])));
        items.digests.sort_unstable();
        items.has_elements = values.iter().any(|own| own.element().is_some());
        items
    }

    pub fn len(&self) -> usize {
        self.digests.len()
    }

    pub fn is_empty(&self) -> bool {
        self.digests.is_empty()
    }

    /// For each item of a set, or for a single value, whether it is among these.
    pub(crate) fn finds(&self, wanted: &Datum) -> impl Iterator<Item = bool> {
        let (several, single) = match wanted {
            Datum::Set(items) => (&items.digests[..], None),
            _ => (&[][..], Some(content::of_text(&wanted.spell()))),
        };
        let digests = several.iter().copied().chain(single);
        digests.map(|digest| self.digests.binary_search(&digest).is_ok())
    }
}

impl PartialEq for Items {
    fn eq(&self, other: &Items) -> bool {
        self.digests == other.digests
    }
}
