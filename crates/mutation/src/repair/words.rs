//! Says what an edit does.

use model::{ElementId, Store, Value};

use super::fix::Fix;
use crate::Datum;
use crate::survey::Slot;

impl Fix {
    /// A command in lower case. Backticks enclose the model's own words.
    pub(super) fn describe(&self, store: &Store) -> String {
        let metamodel = store.metamodel();
        let the = |element: ElementId| match store.name(element) {
            Some(name) if !name.is_empty() => format!("`{name}`"),
            _ => format!("the {}", metamodel[store.class(element)].name),
        };
        let value = |value: &Datum| match value {
            Datum::Null => "nothing".into(),
            Datum::Element(element) => the(*element),
            Datum::Text(text) => format!("`{}`", syntax::quote(text, '"')),
            Datum::Boolean(own) => format!("`{own}`"),
            Datum::Integer(own) => format!("`{own}`"),
            Datum::Real(bits) => format!("`{}`", store.show(Value::Real(f64::from_bits(*bits)))),
            Datum::Literal(own) => format!("`{}`", metamodel[*own].name),
        };
        let slot = |(element, id): Slot| format!("the {} of {}", metamodel[id].name, the(element));
        match *self {
            Fix::Set(own, ref new) => {
                let old = Datum::of(store, store.get(own.0, own.1));
                format!(
                    "change {} from {} to {}",
                    slot(own),
                    value(&old),
                    value(new)
                )
            }
            Fix::Include(own, ref new) => format!("add {} to {}", value(new), slot(own)),
            Fix::Exclude(own, ref old) => format!("take {} out of {}", value(old), slot(own)),
            Fix::Retype(element, class) => {
                format!(
                    "change the kind of {} to {}",
                    the(element),
                    metamodel[class].name
                )
            }
            Fix::Swap(one, other) => format!("swap {} with {} after it", the(one), the(other)),
            Fix::Move(element, into, _) if store.place(element) == Some(into) => {
                format!("move {} within {}", the(element), slot(into))
            }
            Fix::Move(element, into, _) => format!("move {} to {}", the(element), slot(into)),
            Fix::Wrap(element, class, _) => {
                format!(
                    "put {} inside a new {}",
                    the(element),
                    metamodel[class].name
                )
            }
            Fix::Unwrap(element, part) => {
                format!("replace {} with {} inside it", the(element), the(part))
            }
            Fix::Delete(element) => format!("remove {}", the(element)),
            Fix::Add(ref addition) => {
                let class = &metamodel[store.class(addition.original)].name;
                match addition.replaced(store) {
                    Some(old) => format!("replace {} with a new {class}", the(old)),
                    None => format!("add a new {class} to {}", slot(addition.into)),
                }
            }
        }
    }
}
