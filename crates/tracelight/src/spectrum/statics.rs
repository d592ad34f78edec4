//! The CSV file with what the tie-breakers need to know of each element.

use rustc_hash::FxHashMap;
use syntax::{DecimalMark, Diagnostic, FileId, Parsed, Row, Sources};

use super::Label;
use super::listing::Listing;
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
    let listing = Listing::read(sources, file, FORM)?;
    let sheet = &listing.sheet;
    let rows: FxHashMap<&str, &Row> = listing.elements()?.into_iter().zip(&sheet.rows).collect();
    let names = elements.iter().map(|own| own.element.as_str());
    let numbers: FxHashMap<&str, usize> = names.clone().zip(0..).collect();
    let inherits = tie_break == TieBreak::Inheritance;
    let column = match inherits {
        true => sheet.column("extends"),
        false => sheet.column(tie_break.name()),
    };
    let column = column.map_err(|error| error.hint(FORM))?;
    let mark = sheet.decimal_mark(&[column]);
    let of_element = |name: &str| {
        let row = rows.get(name).ok_or_else(|| {
            let message = format!("there is no row for `{name}`, which is in the spectrum");
            Diagnostic::error(sheet.header.span, message)
        })?;
        let mut statics = Statics::default();
        if !inherits {
            let value = sheet.value(row, column, "a number", |cell| share(cell, mark))?;
            (statics.cc, statics.rc, statics.rcr) = (value, value, value);
            return Ok(statics);
        }
        let parent = row.cell(column);
        if !parent.is_empty() && !rows.contains_key(parent) {
            let message = format!("`{name}` extends `{parent}`, which has no row");
            return Err(
                Diagnostic::error(row.place(column), message).suggest(parent, names.clone())
            );
        }
        statics.parent = numbers.get(parent).copied();
        Ok(statics)
    };
    names.clone().map(of_element).collect()
}

fn share(cell: &str, mark: DecimalMark) -> Option<f64> {
    let share = match cell.strip_suffix('%') {
        Some(percent) => mark.number(percent)? / 100.0,
        None => mark.number(cell)?,
    };
    share.is_finite().then_some(share)
}
