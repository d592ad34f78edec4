//! The tuples below their relations, of which the page holds only those in sight.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tracelight::report::{Diff, Disagreement, Outcome, TupleResult};

use super::{Judged, Tally};
use crate::protocol::Question;
use crate::tabs::Choice;

/// Rows are asked for in blocks, so that a little scrolling asks nothing.
const BLOCK: usize = 50;

/// The filters of GOTTEN's view of results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    All,
    #[default]
    Evaluable,
    Failed,
    Passed,
    NotEvaluable,
}

impl Choice for Filter {
    const ALL: &[(Filter, &'static str)] = &[
        (Filter::All, "All"),
        (Filter::Evaluable, "Evaluable"),
        (Filter::Failed, "Failed"),
        (Filter::Passed, "Passed"),
        (Filter::NotEvaluable, "Not evaluable"),
    ];
}

impl Filter {
    /// The outcomes that it lets through with their numbers, failures first.
    fn groups(self, tally: Tally) -> Vec<(Outcome, usize)> {
        let all = [
            (Outcome::Failed, tally.failed),
            (Outcome::Passed, tally.passed),
            (Outcome::NotEvaluable, tally.not_evaluable),
        ];
        all[match self {
            Filter::All => 0..3,
            Filter::Evaluable => 0..2,
            Filter::Failed => 0..1,
            Filter::Passed => 1..2,
            Filter::NotEvaluable => 2..3,
        }]
        .to_vec()
    }
}

/// A heading for each relation, those that fail first, and its tuples.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree {
    /// The first row of each heading and of each run of tuples, with its number.
    starts: Vec<(usize, Row)>,
    pub rows: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Row {
    Relation(usize),
    Tuple(Place),
}

/// A tuple, by its position among those of its relation that have its outcome.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub relation: usize,
    pub outcome: Outcome,
    pub offset: usize,
}

impl Tree {
    /// With no `relation` or no `processor`, all are meant.
    pub fn new(
        judged: &Judged,
        relation: Option<usize>,
        processor: Option<usize>,
        filter: Filter,
    ) -> Tree {
        let mut relations: Vec<usize> = (0..judged.report.relations.len()).collect();
        relations.retain(|&it| relation.is_none_or(|wanted| wanted == it));
        relations.sort_by_key(|&it| judged.tally(it, processor).failed == 0);
        let mut tree = Tree::default();
        for relation in relations {
            tree.push(Row::Relation(relation), 1);
            for (outcome, count) in filter.groups(judged.tally(relation, processor)) {
                tree.push(
                    Row::Tuple(Place {
                        relation,
                        outcome,
                        offset: 0,
                    }),
                    count,
                );
            }
        }
        tree
    }

    pub fn row(&self, index: usize) -> Option<Row> {
        let position = self
            .starts
            .partition_point(|it| it.0 <= index)
            .checked_sub(1)?;
        (index < self.rows).then(|| match self.starts[position] {
            (start, Row::Tuple(first)) => Row::Tuple(Place {
                offset: index - start,
                ..first
            }),
            (_, heading) => heading,
        })
    }

    pub fn place(&self, index: usize) -> Option<Place> {
        match self.row(index)? {
            Row::Tuple(place) => Some(place),
            Row::Relation(_) => None,
        }
    }

    /// The row of the first tuple.
    pub fn first(&self) -> Option<usize> {
        Some(
            self.starts
                .iter()
                .find(|it| matches!(it.1, Row::Tuple(_)))?
                .0,
        )
    }

    fn push(&mut self, first: Row, count: usize) {
        self.starts
            .extend((count > 0).then_some((self.rows, first)));
        self.rows += count;
    }
}

/// The whole blocks around some rows.
pub fn blocks(rows: &Range<usize>) -> Range<usize> {
    rows.start / BLOCK * BLOCK..(rows.end + 1).next_multiple_of(BLOCK)
}

/// Asks for some tuples of one processor, or else of all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuples {
    pub processor: Option<String>,
    pub places: Vec<Place>,
}

impl Question for Tuples {
    type Answer = Vec<Option<TupleResult>>;
}

impl Tuples {
    /// Its places, in runs that follow one another.
    pub fn runs(&self) -> impl Iterator<Item = &[Place]> {
        (self.places).chunk_by(|a, b| {
            *b == Place {
                offset: a.offset + 1,
                ..*a
            }
        })
    }
}

/// Asks for a stretch of the tuples on which processors disagree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Disagreements(pub Range<usize>);

impl Question for Disagreements {
    type Answer = Vec<Disagreement>;
}

/// Asks what differs within some pairs of models.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Differences(pub Vec<[String; 2]>);

impl Question for Differences {
    type Answer = Vec<Diff>;
}
