//! Adds up the fates of the mutants.

use coverage::Tally;
use syntax::limits::grouped;
use tdl::Verdict;

use super::{MutationJob, Shared};
use crate::report::{
    Exam, Formula, FormulaResult, Mutant, MutationReport, MutationTest, OperatorResult,
};
use crate::results::verdict;

/// The most tests that a remark names.
const NAMED: usize = 3;

impl MutationJob {
    /// The results for the mutants that all shares have done so far.
    pub fn report(&self) -> MutationReport {
        let (shared, plan) = (&*self.shared, self.shared.plan.get());
        let operator = |group: &super::plan::Group| OperatorResult {
            name: group.name.clone(),
            description: group.description.clone(),
            killed: 0,
            survived: 0,
            duplicates: 0,
            invalid: 0,
            sampled_from: group.sampled_from,
        };
        let mut operators: Vec<_> = plan
            .iter()
            .flat_map(|own| &own.groups)
            .map(operator)
            .collect();
        let (mut mutants, mut pending) = (Vec::new(), 0);
        for (id, candidate) in (1..).zip(plan.iter().flat_map(|own| &own.candidates)) {
            let (counts, fate) = (&mut operators[candidate.group], candidate.fate.get());
            let fingerprint = fate.and_then(|own| own.fingerprint);
            match fate.map(|own| &own.mutant) {
                None => pending += 1,
                // Another thread may have tried it before its earlier twin.
                _ if fingerprint.is_some_and(|own| !shared.is_first(own, id)) => {
                    counts.duplicates += 1
                }
                Some(None) => counts.invalid += 1,
                Some(Some(mutant)) => {
                    counts.killed += usize::from(mutant.killed);
                    counts.survived += usize::from(mutant.survives());
                    mutants.push(mutant.clone());
                }
            }
        }
        let sum = |count: fn(&OperatorResult) -> usize| operators.iter().map(count).sum::<usize>();
        let (killed, survived) = (sum(|own| own.killed), sum(|own| own.survived));
        let tally = Tally {
            covered: killed,
            total: killed + survived,
        };
        MutationReport {
            remarks: shared
                .failures()
                .into_iter()
                .chain(sampling(&operators))
                .collect(),
            score: tally.percent(),
            killed,
            survived,
            duplicates: sum(|own| own.duplicates),
            invalid: sum(|own| own.invalid),
            pending,
            tests: shared.tests(&mutants),
            formulas: shared.compare_formulas(&mutants),
            operators,
            mutants,
        }
    }
}

impl Shared {
    /// The published formulas, and those of the workspace's own that have no error.
    pub(super) fn formulas(&self) -> impl Iterator<Item = Formula> + '_ {
        let all = crate::formulas()
            .into_iter()
            .chain(self.workspace.formulas());
        all.filter(|own| self.workspace.formula(&own.name).is_ok())
    }

    fn failures(&self) -> Option<String> {
        let tests = self.workspace.test_names().into_iter().zip(&self.verdicts);
        let failing = tests.filter(|(_, verdict)| **verdict != Verdict::Pass);
        let names: Vec<String> = failing.map(|(name, _)| format!("`{name}`")).collect();
        let (count, all) = (names.len(), self.verdicts.len());
        let more = if count > NAMED { ", …" } else { "" };
        let named = format!("{}{more}", names[..count.min(NAMED)].join(", "));
        Some(match count {
            0 if all == 0 => "The suite has no tests, so no mutant can be killed.".into(),
            0 => return None,
            _ if count == all => {
                "No test passes on the original model, so none can kill a mutant.".into()
            }
            1 => format!(
                "The suite fails on the original model. {named} does not pass, and is left out."
            ),
            _ => format!(
                "The suite fails on the original model. {count} of its {all} tests do not pass, \
                 and are left out: {named}."
            ),
        })
    }

    fn tests(&self, mutants: &[Mutant]) -> Vec<MutationTest> {
        let tests = self.workspace.test_names().into_iter().zip(&self.verdicts);
        let test = |(index, (name, &own))| MutationTest {
            name,
            verdict: verdict(own),
            kills: mutants
                .iter()
                .filter(|own| own.killed_by.contains(&index))
                .count(),
            kills_alone: mutants
                .iter()
                .filter(|own| own.killed_by == [index])
                .count(),
        };
        tests.enumerate().map(test).collect()
    }

    fn compare_formulas(&self, mutants: &[Mutant]) -> Vec<FormulaResult> {
        let killed: Vec<&Mutant> = mutants.iter().filter(|own| own.killed).collect();
        let result = |Formula { name, title, .. }| {
            let ranks: Vec<_> = killed
                .iter()
                .filter_map(|own| own.ranks.get(&name))
                .collect();
            let mean = |part: fn(&Exam) -> f64| {
                let sum: f64 = ranks.iter().map(|own| part(&own.exam)).sum();
                (sum + (killed.len() - ranks.len()) as f64) / killed.len() as f64
            };
            FormulaResult {
                first: ranks.iter().filter(|own| own.best == 1).count(),
                first_alone: ranks.iter().filter(|own| own.worst == 1).count(),
                top_five: ranks.iter().filter(|own| own.worst <= 5).count(),
                exam: Exam {
                    best: mean(|own| own.best),
                    worst: mean(|own| own.worst),
                    average: mean(|own| own.average),
                },
                name,
                title,
            }
        };
        let mut results: Vec<_> = self
            .formulas()
            .filter(|_| !killed.is_empty())
            .map(result)
            .collect();
        results.sort_by(|left, right| left.exam.worst.total_cmp(&right.exam.worst));
        results
    }
}

fn sampling(operators: &[OperatorResult]) -> Option<String> {
    let sampled: Vec<u64> = operators
        .iter()
        .filter_map(|own| own.sampled_from)
        .collect();
    let (count, all) = (sampled.len(), sampled.iter().sum::<u64>());
    let who = match operators.iter().find(|own| own.sampled_from.is_some())? {
        only if count == 1 => format!("the operator `{}`", only.name),
        _ => format!("{count} of the operators"),
    };
    if all == 0 {
        return Some(format!(
            "No mutant of {who} was found within the limit of work."
        ));
    }
    Some(format!(
        "The mutants are a random sample: {who} could make about {} of them.",
        grouped(all)
    ))
}
