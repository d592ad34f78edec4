//! The tuples one by one, spelt out only as they are asked for.

use std::collections::BTreeMap;

use metamorphic::Variable;
use serde::{Deserialize, Serialize};

use super::RelationsResults;
use crate::report::{Disagreement, Outcome, TupleResult};

/// Which of the judged tuples to list. The default is all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TupleFilter {
    pub relation: Option<String>,
    pub processor: Option<String>,
    /// With none, all of them are meant.
    pub outcomes: Vec<Outcome>,
    /// Whether to keep only those on which processors disagree.
    pub disputed: bool,
}

/// A tuple that one processor has judged.
#[derive(Clone, Copy)]
pub(super) struct Judged {
    pub(super) relation: usize,
    pub(super) lane: usize,
    pub(super) cases: [u32; 2],
    pub(super) outcome: Outcome,
}

impl RelationsResults {
    /// By relation, pair and processor. Those that are skipped or counted cost next to nothing.
    pub fn tuples(&self, filter: &TupleFilter) -> impl Iterator<Item = TupleResult> + use<'_> {
        Spelt {
            results: self,
            judged: self.judged(filter.clone()),
        }
    }

    /// The tuples to which two processors give different outcomes.
    pub fn disagreements(&self) -> impl Iterator<Item = Disagreement> {
        self.relations
            .iter()
            .enumerate()
            .flat_map(move |(index, relation)| {
                self.rows(index)
                    .filter(|own| is_disputed(own.1))
                    .map(move |(cases, outcomes)| {
                        let outcomes = self.lanes.iter().zip(outcomes);
                        let outcomes = outcomes.filter_map(|(lane, &own)| {
                            Some((lane.info.name.clone(), outcome(own?)))
                        });
                        Disagreement {
                            relation: relation.name.text.clone(),
                            models: self.bindings(cases),
                            outcomes: outcomes.collect(),
                        }
                    })
            })
    }

    pub(super) fn judged(&self, filter: TupleFilter) -> impl Iterator<Item = Judged> {
        let TupleFilter {
            relation,
            processor,
            outcomes,
            disputed,
        } = filter;
        let is =
            |wanted: &Option<String>, name: &String| wanted.as_ref().is_none_or(|own| own == name);
        let relations = (0..self.relations.len())
            .filter(move |&own| is(&relation, &self.relations[own].name.text));
        let all = relations.flat_map(move |relation| {
            let rows = self
                .rows(relation)
                .filter(move |own| !disputed || is_disputed(own.1));
            rows.flat_map(move |(cases, outcomes)| {
                let lanes = outcomes.iter().enumerate();
                lanes.filter_map(move |(lane, &own)| {
                    Some(Judged {
                        relation,
                        lane,
                        cases,
                        outcome: outcome(own?),
                    })
                })
            })
        });
        all.filter(move |own| {
            is(&processor, &self.lanes[own.lane].info.name)
                && (outcomes.is_empty() || outcomes.contains(&own.outcome))
        })
    }

    pub(super) fn spell(
        &self,
        Judged {
            relation,
            lane,
            cases,
            outcome,
        }: Judged,
    ) -> TupleResult {
        let (relation, lane) = (&self.relations[relation], &self.lanes[lane]);
        let profiles = cases.map(|case| self.project.profiles(&self.tuples.cases[case as usize]));
        let variable =
            |Variable { domain, side }| self.project.domains[domain].variables[side].text.as_str();
        TupleResult {
            processor: lane.info.name.clone(),
            relation: relation.name.text.clone(),
            models: self.bindings(cases),
            outcome,
            text: relation.filled(&lane.pair(cases, &profiles), variable, |value| value),
        }
    }

    fn bindings(&self, cases: [u32; 2]) -> BTreeMap<String, String> {
        let mut bindings = BTreeMap::new();
        for (side, case) in cases.into_iter().enumerate() {
            let models = self.project.models(&self.tuples.cases[case as usize]);
            for (domain, model) in self.project.domains.iter().zip(models) {
                bindings.insert(domain.variables[side].text.clone(), model.name.clone());
            }
        }
        bindings
    }
}

/// Unlike a plain `map`, it does no work for what is passed over.
struct Spelt<'a, I> {
    results: &'a RelationsResults,
    judged: I,
}

impl<I: Iterator<Item = Judged>> Iterator for Spelt<'_, I> {
    type Item = TupleResult;

    fn next(&mut self) -> Option<TupleResult> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<TupleResult> {
        Some(self.results.spell(self.judged.nth(skipped)?))
    }

    fn count(self) -> usize {
        self.judged.count()
    }
}

pub(super) fn is_disputed(outcomes: &[Option<metamorphic::Outcome>]) -> bool {
    let mut judged = outcomes.iter().flatten();
    judged
        .next()
        .is_some_and(|first| judged.any(|own| own != first))
}

fn outcome(outcome: metamorphic::Outcome) -> Outcome {
    match outcome {
        metamorphic::Outcome::Passed => Outcome::Passed,
        metamorphic::Outcome::Failed => Outcome::Failed,
        metamorphic::Outcome::NotEvaluable => Outcome::NotEvaluable,
    }
}
