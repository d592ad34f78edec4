//! What a selection stands for, in the model as the block has changed it so far.

use model::{ElementId, FeatureId, Primitive, Store, Type, Value};
use rustc_hash::FxHashSet;

use super::ast::{Member, Selection, Start, Test, Wanted};
use super::run::Run;
use crate::Datum;

impl Run<'_> {
    /// The elements of a selection, of which `one` takes a single one. Nothing if there are none.
    pub(super) fn select(
        &mut self,
        selection: &Selection,
        within: Option<&Selection>,
    ) -> Option<Vec<ElementId>> {
        let holders = match within {
            Some(within) => Some((self.select(within, None)?, within.path.is_empty())),
            None => None,
        };
        let candidates = |run: &Run| {
            let pool = holders.as_ref().map(|(elements, are_containers)| {
                let contents = |&own: &ElementId| run.store.subtree(own).skip(1);
                match are_containers {
                    true => elements.iter().flat_map(contents).collect(),
                    false => elements.clone(),
                }
            });
            run.candidates(selection, pool)
        };
        match selection.start {
            Start::One(_) => self.choose_element(candidates).map(|own| vec![own]),
            // To remove all of nothing is no failure: it is how a block tidies up.
            Start::All(_) => Some(candidates(self)),
            Start::Variable(_) => Some(candidates(self)).filter(|own| !own.is_empty()),
        }
    }

    /// The elements of the file that is mutated.
    pub(super) fn elements(&self) -> impl Iterator<Item = ElementId> + '_ {
        let all = self.roots.iter().flat_map(|&root| self.store.subtree(root));
        all.inspect(|_| self.work.update(|work| work + 1))
    }

    /// The other values that a feature could have. A number has its two neighbours, and a text
    /// those that the same attribute has elsewhere in the model.
    pub(super) fn others(&self, element: ElementId, id: FeatureId) -> Vec<Datum> {
        let (store, metamodel) = (&*self.store, self.store.metamodel());
        let present = store.values(element, id);
        let datum = |value| Datum::of(store, value);
        let values: Vec<Value> = match (metamodel[id].ty, store.get(element, id)) {
            (_, Value::Boolean(truth)) => vec![Value::Boolean(!truth)],
            (_, Value::Integer(number)) => [1, -1]
                .map(|step| Value::Integer(number.saturating_add(step)))
                .into(),
            (_, Value::Real(number)) => [1.0, -1.0].map(|step| Value::Real(number + step)).into(),
            (Type::Enum(of), _) => metamodel[of]
                .literals
                .iter()
                .map(|&own| Value::Literal(own))
                .collect(),
            (Type::Data(data), _) if metamodel[data].primitive == Primitive::Boolean => {
                [true, false].map(Value::Boolean).into()
            }
            (Type::Data(_), _) => {
                let held = self.elements().flat_map(|own| store.values(own, id));
                store.distinct(&held.copied().collect::<Vec<_>>())
            }
            (ty, _) => {
                let fitting = self
                    .elements()
                    .filter(|&own| metamodel.fits(store.class(own), ty));
                fitting.map(Value::Element).collect()
            }
        };
        let is_new = |&value: &Value| store.position(present, value).is_none();
        values.into_iter().filter(is_new).map(datum).collect()
    }

    /// All the elements that pass, from a pool or else from the whole file.
    fn candidates(&self, selection: &Selection, pool: Option<Vec<ElementId>>) -> Vec<ElementId> {
        let store = &*self.store;
        let mut starts = match (selection.start, pool) {
            (Start::Variable(index), None) => self.results[index].clone(),
            (_, Some(pool)) => pool,
            (_, None) => self.elements().collect(),
        };
        starts.retain(|own| match selection.start {
            Start::One(class) | Start::All(class) => store.is_a(*own, class),
            Start::Variable(index) => self.results[index].contains(own),
        });
        let ends = follow(store, starts, &selection.path);
        let mut seen = FxHashSet::default();
        let mut found: Vec<ElementId> = ends.iter().filter_map(|own| own.element()).collect();
        found.retain(|&own| seen.insert(own));
        self.work.update(|work| work + 4 * found.len() as u64);
        if !selection.condition.is_empty() {
            let alternatives: Vec<Vec<_>> = (selection.condition.iter())
                .map(|tests| tests.iter().map(|test| self.predicate(test)).collect())
                .collect();
            found.retain(|&own| {
                alternatives
                    .iter()
                    .any(|tests| tests.iter().all(|holds| holds(own)))
            });
        }
        found
    }

    /// A selection inside a test cannot name the candidate, so it is worked out once for all.
    fn predicate<'t>(&'t self, test: &'t Test) -> impl Fn(ElementId) -> bool + 't {
        let store = &*self.store;
        let selected: FxHashSet<ElementId> = match &test.wanted {
            Wanted::Elements(selection) => self.candidates(selection, None).into_iter().collect(),
            _ => FxHashSet::default(),
        };
        move |candidate| {
            let values = follow(store, vec![candidate], &test.path);
            let mut elements = values.iter().filter_map(|own| own.element());
            let holds = match &test.wanted {
                Wanted::Nothing => values.is_empty(),
                Wanted::Literals(texts) => texts
                    .iter()
                    .any(|text| values.iter().any(|&own| is_spelt(store, own, text))),
                Wanted::Elements(_) => elements.any(|own| selected.contains(&own)),
                Wanted::Class(class) => elements.any(|own| store.is_a(own, *class)),
            };
            holds != test.negated
        }
    }
}

/// The values at the end of a path. An element that lacks a feature on the way gives none.
fn follow(store: &Store, starts: Vec<ElementId>, path: &[Member]) -> Vec<Value> {
    let starts = starts.into_iter().map(Value::Element).collect();
    path.iter().fold(starts, |values: Vec<Value>, member| {
        let step = |value: &Value| {
            let element = value.element()?;
            Some(store.values(element, member.of(store, element)?))
        };
        let reached: Vec<Value> = values.iter().filter_map(step).flatten().copied().collect();
        store.distinct(&reached)
    })
}

fn is_spelt(store: &Store, value: Value, text: &str) -> bool {
    match value {
        Value::Literal(own) => {
            store
                .metamodel()
                .literal(store.metamodel()[own].owner, text)
                == Some(own)
        }
        Value::Integer(number) => text.trim().parse() == Ok(number),
        Value::Real(number) => text.trim().parse() == Ok(number),
        Value::Boolean(truth) => text.eq_ignore_ascii_case(&truth.to_string()),
        _ => store.spell(value) == text,
    }
}
