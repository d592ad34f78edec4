//! One source, on which plans are tried and taken back.

use std::sync::Arc;

use language::{AleEngine, Budget, Evaluator};
use model::{ElementId, Model, Value};
use mutation::{Dice, Patcher, Refusal};
use syntax::Sources;

use super::distance::distance;
use super::step::{Plan, is_attached};
use super::{Recipe, derived, guided};
use crate::{Datum, Domain, Origin, Profile, Profiler, Project, Side, Specimen, Term};

/// The most choices of the other metamodels' sources that are tried.
const CASES: usize = 64;

/// The follow-ups that are looked for if nothing else says how many.
const COUNT: usize = 5;

/// What to find follow-ups of. The indexes are those of the project.
#[derive(Clone, Copy)]
pub struct Quest<'a> {
    pub project: &'a Project,
    pub relation: usize,
    pub domain: usize,
    pub source: usize,
    /// Without one, the edits are derived from the premise.
    pub recipe: Option<&'a Recipe>,
}

pub struct Workbench<'a> {
    pub quest: Quest<'a>,
    /// The test cases that the source is in: for each domain, one of its sources.
    pub cases: Vec<Vec<usize>>,
    pub(super) model: Model,
    pub(super) profiler: Profiler,
    /// The source's elements, in document order.
    pub(super) elements: Vec<ElementId>,
    pub(super) trials: usize,
    evaluator: Evaluator,
    budget: Budget,
    /// How many errors the language finds in the source, which are not held against a follow-up.
    errors: usize,
    patcher: Option<Patcher>,
}

/// What a plan does to the premise.
pub(super) struct Trial {
    pub(super) distance: f64,
    /// More is better.
    pub(super) goal: f64,
    pub(super) profile: Profile,
}

impl<'a> Quest<'a> {
    pub fn domain(&self) -> &'a Domain {
        &self.project.domains[self.domain]
    }

    pub fn source(&self) -> &'a Specimen {
        &self.domain().specimens[self.source]
    }

    /// The follow-ups that the source has for the relation already.
    pub fn present(&self) -> impl Iterator<Item = &'a Specimen> {
        let folder = self.project.relations[self.relation]
            .name
            .text
            .to_lowercase();
        let is_own = move |own: &Origin| own.source == self.source && own.relation == folder;
        (self.domain().specimens.iter()).filter(move |own| own.origin.as_ref().is_some_and(&is_own))
    }

    pub(super) fn premise(&self) -> &'a Term {
        &self.project.relations[self.relation].premise
    }

    /// The profiles of a test case, with `own` in the place of the source's.
    pub fn profiles<'p>(&self, case: &'p [usize], own: &'p Profile) -> Vec<&'p Profile>
    where
        'a: 'p,
    {
        let mut profiles = self.project.profiles(case);
        profiles[self.domain] = own;
        profiles
    }
}

impl<'a> Workbench<'a> {
    pub fn new(quest: Quest<'a>, budget: Budget) -> Workbench<'a> {
        let (domain, mut model) = (quest.domain(), quest.source().model.clone());
        model.store.keep();
        let mut cases = vec![Vec::new()];
        for (index, other) in quest.project.domains.iter().enumerate() {
            let choices = match index == quest.domain {
                true => quest.source..quest.source + 1,
                false => other.sources(),
            };
            let extend =
                |case: Vec<usize>| choices.clone().map(move |own| [&case[..], &[own]].concat());
            cases = cases.into_iter().flat_map(extend).take(CASES).collect();
        }
        let mut bench = Workbench {
            quest,
            cases,
            elements: model.elements(&model.documents[0]).collect(),
            model,
            profiler: Profiler::new(domain, budget),
            trials: 0,
            evaluator: domain.evaluator(budget),
            budget,
            errors: 0,
            patcher: None,
        };
        bench.errors = bench.count_errors(&Plan::default());
        bench
    }

    /// Valid plans that make the premise true and give different models, the smallest first.
    pub fn search(&mut self, count: Option<usize>, seed: u64) -> Vec<Plan> {
        // Names, unlike indexes, stay the same when another source or relation is added.
        let relation = &self.quest.project.relations[self.quest.relation].name.text;
        let stem = syntax::path::stem(&self.quest.source().path);
        let mut dice = Dice::new(seed, relation.bytes().chain(stem.bytes()).map(u64::from));
        match self.quest.recipe {
            Some(recipe) => {
                let usual = recipe.goal.as_ref().map_or(COUNT, |_| recipe.most_edits);
                guided::search(self, recipe, count.unwrap_or(usual), &mut dice)
            }
            None => derived::search(self, count.unwrap_or(COUNT), &mut dice),
        }
    }

    /// What relations can ask of the edited source.
    pub fn profile(&mut self, plan: &Plan) -> Option<Profile> {
        self.edited(plan, |own| own.profiler.profile(&mut own.model))
            .ok()
    }

    /// The text of the edited source, for a file at `path`. A text model keeps its comments.
    pub fn write(&mut self, plan: &Plan, sources: &Sources, path: &str) -> Result<String, Refusal> {
        let (source, budget) = (self.quest.source(), self.budget);
        let is_text = !model::is_xml(&sources.get(source.file).text);
        let Some(language) = self.quest.domain().language.as_ref().filter(|_| is_text) else {
            return self.edited(plan, |own| model::write_xmi(&own.model, sources, path));
        };
        let patcher = match self.patcher.take() {
            Some(patcher) => patcher,
            None => Patcher::new(language, sources, &source.model, 0, budget)?,
        };
        let text = self.edited(plan, |own| patcher.patch(&own.model));
        self.patcher = Some(patcher);
        text?
    }

    /// Nothing if the plan breaks the metamodel or a `keeping`.
    pub(super) fn attempt(&mut self, plan: &Plan) -> Option<Trial> {
        self.trials += 1;
        let profile =
            |own: &mut Self| (own.keeps(plan)).then(|| own.profiler.profile(&mut own.model));
        let profile = self.edited(plan, profile).ok()??;
        let quest = self.quest;
        let measure = |case: &Vec<usize>| {
            let profiles = [&quest.source().profile, &profile].map(|own| quest.profiles(case, own));
            let pair = profiles.each_ref().map(|profiles| Side {
                profiles,
                outputs: &[],
            });
            let wishes = quest.recipe.iter().flat_map(|own| &own.wishes);
            let conditions = wishes.chain([quest.premise()]);
            let goal = quest.recipe.and_then(|own| own.goal.as_ref());
            let goal = goal.map_or(0.0, |(term, sign)| match term.value(&pair) {
                Datum::Number(number) if number.is_finite() => sign * number.abs(),
                _ => f64::MIN,
            });
            (conditions.map(|own| distance(own, true, &pair)).sum(), goal)
        };
        let measures = self.cases.iter().map(measure);
        let (distance, goal) = measures.min_by(|a: &(f64, f64), b| a.0.total_cmp(&b.0))?;
        Some(Trial {
            distance,
            goal,
            profile,
        })
    }

    /// Whether the language's checks pass. This costs more than an attempt.
    pub(super) fn is_valid(&mut self, plan: &Plan) -> bool {
        self.count_errors(plan) <= self.errors
    }

    fn count_errors(&mut self, plan: &Plan) -> usize {
        let Some(language) = &self.quest.domain().language else {
            return 0;
        };
        let check = |own: &mut Self| {
            let engine = AleEngine::new(Arc::clone(language), own.model.clone(), own.budget);
            let problems = engine.map_or_else(Vec::from, |mut engine| engine.check_model());
            problems.iter().filter(|problem| problem.is_error()).count()
        };
        self.edited(plan, check).unwrap_or(usize::MAX)
    }

    fn edited<T>(&mut self, plan: &Plan, look: impl FnOnce(&mut Self) -> T) -> Result<T, Refusal> {
        let applied = plan.apply(&mut self.model.store);
        self.model.store.keep_edit();
        let seen = applied.map(|()| look(self));
        self.model.store.undo_edit();
        seen
    }

    /// Whether the `keeping` of each operation holds. One about the class that the operation
    /// edits is asked of the edited element, and any other of every instance.
    fn keeps(&mut self, plan: &Plan) -> bool {
        let mut asked = Vec::new();
        for step in &plan.0 {
            let operation = step.operation.zip(self.quest.recipe);
            let Some((class, query)) =
                operation.and_then(|(index, recipe)| recipe.operations[index].keeping.as_ref())
            else {
                continue;
            };
            let store = &self.model.store;
            let edited = step.action.slot().map(|own| own.0);
            let edited = edited.filter(|&own| store.is_a(own, *class));
            if asked.contains(&(step.operation, edited)) {
                continue;
            }
            asked.push((step.operation, edited));
            let elements: Vec<ElementId> = match edited {
                Some(element) => Vec::from_iter(is_attached(store, element).then_some(element)),
                None => store.instances(*class).collect(),
            };
            self.evaluator.reset();
            for element in elements {
                let value = self
                    .evaluator
                    .query(&mut self.model, *class, element, query);
                if !matches!(value, Ok(Value::Boolean(true))) {
                    return false;
                }
            }
        }
        true
    }
}
