//! Runs a follow-up that has no file yet, to see whether it breaks its relation.

use language::Fuel;
use metamorphic::{Outcome, Plan, Profile, Quest, Side, Workbench};
use rustc_hash::FxHashMap;
use syntax::{Diagnostic, Sources};

use crate::relations::host::Hosted;
use crate::relations::runner::{Input, Run, Runner};
use crate::relations::{Contents, Processor};
use crate::report::ProcessorKind;

/// The processors that can run a new model.
pub(super) struct Jury(Vec<Judge>);

struct Judge {
    name: String,
    runner: Box<dyn Runner>,
    sources: Sources,
    /// Those of the test cases that are made of sources.
    runs: FxHashMap<Vec<usize>, Run>,
    /// Why it could not judge a follow-up, the first time that it could not.
    trouble: Option<Diagnostic>,
}

struct Candidate<'a> {
    path: &'a str,
    text: String,
    profile: Profile,
}

impl Jury {
    pub(super) fn new(contents: &Contents, own: Vec<Box<dyn Processor>>) -> Jury {
        let declared =
            (contents.processors.iter()).filter(|own| own.info.kind != ProcessorKind::Recorded);
        let declared = declared.map(|own| (own.info.name.clone(), own.runner()));
        let hosted =
            |own: Box<dyn Processor>| (own.name(), Box::new(Hosted(own)) as Box<dyn Runner>);
        let judges = declared
            .chain(own.into_iter().map(hosted))
            .map(|(name, runner)| Judge {
                name,
                runner,
                sources: contents.sources.clone(),
                runs: FxHashMap::default(),
                trouble: None,
            });
        Jury(judges.collect())
    }

    /// Gives the plan with the processors for which it fails. If there are any, it is first made
    /// as small as it can be while it still fails in the same way for the first of them.
    pub(super) fn shrink(
        &mut self,
        bench: &mut Workbench,
        plan: Plan,
        sources: &Sources,
        path: &str,
    ) -> (Plan, Vec<String>) {
        if self.0.is_empty() {
            return (plan, Vec::new());
        }
        let candidate = |bench: &mut Workbench, plan: &Plan| {
            let (profile, text) = (bench.profile(plan)?, bench.write(plan, sources, path).ok()?);
            Some(Candidate {
                path,
                text,
                profile,
            })
        };
        let mut failures = self.failures(candidate(bench, &plan), bench);
        let Some(&(judge, case)) = failures.first() else {
            return (plan, Vec::new());
        };
        let small = bench.shrink(plan.clone(), |bench, plan| {
            let judge = &mut self.0[judge];
            candidate(bench, plan)
                .is_some_and(|own| judge.fails(&bench.quest, &bench.cases[case], &own))
        });
        if small != plan {
            failures = self.failures(candidate(bench, &small), bench);
        }
        (
            small,
            failures
                .iter()
                .map(|own| self.0[own.0].name.clone())
                .collect(),
        )
    }

    /// One for each processor that could not judge some follow-up.
    pub(super) fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.0.iter().filter_map(|Judge { name, trouble, .. }| {
            let cause = &trouble.as_ref()?.message;
            let message = format!("`{name}` could not judge every follow-up: {cause}");
            Some(Diagnostic::warning(None, message))
        })
    }

    /// Each judge that sees it fail, with the first of the bench's test cases in which it does.
    fn failures(&mut self, candidate: Option<Candidate>, bench: &Workbench) -> Vec<(usize, usize)> {
        let failure = |(index, judge): (usize, &mut Judge)| {
            let (candidate, mut cases) = (candidate.as_ref()?, bench.cases.iter());
            Some((
                index,
                cases.position(|case| judge.fails(&bench.quest, case, candidate))?,
            ))
        };
        self.0.iter_mut().enumerate().filter_map(failure).collect()
    }
}

impl Judge {
    fn fails(&mut self, quest: &Quest, case: &[usize], candidate: &Candidate) -> bool {
        let (project, relation) = (quest.project, &quest.project.relations[quest.relation]);
        let mut inputs = Input::all(project, case);
        let mut run = |sources: &mut Sources, inputs: &[Input]| loop {
            if let Some(run) =
                self.runner
                    .advance(project, sources, inputs, &mut Fuel::new(u64::MAX))
            {
                return run;
            }
        };
        let first = self.runs.entry(case.to_vec());
        let first = &*first.or_insert_with(|| run(&mut self.sources, &inputs));
        if let Some((_, why)) = first.lack(&relation.outputs[0]) {
            self.trouble.get_or_insert_with(|| why.clone());
            return false;
        }
        inputs[quest.domain].file = self.sources.add(candidate.path, candidate.text.clone());
        inputs[quest.domain].profile = &candidate.profile;
        let second = run(&mut self.sources, &inputs);
        if let Some((_, why)) = second.lack(&relation.outputs[1]) {
            self.trouble.get_or_insert_with(|| why.clone());
            return false;
        }
        let profiles =
            [&quest.source().profile, &candidate.profile].map(|own| quest.profiles(case, own));
        let pair = [(&profiles[0], first), (&profiles[1], &second)].map(|(profiles, run)| Side {
            profiles,
            outputs: &run.outputs,
        });
        relation.judge(&pair) == Outcome::Failed
    }
}
