//! Inheritance among rules.

use script::ast;
use syntax::{Diagnostic, limits};

use crate::ast::{Binding, Rule, RuleKind, Source, Target};

/// A module's rules, each with its parent.
#[derive(Clone, Copy)]
pub(crate) struct Family<'a> {
    pub(crate) rules: &'a [Rule],
    pub(crate) parents: &'a [Option<usize>],
}

/// A rule with all that it inherits. Its variables are its sources, `using` and targets in turn.
pub(crate) struct Merged<'a> {
    pub(crate) sources: Vec<&'a Source>,
    pub(crate) using: Vec<&'a ast::Binding>,
    pub(crate) targets: Vec<(&'a Target, Vec<&'a Binding>)>,
}

/// The parent of each rule. One that cannot be its parent is reported, and left out.
pub(crate) fn parents(rules: &[Rule], errors: &mut Vec<Diagnostic>) -> Vec<Option<usize>> {
    let mut parents = vec![None; rules.len()];
    for (index, rule) in rules.iter().enumerate() {
        let named = |name: &str| rules.iter().position(|own| own.name.text == name);
        if let Some(twin) = named(&rule.name.text).filter(|&first| first != index) {
            let message = format!("there are two rules named `{}`", rule.name.text);
            let error = Diagnostic::error(rule.name.span, message);
            errors.push(error.note(rules[twin].name.span, "the other one"));
        }
        let Some(name) = &rule.parent else { continue };
        let error = |message: String| Diagnostic::error(name.span, message);
        let Some(parent) = named(&name.text) else {
            let error = error(format!("there is no rule `{}`", name.text));
            errors.push(error.suggest(&name.text, rules.iter().map(|own| &own.name.text)));
            continue;
        };
        let above: Vec<usize> = std::iter::successors(Some(parent), |&own| parents[own]).collect();
        let is_lazy = |own: &Rule| matches!(own.kind, RuleKind::Lazy | RuleKind::UniqueLazy);
        let has = |rule: &Rule, source: &Source| {
            (rule.sources.iter()).any(|own| own.name.text == source.name.text)
        };
        let inherited = &rules[parent];
        let lost = inherited.sources.iter().find(|own| !has(rule, own));
        let adds = rule.sources.iter().any(|own| !has(inherited, own));
        errors.push(if above.contains(&index) {
            error(format!("`{}` would extend itself", rule.name.text))
        } else if inherited.kind.is_called() || is_lazy(inherited) != is_lazy(rule) {
            error(format!("`{}` is a rule of another kind", name.text))
        } else if let Some(lost) = lost.filter(|_| adds) {
            let (own, lost) = (&rule.name.text, &lost.name.text);
            error(format!(
                "`{own}` lacks the source element `{lost}` of this rule"
            ))
            .hint("give source elements the names that they have in the parent")
        } else if adds && is_lazy(rule) {
            error("a lazy rule has no more source elements than the one that it extends".into())
        } else {
            parents[index] = Some(parent);
            continue;
        });
    }
    let family = Family {
        rules,
        parents: &parents,
    };
    let is_deep = |&rule: &usize| family.lineage(rule).nth(limits::NESTING).is_some();
    let deep = (0..rules.len()).find(is_deep);
    errors.extend(deep.map(|rule| syntax::Parser::too_deep(rules[rule].name.span)));
    parents
}

impl<'a> Family<'a> {
    /// The rule, and then its ancestors.
    pub(crate) fn lineage(self, rule: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(rule), move |&own| self.parents[own])
    }

    pub(crate) fn children(self, rule: usize) -> impl Iterator<Item = usize> {
        (0..self.rules.len()).filter(move |&own| self.parents[own] == Some(rule))
    }

    /// What is nearer overrides what has the same name. Targets and bindings that are nearer come
    /// first, and the rest stays in the order of the ancestors, on which it may depend.
    pub(crate) fn merged(self, rule: usize) -> Merged<'a> {
        let lineage: Vec<&Rule> = self.lineage(rule).map(|own| &self.rules[own]).collect();
        let (mut sources, mut using) = (Vec::new(), Vec::new());
        for rule in lineage.iter().rev() {
            merge(&mut sources, &rule.sources, |own| &own.name.text);
            merge(&mut using, &rule.using, |own| &own.variable.name.text);
        }
        let mut targets: Vec<(&Target, Vec<&Binding>)> = Vec::new();
        for rule in lineage {
            let nearer = targets.len();
            for target in &rule.targets {
                let mut known = targets[..nearer].iter_mut();
                match known.find(|(own, _)| own.name.text == target.name.text) {
                    Some((_, bindings)) => {
                        let mut inherited: Vec<&Binding> = target.bindings.iter().collect();
                        inherited.retain(|new| {
                            (bindings.iter()).all(|own| own.feature.text != new.feature.text)
                        });
                        bindings.append(&mut inherited);
                    }
                    None => targets.push((target, target.bindings.iter().collect())),
                }
            }
        }
        Merged {
            sources,
            using,
            targets,
        }
    }
}

/// Puts each item in the place of an inherited one of its name, or else at the end.
fn merge<'a, T>(all: &mut Vec<&'a T>, items: &'a [T], name: impl Fn(&T) -> &String) {
    let inherited = all.len();
    for item in items {
        match (all[..inherited].iter_mut()).find(|own| name(own) == name(item)) {
            Some(known) => *known = item,
            None => all.push(item),
        }
    }
}
