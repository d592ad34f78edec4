//! Finds the rules that conflict or can never apply, from the metamodel alone.

use fixedbitset::FixedBitSet;
use model::{ClassId, Metamodel, Type};
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::{Diagnostic, limits};

use super::{Contents, Effect, Quantity, Rule, Rules};

pub(super) fn check(rules: &Rules, metamodel: &Metamodel) -> Vec<Diagnostic> {
    let lint = Lint { rules, metamodel };
    let mut diagnostics = lint.clashes();
    let warnings = rules.iter().filter_map(|(_, rule)| {
        let idle = lint.never_applies(rule).map(|why| never(rule, &why));
        idle.or_else(|| lint.overruled(rule))
    });
    diagnostics.extend(warnings.take(limits::DIAGNOSTICS));
    diagnostics.dedup();
    diagnostics
}

impl Rules {
    /// Warns of the rules that wait for coverage which no step can ever start. `takes_steps`
    /// tells whether a class has or inherits a `@step` operation.
    pub fn check_reach(
        &self,
        metamodel: &Metamodel,
        takes_steps: impl Fn(ClassId) -> bool,
    ) -> Vec<Diagnostic> {
        let lint = Lint {
            rules: self,
            metamodel,
        };
        let mut coverable = FixedBitSet::with_capacity(metamodel.classes.len());
        coverable.extend(
            metamodel
                .class_ids()
                .filter(|&id| takes_steps(id))
                .map(ClassId::index),
        );
        let flow = |(_, rule)| Some((rule, lint.flow(rule)?));
        let mut waiting: Vec<_> = self.iter().filter_map(flow).collect();
        loop {
            let before = waiting.len();
            waiting.retain(|(_, (from, to))| {
                let waits = from.is_disjoint(&coverable);
                if !waits {
                    coverable.union_with(to);
                }
                waits
            });
            if waiting.len() == before {
                break;
            }
        }
        let reported = waiting
            .iter()
            .filter(|(rule, _)| lint.never_applies(rule).is_none());
        let mut warnings: Vec<_> = reported
            .map(|(rule, _)| {
                let context = &metamodel[rule.context].name;
                let what = match rule.effect {
                    Effect::Covers(..) => format!("any `{context}`"),
                    _ => format!("these contents of `{context}`"),
                };
                never(rule, &format!("no step and no other rule covers {what}"))
            })
            .collect();
        warnings.dedup();
        warnings
    }
}

fn never(rule: &Rule, why: &str) -> Diagnostic {
    Diagnostic::warning(rule.span, format!("this rule can never apply: {why}"))
}

struct Lint<'a> {
    rules: &'a Rules,
    metamodel: &'a Metamodel,
}

impl Lint<'_> {
    /// The branch rules that are sure to select the same elements. The others show in a run.
    fn clashes(&self) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        let mut reported = FxHashSet::default();
        for class in self.loadable(Type::Element) {
            let mut by_condition = FxHashMap::default();
            for (id, rule) in self.rules.of(class).filter(|(_, rule)| rule.is_branching()) {
                let condition = rule.condition.as_ref().map(|query| query.text.trim());
                let first = *by_condition.entry(condition).or_insert(id);
                if first != id && reported.len() < limits::DIAGNOSTICS && reported.insert(id) {
                    let what = format!("the same `{}` elements", self.metamodel[class].name);
                    errors.push(crate::branches::clash(self.rules.get(first), rule, &what));
                }
            }
        }
        errors
    }

    fn never_applies(&self, rule: &Rule) -> Option<String> {
        let metamodel = self.metamodel;
        let context = &metamodel[rule.context].name;
        let own = Type::Class(rule.context);
        if !self
            .loadable(own)
            .any(|class| rule.applies_to(class, metamodel))
        {
            return Some(if metamodel.is_runtime_only(rule.context) {
                format!("`{context}` exists only at run time, and so is not counted")
            } else {
                format!("`{context}` is abstract, and the rule reaches no subclass with instances")
            });
        }
        match &rule.effect {
            Effect::CoveredBy(_, Contents::Descendants(None)) => {
                let is_leaf = self.children(own).next().is_none();
                is_leaf.then(|| format!("`{context}` contains nothing"))
            }
            Effect::IgnoreIf {
                inside: true,
                containers,
            } => {
                let mut children = containers
                    .iter()
                    .flat_map(|&of| self.children(Type::Class(of)));
                let fits = children.any(|child| metamodel.conforms(child, rule.context));
                let names = containers
                    .iter()
                    .map(|&class| metamodel[class].name.as_str());
                let names = crate::reason::alternatives(names);
                (!fits).then(|| format!("no `{context}` can stand directly in {names}"))
            }
            _ => None,
        }
    }

    /// An inclusion rule that another rule makes pointless.
    fn overruled(&self, rule: &Rule) -> Option<Diagnostic> {
        if let Effect::CoveredBy(Quantity::All, contents) = rule.effect {
            let weaker = Effect::CoveredBy(Quantity::One, contents);
            if let Some(other) = self.unconditional(rule.context, |effect| *effect == weaker) {
                let message = "this rule asks for all of the contents, but another for just one";
                return Some(
                    Diagnostic::warning(rule.span, message).note(other.span, "one is enough here"),
                );
            }
        }
        let covered = match rule.effect {
            Effect::Covers(reference, _) => self.metamodel[reference].ty,
            Effect::CoveredBy(..) => Type::Class(rule.context),
            _ => return None,
        };
        let ignores = |effect: &Effect| matches!(effect, Effect::Ignore { .. });
        let ignoring = self
            .loadable(covered)
            .map(|class| self.unconditional(class, ignores));
        let other = *ignoring.collect::<Option<Vec<_>>>()?.first()?;
        let name = self.metamodel.type_name(covered);
        let message = format!("this rule covers `{name}`, but every `{name}` is ignored");
        let warning =
            Diagnostic::warning(rule.span, message).note(other.span, "it is ignored here");
        Some(warning.hint("ignoring wins, though an ignored element still passes coverage on"))
    }

    fn unconditional(&self, class: ClassId, is_it: impl Fn(&Effect) -> bool) -> Option<&Rule> {
        let mut rules = self.rules.of(class).map(|(_, rule)| rule);
        rules.find(|rule| rule.condition.is_none() && is_it(&rule.effect))
    }

    /// The classes that an inclusion rule takes coverage from, and those that it gives it to.
    fn flow(&self, rule: &Rule) -> Option<(FixedBitSet, FixedBitSet)> {
        let set = |ty| {
            self.loadable(ty)
                .map(ClassId::index)
                .collect::<FixedBitSet>()
        };
        let own = Type::Class(rule.context);
        let type_of = |reference: model::FeatureId| self.metamodel[reference].ty;
        let from = match rule.effect {
            Effect::Covers(reference, _) => return Some((set(own), set(type_of(reference)))),
            Effect::CoveredBy(_, Contents::Children(reference)) => set(type_of(reference)),
            Effect::CoveredBy(_, Contents::Descendants(below)) => {
                self.with_descendants(match below {
                    Some(reference) => self.loadable(type_of(reference)).collect(),
                    None => self.children(own).collect(),
                })
            }
            _ => return None,
        };
        Some((from, set(own)))
    }

    fn with_descendants(&self, mut pending: Vec<ClassId>) -> FixedBitSet {
        let mut found = FixedBitSet::with_capacity(self.metamodel.classes.len());
        while let Some(class) = pending.pop() {
            if !found.put(class.index()) {
                pending.extend(self.direct_children(class));
            }
        }
        found
    }

    /// The classes of what can stand directly in an element of a type.
    fn children(&self, ty: Type) -> impl Iterator<Item = ClassId> {
        self.loadable(ty)
            .flat_map(|class| self.direct_children(class))
    }

    fn direct_children(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        let features = self
            .metamodel
            .features_of(class)
            .iter()
            .map(|&id| &self.metamodel[id]);
        let containments = features.filter(|feature| feature.containment);
        containments.flat_map(|feature| self.loadable(feature.ty))
    }

    /// The classes that an element of a type can have in a model file.
    fn loadable(&self, ty: Type) -> impl Iterator<Item = ClassId> {
        let metamodel = self.metamodel;
        metamodel.class_ids().filter(move |&class| {
            metamodel.fits(class, ty)
                && !metamodel[class].is_abstract
                && !metamodel.is_runtime_only(class)
        })
    }
}
