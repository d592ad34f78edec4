//! The figures of the experiment: ties, who wins them, and EXAM.

use contracts::Faults;
use rank::{Exam, Ranking};

use super::ContractResults;
use crate::report::{
    ExamFigures, Footprints, PartFigures, RuleFigures, Statistics, TieBreak, TieBreakFigures,
};
use crate::scoring::Scorer;

/// A faulty version with one contract that it violates.
pub(super) struct Scenario<'a> {
    pub(super) results: &'a ContractResults,
    pub(super) faults: &'a Faults,
    pub(super) contract: usize,
}

/// What each of [`TieBreak::ALL`] makes of one scenario.
struct Trial {
    exams: Vec<Exam>,
    /// For each tie, whether each of them wins it.
    ties: Vec<Vec<bool>>,
}

pub(super) fn of_rules(
    all: &[Scenario<'_>],
    scorer: Scorer,
    variant: Footprints,
) -> Option<RuleFigures> {
    let trials: Vec<Trial> = all
        .iter()
        .filter_map(|own| own.trial(scorer, variant))
        .collect();
    let ties = || trials.iter().flat_map(|own| &own.ties);
    let figures = TieBreak::ALL.iter().enumerate().map(|(index, &tie_break)| {
        Some(TieBreakFigures {
            tie_break,
            won: ties().filter(|wins| wins[index]).count(),
            exam: exam_figures(trials.iter().map(|own| own.exams[index]))?,
        })
    });
    let is_won_by_metric = |wins: &&Vec<bool>| {
        let mut each = TieBreak::ALL.iter().zip(wins.iter());
        each.any(|(&by, &won)| won && by != TieBreak::Inheritance)
    };
    Some(RuleFigures {
        formula: scorer.formula.name.into(),
        footprints: variant,
        scenarios: trials.len(),
        ties: ties().count(),
        won_by_no_metric: ties().count() - ties().filter(is_won_by_metric).count(),
        tie_breaks: figures.collect::<Option<_>>()?,
    })
}

pub(super) fn of_parts(all: &[Scenario<'_>], scorer: Scorer) -> Option<PartFigures> {
    let exams: Vec<[Exam; 2]> = all.iter().filter_map(|own| own.inside(scorer)).collect();
    Some(PartFigures {
        formula: scorer.formula.name.into(),
        scenarios: exams.len(),
        ranked: exam_figures(exams.iter().map(|own| own[0]))?,
        rule_by_rule: exam_figures(exams.iter().map(|own| own[1]))?,
    })
}

impl Scenario<'_> {
    fn trial(&self, scorer: Scorer, variant: Footprints) -> Option<Trial> {
        let spectrum = self.results.rule_spectrum(self.contract);
        let (statics, faulty) = (
            self.results.statics(self.contract, variant),
            &self.faults.rules,
        );
        let broken = TieBreak::ALL.iter().map(|&tie_break| {
            Some(
                Scorer {
                    tie_break,
                    ..scorer
                }
                .rank(&spectrum, &statics)?
                .after,
            )
        });
        let broken: Vec<Ranking> = broken.collect::<Option<_>>()?;
        let before = scorer.by_score(&spectrum)?;
        let fault = before.first_of(faulty)?;
        let rivals = (before.elements.iter())
            .filter(|own| own.best == fault.best && !faulty.contains(&own.element));
        let wins = |rival: &rank::Ranked| {
            let each = broken.iter();
            each.map(|own| place(own, fault.element) < place(own, rival.element))
                .collect()
        };
        Some(Trial {
            exams: broken
                .iter()
                .filter_map(|own| Some(own.first_of(faulty)?.exam))
                .collect(),
            ties: rivals.map(wins).collect(),
        })
    }

    /// The EXAM among the parts: by their own ranking, and by that of their rules.
    fn inside(&self, scorer: Scorer) -> Option<[Exam; 2]> {
        let Scenario {
            results, contract, ..
        } = *self;
        let statics = results.statics(contract, Footprints::Plain);
        let ranked = results.rank_parts(contract, scorer, &statics)?.after;
        let rules = scorer
            .rank(&results.rule_spectrum(contract), &statics)?
            .after;
        // Helpers have no rank, and so are read last.
        let parts = results.compiled.parts.iter();
        let ranks: Vec<usize> = parts
            .map(|own| own.rule.map_or(usize::MAX, |rule| place(&rules, rule)))
            .collect();
        let fault = self.faults.parts.iter().map(|&own| ranks[own]).min()?;
        let share = |count: usize| count as f64 / ranks.len() as f64;
        let best = share(1 + ranks.iter().filter(|&&own| own < fault).count());
        let worst = share(ranks.iter().filter(|&&own| own <= fault).count());
        let average = (best + worst) / 2.0;
        Some([
            ranked.first_of(&self.faults.parts)?.exam,
            Exam {
                best,
                worst,
                average,
            },
        ])
    }
}

fn place(ranking: &Ranking, element: usize) -> usize {
    ranking
        .first_of(&[element])
        .map_or(usize::MAX, |own| own.best)
}

fn exam_figures(exams: impl Iterator<Item = Exam> + Clone) -> Option<ExamFigures> {
    let of = |case: fn(Exam) -> f64| statistics(exams.clone().map(case).collect());
    Some(ExamFigures {
        best: of(|own| own.best)?,
        average: of(|own| own.average)?,
        worst: of(|own| own.worst)?,
    })
}

fn statistics(mut values: Vec<f64>) -> Option<Statistics> {
    values.sort_by(f64::total_cmp);
    let (last, count) = (values.len().checked_sub(1)?, values.len() as f64);
    let mean = values.iter().sum::<f64>() / count;
    let squares = values.iter().map(|own| (own - mean) * (own - mean));
    Some(Statistics {
        mean,
        median: (values[last / 2] + values[last.div_ceil(2)]) / 2.0,
        sd: (squares.sum::<f64>() / count).sqrt(),
    })
}
