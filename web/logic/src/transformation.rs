//! What the contracts say of a transformation, for the views and the summary line.

pub mod graph;
mod gutter;
pub mod links;
pub mod matching;

use std::collections::HashMap;
use std::rc::Rc;

use tracelight::report::{
    ContractResult, ContractsReport, Diagnostic, Location, PartRank, RuleOutline, RuleRank, Verdict,
};

use crate::kinds::{Focus, Ran, Showing};
use crate::ladder::{Ladder, Rung};
use crate::marks::LineMark;
use crate::outcome::Selection;
use crate::protocol::Revision;
use crate::summary::{Lead, Summary};
use crate::text::Pane;
use crate::words::{self, count, grouped};

/// Cloning or comparing one costs little. Contracts, rules and inputs go by their positions in
/// the report.
#[derive(Clone, Debug)]
pub struct Checked {
    revision: Revision,
    files: Rc<Ran>,
    pub report: Rc<ContractsReport>,
    /// For each contract, its verdict on each input. One that is skipped is inconclusive.
    verdicts: Rc<[Vec<Verdict>]>,
    /// For each rule, the number of inputs on which it fires.
    firings: Rc<[usize]>,
}

impl Checked {
    pub fn new(revision: Revision, report: ContractsReport, files: Ran) -> Checked {
        let positions: HashMap<_, usize> =
            report.inputs.iter().map(|it| &it.input).zip(0..).collect();
        let verdicts = |contract: &ContractResult| {
            let mut verdicts = vec![Verdict::Pass; report.inputs.len()];
            let failing = contract.failing.iter().map(|it| (it, Verdict::Fail));
            let skipped = contract
                .skipped
                .iter()
                .map(|it| (&it.input, Verdict::Inconclusive));
            for (input, verdict) in failing.chain(skipped) {
                positions
                    .get(input)
                    .into_iter()
                    .for_each(|&it| verdicts[it] = verdict);
            }
            verdicts
        };
        let firings = |rule: &RuleOutline| {
            report
                .inputs
                .iter()
                .filter(|it| it.rules.contains(&rule.rule))
                .count()
        };
        Checked {
            revision,
            files: Rc::new(files),
            verdicts: report.contracts.iter().map(verdicts).collect(),
            firings: report.rules.iter().map(firings).collect(),
            report: Rc::new(report),
        }
    }

    /// The contract that the views are about. Until one is chosen, it is the most general failure.
    pub fn contract(&self, focus: &Focus) -> Option<usize> {
        let chosen = focus
            .check
            .as_deref()
            .and_then(|name| self.contract_named(name));
        let first = (!self.report.contracts.is_empty()).then_some(0);
        chosen.or(self.first_failure()).or(first)
    }

    /// The input that they are about. Until one is chosen, it is the first that goes wrong.
    pub fn input(&self, focus: &Focus) -> usize {
        let inputs = || self.report.inputs.iter();
        let chosen = inputs().position(|it| Some(&it.input) == focus.input.as_ref());
        let failing = self.contract(focus).and_then(|it| self.next_failing(it, 0));
        chosen
            .or(failing)
            .or(inputs().position(|it| it.problem.is_some()))
            .unwrap_or(0)
    }

    pub fn contract_named(&self, name: &str) -> Option<usize> {
        self.report.contracts.iter().position(|it| it.name == name)
    }

    pub fn rule_named(&self, name: &str) -> Option<usize> {
        self.report.rules.iter().position(|it| it.rule == name)
    }

    /// The rule that is selected, or that holds the selected part.
    pub fn selected_rule(&self, selection: Option<&Selection>) -> Option<usize> {
        match selection? {
            Selection::Rule(name) => self.rule_named(name),
            Selection::Part(start) => self.rule_named(self.part_at(*start)?.rule.as_ref()?),
            _ => None,
        }
    }

    pub fn verdict(&self, contract: usize, input: usize) -> Verdict {
        self.verdicts[contract][input]
    }

    /// The first input from one on that fails a contract, going round at the end.
    pub fn next_failing(&self, contract: usize, from: usize) -> Option<usize> {
        let verdicts = &self.verdicts[contract];
        let mut round = (from..verdicts.len()).chain(0..from);
        round.find(|&it| verdicts[it] == Verdict::Fail)
    }

    pub fn fires(&self, rule: usize, input: usize) -> bool {
        self.report.inputs[input]
            .rules
            .contains(&self.report.rules[rule].rule)
    }

    /// Such as `fires on 7 of 100 inputs`.
    pub fn firing(&self, rule: usize) -> (bool, String) {
        match self.firings[rule] {
            0 => (false, "never fires".into()),
            some => (true, format!("fires on {}", self.share(some))),
        }
    }

    /// A contract's verdict on all inputs, and words such as `fails on 7 of 100 inputs`.
    pub fn standing(&self, contract: usize) -> (Verdict, String) {
        let own = &self.report.contracts[contract];
        match (own.failing.len(), own.skipped.len()) {
            (0, 0) => (
                Verdict::Pass,
                format!("holds on {}", self.share(self.report.inputs.len())),
            ),
            (0, some) => (
                Verdict::Inconclusive,
                format!("is skipped on {}", self.share(some)),
            ),
            (some, _) => (Verdict::Fail, format!("fails on {}", self.share(some))),
        }
    }

    /// The same in fewer words, for a row or a node.
    pub fn tally(&self, contract: usize) -> String {
        let own = &self.report.contracts[contract];
        match (own.failing.len(), own.skipped.len()) {
            (0, 0) => "holds".into(),
            (0, some) => format!("skipped on {}", grouped(some as u64)),
            (some, _) => format!("fails on {}", grouped(some as u64)),
        }
    }

    /// The rules as a failing contract ranks them.
    pub fn rules(&self, contract: usize) -> Ladder {
        let contract = &self.report.contracts[contract];
        let rung = |rank: &RuleRank| {
            let rule = &self.report.rules[self.rule_named(&rank.rule)?];
            Some(Rung {
                selection: Selection::Rule(rule.rule.clone()),
                location: Some(rule.location.clone()),
                text: rule.rule.clone(),
                aside: rule
                    .extends
                    .iter()
                    .map(|it| format!("extends {it}"))
                    .collect(),
                counts: rank.counts,
                standing: rank.standing.clone()?,
                weight: matching::Metric::of(self.report.tie_break).map(|it| it.value(rank)),
            })
        };
        let mut ties = contract.ties.clone();
        ties.iter_mut()
            .for_each(|it| it.reason = it.reason.replace("test", "input"));
        Ladder::new(
            ["rule", "input"],
            contract.rules.iter().filter_map(rung).collect(),
            ties,
        )
    }

    /// The guards, bindings and so on that its violations rest on.
    pub fn parts(&self, contract: usize) -> Ladder {
        let rung = |part: &PartRank| Rung {
            selection: Selection::Part(part.location.start),
            location: Some(part.location.clone()),
            text: part.text.clone(),
            aside: match &part.rule {
                Some(rule) => format!("{} in {rule}", part.kind),
                None => part.kind.clone(),
            },
            counts: part.counts,
            standing: part.standing.clone(),
            weight: None,
        };
        let rungs = self.report.contracts[contract].parts.iter().map(rung);
        Ladder::new(["part", "input"], rungs.collect(), Vec::new())
    }

    /// The failing contract whose suspects the summary line and the gutter show.
    fn blamed(&self, focus: &Focus) -> Option<usize> {
        let fails = |it: &usize| !self.report.contracts[*it].failing.is_empty();
        self.contract(focus).filter(fails).or(self.first_failure())
    }

    /// Where to look first. A part that stands alone at the top says more than a whole rule does.
    fn lead(&self, contract: usize) -> Option<Lead> {
        let part = self.parts(contract).lead().filter(|it| it.tied == 0);
        part.or_else(|| self.rules(contract).lead())
    }

    fn first_failure(&self) -> Option<usize> {
        self.report
            .contracts
            .iter()
            .position(|it| !it.failing.is_empty())
    }

    fn all_parts(&self) -> impl Iterator<Item = &PartRank> {
        let all = self.report.contracts.iter().flat_map(|it| &it.parts);
        all.filter(|it| self.pane(&it.location) == Some(Pane::Model))
    }

    fn part_at(&self, start: u32) -> Option<&PartRank> {
        self.all_parts().find(|it| it.location.start == start)
    }

    fn share(&self, some: usize) -> String {
        match self.report.inputs.len() {
            1 => "the only input".into(),
            all if all == some => format!("all {}", count(all as u64, "input")),
            all => format!("{} of {}", grouped(some as u64), count(all as u64, "input")),
        }
    }
}

impl Showing for Checked {
    fn revision(&self) -> Revision {
        self.revision
    }

    fn files(&self) -> &Ran {
        &self.files
    }

    fn summary(&self, focus: &Focus) -> Summary {
        let (inputs, total) = (&self.report.inputs, self.report.contracts.len());
        let having = |verdict| {
            (0..total)
                .filter(|&it| self.standing(it).0 == verdict)
                .count()
        };
        let (verdict, headline) = match (having(Verdict::Fail), having(Verdict::Inconclusive)) {
            _ if total == 0 => (Verdict::Inconclusive, "No contracts yet".into()),
            (0, _) if total == 1 => (Verdict::Pass, "The contract holds".into()),
            (0, _) => (Verdict::Pass, format!("All {total} contracts hold")),
            (failing, 0) => (
                Verdict::Fail,
                format!("{failing} of {total} contracts fail"),
            ),
            (failing, skipped) => (
                Verdict::Fail,
                format!("{failing} of {total} contracts fail, {skipped} skipped"),
            ),
        };
        let blamed = self.blamed(focus);
        let detail = match (
            inputs.iter().filter(|it| it.problem.is_some()).count(),
            blamed,
        ) {
            (0, None) => format!("{} transformed", count(inputs.len() as u64, "input")),
            (0, Some(it)) => format!("{} {}", self.report.contracts[it].name, self.standing(it).1),
            (some, _) => format!("the transformation stops on {}", self.share(some)),
        };
        Summary {
            verdict,
            headline,
            detail: Some(detail),
            suspect: blamed.and_then(|it| self.lead(it)),
        }
    }

    fn gutter(&self, focus: &Focus, pane: Pane) -> Vec<LineMark> {
        gutter::gutter(self, self.blamed(focus), pane)
    }

    fn at(&self, pane: Pane, position: u32) -> Option<Selection> {
        let holds = |location: &Location| self.holds(pane, position, location);
        let parts = self
            .all_parts()
            .map(|it| &it.location)
            .filter(|it| holds(it));
        let part = parts.min_by_key(|it| it.end - it.start);
        let rule = self.report.rules.iter().find(|it| holds(&it.extent));
        let contract = self.report.contracts.iter().find(|it| holds(&it.location));
        (part.map(|it| Selection::Part(it.start)))
            .or(rule.map(|it| Selection::Rule(it.rule.clone())))
            .or(contract.map(|it| Selection::Contract(it.name.clone())))
    }

    fn location(&self, selection: &Selection) -> Option<&Location> {
        Some(match selection {
            Selection::Rule(name) => &self.report.rules[self.rule_named(name)?].extent,
            Selection::Part(start) => &self.part_at(*start)?.location,
            Selection::Contract(name) => {
                &self.report.contracts[self.contract_named(name)?].location
            }
            _ => return None,
        })
    }
}

impl PartialEq for Checked {
    fn eq(&self, other: &Checked) -> bool {
        Rc::ptr_eq(&self.report, &other.report)
    }
}

/// The class of the icon for a contract's verdict, and what a contract with that verdict does.
pub fn verdict(verdict: Verdict) -> (&'static str, &'static str) {
    match verdict {
        Verdict::Pass => ("pass", "holds"),
        Verdict::Fail => ("fail", "fails"),
        _ => ("not-traced", "is skipped"),
    }
}

/// An input's name without its folder and its extension.
pub fn short_name(input: &str) -> &str {
    let name = words::file_name(input);
    name.rsplit_once('.').map_or(name, |it| it.0)
}

/// A problem without its places in generated inputs, which no editor can show.
pub fn without_generated(problem: &Diagnostic) -> Diagnostic {
    let is_generated = |location: &Location| location.file.starts_with("generated/");
    let mut problem = problem.clone();
    problem
        .notes
        .retain(|it| !it.location.as_ref().is_some_and(is_generated));
    problem.location.take_if(|it| is_generated(it));
    problem
}
