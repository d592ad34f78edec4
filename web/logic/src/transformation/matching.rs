//! The matching tables, and the two footprints behind a cell.

use std::collections::BTreeSet;

use tracelight::report::{Footprints, RuleRank, TieBreak};

use super::Checked;
use crate::tabs::Choice;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Metric {
    #[default]
    Cc,
    Rc,
    Rcr,
}

impl Choice for Metric {
    const ALL: &[(Metric, &'static str)] =
        &[(Metric::Cc, "CC"), (Metric::Rc, "RC"), (Metric::Rcr, "RCR")];
}

impl Choice for Footprints {
    const ALL: &[(Footprints, &'static str)] = &[
        (Footprints::Plain, "Plain"),
        (Footprints::Embedding, "Embedding"),
    ];
}

impl Metric {
    pub fn of(tie_break: TieBreak) -> Option<Metric> {
        Metric::named(tie_break.name())
    }

    pub fn value(self, cell: &RuleRank) -> f64 {
        match self {
            Metric::Cc => cell.cc,
            Metric::Rc => cell.rc,
            Metric::Rcr => cell.rcr,
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Metric::Cc => "Constraint coverage: how much of the contract's footprint the rule has.",
            Metric::Rc => "Rule coverage: how much of the rule's footprint the contract has.",
            Metric::Rcr => "Relatedness: how much of the two footprints together they share.",
        }
    }
}

impl Checked {
    pub fn cell(&self, contract: usize, rule: usize) -> Option<&RuleRank> {
        let name = &self.report.rules[rule].rule;
        self.report.contracts[contract]
            .rules
            .iter()
            .find(|it| it.rule == *name)
    }

    /// The rule that matches a contract best, or else the first.
    pub fn best_match(&self, contract: usize) -> usize {
        let best = self.report.contracts[contract].best_match.first();
        best.and_then(|it| self.rule_named(it)).unwrap_or(0)
    }

    /// The items that only the contract has, those that both have, and those that only the rule has.
    pub fn footprints(&self, contract: usize, rule: usize) -> [Vec<&String>; 3] {
        let own: BTreeSet<_> = self.report.contracts[contract].footprint.iter().collect();
        let other: BTreeSet<_> = self.report.rules[rule].footprint.iter().collect();
        [&own - &other, &own & &other, &other - &own].map(Vec::from_iter)
    }
}
