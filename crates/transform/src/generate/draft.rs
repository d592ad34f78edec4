//! One attempt at a model: first its tree, then its references.

use model::{ClassId, ElementId, Feature, FeatureId, Model, Value};
use mutation::Dice;
use rustc_hash::FxHashMap;

use super::{Generator, values};

/// How often a target is drawn for a reference before one is made for it.
const DRAWS: usize = 12;

pub(super) struct Draft<'a> {
    generator: &'a Generator,
    dice: &'a mut Dice,
    size: usize,
    model: Model,
    roots: Vec<ElementId>,
    /// The containments that may have room. `None` stands for a further root.
    open: Vec<Option<(ElementId, FeatureId)>>,
    /// The instances of each class, in the order of their creation.
    instances: Vec<Vec<ElementId>>,
    /// The classes that each reference can hold.
    choices: FxHashMap<FeatureId, Vec<ClassId>>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(generator: &'a Generator, dice: &'a mut Dice, size: usize) -> Draft<'a> {
        Draft {
            generator,
            dice,
            size,
            model: Model::new(generator.metamodel.clone()),
            roots: Vec::new(),
            open: Vec::new(),
            instances: vec![Vec::new(); generator.metamodel.classes.len()],
            choices: FxHashMap::default(),
        }
    }

    pub(super) fn finish(mut self) -> (Model, Vec<ElementId>) {
        let generator = self.generator;
        self.plant(generator.roots[0], None);
        self.open
            .extend((generator.roots.len() > 1).then_some(None));
        while self.count() < self.size && !self.open.is_empty() {
            let at = self.dice.below(self.open.len());
            let class = match self.open[at] {
                Some(place) if self.has_room(place) => self.child_class(place.1),
                Some(_) => None,
                None => self.dice.pick(&generator.roots[1..]).copied(),
            };
            match class {
                Some(class) => drop(self.plant(class, self.open[at])),
                None => drop(self.open.swap_remove(at)),
            }
        }
        // What is required goes first, since an optional reference could take its only target.
        for is_required in [true, false] {
            let mut next = 0;
            while next < self.count() {
                self.refer(ElementId(next as u32), is_required);
                next += 1;
            }
        }
        (self.model, self.roots)
    }

    /// Makes an element, with all that it must contain.
    fn plant(&mut self, class: ClassId, place: Option<(ElementId, FeatureId)>) -> ElementId {
        let (generator, first) = (self.generator, ElementId(self.count() as u32));
        let mut pending = vec![(class, place)];
        while let Some((class, place)) = pending.pop() {
            let element = self.model.store.create(class);
            self.instances[class.index()].push(element);
            match place {
                Some(place) => self.connect(place, element),
                None => self.roots.push(element),
            }
            for (id, feature) in generator.features(class) {
                if !feature.is_reference() {
                    let number = self.instances[class.index()].len();
                    values::fill(&mut self.model.store, self.dice, element, id, number);
                } else if feature.containment {
                    self.open.push(Some((element, id)));
                    let children = (0..feature.lower).filter_map(|_| self.child_class(id));
                    pending.extend(children.map(|child| (child, Some((element, id)))));
                }
            }
        }
        first
    }

    /// Any class while the model has room for it, and otherwise one of the smallest.
    fn child_class(&mut self, feature: FeatureId) -> Option<ClassId> {
        let (costs, room) = (
            &self.generator.costs,
            self.size.saturating_sub(self.count()),
        );
        let mut classes = self.choices(feature).to_vec();
        let least = classes.iter().map(|own| costs[own.index()]).min()?;
        classes.retain(|own| costs[own.index()] <= least.max(Some(room)));
        self.dice.pick(&classes).copied()
    }

    fn refer(&mut self, element: ElementId, is_required: bool) {
        let generator = self.generator;
        for (id, feature) in generator.features(self.model.store.class(element)) {
            if !feature.is_reference() || feature.containment {
                continue;
            }
            let wanted = if is_required {
                let held = self.model.store.values(element, id).len();
                (feature.lower as usize).saturating_sub(held)
            } else if feature
                .opposite
                .is_some_and(|back| back < id && generator.metamodel.is_saved(back))
            {
                0
            } else {
                self.dice.below(if feature.is_many() { 3 } else { 2 })
            };
            for _ in 0..wanted {
                let drawn = (0..DRAWS).find_map(|_| self.draw(element, id, feature, is_required));
                let target = drawn.or_else(|| is_required.then(|| self.make_target(id)).flatten());
                match target.filter(|_| self.has_room((element, id))) {
                    Some(target) => self.connect((element, id), target),
                    None => break,
                }
            }
        }
    }

    /// An optional reference among elements of one kind leads to an earlier one. So there is no
    /// cycle of, say, superclasses, on which a sound transformation would never end.
    fn draw(
        &mut self,
        element: ElementId,
        id: FeatureId,
        feature: &Feature,
        is_required: bool,
    ) -> Option<ElementId> {
        let classes = self.choices(id).to_vec();
        let all = || classes.iter().map(|class| &self.instances[class.index()]);
        let mut at = self.dice.below(all().map(Vec::len).sum());
        let found = all().find_map(|own| {
            let found = own.get(at).copied();
            at = at.saturating_sub(own.len());
            found
        })?;
        let store = &self.model.store;
        let may_cycle = store.is_a(found, feature.owner) && found >= element;
        let is_held = (store.values(element, id).iter()).any(|own| own.element() == Some(found));
        let is_free = feature
            .opposite
            .is_none_or(|back| self.has_room((found, back)));
        (is_free && !is_held && (is_required || !may_cycle)).then_some(found)
    }

    /// Makes an element for a reference that has found none, where there is room for it.
    fn make_target(&mut self, reference: FeatureId) -> Option<ElementId> {
        let (generator, classes) = (self.generator, self.choices(reference).to_vec());
        if self.count() > 2 * self.size + 100 {
            return None;
        }
        let class = *self.dice.pick(&classes)?;
        let holds = |&(element, id): &(ElementId, FeatureId)| {
            generator.metamodel.fits(class, generator.metamodel[id].ty)
                && generator.can_be_in(class, Some(id))
                && self.has_room((element, id))
        };
        let place = self.open.iter().flatten().copied().find(holds);
        (place.is_some() || generator.can_be_in(class, None)).then(|| self.plant(class, place))
    }

    fn choices(&mut self, id: FeatureId) -> &[ClassId] {
        let (generator, feature) = (self.generator, &self.generator.metamodel[id]);
        self.choices
            .entry(id)
            .or_insert_with(|| match feature.containment {
                true => generator.children(id).collect(),
                false => generator.fitting(feature.ty).collect(),
            })
    }

    /// An edit that the store refuses leaves a gap, which the check of the whole model finds.
    fn connect(&mut self, (element, id): (ElementId, FeatureId), target: ElementId) {
        let (store, target) = (&mut self.model.store, Value::Element(target));
        let _ = match self.generator.metamodel[id].is_many() {
            true => store.add(element, id, target),
            false => store.set(element, id, target),
        };
    }

    fn has_room(&self, (element, id): (ElementId, FeatureId)) -> bool {
        let count = self.model.store.values(element, id).len();
        (self.generator.metamodel[id].upper).is_none_or(|upper| count < upper as usize)
    }

    fn count(&self) -> usize {
        self.model.store.element_count()
    }
}
