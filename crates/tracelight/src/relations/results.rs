//! The outcomes of all tuples, and their summary.

use std::collections::BTreeMap;
use std::sync::Arc;

use metamorphic::{Outcome, Profile, Project, Relation, Side, Tuples};
use syntax::{Diagnostic, Sources};

use super::outline::{input_values, values};
use super::runner::Run;
use super::tuples::is_disputed;
use crate::places;
use crate::report::{
    Element, Outcomes, Pairs, ProcessorInfo, ProcessorRun, RelationResult, RelationsReport,
    Unjudged,
};

/// What the relations say of their tuples. It keeps a byte for each, and spells them out on demand.
pub struct RelationsResults {
    pub(super) project: Arc<Project>,
    pub(super) sources: Sources,
    pub(super) pairs: Pairs,
    /// Those that were selected.
    pub(super) relations: Vec<Relation>,
    pub(super) tuples: Tuples,
    pub(super) lanes: Vec<Lane>,
    /// For each relation, tuple by tuple, the outcome in each lane, unless that cannot judge it.
    pub(super) outcomes: Vec<Vec<Option<Outcome>>>,
}

/// One processor's share of the work.
pub(super) struct Lane {
    pub(super) info: ProcessorInfo,
    /// Those to which the places in its runs refer.
    pub(super) sources: Sources,
    /// One for each test case.
    pub(super) runs: Vec<Run>,
    pub(super) suspects: Option<Vec<Element>>,
}

impl Lane {
    pub(super) fn pair<'a>(
        &'a self,
        cases: [u32; 2],
        profiles: &'a [Vec<&'a Profile>; 2],
    ) -> [Side<'a>; 2] {
        [0, 1].map(|side| Side {
            profiles: &profiles[side],
            outputs: &self.runs[cases[side] as usize].outputs,
        })
    }
}

impl RelationsResults {
    /// The counts for each relation and processor, the features, and what could not be judged.
    pub fn report(&self) -> RelationsReport {
        let mut total = Outcomes::default();
        self.outcomes
            .iter()
            .flatten()
            .for_each(|&outcome| count(&mut total, outcome));
        let relations: Vec<_> = (0..self.relations.len())
            .map(|index| self.summary(index))
            .collect();
        let warnings = relations
            .iter()
            .enumerate()
            .filter_map(|(index, own)| self.warning(index, own));
        let features = self.project.domains.iter().flat_map(|domain| {
            domain
                .specimens
                .iter()
                .map(move |own| (own.name.clone(), input_values(domain, &own.profile)))
        });
        RelationsReport {
            total,
            pairs: self.pairs,
            processors: self.lanes.iter().map(|lane| lane.info.clone()).collect(),
            warnings: warnings
                .map(|own| places::diagnostic(&self.sources, &own))
                .collect(),
            relations,
            features: features.collect(),
            runs: self.lanes.iter().flat_map(|lane| self.runs(lane)).collect(),
            unjudged: (0..self.lanes.len())
                .flat_map(|lane| self.unjudged(lane))
                .collect(),
        }
    }

    /// Each tuple of a relation, with its outcome in each lane.
    pub(super) fn rows(
        &self,
        relation: usize,
    ) -> impl Iterator<Item = ([u32; 2], &[Option<Outcome>])> {
        let outcomes = self.outcomes[relation].chunks(self.lanes.len().max(1));
        self.tuples.pairs[relation].iter().copied().zip(outcomes)
    }

    pub(super) fn names(&self, case: &[usize]) -> Vec<String> {
        self.project
            .models(case)
            .map(|own| own.name.clone())
            .collect()
    }

    fn summary(&self, index: usize) -> RelationResult {
        let (mut processors, mut disagreements) = (vec![Outcomes::default(); self.lanes.len()], 0);
        for (_, outcomes) in self.rows(index) {
            processors
                .iter_mut()
                .zip(outcomes)
                .for_each(|(counts, &own)| count(counts, own));
            disagreements += usize::from(is_disputed(outcomes));
        }
        let relation = &self.relations[index];
        RelationResult {
            name: relation.name.text.clone(),
            text: relation.text.clone(),
            location: places::location(&self.sources, relation.span),
            processors,
            disagreements,
        }
    }

    fn warning(&self, index: usize, summary: &RelationResult) -> Option<Diagnostic> {
        let sum = |part: fn(&Outcomes) -> usize| summary.processors.iter().map(part).sum::<usize>();
        let why = match self.pairs {
            _ if sum(|own| own.passed + own.failed) > 0 => return None,
            _ if sum(|own| own.not_evaluable) > 0 => {
                "its premise is false for every pair that was judged"
            }
            _ if !self.tuples.pairs[index].is_empty() => return None,
            Pairs::Sources => "there is only one test case",
            Pairs::FollowUps => {
                "it has no follow-ups, and the sources are not paired with one another"
            }
            Pairs::Both => "it has no follow-ups, and there is only one test case",
        };
        let message = format!(
            "no tuple makes `{}` evaluable, so it has tested nothing",
            summary.name
        );
        Some(Diagnostic::warning(self.relations[index].name.span, message).hint(why))
    }

    fn runs<'a>(&'a self, lane: &'a Lane) -> impl Iterator<Item = ProcessorRun> + 'a {
        let runs = lane
            .runs
            .iter()
            .zip(&self.tuples.cases)
            .filter(|own| own.0.failure.is_none());
        runs.map(|(run, case)| ProcessorRun {
            processor: lane.info.name.clone(),
            models: self.names(case),
            generated: run.generated.clone(),
            outputs: values(
                self.project.outputs.iter().map(|own| &own.name),
                &run.outputs,
            ),
        })
    }

    /// One for each test case and reason. A tuple both of whose runs are lacking counts for both.
    pub(super) fn unjudged(&self, index: usize) -> impl Iterator<Item = Unjudged> {
        let (lane, mut found) = (&self.lanes[index], BTreeMap::new());
        for (position, relation) in self.relations.iter().enumerate() {
            let lost = self.rows(position).filter(|own| own.1[index].is_none());
            for (case, features) in lost.flat_map(|own| own.0.into_iter().zip(&relation.outputs)) {
                let Some((cause, problem)) = lane.runs[case as usize].lack(features) else {
                    continue;
                };
                let entry = found
                    .entry((case, &problem.message))
                    .or_insert_with(|| Unjudged {
                        processor: lane.info.name.clone(),
                        models: self.names(&self.tuples.cases[case as usize]),
                        relations: Vec::new(),
                        tuples: 0,
                        cause,
                        problem: places::diagnostic(&lane.sources, problem),
                    });
                entry.tuples += 1;
                if entry.relations.last() != Some(&relation.name.text) {
                    entry.relations.push(relation.name.text.clone());
                }
            }
        }
        found.into_values()
    }
}

fn count(counts: &mut Outcomes, outcome: Option<Outcome>) {
    *match outcome {
        Some(Outcome::Passed) => &mut counts.passed,
        Some(Outcome::Failed) => &mut counts.failed,
        Some(Outcome::NotEvaluable) => &mut counts.not_evaluable,
        None => &mut counts.unjudged,
    } += 1;
}
