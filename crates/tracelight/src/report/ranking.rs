//! The elements in the order of how likely they are to hold the fault.

use std::fmt;

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Counts, Element, RepairReport, Standing};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RankingReport {
    /// The name of the formula that was used, or else [`RankingReport::DEFAULT`].
    pub formula: String,
    /// The numbers of tests that count. Inconclusive ones do not.
    pub failing: usize,
    pub passing: usize,
    /// Every traced element, most suspicious first. It is empty if no test fails.
    pub ranking: Vec<RankedElement>,
    /// Why there is no ranking, if there is none.
    pub remark: Option<String>,
    /// Each run of two or more elements with one score.
    pub ties: Vec<TieGroup>,
    /// What the search for repairs has found, if there is one.
    pub search: Option<RepairReport>,
}

impl RankingReport {
    /// The name of the ranking that goes by reads, by where tests go wrong, and by repairs.
    pub const DEFAULT: &str = "default";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RankedElement {
    #[serde(flatten)]
    pub element: Element,
    /// The failing tests that cover it.
    pub ncf: u32,
    /// The failing tests that do not.
    pub nuf: u32,
    /// The passing tests that cover it.
    pub ncs: u32,
    /// The passing tests that do not.
    pub nus: u32,
    /// In the default ranking it is 1 / `best`, or 0 if nothing points at the element.
    pub score: Score,
    /// Its rank if it is examined first among those that it ties with.
    pub best: usize,
    /// Its rank if it is examined last among them.
    pub worst: usize,
    pub exam: Exam,
    /// Why it has this place in the default ranking, in plain words.
    pub reason: Option<String>,
}

impl RankedElement {
    pub fn counts(&self) -> Counts {
        let RankedElement {
            ncf, nuf, ncs, nus, ..
        } = *self;
        Counts { ncf, nuf, ncs, nus }
    }

    /// Its place, with no tie broken.
    pub fn standing(&self) -> Standing {
        Standing {
            score: self.score,
            rank: self.best,
            worst: self.worst,
            by_score: [self.best, self.worst],
            exam: self.exam.clone(),
        }
    }

    /// Whether anything points at it. The default ranking can suspect what no test covers.
    pub fn is_suspect(&self) -> bool {
        match self.reason {
            Some(_) => self.score.0 > 0.0,
            None => self.ncf > 0,
        }
    }
}

/// The share of the elements that one examines to reach this one, if it holds the fault.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Exam {
    pub best: f64,
    pub worst: f64,
    pub average: f64,
}

impl Exam {
    pub(crate) fn new(
        rank::Exam {
            best,
            worst,
            average,
        }: rank::Exam,
    ) -> Exam {
        Exam {
            best,
            worst,
            average,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TieGroup {
    pub best: usize,
    pub worst: usize,
    /// Why the tests cannot tell these elements apart, in plain words.
    pub reason: String,
}

/// A way to turn an element's four counts into a score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Formula {
    /// What selects it, such as `dstar`.
    pub name: String,
    /// What people call it, such as `D*`.
    pub title: String,
    /// Its definition, over `ncf`, `nuf`, `ncs` and `nus`.
    pub definition: String,
}

/// Never NaN. JSON has no number for infinity, so that is the string `"inf"` or `"-inf"`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Score(pub f64);

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&if self.0.is_finite() {
            format!("{:.4}", self.0)
        } else if self.0 < 0.0 {
            "-∞".into()
        } else {
            "∞".into()
        })
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_finite() {
            serializer.serialize_f64(self.0)
        } else {
            serializer.collect_str(&self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Score, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Written {
            Number(f64),
            Word(String),
        }
        match Written::deserialize(deserializer)? {
            Written::Number(number) => Ok(Score(number)),
            Written::Word(word) if word == "inf" => Ok(Score(f64::INFINITY)),
            Written::Word(word) if word == "-inf" => Ok(Score(f64::NEG_INFINITY)),
            Written::Word(word) => Err(Error::invalid_value(Unexpected::Str(&word), &"a score")),
        }
    }
}
