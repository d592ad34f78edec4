//! What metamorphic relations say of their tuples, for the views and the summary line.

mod gutter;
pub mod plot;
pub mod tables;
pub mod tuples;

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tracelight::report::{
    InputModel, Location, Outcome, RankedElement, RankingReport, RelationsOutline, RelationsReport,
    Verdict,
};

use crate::kinds::{Focus, Ran, Showing};
use crate::ladder::{Ladder, Rung};
use crate::marks::LineMark;
use crate::outcome::Selection;
use crate::protocol::Revision;
use crate::summary::Summary;
use crate::text::{Offsets, Pane};
use crate::words::{self, count, grouped};

/// The results as the worker sends them. The tuples stay there until they are shown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Judgement {
    pub outline: RelationsOutline,
    pub report: RelationsReport,
    /// One for each processor.
    pub rankings: Vec<RankingReport>,
}

/// Cloning or comparing one costs little. Relations and processors go by their positions.
#[derive(Clone, Debug)]
pub struct Judged {
    revision: Revision,
    files: Rc<Ran>,
    pub outline: Rc<RelationsOutline>,
    pub report: Rc<RelationsReport>,
    pub formula: String,
    /// One for each processor. It is empty unless that fails and can be seen into.
    pub ladders: Vec<Rc<Ladder>>,
    /// The positions of each model's metamodel and of the model, by its name.
    models: Rc<HashMap<String, (usize, usize)>>,
}

/// Numbers of tuples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub failed: usize,
    pub passed: usize,
    pub not_evaluable: usize,
}

impl Judged {
    pub fn new(revision: Revision, judgement: Judgement, files: Ran) -> Judged {
        let Judgement {
            outline,
            report,
            rankings,
        } = judgement;
        let models = outline
            .metamodels
            .iter()
            .enumerate()
            .flat_map(|(metamodel, it)| {
                let models = it.models.iter().enumerate();
                models.map(move |(index, model)| (model.name.clone(), (metamodel, index)))
            });
        Judged {
            revision,
            files: Rc::new(files),
            models: Rc::new(models.collect()),
            formula: rankings
                .first()
                .map(|it| it.formula.clone())
                .unwrap_or_default(),
            ladders: rankings.into_iter().map(ladder).map(Rc::new).collect(),
            outline: Rc::new(outline),
            report: Rc::new(report),
        }
    }

    /// The relation that the views are about. Until one is chosen, it is the first that fails.
    pub fn relation(&self, focus: &Focus) -> usize {
        let all = || self.report.relations.iter();
        let chosen = all().position(|it| Some(&it.name) == focus.check.as_ref());
        let failing = || all().position(|it| it.processors.iter().any(|it| it.failed > 0));
        chosen.or_else(failing).unwrap_or(0)
    }

    /// The same for the processor.
    pub fn processor(&self, focus: &Focus) -> usize {
        let chosen =
            (self.report.processors.iter()).position(|it| Some(&it.name) == focus.input.as_ref());
        let failing = || (0..self.report.processors.len()).find(|&it| self.fails(it));
        chosen.or_else(failing).unwrap_or(0)
    }

    pub fn fails(&self, processor: usize) -> bool {
        (self.report.relations.iter()).any(|it| it.processors[processor].failed > 0)
    }

    /// A relation's tuples for one processor, or else for all.
    pub fn tally(&self, relation: usize, processor: Option<usize>) -> Tally {
        let all = self.report.relations[relation]
            .processors
            .iter()
            .enumerate();
        let wanted = all.filter(|it| processor.is_none_or(|wanted| wanted == it.0));
        wanted.fold(Tally::default(), |sum, (_, it)| Tally {
            failed: sum.failed + it.failed,
            passed: sum.passed + it.passed,
            not_evaluable: sum.not_evaluable + it.not_evaluable,
        })
    }

    pub fn model(&self, name: &str) -> Option<&InputModel> {
        let &(metamodel, index) = self.models.get(name)?;
        Some(&self.outline.metamodels[metamodel].models[index])
    }

    /// Such as `large`, or `large #2` for a follow-up of that.
    pub fn short_name(&self, name: &str) -> String {
        let Some(source) = self.model(name).and_then(|it| it.source.as_ref()) else {
            return words::file_stem(name).into();
        };
        let own = words::file_stem(name);
        match own
            .strip_prefix("followup_")
            .and_then(|it| it.parse::<u32>().ok())
        {
            Some(number) => format!("{} #{number}", words::file_stem(source)),
            None => format!("{}/{own}", words::file_stem(source)),
        }
    }

    /// For each metamodel, the models of its two variables in a tuple.
    pub fn pairs(&self, models: &BTreeMap<String, String>) -> Vec<[String; 2]> {
        let model = |variable: &String| models.get(variable).cloned().unwrap_or_default();
        let metamodels = self.outline.metamodels.iter();
        metamodels
            .map(|it| it.variables.each_ref().map(model))
            .collect()
    }

    /// Such as `large → small, day`. It leaves out a model that is the only one of its kind.
    pub fn pair_name(&self, models: &BTreeMap<String, String>) -> String {
        let pairs = self.pairs(models).into_iter().zip(&self.outline.metamodels);
        let names = pairs.filter(|it| it.1.models.len() > 1).map(|(pair, _)| {
            match pair.each_ref().map(|it| self.short_name(it)) {
                [first, _] if pair[0] == pair[1] => first,
                [first, second] => format!("{first} → {second}"),
            }
        });
        names.collect::<Vec<_>>().join(", ")
    }

    pub fn case_name(&self, models: &[String]) -> String {
        let names: Vec<String> = models.iter().map(|it| self.short_name(it)).collect();
        names.join(", ")
    }

    /// An editor has another file of those that were run.
    pub(crate) fn refile(&mut self, pane: Pane, file: (String, Offsets)) {
        Rc::make_mut(&mut self.files)[pane as usize] = file;
    }

    /// The ranking that the summary line and the gutter show, with its processor's name.
    fn blamed(&self, focus: &Focus) -> Option<(&Ladder, &str)> {
        let mut all = std::iter::once(self.processor(focus)).chain(0..self.ladders.len());
        let index = all.find(|&it| self.ladders.get(it).is_some_and(|it| !it.rungs.is_empty()))?;
        Some((&self.ladders[index], &self.report.processors[index].name))
    }

    fn rungs(&self) -> impl Iterator<Item = &Rung> {
        self.ladders.iter().flat_map(|it| &it.rungs)
    }

    /// Such as `MoreNodes fails on 6 of 27 tuples for Rival`.
    fn failure(&self, relation: usize) -> String {
        let (own, all) = (&self.report.relations[relation], &self.report.processors);
        let failing: Vec<usize> = (0..all.len())
            .filter(|&it| own.processors[it].failed > 0)
            .collect();
        match failing[..] {
            [only] if all.len() > 1 => {
                let words = self.tally(relation, Some(only)).standing().1;
                format!("{} {words} for {}", own.name, all[only].name)
            }
            _ => format!("{} {}", own.name, self.tally(relation, None).standing().1),
        }
    }
}

impl Tally {
    /// A relation's verdict, and words such as `fails on 6 of 27 tuples`. Only tuples that make
    /// its premise true count.
    pub fn standing(self) -> (Verdict, String) {
        let evaluable = count((self.failed + self.passed) as u64, "tuple");
        match (self.failed, self.passed) {
            (0, 0) => (Verdict::Inconclusive, "has tested nothing".into()),
            (0, _) => (Verdict::Pass, format!("holds on {evaluable}")),
            (some, _) => (
                Verdict::Fail,
                format!("fails on {} of {evaluable}", grouped(some as u64)),
            ),
        }
    }
}

impl Showing for Judged {
    fn revision(&self) -> Revision {
        self.revision
    }

    fn files(&self) -> &Ran {
        &self.files
    }

    fn summary(&self, focus: &Focus) -> Summary {
        let (total, tuples) = (self.report.relations.len(), self.report.total);
        let verdict = |relation| self.tally(relation, None).standing().0;
        let having = |wanted| (0..total).filter(|&it| verdict(it) == wanted).count();
        let (overall, headline) = match (having(Verdict::Fail), having(Verdict::Inconclusive)) {
            _ if total == 0 => (Verdict::Inconclusive, "No relations yet".into()),
            _ if self.report.processors.is_empty() => {
                (Verdict::Inconclusive, "No processor yet".into())
            }
            (0, 0) if total == 1 => (Verdict::Pass, "The relation holds".into()),
            (0, 0) => (Verdict::Pass, format!("All {total} relations hold")),
            (0, open) => (
                Verdict::Inconclusive,
                format!("{open} of {total} relations untested"),
            ),
            (failing, _) => (
                Verdict::Fail,
                format!("{failing} of {total} relations fail"),
            ),
        };
        let mut relations = std::iter::once(self.relation(focus)).chain(0..total);
        let mut details = vec![match relations
            .find(|&it| it < total && verdict(it) == Verdict::Fail)
        {
            Some(relation) => self.failure(relation),
            None => format!("{} passed", count(tuples.passed as u64, "tuple")),
        }];
        details.extend(
            (tuples.unjudged > 0)
                .then(|| format!("{} not judged", grouped(tuples.unjudged as u64))),
        );
        // Where nearly all tie, the failure is as likely to be the relation's own fault.
        let ladder = self.blamed(focus).map(|it| it.0);
        let lead =
            ladder.and_then(|ladder| ladder.lead().filter(|it| it.tied * 2 < ladder.rungs.len()));
        Summary {
            verdict: overall,
            headline,
            detail: (!self.report.processors.is_empty()).then(|| details.join(" · ")),
            suspect: lead,
        }
    }

    fn gutter(&self, focus: &Focus, pane: Pane) -> Vec<LineMark> {
        gutter::gutter(self, focus, pane)
    }

    fn at(&self, pane: Pane, position: u32) -> Option<Selection> {
        let holds = |location: &Location| self.holds(pane, position, location);
        let placed = self
            .rungs()
            .filter_map(|it| Some((it, it.location.as_ref()?)));
        let rung = placed
            .filter(|it| holds(it.1))
            .min_by_key(|it| it.1.end - it.1.start);
        let relation = self.report.relations.iter().find(|it| holds(&it.location));
        (rung.map(|it| it.0.selection.clone()))
            .or(relation.map(|it| Selection::Relation(it.name.clone())))
    }

    fn location(&self, selection: &Selection) -> Option<&Location> {
        match selection {
            Selection::Relation(name) => Some(
                &self
                    .report
                    .relations
                    .iter()
                    .find(|it| it.name == *name)?
                    .location,
            ),
            _ => self
                .rungs()
                .find(|it| it.selection == *selection)?
                .location
                .as_ref(),
        }
    }
}

impl PartialEq for Judged {
    fn eq(&self, other: &Judged) -> bool {
        Rc::ptr_eq(&self.report, &other.report)
    }
}

fn ladder(ranking: RankingReport) -> Ladder {
    let rung = |ranked: RankedElement| {
        let (counts, standing, element) = (ranked.counts(), ranked.standing(), ranked.element);
        let file = element.location.as_ref().map_or("", |it| &it.file);
        Rung {
            // Elements of several models may have one fragment.
            selection: Selection::Element(format!("{file}#{}", element.element)),
            aside: words::file_name(file).into(),
            location: element.location,
            text: element.text,
            counts,
            standing,
            weight: None,
        }
    };
    let rungs = ranking.ranking.into_iter().map(rung).collect();
    Ladder::new(["suspect", "tuple"], rungs, ranking.ties)
}

/// The class of the icon for a relation's verdict, and what a relation with that verdict does.
pub fn verdict(verdict: Verdict) -> (&'static str, &'static str) {
    match verdict {
        Verdict::Pass => ("pass", "holds"),
        Verdict::Fail => ("fail", "fails"),
        _ => ("inconclusive", "is untested"),
    }
}

/// The class of the icon for a tuple's outcome, and its name.
pub fn outcome(outcome: Outcome) -> (&'static str, &'static str) {
    match outcome {
        Outcome::Passed => ("pass", "passed"),
        Outcome::Failed => ("fail", "failed"),
        _ => ("not-traced", "not evaluable"),
    }
}
