//! Scores a spectrum and breaks its ties, whether it was read from a file or recorded here.

use rank::{Ranked, Ranking, Spectrum};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::formulas::published_formula;
use crate::report::{Counts, Exam, Footprints, Score, Standing, TieBreak, TieGroup};

/// How to rank rules, or the elements of a ready spectrum.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Scoring {
    /// One of the published formulas. The default is Ochiai.
    pub formula: Option<String>,
    pub convention: Convention,
    /// The default is CC for contracts, and none for a ready spectrum.
    pub tie_break: Option<TieBreak>,
    /// What CC, RC and RCR are computed from, for contracts.
    pub footprints: Footprints,
}

/// What a formula does where textbooks are silent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Convention {
    /// A zero denominator gives +∞, so that a perfect suspect ranks first.
    #[default]
    Textbook,
    /// As in the tool of Troya et al. 2018, which published tables follow: a zero denominator
    /// gives 1, and Ochiai 2 has 0.1 more in its denominator.
    Troya,
}

/// A [`Scoring`] with nothing left open.
#[derive(Clone, Copy)]
pub(crate) struct Scorer {
    pub(crate) formula: &'static rank::Formula,
    pub(crate) convention: Convention,
    pub(crate) tie_break: TieBreak,
}

/// What the tie-breakers know of one element.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Statics {
    pub(crate) cc: f64,
    pub(crate) rc: f64,
    pub(crate) rcr: f64,
    pub(crate) parent: Option<usize>,
}

/// A ranking before and after its ties were broken.
pub(crate) struct Scored {
    pub(crate) before: Ranking,
    pub(crate) after: Ranking,
}

impl Scoring {
    pub(crate) fn scorer(&self, usual: TieBreak) -> Result<Scorer, Error> {
        Ok(Scorer {
            formula: published_formula(self.formula.as_deref().unwrap_or("ochiai"), &[])?,
            convention: self.convention,
            tie_break: self.tie_break.unwrap_or(usual),
        })
    }
}

impl Scorer {
    pub(crate) fn by_score(self, spectrum: &Spectrum) -> Option<Ranking> {
        match self.convention {
            Convention::Textbook => spectrum.rank(self.formula),
            Convention::Troya => spectrum.rank_as_troya(self.formula),
        }
    }

    /// Nothing is ranked if no test fails.
    pub(crate) fn rank(self, spectrum: &Spectrum, statics: &[Statics]) -> Option<Scored> {
        let before = self.by_score(spectrum)?;
        let after = match self.tie_break {
            TieBreak::None => before.clone(),
            TieBreak::Cc => spectrum.break_ties(&before, |own| statics[own].cc),
            TieBreak::Rc => spectrum.break_ties(&before, |own| statics[own].rc),
            TieBreak::Rcr => spectrum.break_ties(&before, |own| statics[own].rcr),
            TieBreak::Inheritance => {
                spectrum.break_ties_by_inheritance(&before, |own| statics[own].parent)
            }
        };
        Some(Scored { before, after })
    }
}

impl Scored {
    /// Each element's number, counts and standing, most suspicious first.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (usize, Counts, Standing)> {
        // An element moves only within its tie, so the same position lies in the same tie.
        let pairs = self.after.elements.iter().zip(&self.before.elements);
        pairs.map(|(own, tie)| {
            let standing = Standing {
                score: Score(own.score),
                rank: own.best,
                worst: own.worst,
                by_score: [tie.best, tie.worst],
                exam: exam(own),
            };
            (own.element, counts(own.counts), standing)
        })
    }

    pub(crate) fn ties(&self) -> Vec<TieGroup> {
        let group = |tie: &rank::Tie| TieGroup {
            best: tie.best,
            worst: tie.worst,
            reason: tie.reason.to_string(),
        };
        self.after.ties.iter().map(group).collect()
    }
}

pub(crate) fn counts(rank::Counts { ncf, nuf, ncs, nus }: rank::Counts) -> Counts {
    Counts { ncf, nuf, ncs, nus }
}

pub(crate) fn exam(ranked: &Ranked) -> Exam {
    Exam {
        best: ranked.exam.best,
        worst: ranked.exam.worst,
        average: ranked.exam.average,
    }
}
