//! What follows a dot or an arrow.

use model::Kind;
use script::sight::{self, Routine};
use script::{Dialect, Ty};

use super::Code;
use crate::entry::arguments;
use crate::knowledge::Knowledge;
use crate::{Entry, glossary};

impl Code<'_> {
    /// After a dot, which reaches into each item of a collection.
    pub(super) fn members(self, knowledge: &Knowledge, receiver: &Ty) -> Vec<Entry> {
        let (ty, library) = (receiver.item(), self.library());
        let mut entries = [knowledge.possible_features(ty), operations(knowledge, ty)].concat();
        if self.dialect == Dialect::Ocl {
            // A query is mostly about what a run has changed, and has no use for a procedure.
            let state = knowledge
                .metamodel
                .feature_ids()
                .filter(|&id| knowledge.metamodel[id].dynamic);
            let state: Vec<_> = state.map(|id| knowledge.metamodel[id].span).collect();
            entries.sort_by_key(|entry| (entry.rare, !state.contains(&entry.definition)));
            entries.retain(|entry| !entry.detail.ends_with("): void"));
        }
        let mut routines = sight::routines(self.dialect, &knowledge.metamodel, ty);
        let plain = |name, result| Routine {
            name,
            parameters: Vec::new(),
            result,
        };
        match ty {
            Ty::Tuple(parts) => entries.extend(parts.iter().map(|(name, ty)| Entry {
                detail: ty.show(&knowledge.metamodel),
                ..Entry::new("feature", name, "A part of the tuple.")
            })),
            Ty::Type(of) => {
                routines = vec![plain("allInstances", Ty::list(Kind::Set, (**of).clone()))];
                routines.extend(
                    (self.dialect == Dialect::Aql).then(|| plain("create", (**of).clone())),
                );
            }
            _ => {}
        }
        routines.extend((self.dialect == Dialect::Aql).then(|| plain("log", Ty::Void)));
        if ty != receiver {
            routines.extend(sight::routines(
                self.dialect,
                &knowledge.metamodel,
                receiver,
            ));
        }
        let rare = !entries.is_empty();
        entries.extend(routines.iter().map(|own| Entry {
            rare,
            ..routine(knowledge, &library, own)
        }));
        entries
    }

    /// ATL gives some names another meaning, which comes first.
    fn library(self) -> Vec<Entry> {
        let own = (self.dialect == Dialect::Atl).then_some("atl library");
        let sections = own.into_iter().chain(["library"]);
        sections.flat_map(glossary::entries).collect()
    }

    /// After an arrow, which takes a single value as a collection of itself.
    pub(super) fn of_collection(self, knowledge: &Knowledge, receiver: &Ty) -> Vec<Entry> {
        let collection = match receiver {
            Ty::List(..) | Ty::Map(..) => receiver.clone(),
            _ => Ty::list(Kind::OrderedSet, receiver.clone()),
        };
        let library = self.library();
        let routines = sight::routines(self.dialect, &knowledge.metamodel, &collection);
        let iterators = glossary::entries("iterators")
            .into_iter()
            .filter(|_| matches!(collection, Ty::List(..)));
        let iterators = iterators.map(|entry| Entry {
            kind: "operation",
            detail: "(x | …)".into(),
            ..entry
        });
        iterators
            .chain(routines.iter().map(|own| routine(knowledge, &library, own)))
            .collect()
    }
}

/// The language's operations on a type, nearest class first, and then those of its subclasses.
pub(crate) fn operations(knowledge: &Knowledge, ty: &Ty) -> Vec<Entry> {
    let (program, metamodel) = (&*knowledge.program, &*knowledge.metamodel);
    let defined = program
        .selectors
        .iter()
        .flat_map(|selector| &selector.definitions)
        .copied();
    let lineage = match *ty {
        Ty::Class(class) => metamodel.lineage(class),
        _ => &[],
    };
    let mut found: Vec<_> = defined
        .filter(|&id| ty.may_fit(&Ty::Class(program[id].class), metamodel))
        .map(|id| (lineage.iter().position(|&own| own == program[id].class), id))
        .collect();
    found.sort_by_key(|&(distance, _)| distance.unwrap_or(usize::MAX));
    let entry = |(distance, id): (Option<usize>, _)| Entry {
        rare: distance.is_none(),
        ..knowledge.operation(id)
    };
    found.into_iter().map(entry).collect()
}

fn routine(knowledge: &Knowledge, library: &[Entry], routine: &Routine) -> Entry {
    let known = library.iter().find(|entry| entry.label == routine.name);
    let nouns = || {
        routine
            .parameters
            .iter()
            .map(|own| own.trim_start_matches("an ").trim_start_matches("a "))
    };
    let mut detail = arguments(nouns().map(String::from));
    if *routine.result.item() != Ty::Any {
        detail += &format!(": {}", routine.result.show(&knowledge.metamodel));
    }
    Entry {
        detail,
        ..Entry::new(
            "operation",
            routine.name,
            known.map_or("", |entry| &entry.about),
        )
    }
    .then(&arguments(nouns().map(|noun| format!("‹{noun}›"))))
}

#[cfg(test)]
mod tests {
    use model::{Declarations, Metamodel};

    use super::*;

    #[test]
    fn the_glossary_explains_the_whole_library() {
        let metamodel = Metamodel::new(Declarations::new()).unwrap();
        let routines =
            [Dialect::Aql, Dialect::Ocl].map(|own| sight::routines(own, &metamodel, &Ty::Any));
        let names = routines
            .iter()
            .flatten()
            .map(|own| own.name)
            .chain(sight::ITERATORS.iter().copied());
        let known = [glossary::entries("library"), glossary::entries("iterators")].concat();
        let missing: Vec<_> = names
            .filter(|name| known.iter().all(|own| own.label != *name))
            .collect();
        assert_eq!(missing, [""; 0]);
    }
}
