//! The ranking of a spectrum that another tool has recorded.

use serde::{Deserialize, Serialize};

use super::{Diagnostic, Exam, Score, TieGroup};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SpectrumReport {
    /// The name of the formula that was used.
    pub formula: String,
    pub tie_break: TieBreak,
    pub failing: usize,
    pub passing: usize,
    /// Most suspicious first. It is empty if no test fails.
    pub ranking: Vec<Suspect>,
    /// Why there is no ranking, if there is none.
    pub remark: Option<String>,
    /// The ties that the tie-breaker leaves.
    pub ties: Vec<TieGroup>,
    /// That of the best-ranked faulty element, if any was named.
    pub exam: Option<Exam>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Suspect {
    /// What the spectrum calls it.
    pub element: String,
    /// A name that the spectrum gives besides.
    pub name: Option<String>,
    #[serde(flatten)]
    pub counts: Counts,
    #[serde(flatten)]
    pub standing: Standing,
}

/// How many tests cover something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// The failing tests that cover it.
    pub ncf: u32,
    /// The failing tests that do not.
    pub nuf: u32,
    /// The passing tests that cover it.
    pub ncs: u32,
    /// The passing tests that do not.
    pub nus: u32,
}

/// A place in a ranking whose ties may have been broken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    pub score: Score,
    /// Those that tie share the best rank, as in 1, 1, 3.
    pub rank: usize,
    /// Its rank if it is examined last among those that it ties with.
    pub worst: usize,
    /// Its best and its worst rank by the score alone.
    pub by_score: [usize; 2],
    pub exam: Exam,
}

/// What orders elements with equal scores. Elements with different scores never swap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TieBreak {
    None,
    /// Constraint coverage: the share of the contract's footprint that is in the rule's.
    Cc,
    /// Rule coverage: the share of the rule's footprint that is in the contract's.
    Rc,
    /// Relatedness: the share of both footprints that they have in common.
    Rcr,
    /// Rules whose parent or child is in the same tie go first.
    Inheritance,
}

impl TieBreak {
    /// Every one, in the order of a menu.
    pub const ALL: &[TieBreak] = &[
        TieBreak::None,
        TieBreak::Cc,
        TieBreak::Rc,
        TieBreak::Rcr,
        TieBreak::Inheritance,
    ];

    /// What selects it on the command line.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What people call it.
    pub fn title(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            TieBreak::None => ("none", "nothing"),
            TieBreak::Cc => ("cc", "CC"),
            TieBreak::Rc => ("rc", "RC"),
            TieBreak::Rcr => ("rcr", "RCR"),
            TieBreak::Inheritance => ("inheritance", "inheritance"),
        }
    }
}
