//! The formulas of the Ranking tab: with their numbers filled in, side by side, and being written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tracelight::report::{Diagnostic, Formula, RankedElement, RankingReport, Score};

use crate::protocol::Question;
use crate::tabs::Choice;

/// What the table shows beside each element.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Scores,
    Tests,
    Formulas,
}

impl Choice for Layout {
    const ALL: &[(Layout, &'static str)] = &[
        (Layout::Scores, "Scores"),
        (Layout::Tests, "By test"),
        (Layout::Formulas, "All formulas"),
    ];
}

/// The name of each count, and what it counts.
pub const COUNTS: [(&str, &str); 4] = [
    ("ncf", "The failing tests that reach it."),
    ("nuf", "The failing tests that do not reach it."),
    ("ncs", "The passing tests that reach it."),
    ("nus", "The passing tests that do not reach it."),
];

/// In the order of [`COUNTS`].
pub fn counts(element: &RankedElement) -> [u32; 4] {
    [element.ncf, element.nuf, element.ncs, element.nus]
}

/// A formula's definition with four counts in place of their names.
pub fn filled_in(definition: &str, counts: [u32; 4]) -> String {
    let fill =
        |text: String, ((name, _), count): ((&str, _), u32)| text.replace(name, &count.to_string());
    COUNTS.into_iter().zip(counts).fold(definition.into(), fill)
}

/// Asks for the formulas in `tracelight.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnFormulas {}

impl Question for OwnFormulas {
    type Answer = Vec<Formula>;
}

/// A formula that is being written. As a question, it asks what is wrong with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub name: String,
    pub definition: String,
}

impl Question for Draft {
    type Answer = Option<Diagnostic>;
}

impl Draft {
    /// A new formula starts as a copy of the one that is shown, under a name that is free.
    pub fn after(shown: Option<&Formula>, own: &[Formula]) -> Draft {
        let is_taken = |name: &str| own.iter().any(|it| it.name == name);
        Draft {
            name: crate::words::free_name("mine", is_taken),
            definition: shown
                .map_or("ncf / (ncf + nuf + ncs)", |it| &it.definition)
                .into(),
        }
    }

    /// The definition before, at and after a mistake, if that is where the mistake is.
    pub fn around(&self, mistake: &Diagnostic) -> Option<[&str; 3]> {
        let place = mistake
            .location
            .as_ref()
            .filter(|it| it.file == "definition")?;
        let (start, end) = (place.start as usize, place.end as usize);
        let text = &self.definition;
        Some([text.get(..start)?, text.get(start..end)?, text.get(end..)?])
    }
}

/// Asks how every formula ranks the elements.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compare {}

impl Question for Compare {
    type Answer = Vec<Standings>;
}

/// One formula's ranking. A score follows from the counts, so each set of counts is sent once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standings {
    pub formula: Formula,
    by_counts: Vec<([u32; 4], Standing)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub score: Score,
    pub best: usize,
    pub worst: usize,
}

impl Standings {
    pub fn new(formula: Formula, report: &RankingReport) -> Standings {
        let standing = |element: &RankedElement| {
            let RankedElement {
                score, best, worst, ..
            } = *element;
            (counts(element), Standing { score, best, worst })
        };
        let by_counts: BTreeMap<_, _> = report.ranking.iter().map(standing).collect();
        Standings {
            formula,
            by_counts: by_counts.into_iter().collect(),
        }
    }

    pub fn of(&self, element: &RankedElement) -> Option<Standing> {
        let found = self
            .by_counts
            .binary_search_by_key(&counts(element), |it| it.0);
        Some(self.by_counts[found.ok()?].1)
    }
}
