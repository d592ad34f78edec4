//! The CSV file with what the tie-breakers need to know of each element.

use rustc_hash::FxHashMap;
use syntax::{Diagnostic, FileId, Parsed, Sources};

use super::Label;
use super::sheet::{Row, Sheet, decimal};
use crate::report::TieBreak;
use crate::scoring::Statics;

pub(super) const FORM: &str = "give one with the columns `element,cc,rc,rcr,extends`";

/// Only the column that the tie-breaker uses has to be there.
pub(super) fn read(
    sources: &Sources,
    file: FileId,
    elements: &[Label],
    tie_break: TieBreak,
) -> Parsed<Vec<Statics>> {
    let sheet = Sheet::read(sources, file, FORM)?;
    let rows: FxHashMap<&str, &Row> = sheet.elements()?.into_iter().zip(&sheet.rows).collect();
    let names = elements.iter().map(|own| own.element.as_str());
    let numbers: FxHashMap<&str, usize> = names.clone().zip(0..).collect();
    let inherits = tie_break == TieBreak::Inheritance;
    let column = sheet.column(
        if inherits {
            "extends"
        } else {
            tie_break.name()
        },
        FORM,
    )?;
    let of_element = |name: &str| {
        let row = rows.get(name).ok_or_else(|| {
            let message = format!("there is no row for `{name}`, which is in the spectrum");
            Diagnostic::error(sheet.header.span, message)
        })?;
        let mut statics = Statics::default();
        if !inherits {
            let value = sheet.value(row, column, "a number", share)?;
            (statics.cc, statics.rc, statics.rcr) = (value, value, value);
            return Ok(statics);
        }
        let parent = row.text(column);
        if !parent.is_empty() && !rows.contains_key(parent) {
            let message = format!("`{name}` extends `{parent}`, which has no row");
            return Err(Diagnostic::error(row.span, message).suggest(parent, names.clone()));
        }
        statics.parent = numbers.get(parent).copied();
        Ok(statics)
    };
    names.clone().map(of_element).collect()
}

fn share(cell: &str) -> Option<f64> {
    match cell.strip_suffix('%') {
        Some(percent) => Some(decimal(percent.trim_end())? / 100.0),
        None => decimal(cell),
    }
}
