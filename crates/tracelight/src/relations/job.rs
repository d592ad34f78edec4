//! Runs each test case once on each processor, and judges the tuples, in slices.

use std::collections::BTreeMap;
use std::sync::Arc;

use language::Fuel;
use metamorphic::{Outcome, Relation};
use serde::{Deserialize, Serialize};
use syntax::Diagnostic;

use super::host::Hosted;
use super::results::{Lane, RelationsResults};
use super::runner::{Input, Runner};
use super::{Processor, Relations};
use crate::Error;
use crate::report::{Pairs, ProcessorInfo, ProcessorKind};

/// The fuel that judging one tuple for one processor takes.
const TUPLE_FUEL: i64 = 50;

/// What to judge.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Selection {
    /// Their names. With none, all of them are meant.
    pub relations: Vec<String>,
    pub processors: Vec<String>,
    /// By default, what the workspace stores; or else the follow-ups if there are any at all, and
    /// the sources if there are none.
    pub pairs: Option<Pairs>,
}

/// Relations in the course of being judged. Dropping it stops that.
pub struct RelationsJob {
    results: RelationsResults,
    /// One for each lane.
    runners: Vec<Box<dyn Runner>>,
    /// The lanes that have been searched for suspects.
    searched: usize,
    /// The test cases that the next of them has still to run once more, if it is doing so.
    repeats: Option<Vec<usize>>,
}

impl Relations {
    /// Gets the runs ready, for the caller to advance. The host's own processors join those of
    /// the workspace.
    pub fn start(
        &self,
        selection: &Selection,
        own: Vec<Box<dyn Processor>>,
    ) -> Result<RelationsJob, Error> {
        let (contents, project) = (&self.0, self.0.project()?);
        let declared = contents
            .processors
            .iter()
            .map(|own| (own.info.clone(), own.runner()));
        let mut processors: Vec<(ProcessorInfo, Box<dyn Runner>)> = declared.collect();
        for processor in own {
            let (name, metadata) = (processor.name(), BTreeMap::new());
            if processors.iter().any(|own| own.0.name == name) {
                let error =
                    Diagnostic::error(None, format!("there are two processors named `{name}`"));
                return Err(Error::unplaced(error.hint("rename one")));
            }
            processors.push((
                ProcessorInfo {
                    name,
                    kind: ProcessorKind::External,
                    metadata,
                },
                Box::new(Hosted(processor)),
            ));
        }
        select(&mut processors, &selection.processors, "processor", |own| {
            &own.0.name
        })?;
        let mut relations: Vec<&Relation> = project.relations.iter().collect();
        select(&mut relations, &selection.relations, "relation", |own| {
            &own.name.text
        })?;
        let pairs = selection.pairs.unwrap_or(self.pairs(project));
        let kind = match pairs {
            Pairs::Sources => metamorphic::Pairs::Sources,
            Pairs::FollowUps => metamorphic::Pairs::FollowUps,
            Pairs::Both => metamorphic::Pairs::Both,
        };
        let lanes = processors.into_iter().map(|(info, runner)| {
            (
                Lane {
                    info,
                    sources: contents.sources.clone(),
                    runs: Vec::new(),
                    suspects: None,
                },
                runner,
            )
        });
        let (lanes, runners) = lanes.unzip();
        let results = RelationsResults {
            project: Arc::clone(project),
            sources: contents.sources.clone(),
            pairs,
            tuples: project.tuples(&relations, kind).map_err(Error::unplaced)?,
            outcomes: vec![Vec::new(); relations.len()],
            relations: relations.into_iter().cloned().collect(),
            lanes,
        };
        Ok(RelationsJob {
            results,
            runners,
            searched: 0,
            repeats: None,
        })
    }
}

/// Keeps the items that are named, or all of them if none is.
pub(super) fn select<T>(
    items: &mut Vec<T>,
    names: &[String],
    what: &str,
    name: fn(&T) -> &String,
) -> Result<(), Error> {
    let known: Vec<&str> = items.iter().map(|own| name(own).as_str()).collect();
    if let Some(unknown) = names.iter().find(|own| !known.contains(&own.as_str())) {
        return Err(super::unknown(what, unknown, &known));
    }
    items.retain(|own| names.is_empty() || names.contains(name(own)));
    Ok(())
}

impl RelationsJob {
    /// Does about `fuel` units of work, and tells whether all is done. How the work is sliced makes
    /// no difference to the results. A run of a host's processor is whole, and ends its slice.
    pub fn advance(&mut self, fuel: u64) -> bool {
        let fuel = &mut Fuel::new(fuel.max(1));
        self.run(fuel)
            .and_then(|()| self.judge(fuel))
            .and_then(|()| self.search(fuel))
            .is_some()
    }

    /// The number of runs that are done, and of all runs.
    pub fn progress(&self) -> (usize, usize) {
        let RelationsResults { lanes, tuples, .. } = &self.results;
        (
            lanes.iter().map(|lane| lane.runs.len()).sum(),
            lanes.len() * tuples.cases.len(),
        )
    }

    /// Does whatever is left, and gives the results.
    pub fn finish(mut self) -> RelationsResults {
        while !self.advance(u64::MAX) {}
        self.results
    }

    /// Like the other stages, it gives nothing if the fuel is spent before it is over.
    fn run(&mut self, fuel: &mut Fuel) -> Option<()> {
        let RelationsResults {
            project,
            tuples,
            lanes,
            ..
        } = &mut self.results;
        for (lane, runner) in lanes.iter_mut().zip(&mut self.runners) {
            while let Some(case) = tuples.cases.get(lane.runs.len()) {
                left(fuel)?;
                let mut run =
                    runner.advance(project, &mut lane.sources, &Input::all(project, case), fuel)?;
                lane.info.metadata.extend(run.metadata.drain(..));
                lane.runs.push(run);
            }
        }
        Some(())
    }

    fn judge(&mut self, fuel: &mut Fuel) -> Option<()> {
        let results = &mut self.results;
        let lanes = results.lanes.len();
        for index in (0..results.relations.len()).filter(|_| lanes > 0) {
            while let Some(&cases) =
                results.tuples.pairs[index].get(results.outcomes[index].len() / lanes)
            {
                left(fuel)?;
                let relation = &results.relations[index];
                let profiles = cases.map(|case| {
                    results
                        .project
                        .profiles(&results.tuples.cases[case as usize])
                });
                for lane in &results.lanes {
                    let lacks = |side: usize| {
                        lane.runs[cases[side] as usize]
                            .lack(&relation.outputs[side])
                            .is_some()
                    };
                    let outcome = (!lacks(0) && !lacks(1))
                        .then(|| relation.judge(&lane.pair(cases, &profiles)));
                    results.outcomes[index].push(outcome);
                    fuel.0 -= TUPLE_FUEL;
                }
            }
        }
        Some(())
    }

    /// Finds out what the runs cover, where that was put off until a tuple had failed.
    fn search(&mut self, fuel: &mut Fuel) -> Option<()> {
        let results = &mut self.results;
        while let Some(runner) = self.runners.get_mut(self.searched) {
            let index = self.searched;
            if self.repeats.is_none()
                && results
                    .spectrum_rows(index)
                    .any(|own| own.0 == Outcome::Failed)
                && let Some(observant) = runner.observant(&mut results.lanes[index].sources)
            {
                let cases = results
                    .spectrum_rows(index)
                    .flat_map(|own| own.1)
                    .map(|own| own as usize);
                self.repeats = Some(cases.collect::<fixedbitset::FixedBitSet>().ones().collect());
                *runner = observant;
            }
            let (lane, project) = (&mut results.lanes[index], &results.project);
            while let Some(repeats) = &mut self.repeats
                && let Some(&case) = repeats.last()
            {
                left(fuel)?;
                let inputs = Input::all(project, &results.tuples.cases[case]);
                lane.runs[case].covered = runner
                    .advance(project, &mut lane.sources, &inputs, fuel)?
                    .covered;
                repeats.pop();
            }
            lane.suspects = runner.suspects().map(<[_]>::to_vec);
            (self.searched, self.repeats) = (index + 1, None);
        }
        Some(())
    }
}

fn left(fuel: &Fuel) -> Option<()> {
    (!fuel.is_spent()).then_some(())
}
