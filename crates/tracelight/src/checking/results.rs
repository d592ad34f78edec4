//! From verdicts to rankings of rules and of their parts.

use contracts::{Footprint, Matching, Verdict};
use rank::Spectrum;
use transform::PartKind;

use super::{ContractResults, Tried, quote};
use crate::report::{
    ContractResult, ContractsReport, Footprints, InputResult, PartRank, RuleOutline, RuleRank,
    SkippedInput, TieBreak,
};
use crate::scoring::{self, Scored, Scorer, Statics};
use crate::{Error, Scoring, places};

/// The weight of a rule's CC among the parts that tie, which only the evidence outweighs.
const LIGHT: f64 = 1e-6;

impl ContractResults {
    /// The verdicts, with the rules ranked for each violated contract.
    pub fn report(&self, scoring: &Scoring) -> Result<ContractsReport, Error> {
        let (scorer, variant) = (scoring.scorer(TieBreak::Cc)?, scoring.footprints);
        let input = |(name, tried): (&String, &Tried)| InputResult {
            input: name.clone(),
            rules: tried.rules.ones().map(|own| self.rule(own)).collect(),
            problem: tried.problem.clone(),
        };
        let rule = |(index, rule): (usize, &transform::ast::Rule)| RuleOutline {
            rule: rule.name.text.clone(),
            location: places::location(&self.transformation.0.sources, rule.name.span),
            extent: places::location(&self.transformation.0.sources, rule.span),
            extends: self.compiled.parent(index).map(|own| self.rule(own)),
            footprint: self.spell(&of(&self.footprints, variant)[index]),
        };
        let order = self.contracts.order.iter();
        Ok(ContractsReport {
            formula: scorer.formula.name.into(),
            tie_break: scorer.tie_break,
            footprints: variant,
            extended: self.contracts.is_extended,
            inputs: self.names.iter().zip(&self.inputs).map(input).collect(),
            rules: self
                .compiled
                .module
                .rules
                .iter()
                .enumerate()
                .map(rule)
                .collect(),
            contracts: order
                .map(|&own| self.contract(own, scorer, variant))
                .collect(),
        })
    }

    fn contract(&self, index: usize, scorer: Scorer, variant: Footprints) -> ContractResult {
        let (all, sources) = (&self.contracts.list, &self.transformation.0.sources);
        let name = |own: usize| all[own].name.clone();
        let verdicts =
            (self.names.iter().zip(&self.inputs)).map(|own| (own.0, own.1.verdicts[index]));
        let failing = verdicts.clone().filter(|own| own.1 == Verdict::Fails);
        let skipped = verdicts.filter_map(|(input, verdict)| match verdict {
            Verdict::Skipped(cause) => Some(SkippedInput {
                input: input.clone(),
                because: name(cause),
            }),
            _ => None,
        });
        let (spectrum, statics) = (self.rule_spectrum(index), self.statics(index, variant));
        let scored = scorer.rank(&spectrum, &statics);
        let rows: Vec<_> = match &scored {
            Some(scored) => scored
                .rows()
                .map(|own| (own.0, own.1, Some(own.2)))
                .collect(),
            None => (spectrum.counts().enumerate())
                .map(|(rule, counts)| (rule, scoring::counts(counts), None))
                .collect(),
        };
        let rules = rows.into_iter().map(|(rule, counts, standing)| RuleRank {
            rule: self.rule(rule),
            counts,
            cc: statics[rule].cc,
            rc: statics[rule].rc,
            rcr: statics[rule].rcr,
            standing,
        });
        ContractResult {
            name: name(index),
            location: places::location(sources, all[index].span),
            depends_on: all[index].parents.iter().copied().map(name).collect(),
            follows: self.follows(index).map(name),
            failing: failing.map(|own| own.0.clone()).collect(),
            skipped: skipped.collect(),
            violations: self.violations[index].clone(),
            footprint: self.spell(of(&all[index].footprints, variant)),
            best_match: self.best_match(&statics),
            rules: rules.collect(),
            ties: scored.as_ref().map(Scored::ties).unwrap_or_default(),
            parts: self.parts(index, scorer, &statics),
        }
    }

    fn parts(&self, contract: usize, scorer: Scorer, statics: &[Statics]) -> Vec<PartRank> {
        let sources = &self.transformation.0.sources;
        let scored = self.rank_parts(contract, scorer, statics);
        let rows = scored
            .iter()
            .flat_map(Scored::rows)
            .filter(|own| own.1.ncf > 0);
        let ranked = rows.map(|(index, counts, standing)| {
            let part = &self.compiled.parts[index];
            let (kind, end) = match part.kind {
                PartKind::Guard => ("guard", None),
                PartKind::Target => ("target", Some('(')),
                PartKind::Binding => ("binding", None),
                PartKind::Assignment => ("assignment", None),
                PartKind::Helper => ("helper", Some('=')),
            };
            let text = quote(sources, part.span);
            let head = end.and_then(|end| text.split(end).next());
            PartRank {
                kind: kind.into(),
                rule: part.rule.map(|own| self.rule(own)),
                text: head.unwrap_or(&text).trim_end().into(),
                location: places::location(sources, part.span),
                counts,
                standing,
            }
        });
        ranked.collect()
    }

    /// Of parts with one score, those go first that more failing inputs point at directly.
    pub(super) fn rank_parts(
        &self,
        index: usize,
        scorer: Scorer,
        rules: &[Statics],
    ) -> Option<Scored> {
        let parts = &self.compiled.parts;
        let slices = self
            .judged(index)
            .filter_map(|(fails, own)| Some((fails, own.slices.get(index)?)));
        let involved = slices
            .clone()
            .map(|(fails, slice)| (fails, &slice.involved));
        let spectrum = Spectrum::new(0..parts.len(), involved);
        let before = scorer.by_score(&spectrum)?;
        let weight = |part: usize| {
            let direct = slices
                .clone()
                .filter(|own| own.0 && own.1.direct.contains(part));
            direct.count() as f64 + parts[part].rule.map_or(0.0, |own| LIGHT * rules[own].cc)
        };
        let after = spectrum.break_ties(&before, weight);
        Some(Scored { before, after })
    }

    pub(super) fn rule_spectrum(&self, contract: usize) -> Spectrum {
        let tests = self
            .judged(contract)
            .map(|(fails, own)| (fails, &own.rules));
        Spectrum::new(0..self.compiled.module.rules.len(), tests)
    }

    /// One row of each matching table.
    pub(super) fn statics(&self, contract: usize, variant: Footprints) -> Vec<Statics> {
        let own = of(&self.contracts.list[contract].footprints, variant);
        let cell = |(rule, footprint): (usize, &Footprint)| {
            let Matching { cc, rc, rcr } =
                own.matching(footprint, &self.compiled.metamodels.metamodel);
            let parent = self.compiled.parent(rule);
            Statics {
                cc,
                rc,
                rcr,
                parent,
            }
        };
        of(&self.footprints, variant)
            .iter()
            .enumerate()
            .map(cell)
            .collect()
    }

    /// The contracts that some input fails.
    pub(super) fn violated(&self) -> impl Iterator<Item = usize> {
        let all = self.contracts.order.iter().copied();
        all.filter(|&own| self.judged(own).any(|(fails, _)| fails))
    }

    /// The inputs on which a contract was evaluated, each with whether it fails.
    fn judged(&self, contract: usize) -> impl Iterator<Item = (bool, &Tried)> + Clone {
        (self.inputs.iter()).filter_map(move |own| match own.verdicts[contract] {
            Verdict::Skipped(_) => None,
            verdict => Some((verdict == Verdict::Fails, own)),
        })
    }

    /// The most general of the contracts above one that fail wherever it does.
    fn follows(&self, contract: usize) -> Option<usize> {
        let failing = || self.judged(contract).filter(|own| own.0);
        failing().next()?;
        let explains = |&own: &usize| failing().all(|it| it.1.verdicts[own] == Verdict::Fails);
        let above = |&own: &usize| {
            self.contracts.list[own]
                .parents
                .iter()
                .copied()
                .find(explains)
        };
        std::iter::successors(above(&contract), above).last()
    }

    fn best_match(&self, statics: &[Statics]) -> Vec<String> {
        let highest = statics.iter().map(|own| own.cc).fold(0.0, f64::max);
        let is_best = |&own: &usize| highest > 0.0 && statics[own].cc > highest - LIGHT;
        let (abstracts, concrete): (Vec<usize>, Vec<usize>) = (0..statics.len())
            .filter(is_best)
            .partition(|&own| self.compiled.module.rules[own].is_abstract);
        let best = if concrete.is_empty() {
            abstracts
        } else {
            concrete
        };
        best.into_iter().map(|own| self.rule(own)).collect()
    }

    pub(super) fn rule(&self, index: usize) -> String {
        self.compiled.module.rules[index].name.text.clone()
    }

    fn spell(&self, footprint: &Footprint) -> Vec<String> {
        let metamodel = &self.compiled.metamodels.metamodel;
        let mut items: Vec<String> = footprint.items().map(|own| own.spell(metamodel)).collect();
        items.sort();
        items
    }
}

fn of<T>(both: &contracts::Footprints<T>, variant: Footprints) -> &T {
    match variant {
        Footprints::Plain => &both.plain,
        Footprints::Embedding => &both.embedding,
    }
}
