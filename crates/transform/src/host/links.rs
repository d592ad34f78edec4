//! Trace links: what each firing of a rule took, and what it made.

use model::{ElementId, Kind, Store, Value};
use rustc_hash::FxHashMap;

use super::{Answer, Host};
use crate::Link;

/// Where among a rule's variables its sources and its targets are.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) rule: usize,
    pub(crate) sources: usize,
    /// The sources by which the link is found again, in the order of their names, as in a tuple.
    pub(crate) key: Vec<usize>,
    /// The part of each target. They are the last variables.
    pub(crate) targets: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Links {
    entries: Vec<Entry>,
    of_rule: Vec<Vec<u32>>,
    /// For each source element, the link that took it alone.
    single: Vec<Option<u32>>,
    several: FxHashMap<Vec<ElementId>, u32>,
    /// The parts of each rule's targets.
    targets: Vec<Vec<usize>>,
}

/// The positions are among the held values.
#[derive(Clone, Copy, Debug)]
struct Entry {
    rule: u32,
    first: u32,
    first_target: u32,
    end: u32,
}

impl Links {
    pub(super) fn new(rules: usize) -> Links {
        Links {
            entries: Vec::new(),
            of_rule: vec![Vec::new(); rules],
            single: Vec::new(),
            several: FxHashMap::default(),
            targets: vec![Vec::new(); rules],
        }
    }

    pub(super) fn rule(&self, link: usize) -> usize {
        self.entries[link].rule as usize
    }

    pub(super) fn of_rule(&self, rule: usize) -> impl Iterator<Item = usize> {
        self.of_rule[rule].iter().map(|&link| link as usize)
    }

    pub(super) fn variable(&self, held: &[Value], link: usize, index: usize) -> Option<Value> {
        let Entry { first, end, .. } = self.entries[link];
        held[first as usize..end as usize].get(index).copied()
    }

    /// What was made for a source element, or for a tuple of several, with the parts that made it.
    pub(super) fn targets<'a>(
        &'a self,
        store: &Store,
        held: &'a [Value],
        source: Value,
    ) -> Option<(&'a [Value], &'a [usize])> {
        let link = match source {
            Value::Element(element) => (*self.single.get(element.index())?)?,
            Value::List(Kind::Tuple, parts) => {
                let elements = store.items(parts).iter().filter_map(|own| own.element());
                *self.several.get(&elements.collect::<Vec<_>>())?
            }
            _ => return None,
        };
        let entry = self.entries[link as usize];
        let made = &held[entry.first_target as usize..entry.end as usize];
        Some((made, &self.targets[entry.rule as usize]))
    }
}

impl Host<'_> {
    pub(super) fn link(
        &mut self,
        store: &mut Store,
        held: &mut Vec<Value>,
        layout: &Layout,
        variables: &[Value],
    ) -> Answer {
        let (links, rule) = (&mut self.state.links, layout.rule);
        let link = links.entries.len() as u32;
        let element = |&index: &usize| variables[index].element();
        match layout.key[..] {
            [] => {}
            [index] => {
                let source = element(&index).map_or(0, ElementId::index);
                if links.single.len() <= source {
                    links.single.resize(store.element_count(), None);
                }
                if let Some(rival) = links.single[source].replace(link) {
                    let rules = &self.transformation.module.rules;
                    let rival = &rules[links.rule(rival as usize)].name.text;
                    return Err(format!("the rule `{rival}` takes this element too"));
                }
            }
            _ => {
                let key = layout.key.iter().filter_map(element).collect();
                links.several.entry(key).or_insert(link);
            }
        }
        let (first, own) = (held.len(), variables.len() - layout.targets.len());
        held.extend(variables);
        store.add_work(8 + variables.len() as u64);
        links.entries.push(Entry {
            rule: rule as u32,
            first: first as u32,
            first_target: (first + own) as u32,
            end: held.len() as u32,
        });
        if links.of_rule[rule].is_empty() {
            links.targets[rule].clone_from(&layout.targets);
            (self.record.rules).extend(self.transformation.family().lineage(rule));
        }
        links.of_rule[rule].push(link);
        if self.state.details {
            let store = &*store;
            let elements = |value| store.spread(value).iter().filter_map(|own| own.element());
            let made = layout.targets.iter().zip(&variables[own..]);
            let made = made.flat_map(|(&part, value)| elements(value).map(move |own| (part, own)));
            self.record.links.push(Link {
                rule,
                sources: variables[..layout.sources]
                    .iter()
                    .flat_map(elements)
                    .collect(),
                targets: made.collect(),
            });
        }
        Ok(Value::Integer(link.into()))
    }
}
