//! Traces what a contract has read back to the guards, bindings and helpers that it comes from.

use fixedbitset::FixedBitSet;
use model::{ClassId, ElementId, FeatureId, Metamodel};
use rustc_hash::{FxHashMap, FxHashSet};
use script::ast::{Expression, Form};
use syntax::Span;
use transform::{PartKind, Run, Transformation};

use crate::Evidence;
use crate::compile::holds;

/// What is worked out once for a transformation. Each list has an entry for each part.
pub struct Blame {
    /// The helpers that it names.
    calls: Vec<Vec<usize>>,
    /// For a target element, those of its rule's ancestors that it is merged with.
    merged: Vec<Vec<usize>>,
    /// That of its target element.
    classes: Vec<Option<ClassId>>,
}

/// The parts of a transformation that one verdict rests on.
#[derive(Clone, Debug, Default)]
pub struct Slice {
    pub involved: FixedBitSet,
    /// Those that wrote what was read, made an element without writing it, or turned away a
    /// violating element that no rule took.
    pub direct: FixedBitSet,
}

impl Blame {
    pub fn new(transformation: &Transformation) -> Blame {
        let (module, parts) = (&transformation.module, &transformation.parts);
        let mut names = Vec::new();
        let tops = module.rules.iter().flat_map(|rule| rule.expressions());
        (tops.chain(module.helpers.iter().map(|own| &own.body)))
            .for_each(|own| used(own, &mut names));
        let numbered = || parts.iter().enumerate();
        let calls = parts.iter().map(|part| {
            let is_used = |name: &str| {
                let mut inside = names.iter().filter(|own| holds(part.span, own.1));
                part.kind != PartKind::Target && inside.any(|own| own.0 == name)
            };
            let helpers = module.helpers.iter().filter(|own| is_used(&own.name.text));
            let is_part = |own: &transform::ast::Helper| {
                numbered()
                    .position(|(_, it)| it.kind == PartKind::Helper && holds(own.span, it.span))
            };
            helpers.filter_map(is_part).collect()
        });
        let merged = parts.iter().map(|part| {
            let Some(name) = variable(transformation, part) else {
                return Vec::new();
            };
            let line = std::iter::successors(part.rule, |&own| transformation.parent(own));
            let line: Vec<Option<usize>> = line.map(Some).collect();
            let merged = numbered().filter(|(_, other)| {
                line.contains(&other.rule) && variable(transformation, other) == Some(name)
            });
            merged.map(|(index, _)| index).collect()
        });
        let class =
            |part| (transformation.metamodels).class(&target_of(transformation, part)?.class.text);
        Blame {
            classes: parts.iter().map(class).collect(),
            calls: calls.collect(),
            merged: merged.collect(),
        }
    }

    /// The run has recorded its details.
    pub fn slice(&self, transformation: &Transformation, run: &Run, evidence: &Evidence) -> Slice {
        let (record, store) = (&run.record, &run.model.store);
        let mut slice = Slice::default();
        if let Some(place) = run.failure.as_ref().and_then(|own| own.span) {
            let parts = transformation.parts.iter().enumerate();
            let around = parts.filter(|(_, own)| holds(own.span, place));
            let innermost = around.min_by_key(|(_, own)| own.span.range().len());
            slice.direct.extend(innermost.map(|(index, _)| index));
        }
        let mut slots: FxHashSet<(ElementId, FeatureId)> = evidence.reads.clone();
        let mut unwritten = slots.clone();
        // To write one end of a pair of references is to write the other.
        for &(element, feature) in &evidence.reads {
            if let Some(opposite) = store.metamodel()[feature].opposite {
                let others = store
                    .values(element, feature)
                    .iter()
                    .filter_map(|own| own.element());
                slots.extend(others.map(|other| (other, opposite)));
            }
        }
        for write in record
            .writes
            .iter()
            .filter(|own| slots.contains(&(own.element, own.feature)))
        {
            unwritten.remove(&(write.element, write.feature));
            slice.direct.grow_and_insert(write.part);
        }
        unwritten.retain(|&(element, feature)| !store.is_set(element, feature));
        let mut neglected: FxHashMap<ElementId, Vec<FeatureId>> = FxHashMap::default();
        for (element, feature) in unwritten {
            neglected.entry(element).or_default().push(feature);
        }

        let mut violating: FxHashSet<ElementId> = evidence
            .violations
            .iter()
            .filter_map(|own| own.element)
            .collect();
        let mut touched: FxHashSet<ElementId> = evidence.reads.iter().map(|own| own.0).collect();
        touched.extend(&violating);
        for &(class, side) in &evidence.classes {
            touched.extend(
                store
                    .instances(class)
                    .filter(|&own| run.side(own) == Some(side)),
            );
        }
        let mut matched = touched.clone();
        for link in &record.links {
            let is_source_touched = link.sources.iter().any(|own| touched.contains(own));
            for (part, target) in &link.targets {
                if is_source_touched || touched.contains(target) {
                    slice.involved.extend(self.merged[*part].iter().copied());
                    matched.extend(&link.sources);
                }
                for &feature in neglected.get(target).into_iter().flatten() {
                    (slice.direct).extend(self.home(*part, feature, store.metamodel()));
                }
                link.sources
                    .iter()
                    .for_each(|own| _ = violating.remove(own));
            }
        }
        for guard in record
            .guards
            .iter()
            .filter(|own| matched.contains(&own.element))
        {
            slice.involved.grow_and_insert(guard.part);
            if !guard.holds && violating.contains(&guard.element) {
                slice.direct.grow_and_insert(guard.part);
            }
        }
        slice.involved.union_with(&slice.direct);
        for parts in [&mut slice.involved, &mut slice.direct] {
            self.add_helpers(parts, &record.parts);
        }
        slice
    }

    /// Where a missing binding belongs: in the most general of the merged target elements that
    /// has the feature.
    fn home(&self, part: usize, feature: FeatureId, metamodel: &Metamodel) -> Option<usize> {
        let typed = (self.merged[part].iter()).filter_map(|&own| Some((own, self.classes[own]?)));
        let able = typed.filter(|own| metamodel.conforms(own.1, metamodel[feature].owner));
        let most_general = able.min_by_key(|own| metamodel.lineage(own.1).len());
        most_general.map(|own| own.0)
    }

    fn add_helpers(&self, parts: &mut FixedBitSet, evaluated: &FixedBitSet) {
        let mut waiting: Vec<usize> = parts.ones().collect();
        while let Some(part) = waiting.pop() {
            for &helper in &self.calls[part] {
                if evaluated.contains(helper) && !parts.contains(helper) {
                    parts.grow_and_insert(helper);
                    waiting.push(helper);
                }
            }
        }
    }
}

/// The target element that a part is, or is a binding of.
pub(crate) fn target_of<'a>(
    transformation: &'a Transformation,
    part: &transform::Part,
) -> Option<&'a transform::ast::Target> {
    let targets = &transformation.module.rules[part.rule?].targets;
    targets.iter().find(|own| holds(own.span, part.span))
}

fn variable<'a>(transformation: &'a Transformation, part: &transform::Part) -> Option<&'a str> {
    let target = target_of(transformation, part).filter(|_| part.kind == PartKind::Target);
    Some(&target?.name.text)
}

/// Every name after a dot, which may be that of a helper.
fn used<'a>(expression: &'a Expression, names: &mut Vec<(&'a str, Span)>) {
    match &expression.form {
        Form::Feature(_, name) => names.push((&name.text, name.span)),
        Form::Call(call) => names.push((&call.name.text, call.name.span)),
        _ => {}
    }
    (expression.form.children().into_iter()).for_each(|own| used(own, names));
}
