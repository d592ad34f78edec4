//! Which elements or branches the Coverage tab lists.

use std::collections::{BTreeMap, HashMap};

use tracelight::report::{Element, Status};

use crate::matrix::{Column, Matrix, containers};
use crate::tabs::Choice;

pub const STATUSES: [Status; 3] = [Status::Covered, Status::NotCovered, Status::NotTraced];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Subject {
    #[default]
    Elements,
    Branches,
}

impl Choice for Subject {
    const ALL: &[(Subject, &'static str)] = &[
        (Subject::Elements, "Elements"),
        (Subject::Branches, "Branches"),
    ];
}

#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    pub subject: Subject,
    /// Whether each of [`STATUSES`] is listed. It is the status in the total that counts.
    pub statuses: [bool; 3],
    /// The class of the elements, or of the branching points. Empty is any.
    pub class: String,
}

impl Default for Filter {
    fn default() -> Filter {
        Filter {
            subject: Subject::Elements,
            statuses: [true, true, false],
            class: String::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    /// A row of the matrix.
    Element(usize),
    /// The same, as the heading of its branches.
    Point(usize),
    Branch(usize),
}

#[derive(Debug, Default)]
pub struct Listing {
    /// The filter's subject and class, as far as these results have them.
    pub subject: Subject,
    pub class: String,
    pub lines: Vec<Line>,
    /// How many of that class have each of [`STATUSES`], listed or not.
    pub counts: [usize; 3],
    /// The classes to choose from, with how many elements or branches each has.
    pub classes: BTreeMap<String, usize>,
    by_row: HashMap<usize, usize>,
}

impl Listing {
    pub fn new(matrix: &Matrix, filter: &Filter) -> Listing {
        let mut listing = Listing::default();
        // Each line with the row that gives its class.
        let mut all: Vec<(Line, usize)> = match filter.subject {
            Subject::Branches if !matrix.branches.is_empty() => {
                listing.subject = Subject::Branches;
                let branches = matrix.branches.iter().enumerate();
                branches
                    .map(|(index, it)| (Line::Branch(index), it.point))
                    .collect()
            }
            _ => (0..matrix.rows.len())
                .map(|row| (Line::Element(row), row))
                .collect(),
        };
        // A report lists what an element holds by its features, and people read it by its text.
        all.sort_by_key(|&(_, row)| {
            matrix.rows[row]
                .element
                .location
                .as_ref()
                .map(|it| it.start)
        });
        let class = |row: usize| &matrix.rows[row].element.class;
        for &(_, row) in &all {
            *listing.classes.entry(class(row).clone()).or_default() += 1;
        }
        if listing.classes.contains_key(&filter.class) {
            listing.class.clone_from(&filter.class);
        }
        let mut point = None;
        for (line, row) in all {
            let status = line.status(&matrix.total);
            let status = STATUSES.iter().position(|it| *it == status);
            let fits = listing.class.is_empty() || listing.class == *class(row);
            let Some(status) = status.filter(|_| fits) else {
                continue;
            };
            listing.counts[status] += 1;
            if filter.statuses[status] {
                if listing.subject == Subject::Branches && point.replace(row) != Some(row) {
                    listing.lines.push(Line::Point(row));
                }
                listing.lines.push(line);
            }
        }
        let lines = listing.lines.iter().enumerate().rev();
        listing.by_row = lines
            .map(|(index, line)| (line.row(matrix), index))
            .collect();
        listing
    }

    /// The first line of an element or, if it is not listed, of the nearest one that contains it.
    pub fn line_of(&self, matrix: &Matrix, fragment: &str) -> Option<usize> {
        containers(fragment).find_map(|it| self.by_row.get(&matrix.row_of(it)?).copied())
    }
}

impl Line {
    /// The row of the element that picking the line selects. For `else` that is its point.
    pub fn row(self, matrix: &Matrix) -> usize {
        match self {
            Line::Element(row) | Line::Point(row) => row,
            Line::Branch(index) => {
                let branch = matrix.branches[index];
                branch.target.unwrap_or(branch.point)
            }
        }
    }

    pub fn element(self, matrix: &Matrix) -> &Element {
        &matrix.rows[self.row(matrix)].element
    }

    pub fn status(self, column: &Column) -> Status {
        match self {
            Line::Element(row) | Line::Point(row) => column.status(row),
            Line::Branch(index) => column.branch_status(index),
        }
    }

    /// How many tests cover it.
    pub fn reach(self, matrix: &Matrix) -> usize {
        let covers = |test: &&Column| self.status(test) == Status::Covered;
        matrix.tests.iter().filter(covers).count()
    }
}
