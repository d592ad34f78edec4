//! Random models that are valid for a metamodel, from a seed.

mod draft;
mod values;

use std::sync::Arc;

use model::{ClassId, Feature, FeatureId, Metamodel, Model, Type, Value};
use mutation::Dice;
use script::Program;
use syntax::{Diagnostic, Sources, limits};
use vm::{Fuel, Machine};

use draft::Draft;

/// How many elements are drawn, in all, before the search for a valid model is given up.
const PATIENCE: usize = 50_000;

/// What checking one invariant on one element may use.
const INVARIANT_FUEL: u64 = 10_000_000;
const INVARIANT_MEMORY: u64 = 256 << 20;

#[derive(Clone, Debug)]
pub struct Generator {
    metamodel: Arc<Metamodel>,
    /// The classes of which a finite instance can be made.
    classes: Vec<ClassId>,
    /// For each class, the size of its smallest instance.
    costs: Vec<Option<usize>>,
    /// The class of the first root, and then those of further roots, for what it cannot hold.
    roots: Vec<ClassId>,
    /// The metamodel's OCL invariants.
    program: Program,
}

impl Generator {
    /// It makes instances of `classes` alone. By default, the root is the one that holds the most.
    pub fn new(
        metamodel: &Arc<Metamodel>,
        mut classes: Vec<ClassId>,
        root: Option<&str>,
    ) -> Result<Generator, Diagnostic> {
        classes.retain(|&own| !metamodel[own].is_abstract && !metamodel.is_runtime_only(own));
        let compiled = script::compile(Arc::clone(metamodel), &[]);
        let mut generator = Generator {
            metamodel: Arc::clone(metamodel),
            classes,
            costs: vec![None; metamodel.classes.len()],
            roots: Vec::new(),
            program: compiled.map_or_else(|_| Program::new(Arc::clone(metamodel)), |own| own.0),
        };
        generator.measure();
        generator.roots = match root {
            Some(name) => vec![generator.named(name)?],
            None => generator.choose_roots(),
        };
        if generator.roots.is_empty() {
            let message = format!(
                "no class of `{}` can be the root of a model",
                metamodel.name()
            );
            return Err(Diagnostic::error(None, message)
                .hint("a root is not abstract, needs no container, and need not contain itself"));
        }
        Ok(generator)
    }

    /// The XMI of a model with `size` elements, or as near as the metamodel allows. Each `number`
    /// gives another model for the same seed.
    pub fn xmi(&self, seed: u64, number: u64, size: usize) -> Result<String, Diagnostic> {
        let (mut dice, mut drawn) = (Dice::new(seed, [number]), 0);
        let size = size.clamp(1, limits::ELEMENTS / 2);
        loop {
            let (mut model, roots) = Draft::new(self, &mut dice, size).finish();
            let mut sources = Sources::default();
            model.add_document(sources.add("", ""), roots);
            drawn += model.store.element_count().max(50);
            match self.flaw(&mut model) {
                None => return Ok(model::write_xmi(&model, &sources, "")),
                Some(flaw) if drawn >= PATIENCE => {
                    return Err(
                        flaw.hint("try a smaller size or another root, or write the inputs")
                    );
                }
                Some(_) => {}
            }
        }
    }

    /// The features that a model's file sets.
    fn features(&self, class: ClassId) -> impl Iterator<Item = (FeatureId, &Feature)> {
        let all = self.metamodel.features_of(class).iter();
        let all = all.map(|&id| (id, &self.metamodel[id]));
        all.filter(|&(id, own)| self.metamodel.is_saved(id) && !own.dynamic)
    }

    /// The classes whose instances a reference can hold.
    fn fitting(&self, ty: Type) -> impl Iterator<Item = ClassId> {
        (self.classes.iter().copied()).filter(move |&class| self.metamodel.fits(class, ty))
    }

    /// Whether an instance can be in a containment, or at the top, with the containers it requires.
    fn can_be_in(&self, class: ClassId, place: Option<FeatureId>) -> bool {
        self.metamodel.features_of(class).iter().all(|&id| {
            let own = &self.metamodel[id];
            own.lower == 0 || !self.metamodel.is_container(id) || own.opposite == place
        })
    }

    fn children(&self, feature: FeatureId) -> impl Iterator<Item = ClassId> {
        let all = self.fitting(self.metamodel[feature].ty);
        all.filter(move |&class| self.can_be_in(class, Some(feature)))
    }

    /// Finds the smallest instances, and drops the classes that have none.
    fn measure(&mut self) {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for class in self.classes.clone() {
                let features = self.features(class);
                let mut required = features.filter(|(_, own)| own.containment && own.lower > 0);
                let cost = required.try_fold(1_usize, |sum, (id, own)| {
                    let each = self
                        .children(id)
                        .filter_map(|own| self.costs[own.index()])
                        .min()?;
                    sum.checked_add(each.checked_mul(own.lower as usize)?)
                });
                drop(required);
                let cost = cost.filter(|&own| own <= limits::ELEMENTS / 4);
                changed |= std::mem::replace(&mut self.costs[class.index()], cost) != cost;
            }
        }
        self.classes.retain(|own| self.costs[own.index()].is_some());
    }

    fn choose_roots(&self) -> Vec<ClassId> {
        let free = (self.classes.iter()).filter(|&&class| self.can_be_in(class, None));
        let mut reaches: Vec<_> = free.map(|&class| self.reach(class)).collect();
        reaches.sort_by_key(|reach| std::cmp::Reverse(reach.len()));
        let (mut roots, mut reached) = (Vec::new(), Vec::new());
        for reach in reaches {
            if !reached.contains(&reach[0]) {
                roots.push(reach[0]);
                reached.extend(reach);
            }
        }
        roots
    }

    /// A class, and all that its instances can contain at any depth.
    fn reach(&self, class: ClassId) -> Vec<ClassId> {
        let (mut all, mut done) = (vec![class], 0);
        let mut is_known = vec![false; self.metamodel.classes.len()];
        let mut is_followed = vec![false; self.metamodel.features.len()];
        is_known[class.index()] = true;
        while let Some(&next) = all.get(done) {
            for (id, own) in self.features(next) {
                if own.containment && !std::mem::replace(&mut is_followed[id.index()], true) {
                    let is_new =
                        |own: &ClassId| !std::mem::replace(&mut is_known[own.index()], true);
                    all.extend(self.children(id).filter(is_new));
                }
            }
            done += 1;
        }
        all
    }

    fn named(&self, name: &str) -> Result<ClassId, Diagnostic> {
        let names = self.classes.iter().map(|&own| &self.metamodel[own].name);
        let position = names.clone().position(|own| own == name);
        position.map(|at| self.classes[at]).ok_or_else(|| {
            let message = format!("there is no class `{name}` of which a model can be made");
            Diagnostic::error(None, message).suggest(name, names)
        })
    }

    /// The first bound or invariant that a model breaks.
    fn flaw(&self, model: &mut Model) -> Option<Diagnostic> {
        let (store, metamodel) = (&mut model.store, &*self.metamodel);
        store.keep();
        let mut machine = Machine::new(INVARIANT_MEMORY);
        for element in store.attached().collect::<Vec<_>>() {
            let class = store.class(element);
            for (id, feature) in self.features(class) {
                let count = store.values(element, id).len() as u32;
                if count < feature.lower || feature.upper.is_some_and(|upper| count > upper) {
                    let (class, name) = (&metamodel[class].name, &feature.name);
                    let message =
                        format!("no model was found within the bounds of `{class}.{name}`");
                    return Some(Diagnostic::error(feature.span, message));
                }
            }
            for &id in &self.program.invariants {
                let (invariant, own) = (&self.program[id], [Value::Element(element)]);
                let fuel = &mut Fuel::new(INVARIANT_FUEL);
                if metamodel.conforms(class, invariant.class)
                    && let value = machine.evaluate(&self.program, store, id, &own, fuel)
                    && !matches!(value, Ok(Value::Boolean(true)))
                {
                    let message = format!("no model was found in which `{}` holds", invariant.name);
                    return Some(Diagnostic::error(invariant.span, message));
                }
            }
        }
        None
    }
}
