//! Finds the element that a name stands for, in the default scope or among given candidates.
//!
//! An element's qualified name lists its named containers and then its own name. A written name
//! matches if it is the end of that.

use model::{ElementId, Store, Type};
use rustc_hash::FxHashMap;

use crate::grammar::Spelling;
use crate::outline::Outline;

/// The number of parts in a qualified name past which a fragment is easier to read.
const QUALIFIERS: usize = 8;

pub(crate) struct Names<'a> {
    outline: &'a Outline,
    /// The nearest named container of each element of the opened file.
    qualifiers: FxHashMap<ElementId, ElementId>,
    /// The group of all the elements of each type.
    types: FxHashMap<Type, usize>,
    groups: Vec<Group>,
    /// The winners of a group inside a container.
    nearest: FxHashMap<(usize, Option<ElementId>), Vec<ElementId>>,
}

/// The elements whose qualified names end alike, split by the name before that on demand.
#[derive(Default)]
struct Group {
    /// In document order, each with the element that gives the next name to match.
    members: Vec<(ElementId, Option<ElementId>)>,
    longer: Option<FxHashMap<String, usize>>,
}

impl<'a> Names<'a> {
    pub(crate) fn new(store: &Store, outline: &'a Outline) -> Names<'a> {
        let mut qualifiers = FxHashMap::default();
        for &element in &outline.own {
            let Some(container) = store.container(element) else {
                continue;
            };
            let named = store.name(container).map(|_| container);
            let qualifier = named.or_else(|| qualifiers.get(&container).copied());
            qualifiers.extend(qualifier.map(|qualifier| (element, qualifier)));
        }
        Names {
            outline,
            qualifiers,
            types: FxHashMap::default(),
            groups: Vec::new(),
            nearest: FxHashMap::default(),
        }
    }

    /// The matches in the nearest container of `from` that has any; of those, the least deep.
    /// More than one make the name ambiguous.
    pub(crate) fn nearest<S: AsRef<str>>(
        &mut self,
        store: &Store,
        from: ElementId,
        ty: Type,
        path: &[S],
    ) -> &[ElementId] {
        let all = self.of_type(store, ty);
        let mut parts = path.iter().rev();
        let Some(group) =
            parts.try_fold(all, |group, part| self.narrow(store, group, part.as_ref()))
        else {
            return &[];
        };
        let (outline, members) = (self.outline, &self.groups[group].members);
        let rank = |order| members.partition_point(|&(own, _)| outline.node(own).order < order);
        let around = outline.climb(from, |node| rank(node.order) < rank(node.end));
        self.nearest.entry((group, around)).or_insert_with(|| {
            let node = around.map(|around| outline.node(around));
            let inside = node.map_or(&members[..], |n| &members[rank(n.order)..rank(n.end)]);
            let elements = inside.iter().map(|&(member, _)| member);
            let least = elements.clone().map(|own| outline.node(own).depth).min();
            elements
                .filter(|&own| Some(outline.node(own).depth) == least)
                .collect()
        })
    }

    /// The first candidate that matches.
    pub(crate) fn first<S: AsRef<str>>(
        &self,
        store: &Store,
        candidates: &[ElementId],
        ty: Type,
        path: &[S],
    ) -> Option<ElementId> {
        candidates.iter().copied().find(|&candidate| {
            let mut own = self.backwards(store, candidate);
            store.metamodel().fits(store.class(candidate), ty)
                && path
                    .iter()
                    .rev()
                    .all(|part| own.next() == Some(part.as_ref()))
        })
    }

    /// The shortest name that leads a reference of `from` to a target.
    pub(crate) fn shortest<'s>(
        &mut self,
        store: &'s Store,
        from: ElementId,
        target: ElementId,
        ty: Type,
        spelling: Spelling,
        candidates: Option<&[ElementId]>,
    ) -> Option<Vec<&'s str>> {
        let longest = if spelling.qualified { QUALIFIERS } else { 1 };
        let mut parts: Vec<&str> = self.backwards(store, target).take(longest).collect();
        parts.reverse();
        let mut paths = (0..parts.len()).rev().map(|start| &parts[start..]);
        let path = paths.find(|path| match candidates {
            Some(candidates) => self.first(store, candidates, ty, path) == Some(target),
            None => self.nearest(store, from, ty, path) == [target],
        });
        path.map(<[_]>::to_vec)
    }

    /// The parts of an element's qualified name, its own first. One without a name has none.
    pub(crate) fn backwards<'s>(
        &self,
        store: &'s Store,
        element: ElementId,
    ) -> impl Iterator<Item = &'s str> {
        std::iter::successors(Some(element), |inner| self.qualifiers.get(inner).copied())
            .map_while(|named| store.name(named))
    }

    /// The elements of the opened file that have a type.
    pub(crate) fn instances(&mut self, store: &Store, ty: Type) -> Vec<ElementId> {
        let group = self.of_type(store, ty);
        self.groups[group]
            .members
            .iter()
            .map(|&(member, _)| member)
            .collect()
    }

    fn of_type(&mut self, store: &Store, ty: Type) -> usize {
        *self.types.entry(ty).or_insert_with(|| {
            let own = self.outline.own.iter();
            let fitting = own.filter(|&&own| store.metamodel().fits(store.class(own), ty));
            self.groups.push(Group {
                members: fitting.map(|&own| (own, Some(own))).collect(),
                longer: None,
            });
            self.groups.len() - 1
        })
    }

    fn narrow(&mut self, store: &Store, group: usize, name: &str) -> Option<usize> {
        if self.groups[group].longer.is_none() {
            let mut longer = FxHashMap::default();
            for (member, next) in self.groups[group].members.clone() {
                let Some((next, name)) = next.and_then(|next| Some((next, store.name(next)?)))
                else {
                    continue;
                };
                let part = *longer.entry(name.to_owned()).or_insert_with(|| {
                    self.groups.push(Group::default());
                    self.groups.len() - 1
                });
                self.groups[part]
                    .members
                    .push((member, self.qualifiers.get(&next).copied()));
            }
            self.groups[group].longer = Some(longer);
        }
        self.groups[group].longer.as_ref()?.get(name).copied()
    }
}
