//! Values as spreadsheets and programs write them.

use std::sync::Arc;

use syntax::DecimalMark;

use crate::{Datum, Items, Sort};

impl Datum {
    /// A feature's value as a program prints it. An error says why it is none.
    pub fn read(text: &str, sort: Sort) -> Result<Datum, String> {
        Datum::read_cell(text, sort, DecimalMark::Point)
    }

    pub(crate) fn read_cell(text: &str, sort: Sort, mark: DecimalMark) -> Result<Datum, String> {
        let datum = match sort {
            Sort::Text => Some(Datum::Text(text.into())),
            Sort::Number => mark.number(text).map(Datum::Number),
            Sort::Boolean => match text.to_lowercase().as_str() {
                "true" | "1" => Some(Datum::Boolean(true)),
                "false" | "0" => Some(Datum::Boolean(false)),
                _ => None,
            },
            Sort::Set => Some(Datum::Set(Arc::new(set(text)))),
        };
        datum.ok_or_else(|| format!("{} is no {}", Datum::Text(text.into()), sort.name()))
    }
}

/// Items are separated by semicolons, or else by bars or commas, and may stand in brackets.
fn set(text: &str) -> Items {
    let brackets = [('[', ']'), ('{', '}')];
    let inner = brackets
        .iter()
        .find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    let inner = inner.unwrap_or(text);
    let separator = [';', '|']
        .into_iter()
        .find(|&own| inner.contains(own))
        .unwrap_or(',');
    let items = inner
        .split(separator)
        .map(|item| item.trim().trim_matches('"'));
    Items::new(
        items
            .filter(|item| !item.is_empty())
            .map(|item| Datum::Text(item.into()))
            .collect(),
    )
}
