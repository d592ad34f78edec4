//! Which branches there are, and which of them a test took.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use model::{ElementId, Value};
use rustc_hash::FxHashSet;
use syntax::{Diagnostic, Name};

use crate::measure::Facts;
use crate::recorder::{WAYS, Ways};
use crate::rules::{Effect, Rule};
use crate::{Branch, Queries, Recorder, Subject};

/// The branches by the number of their point, and then in the order of their rule.
pub(crate) fn measure(
    facts: &Facts,
    stepped: &FixedBitSet,
    recorder: &Recorder,
    queries: &mut dyn Queries,
) -> Result<Vec<Branch>, Diagnostic> {
    let subject = facts.subject;
    let mut branches = Vec::new();
    if !subject.rules.iter().any(|(_, rule)| rule.is_branching()) {
        return Ok(branches);
    }
    let entered = subject.with_containers(stepped);
    let can_step = subject.with_containers(&(stepped | &subject.stepping));
    for (point, element) in subject.elements().enumerate() {
        let mut rules = facts
            .rules(point)
            .filter_map(|(_, rule)| match &rule.effect {
                Effect::Branches { queries, has_else } => Some((rule, queries, *has_else)),
                _ => None,
            });
        let Some((rule, explicit, has_else)) = rules.next() else {
            continue;
        };
        if let Some((other, ..)) = rules.next() {
            let model = queries.model();
            let error = clash(rule, other, &format!("`{}`", model.store.label(element)));
            return Err(error.note(model.span(element), "this is the element"));
        }
        let targets = targets(subject, rule, explicit, element, queries)?;
        let falls_through = || match recorder.ways(element) {
            Some(ways) => avoids(subject, ways, &targets).ok_or_else(|| too_many_ways(rule)),
            None => Ok(false),
        };
        // A branch in which nothing can take a step leaves the same trace as `else`.
        let is_silent = |target: usize| !can_step.contains(target);
        let fell_through = (has_else || targets.iter().copied().any(is_silent)) && falls_through()?;
        let counted = targets.iter().filter(|&&target| target < subject.counted);
        branches.extend(counted.map(|&target| Branch {
            point,
            target: Some(target),
            covered: entered.contains(target) || is_silent(target) && fell_through,
        }));
        branches.extend(has_else.then_some(Branch {
            point,
            target: None,
            covered: fell_through,
        }));
    }
    Ok(branches)
}

pub(crate) fn clash(first: &Rule, second: &Rule, what: &str) -> Diagnostic {
    Diagnostic::error(second.span, format!("two branch rules select {what}"))
        .note(first.span, "this is the other rule")
        .hint("give them `when` conditions that exclude each other")
}

fn too_many_ways(rule: &Rule) -> Diagnostic {
    let message = format!(
        "cannot tell whether `else` was taken: a test passed through one point of this rule \
         in more than the limit of {WAYS} different ways"
    );
    Diagnostic::error(rule.span, message)
}

/// The loaded elements that a rule's queries give for one point, each once.
fn targets(
    subject: &Subject,
    rule: &Rule,
    explicit: &[Name],
    point: ElementId,
    queries: &mut dyn Queries,
) -> Result<Vec<usize>, Diagnostic> {
    let mut targets = Vec::new();
    for query in explicit {
        let value = queries.evaluate(rule.context, point, query);
        let value = value.map_err(|error| error.or_at(query.span))?;
        let store = &queries.model().store;
        let values = store.spread(&value);
        let fits =
            |value: &Value| matches!(value, Value::Element(_) | Value::Null | Value::Invalid);
        if let Some(&other) = values.iter().find(|value| !fits(value)) {
            let found = store.show(other);
            let message = format!("a branch must be an element, but this gives `{found}`");
            return Err(Diagnostic::error(query.span, message));
        }
        targets.extend(subject.positions(values));
    }
    let mut seen = FxHashSet::default();
    targets.retain(|&target| seen.insert(target));
    Ok(targets)
}

/// Whether one of the ways through a point stays out of all its targets, if that can be told.
fn avoids(subject: &Subject, ways: &Ways, targets: &[usize]) -> Option<bool> {
    let subtree = |&target: &usize| target..subject.nodes[target].end as usize;
    let mut subtrees: Vec<Range<usize>> = targets.iter().map(subtree).collect();
    subtrees.sort_unstable_by_key(|subtree| subtree.start);
    subtrees.dedup_by(|inner, outer| outer.contains(&inner.start));
    let is_in_branch = |&element: &ElementId| {
        subject.position(element).is_some_and(|number| {
            let next = subtrees.partition_point(|subtree| subtree.end <= number);
            subtrees
                .get(next)
                .is_some_and(|subtree| subtree.contains(&number))
        })
    };
    let avoids = ways.kept.iter().any(|way| !way.iter().any(is_in_branch));
    (avoids || !ways.overflowed).then_some(avoids)
}
