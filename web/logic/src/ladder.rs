//! A ranking whose ties may have been broken: of rules, of their parts, or of a ready spectrum.

use tracelight::report::{Counts, Location, Score, Standing, TieGroup};

use crate::outcome::{RankingRow, Selection};
use crate::summary::Lead;
use crate::words::{self, count};

#[derive(Debug, PartialEq)]
pub struct Ladder {
    /// What is ranked, and what passes or fails.
    pub noun: &'static str,
    pub trial: &'static str,
    /// Most suspicious first.
    pub rungs: Vec<Rung>,
    pub ties: Vec<TieGroup>,
    pub rows: Vec<RankingRow>,
    pub scale: Scale,
}

/// No score is NaN. With this, an `Rc` knows that it equals itself without reading each row.
impl Eq for Ladder {}

#[derive(Clone, Debug, PartialEq)]
pub struct Rung {
    pub selection: Selection,
    pub location: Option<Location>,
    pub text: String,
    /// What it is, or what else it is called.
    pub aside: String,
    pub counts: Counts,
    pub standing: Standing,
    /// What the tie-breaker goes by, if that is a number.
    pub weight: Option<f64>,
}

/// The finite scores that are drawn coldest and hottest. Each formula has its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale(f64, f64);

impl Ladder {
    pub fn new([noun, trial]: [&'static str; 2], rungs: Vec<Rung>, ties: Vec<TieGroup>) -> Ladder {
        Ladder {
            noun,
            trial,
            rows: rows(rungs.iter().map(|it| it.standing.rank), &ties),
            scale: Scale::new(rungs.iter().map(|it| it.standing.score)),
            rungs,
            ties,
        }
    }

    pub fn rung(&self, row: usize) -> Option<&Rung> {
        match *self.rows.get(row)? {
            RankingRow::Element(index) => self.rungs.get(index),
            RankingRow::Tie(_) => None,
        }
    }

    pub fn row_of(&self, selection: &Selection) -> Option<usize> {
        (0..self.rows.len())
            .find(|&row| self.rung(row).is_some_and(|it| it.selection == *selection))
    }

    /// Whether a tie-breaker has changed any rank.
    pub fn is_reordered(&self) -> bool {
        self.rungs.iter().any(Rung::is_moved)
    }

    pub fn lead(&self) -> Option<Lead> {
        let first = self.rungs.iter().find(|it| it.counts.ncf > 0)?;
        Some(Lead {
            selection: first.selection.clone(),
            location: first.location.clone(),
            text: first.text.clone(),
            tied: first.standing.worst - first.standing.rank,
        })
    }

    /// A rung's four counts as a sentence.
    pub fn evidence(&self, rung: &Rung) -> String {
        let Counts {
            ncf, nuf, ncs, nus, ..
        } = rung.counts;
        let of = |part: u32, rest: u32, verdict| {
            let all = u64::from(part) + u64::from(rest);
            format!(
                "{part} of {}",
                count(all, &format!("{verdict} {}", self.trial))
            )
        };
        format!(
            "Reached by {} and {}.",
            of(ncf, nuf, "failing"),
            of(ncs, nus, "passing")
        )
    }
}

impl Rung {
    pub fn rank(&self) -> String {
        words::span(self.standing.rank, self.standing.worst)
    }

    /// Its rank before ties were broken.
    pub fn rank_by_score(&self) -> String {
        words::span(self.standing.by_score[0], self.standing.by_score[1])
    }

    pub fn is_moved(&self) -> bool {
        self.standing.by_score != [self.standing.rank, self.standing.worst]
    }
}

impl Scale {
    pub fn new(scores: impl Iterator<Item = Score>) -> Scale {
        let widen = |Scale(low, high), Score(score)| Scale(low.min(score), high.max(score));
        scores
            .filter(|it| it.0.is_finite())
            .fold(Scale(0.0, f64::MIN), widen)
    }

    /// How suspicious a score is beside the others, from 0 to 1.
    pub fn heat(self, score: Score) -> f64 {
        let Scale(lowest, highest) = self;
        match score.0 {
            f64::INFINITY => 1.0,
            score if highest > lowest => ((score - lowest) / (highest - lowest)).max(0.0),
            _ => 0.0,
        }
    }
}

/// A row for each of some best ranks, and one above each group of ties.
pub(crate) fn rows(ranks: impl Iterator<Item = usize>, ties: &[TieGroup]) -> Vec<RankingRow> {
    let (mut ties, mut rows) = (ties.iter().enumerate().peekable(), Vec::new());
    for (index, rank) in ranks.enumerate() {
        let tie = ties.next_if(|(_, tie)| tie.best == rank);
        rows.extend(tie.map(|(tie, _)| RankingRow::Tie(tie)));
        rows.push(RankingRow::Element(index));
    }
    rows
}
