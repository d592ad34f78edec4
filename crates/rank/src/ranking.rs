//! Elements in the order of their scores.

use std::collections::BTreeMap;
use std::fmt;

use crate::score::Score;
use crate::spectrum::Column;
use crate::{Counts, Expression, Formula, Spectrum};

#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    /// Most suspicious first. Those that tie are in the order of their numbers.
    pub elements: Vec<Ranked>,
    /// Each run of two or more elements with one score.
    pub ties: Vec<Tie>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ranked {
    pub element: usize,
    pub counts: Counts,
    /// Never NaN or -0, and the same to the last bit throughout a tie.
    pub score: f64,
    /// Its rank, from 1, if it is examined first among those that it ties with.
    pub best: usize,
    /// Its rank if it is examined last among them.
    pub worst: usize,
    pub exam: Exam,
}

/// The share of the elements that one examines to reach this one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exam {
    pub best: f64,
    pub worst: f64,
    pub average: f64,
}

/// The elements from rank `best` to rank `worst` have one score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tie {
    pub best: usize,
    pub worst: usize,
    pub reason: TieReason,
}

/// It displays as a sentence in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TieReason {
    NeverCovered,
    SameTests,
    SameCounts,
    /// The counts are the same, and nothing is known of the tests.
    OnlyCounts,
    EqualScores,
}

impl Spectrum {
    /// There is no ranking if no test fails, since nothing then points at a fault.
    pub fn rank(&self, formula: &Formula) -> Option<Ranking> {
        self.order(|counts| formula.exact(counts))
    }

    /// As the tool of Troya et al. 2018 ranks, which published tables follow.
    pub fn rank_as_troya(&self, formula: &Formula) -> Option<Ranking> {
        self.order(|counts| formula.as_troya(counts))
    }

    /// Scores that agree to 12 digits tie.
    pub fn rank_by_expression(&self, expression: &Expression) -> Option<Ranking> {
        self.order(|counts| Score::Rounded(expression.score(counts)))
    }

    fn order(&self, score: impl Fn(Counts) -> Score) -> Option<Ranking> {
        if self.failing() == 0 {
            return None;
        }
        let mut by_counts: BTreeMap<Counts, Vec<Column>> = BTreeMap::new();
        for &column in &self.columns {
            by_counts.entry(column.counts).or_default().push(column);
        }
        let mut scored: Vec<_> = by_counts
            .into_iter()
            .map(|(counts, columns)| (score(counts), columns))
            .collect();
        scored.sort_by(|left, right| right.0.compare(left.0));

        let mut ranking = Ranking {
            elements: Vec::with_capacity(self.columns.len()),
            ties: Vec::new(),
        };
        let mut score = f64::INFINITY;
        for equals in scored.chunk_by(|left, right| left.0.ties_with(right.0)) {
            // Rounding must not lift a score above the one before it.
            score = score.min(equals[0].0.value());
            let columns = equals.iter().flat_map(|(_, columns)| columns);
            ranking.append(columns.copied().collect(), score, self.columns.len());
        }
        Some(ranking)
    }
}

impl Exam {
    /// For a place from rank `best` to rank `worst`, among `total` elements.
    pub fn new(best: usize, worst: usize, total: usize) -> Exam {
        Exam {
            best: best as f64 / total as f64,
            worst: worst as f64 / total as f64,
            average: (best + worst) as f64 / (2 * total) as f64,
        }
    }
}

impl Ranking {
    pub(crate) fn append(&mut self, mut tied: Vec<Column>, score: f64, total: usize) {
        tied.sort_by_key(|column| column.element);
        let (best, worst) = (self.elements.len() + 1, self.elements.len() + tied.len());
        if worst > best {
            let reason = TieReason::of(&tied);
            self.ties.push(Tie {
                best,
                worst,
                reason,
            });
        }
        let exam = Exam::new(best, worst, total);
        self.elements.extend(tied.iter().map(|column| Ranked {
            element: column.element,
            counts: column.counts,
            score,
            best,
            worst,
            exam,
        }));
    }
}

impl TieReason {
    fn of(tied: &[Column]) -> TieReason {
        let first = tied[0];
        if tied.iter().any(|column| column.counts != first.counts) {
            TieReason::EqualScores
        } else if tied.iter().any(|column| column.pattern != first.pattern) {
            TieReason::SameCounts
        } else if first.counts.ncf == 0 && first.counts.ncs == 0 {
            TieReason::NeverCovered
        } else if first.pattern.is_none() {
            TieReason::OnlyCounts
        } else {
            TieReason::SameTests
        }
    }
}

impl fmt::Display for TieReason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            TieReason::NeverCovered => "no test covers them",
            TieReason::SameTests => "the same tests cover them, so no formula can tell them apart",
            TieReason::SameCounts => {
                "different tests cover them, but equally many failing and equally many passing ones"
            }
            TieReason::OnlyCounts => "they have the same counts, so no formula can tell them apart",
            TieReason::EqualScores => "their counts differ, but this formula gives them one score",
        })
    }
}
