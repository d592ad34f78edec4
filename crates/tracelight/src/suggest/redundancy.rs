//! Finds the tests that a suite could do without.

use coverage::Matrix;
use rustc_hash::FxHashMap;

use super::Aim;
use crate::report::{MutationReport, Verdict};

/// The names of the passing tests that add neither coverage nor kills to the others.
pub(super) fn redundant(report: &MutationReport, matrix: Option<&Matrix>) -> Vec<String> {
    let merits = |test: usize| {
        let kills = report
            .mutants
            .iter()
            .filter(|own| own.killed_by.contains(&test));
        let covered = matrix
            .into_iter()
            .flat_map(|own| Aim::reached(&own.tests[test]));
        covered.chain(kills.map(|own| Aim::Kill(own.id))).collect()
    };
    let merits: Vec<Vec<Aim>> = (0..report.tests.len()).map(merits).collect();
    let passing = (0..merits.len()).filter(|&test| report.tests[test].verdict == Verdict::Pass);
    let mut spare = spare(&merits, passing.rev());
    spare.sort();
    spare
        .into_iter()
        .map(|test| report.tests[test].name.clone())
        .collect()
}

/// Those of the candidates that can all go without the loss of any merit. Of two twins, the one
/// that is asked about first goes.
pub(super) fn spare(merits: &[Vec<Aim>], candidates: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut holders: FxHashMap<Aim, usize> = FxHashMap::default();
    for &merit in merits.iter().flatten() {
        *holders.entry(merit).or_default() += 1;
    }
    let goes = |&candidate: &usize| {
        let is_spare = merits[candidate].iter().all(|merit| holders[merit] > 1);
        for &merit in merits[candidate].iter().filter(|_| is_spare) {
            *holders.entry(merit).or_default() -= 1;
        }
        is_spare
    };
    candidates.filter(goes).collect()
}
