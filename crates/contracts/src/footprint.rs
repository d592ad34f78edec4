//! Footprints, and how well that of a contract matches that of a rule (Burgueño et al. 2015).

use std::collections::BTreeSet;

use model::{ClassId, Metamodel};
use script::Ty;
use syntax::Span;
use transform::ast::Rule;
use transform::{Side, Transformation};

use crate::mentions::{Mention, Mentions, Types, side_of};

/// The classes and features that a rule or a contract mentions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Footprint(BTreeSet<Item>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item {
    pub side: Side,
    pub class: ClassId,
    pub feature: Option<String>,
}

/// In the embedding variant a rule has the footprints of its ancestors too, and a contract leaves
/// out what it repeats from those that it deepens.
#[derive(Clone, Debug)]
pub struct Footprints<T> {
    pub plain: T,
    pub embedding: T,
}

/// One cell of each of the three matching tables.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Matching {
    /// The overlap as a share of the contract's footprint.
    pub cc: f64,
    /// The overlap as a share of the rule's.
    pub rc: f64,
    /// The overlap as a share of their union.
    pub rcr: f64,
}

impl Footprint {
    /// Those of each rule. Helpers are not followed.
    pub fn of_rules(transformation: &Transformation) -> Footprints<Vec<Footprint>> {
        let metamodel = &transformation.metamodels.metamodel;
        let rules = transformation.module.rules.iter();
        let (plain, patterns): (Vec<Footprint>, Vec<_>) =
            rules.map(|rule| of_rule(transformation, rule)).unzip();
        let embed = |rule: usize| {
            let line = std::iter::successors(Some(rule), |&own| transformation.parent(own));
            let mut items = BTreeSet::<Item>::new();
            for own in line.collect::<Vec<_>>().into_iter().rev() {
                // What a rule inherits counts under its own classes too.
                for item in items.clone() {
                    let heirs = patterns[own].iter().filter(|&&(class, side)| {
                        side == item.side && metamodel.conforms(class, item.class)
                    });
                    items.extend(heirs.map(|&(class, _)| item.under(class)));
                }
                items.extend(plain[own].0.iter().cloned());
            }
            Footprint(items)
        };
        let embedding = (0..plain.len()).map(embed).collect();
        Footprints { plain, embedding }
    }

    /// A class counts with its topmost superclasses, and a feature under its owner too.
    pub(crate) fn of<'a>(metamodel: &Metamodel, all: impl Iterator<Item = &'a Mention>) -> Self {
        let mut items = BTreeSet::new();
        for mention in all {
            let mut item = Item {
                side: mention.side,
                class: mention.class,
                feature: None,
            };
            if mention.counts_class {
                let above = metamodel.lineage(item.class).iter().copied();
                let topmost = above.filter(|&own| metamodel[own].supertypes.is_empty());
                items.extend(topmost.chain([item.class]).map(|class| item.under(class)));
            }
            if let Some(feature) = mention.feature.map(|own| &metamodel[own]) {
                item.feature = Some(feature.name.clone());
                items.extend([item.under(feature.owner), item]);
            }
        }
        Footprint(items)
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.0.iter()
    }

    /// `self` is the contract's.
    pub fn matching(&self, rule: &Footprint, metamodel: &Metamodel) -> Matching {
        let common = self.0.intersection(&rule.0).count();
        let overlap = common as f64 + indirect(&self.0 - &rule.0, &rule.0 - &self.0, metamodel);
        let share = |size: usize| overlap / size.max(1) as f64;
        Matching {
            cc: share(self.0.len()),
            rc: share(rule.0.len()),
            rcr: share(self.0.len() + rule.0.len() - common),
        }
    }
}

impl Item {
    fn under(&self, class: ClassId) -> Item {
        Item {
            class,
            ..self.clone()
        }
    }

    /// As a plain contract would write it, such as `SrcClass.name`.
    pub fn spell(&self, metamodel: &Metamodel) -> String {
        let prefix = if self.side == Side::Source {
            "Src"
        } else {
            "Trg"
        };
        let feature = self.feature.as_ref().map(|name| format!(".{name}"));
        [
            prefix,
            &metamodel[self.class].name,
            &feature.unwrap_or_default(),
        ]
        .concat()
    }
}

/// Also gives the classes of its patterns.
fn of_rule(transformation: &Transformation, rule: &Rule) -> (Footprint, Vec<(ClassId, Side)>) {
    let (mut mentions, mut patterns) = (Mentions::new(transformation), Vec::new());
    for source in &rule.sources {
        patterns.extend(mentions.named(&source.ty.name, Some(Side::Source)));
    }
    for target in &rule.targets {
        mentions
            .variables
            .push((target.name.text.clone(), Side::Target));
        if let Some((class, side)) = mentions.named(&target.class, Some(Side::Target)) {
            patterns.push((class, side));
            for binding in &target.bindings {
                mentions.feature(class, side, &binding.feature, true);
            }
        }
    }
    for expression in rule.expressions() {
        mentions.walk(expression);
    }
    for (object, binding) in rule.assignments() {
        mentions.navigation(object, &binding.feature);
    }
    let metamodel = &transformation.metamodels.metamodel;
    (Footprint::of(metamodel, mentions.found.iter()), patterns)
}

impl Types for Transformation {
    fn metamodel(&self) -> &Metamodel {
        &self.metamodels.metamodel
    }

    fn type_of(&self, span: Span) -> Option<&Ty> {
        Transformation::type_of(self, span)
    }

    fn class(&self, name: &str) -> Option<(ClassId, Side)> {
        let class = name.contains('!').then(|| self.metamodels.class(name))??;
        Some((class, Side::Source))
    }

    fn side(&self, class: ClassId, likely: Side) -> Side {
        side_of(self, class, likely)
    }
}

/// Pairs off the items whose classes are of one family and whose features have one name.
fn indirect(mut own: BTreeSet<Item>, mut other: BTreeSet<Item>, metamodel: &Metamodel) -> f64 {
    let attributes = |item: &Item| {
        let features = metamodel.features_of(item.class).iter();
        features
            .filter(|&&it| !metamodel[it].is_reference())
            .count()
    };
    let mut total = 0.0;
    for item in own.clone() {
        if !own.contains(&item) {
            continue;
        }
        let mut family: Vec<ClassId> = metamodel.subclasses(item.class).collect();
        family.sort_by_key(|&class| std::cmp::Reverse(metamodel.lineage(class).len()));
        family.extend(&metamodel.lineage(item.class)[1..]);
        let relatives = |left: &BTreeSet<Item>| -> Vec<Item> {
            let kin = family.iter().map(|&class| item.under(class));
            kin.filter(|it| left.contains(it)).collect()
        };
        for (ours, theirs) in relatives(&own).into_iter().zip(relatives(&other)) {
            let (a, b) = (attributes(&ours), attributes(&theirs));
            total += a.min(b) as f64 / a.max(b).max(1) as f64;
            own.remove(&ours);
            other.remove(&theirs);
        }
    }
    total
}
