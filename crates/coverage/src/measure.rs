//! Turns the record of one test into its row: steps first, then inclusion, then exclusion.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use model::{FeatureId, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::Diagnostic;

use crate::reason::Cause;
use crate::rules::{Effect, Reading, Rule, RuleId};
use crate::spread::spread;
use crate::{Queries, Recorder, Row, Subject, branches};

impl Subject {
    /// The coverage of a test that has run. It is an error if a query of the rules cannot be
    /// evaluated, or if two branch rules select one element.
    pub fn row(&self, recorder: &Recorder, queries: &mut dyn Queries) -> Result<Row, Diagnostic> {
        let facts = Facts::gather(self, queries)?;
        let stepped = self.select(|node| recorder.has_stepped(node.element));
        let mut row = facts.row(&stepped);
        row.branches = branches::measure(&facts, &stepped, recorder, queries)?;
        Ok(row)
    }

    /// The row of no run at all, in which no condition holds.
    pub(crate) fn row_without_run(&self) -> Row {
        Facts::new(self).row(&FixedBitSet::with_capacity(self.nodes.len()))
    }
}

/// A subject, with what the rules need to know of the state that one test has left.
pub(crate) struct Facts<'a> {
    pub(crate) subject: &'a Subject,
    /// The nodes for which the condition of a rule is true.
    holding: FxHashSet<(usize, RuleId)>,
    /// The values of runtime and derived references.
    references: FxHashMap<(usize, FeatureId), Vec<usize>>,
}

impl<'a> Facts<'a> {
    fn new(subject: &'a Subject) -> Facts<'a> {
        Facts {
            subject,
            holding: FxHashSet::default(),
            references: FxHashMap::default(),
        }
    }

    fn gather(subject: &'a Subject, queries: &mut dyn Queries) -> Result<Facts<'a>, Diagnostic> {
        let mut facts = Facts::new(subject);
        for (number, node) in subject.nodes.iter().enumerate() {
            for (id, rule) in subject.rules.of(node.class) {
                let includes = matches!(rule.effect, Effect::Covers(..) | Effect::CoveredBy(..));
                if number >= subject.counted && !includes {
                    continue;
                }
                let mut evaluate = |query: &syntax::Name| {
                    let value = queries.evaluate(rule.context, node.element, query);
                    value.map_err(|error| error.or_at(query.span))
                };
                if let Some(condition) = &rule.condition {
                    if !matches!(evaluate(condition)?, Value::Boolean(true)) {
                        continue;
                    }
                    facts.holding.insert((number, id));
                }
                let Effect::Covers(reference, reading) = &rule.effect else {
                    continue;
                };
                let value = match reading {
                    Reading::AsLoaded => continue,
                    Reading::AfterRun => queries.model().store.get(node.element, *reference),
                    Reading::Derived(query) => evaluate(query)?,
                };
                let targets = subject.positions(queries.model().store.spread(&value));
                facts.references.insert((number, *reference), targets);
            }
        }
        Ok(facts)
    }

    /// The rules that apply to a node.
    pub(crate) fn rules(&self, number: usize) -> impl Iterator<Item = (RuleId, &'a Rule)> {
        let of_class = self.subject.rules.of(self.subject.nodes[number].class);
        of_class.filter(move |(id, rule)| {
            rule.condition.is_none() || self.holding.contains(&(number, *id))
        })
    }

    pub(crate) fn targets(&self, number: usize, reference: FeatureId) -> &[usize] {
        let key = (number, reference);
        let targets = self.subject.references.get(&key);
        targets
            .or_else(|| self.references.get(&key))
            .map_or(&[], Vec::as_slice)
    }

    fn row(&self, stepped: &FixedBitSet) -> Row {
        let subject = self.subject;
        let covered = spread(self, stepped);
        let traceable = spread(self, &(stepped | &subject.stepping));
        let mut row = Row {
            covered: FixedBitSet::with_capacity(subject.counted),
            traced: FixedBitSet::with_capacity(subject.counted),
            branches: Vec::new(),
            causes: FxHashMap::default(),
            rules: subject.rules.clone(),
            metamodel: Arc::clone(&subject.metamodel),
        };
        for number in 0..subject.counted {
            if let Some(rule) = self.ignoring(number) {
                row.causes.insert(number, Cause::Rule(rule, None));
            } else if traceable.reached.contains(number) {
                let is_covered = covered.reached.contains(number);
                row.traced.insert(number);
                row.covered.set(number, is_covered);
                let causes = if is_covered {
                    &covered.causes
                } else {
                    &traceable.causes
                };
                row.causes
                    .extend(causes.get(&number).map(|&cause| (number, cause)));
            }
        }
        row
    }

    fn ignoring(&self, number: usize) -> Option<RuleId> {
        let subject = self.subject;
        let is_inside = |&class: &model::ClassId| {
            subject.place(number).is_some_and(|(container, _)| {
                subject
                    .metamodel
                    .conforms(subject.nodes[container].class, class)
            })
        };
        let ignores = |rule: &Rule| match &rule.effect {
            Effect::Ignore { .. } => true,
            Effect::IgnoreIf { inside, containers } => containers.iter().any(is_inside) == *inside,
            _ => false,
        };
        self.rules(number)
            .find_map(|(id, rule)| ignores(rule).then_some(id))
    }
}
