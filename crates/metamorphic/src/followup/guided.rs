//! The search that a `.followup` file asks for: the most of its goal, with the fewest edits.
//!
//! It is a beam search with one layer for each number of edits. A layer's best is a follow-up if it
//! beats those of all the layers before, so together they are the best trade-offs that were seen.

use model::{ElementId, Type};
use mutation::{Datum, Dice};

use super::recipe::{Amount, Kind, Recipe};
use super::step::{Action, Plan, Step};
use super::workbench::{Trial, Workbench};

/// The elements that the trials of one layer may look at, and the bounds on those trials.
const EFFORT: usize = 40_000;
const TRIALS: std::ops::RangeInclusive<usize> = 4..=48;
/// The trials for each plan in the beam.
const BRANCHES: usize = 12;

pub(super) fn search(
    bench: &mut Workbench,
    recipe: &Recipe,
    count: usize,
    dice: &mut Dice,
) -> Vec<Plan> {
    let (mut plans, mut beam, mut record) = (Vec::new(), vec![Plan::default()], f64::MIN);
    if recipe.operations.is_empty() {
        beam.retain(|copy| bench.attempt(copy).is_some_and(|own| own.distance == 0.0));
        return beam;
    }
    let trials = (EFFORT / bench.elements.len().max(1)).clamp(*TRIALS.start(), *TRIALS.end());
    let trials = trials * recipe.iterations;
    let mut seen = rustc_hash::FxHashSet::from_iter([bench.quest.source().profile.contents[0]]);
    for _ in 0..recipe.most_edits {
        let (mut layer, mut tried) = (Vec::<(Plan, Trial)>::new(), Vec::new());
        // An edit that is refused is not counted, or a number at its bound would starve the others.
        for plan in beam.iter().cycle().take(4 * trials) {
            let index = dice.below(recipe.operations.len());
            let longer = extend(bench, recipe, index, plan, dice);
            let Some(longer) = longer.filter(|own| layer.len() < trials && !tried.contains(own))
            else {
                continue;
            };
            let trial = bench
                .attempt(&longer)
                .filter(|own| seen.insert(own.profile.contents[0]));
            layer.extend(trial.map(|trial| (longer.clone(), trial)));
            tried.push(longer);
        }
        layer.sort_by(|(_, a), (_, b)| {
            (a.distance.total_cmp(&b.distance)).then(b.goal.total_cmp(&a.goal))
        });
        beam.clear();
        for (plan, trial) in layer {
            let is_found = trial.distance == 0.0 && (recipe.goal.is_none() || trial.goal > record);
            let is_kept = beam.len() < trials.div_ceil(BRANCHES);
            if (is_found || is_kept) && plans.len() < count && bench.is_valid(&plan) {
                if is_found {
                    record = trial.goal;
                    plans.push(plan.clone());
                }
                beam.extend(is_kept.then_some(plan));
            }
        }
    }
    plans
}

/// The plan with one more use of an operation.
fn extend(
    bench: &Workbench,
    recipe: &Recipe,
    index: usize,
    plan: &Plan,
    dice: &mut Dice,
) -> Option<Plan> {
    let (store, operation) = (&bench.model.store, &recipe.operations[index]);
    let metamodel = store.metamodel();
    let deleted = plan.0.iter().filter_map(|own| match own.action {
        Action::Delete(element) => Some(element),
        _ => None,
    });
    let deleted: rustc_hash::FxHashSet<ElementId> = deleted.collect();
    let mut instances: Vec<ElementId> = bench.elements.clone();
    instances.retain(|own| store.is_a(*own, operation.class) && !deleted.contains(own));
    let actions = match &operation.kind {
        Kind::Shift(feature, sign, amount) => {
            let slot = (*dice.pick(&instances)?, *feature);
            vec![Action::Shift(slot, sign * amount.draw(dice))]
        }
        Kind::Set(feature, values) => {
            let element = *dice.pick(&instances)?;
            let held = Datum::of(store, store.get(element, *feature));
            let others: Vec<&Datum> = values.iter().filter(|own| **own != held).collect();
            vec![Action::Set(
                (element, *feature),
                (*dice.pick(&others)?).clone(),
            )]
        }
        Kind::Delete(amount) => {
            let count = amount.draw(dice) as usize;
            (count <= instances.len()).then(|| dice.thin(&mut instances, count))?;
            instances.into_iter().map(Action::Delete).collect()
        }
        Kind::Create(amount) => {
            instances.retain(|&own| store.place(own).is_some_and(|it| metamodel[it.1].is_many()));
            let slots = bench.elements.iter().flat_map(|&element| {
                let features = metamodel.features_of(store.class(element)).iter();
                features.map(move |&feature| (element, feature))
            });
            let homes = slots.filter(|&(element, id)| {
                let feature = &metamodel[id];
                let fits = |of| metamodel.conforms(operation.class, of);
                feature.containment
                    && matches!(feature.ty, Type::Class(of) if fits(of))
                    && (feature.is_many() || store.values(element, id).is_empty())
            });
            // A copy is likelier to make sense than an element with default values.
            let choices: Vec<Action> = match instances.is_empty() {
                true => homes
                    .map(|slot| Action::Create(slot, operation.class))
                    .collect(),
                false => instances.into_iter().map(Action::Duplicate).collect(),
            };
            let picks = (0..amount.draw(dice) as usize).map(|_| dice.pick(&choices).cloned());
            picks.collect::<Option<_>>()?
        }
    };
    let operation = Some(index);
    let steps = actions.into_iter().map(|action| Step { action, operation });
    Some(Plan(plan.0.iter().cloned().chain(steps).collect()))
}

impl Amount {
    fn draw(&self, dice: &mut Dice) -> f64 {
        let (width, is_whole) = (
            self.most - self.least,
            self.least.fract() + self.most.fract() == 0.0,
        );
        match is_whole {
            true => self.least + dice.between(0, (width as i64).saturating_add(1)) as f64,
            false => self.least + width * dice.between(0, 11) as f64 / 10.0,
        }
    }
}
