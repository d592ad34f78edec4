//! Which rows and columns of a large table are in sight, and which page of a long list.

use std::ops::Range;

/// In CSS pixels, as `--row` in the style sheet.
pub const ROW_HEIGHT: f64 = 30.0;
/// Browsers cut an element off near 33 million device pixels. A longer list scrolls faster instead.
const GREATEST_HEIGHT: f64 = 6_000_000.0;
/// Rows drawn beyond each edge, so that quick scrolling shows no gap.
const SPARE_ROWS: usize = 8;
/// In CSS pixels, as `--column` in the style sheet.
pub const COLUMN_WIDTH: f64 = 84.0;
/// The same in a table of class `dense`.
pub const DENSE_WIDTH: f64 = 44.0;
/// Columns drawn beyond each edge. It also makes up for the few cells that come before them.
const SPARE_COLUMNS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub rows: usize,
    pub height: f64,
    pub scrolled: f64,
}

impl Viewport {
    /// The height to give the element that stands for all rows.
    pub fn canvas(&self) -> f64 {
        (self.rows as f64 * ROW_HEIGHT).min(GREATEST_HEIGHT)
    }

    /// The rows to draw, and where on the canvas the first of them goes.
    pub fn visible(&self) -> (Range<usize>, f64) {
        let scrolled = self.scrolled.min(self.canvas() - self.height).max(0.0);
        let top = scrolled * self.speed();
        let first = ((top / ROW_HEIGHT) as usize).saturating_sub(SPARE_ROWS);
        let end = ((top + self.height) / ROW_HEIGHT) as usize + 1 + SPARE_ROWS;
        let offset = scrolled - top + first as f64 * ROW_HEIGHT;
        (first..end.min(self.rows), offset)
    }

    /// Where to scroll to bring a row into sight, unless it is there.
    pub fn reveal(&self, row: usize) -> Option<f64> {
        let top = self.scrolled * self.speed();
        let start = row as f64 * ROW_HEIGHT;
        let least = start + ROW_HEIGHT - self.height;
        if start < top {
            Some((start / self.speed()).floor())
        } else {
            (least > top).then(|| (least / self.speed()).ceil())
        }
    }

    /// The same with some rows on each side of it, or as many as there is room for.
    pub fn reveal_around(&self, row: usize, margin: usize) -> Option<f64> {
        let margin = margin.min(((self.height / ROW_HEIGHT) as usize).saturating_sub(1) / 2);
        let last = (row + margin).min(self.rows.saturating_sub(1));
        let above = self.reveal(row.saturating_sub(margin));
        above
            .filter(|&top| top < self.scrolled)
            .or(self.reveal(last))
    }

    /// The row that a key leads to.
    pub fn step(&self, row: Option<usize>, key: &str) -> Option<usize> {
        let last = self.rows.checked_sub(1)?;
        let page = ((self.height / ROW_HEIGHT) as usize).max(1);
        let row = match (key, row) {
            ("ArrowDown", Some(row)) => row + 1,
            ("ArrowUp", Some(row)) => row.saturating_sub(1),
            ("PageDown", row) => row.unwrap_or(0) + page,
            ("PageUp", row) => row.unwrap_or(0).saturating_sub(page),
            ("Enter" | " ", row) => row.unwrap_or(0),
            ("Home" | "ArrowDown" | "ArrowUp", _) => 0,
            ("End", _) => last,
            _ => return None,
        };
        Some(row.min(last))
    }

    fn speed(&self) -> f64 {
        let full = self.rows as f64 * ROW_HEIGHT;
        if full > GREATEST_HEIGHT {
            (full - self.height) / (GREATEST_HEIGHT - self.height)
        } else {
            1.0
        }
    }
}

/// The columns of one width at the end of each row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Strip {
    pub columns: usize,
    pub column_width: f64,
    /// The width of what is in sight, and that of a whole row.
    pub width: f64,
    pub row_width: f64,
    pub scrolled: f64,
}

impl Strip {
    pub fn visible(&self) -> Range<usize> {
        let first = ((self.scrolled / self.column_width) as usize).saturating_sub(SPARE_COLUMNS);
        let end = ((self.scrolled + self.width) / self.column_width) as usize + SPARE_COLUMNS;
        first.min(self.columns)..end.min(self.columns)
    }

    /// Where to scroll to bring a column into sight, unless it is there.
    pub fn reveal(&self, column: usize) -> Option<f64> {
        let after = self.columns.checked_sub(column + 1)?;
        let least = self.row_width - after as f64 * self.column_width - self.width;
        let wanted = self
            .scrolled
            .min(column as f64 * self.column_width)
            .max(least);
        (wanted != self.scrolled).then_some(wanted)
    }
}

/// A part of a list whose items differ in height, and so cannot be drawn by [`Viewport`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Page {
    pub start: usize,
    pub size: usize,
    pub total: usize,
}

impl Page {
    /// The page with an item, or the last one if the list has become too short for that.
    pub fn holding(item: usize, size: usize, total: usize) -> Page {
        let start = item.min(total.saturating_sub(1)) / size * size;
        Page { start, size, total }
    }

    pub fn items(&self) -> Range<usize> {
        self.start..self.total.min(self.start + self.size)
    }
}
