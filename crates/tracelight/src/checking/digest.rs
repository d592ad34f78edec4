//! What a link records of contracts.

use contracts::Verdict;

use super::{ContractResults, Tried};
use crate::{Digest, report};

impl ContractResults {
    /// For each contract, the inputs that fail it and the rules that fire on them and the others.
    /// It is the same whether or not the dependents of a failing contract were evaluated.
    pub fn digest(&self) -> Digest {
        let (all, order) = (&self.contracts.list, &self.contracts.order);
        let letters = |tried: &Tried| {
            let mut letters = vec!['P'; all.len()];
            for &own in order {
                let waits = all[own].parents.iter().any(|&it| letters[it] != 'P');
                letters[own] = match tried.verdicts[own] {
                    _ if waits && self.contracts.is_extended => 'S',
                    Verdict::Holds => 'P',
                    _ => 'F',
                };
            }
            letters
        };
        let letters: Vec<Vec<char>> = self.inputs.iter().map(letters).collect();
        // How far a run got before it broke off may depend on where its budget ended.
        let ended = self.inputs.iter().filter(|own| own.problem.is_none());
        let fired: String = ended.map(|own| format!("{};", own.rules)).collect();
        Digest::new(order.iter().map(|&own| {
            let verdicts: String = letters.iter().map(|it| it[own]).collect();
            let verdict = match verdicts.contains('F') {
                true => report::Verdict::Fail,
                false => report::Verdict::Pass,
            };
            (all[own].name.clone(), verdict, verdicts + &fired)
        }))
    }
}
