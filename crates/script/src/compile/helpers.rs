//! The tables that dispatch calls among ATL's helpers and its library.

use std::sync::Arc;

use model::{ClassId, Metamodel};

use crate::library::{self, Native};
use crate::{
    Dialect, Fallback, Function, FunctionId, Instruction, Program, Register, Selector, Ty,
};

impl Program {
    /// Adds a helper on a type. `count` is the number of its parameters, unless it is an
    /// attribute. Of two on one type, the later wins.
    pub fn add_helper(
        &mut self,
        context: Ty,
        count: Option<usize>,
        function: Function,
    ) -> FunctionId {
        let index = self.atl_selector(&function.name, count) as usize;
        let id = self.add(function);
        let Ty::Class(class) = context else {
            let others = &mut self.selectors[index].others;
            let is_wide = |ty: &Ty| matches!(ty, Ty::Any | Ty::Element);
            let narrow = others.partition_point(|(ty, _)| is_wide(&context) && !is_wide(ty));
            others.insert(narrow, (context, id));
            return id;
        };
        self[id].class = class;
        let (metamodel, functions) = (&self.metamodel, &self.functions);
        let selector = &mut self.selectors[index];
        selector.definitions.push(id);
        for below in metamodel.subclasses(class) {
            let candidates = &mut selector.candidates[below.index()];
            candidates.insert(0, id);
            let order = lookup_order(metamodel, below);
            candidates.sort_by_key(|own| {
                let owner = functions[own.0 as usize].class;
                order.iter().position(|&above| above == owner)
            });
        }
        id
    }

    /// The names of the operations in ATL's library, each with its number of parameters.
    pub fn atl_library() -> impl Iterator<Item = (&'static str, usize)> {
        let natives = library::operations(Dialect::Atl);
        natives.flat_map(|native| native.names().map(|name| (name, native.takes.len() - 1)))
    }

    pub(super) fn atl_selector(&mut self, name: &str, count: Option<usize>) -> u32 {
        let key = (name.to_owned(), count);
        if let Some(&known) = self.selector_ids.get(&key) {
            return known;
        }
        let is_it = |native: &&Native| {
            Some(native.takes.len() - 1) == count && native.names().any(|own| own == name)
        };
        let stored = count.is_none().then(|| self.stored_feature(name)).flatten();
        self.selectors.push(Selector {
            name: name.to_owned(),
            definitions: Vec::new(),
            candidates: vec![Vec::new(); self.metamodel.classes.len()],
            overloaded: false,
            count: count.unwrap_or(0),
            others: stored.map(|id| (Ty::Element, id)).into_iter().collect(),
            library: library::operations(Dialect::Atl).filter(is_it).collect(),
            fallback: count.map_or(Fallback::Feature, |_| Fallback::Fail),
        });
        let index = self.selectors.len() as u32 - 1;
        self.selector_ids.insert(key, index);
        index
    }

    /// A function that reads the feature which a helper of the same name hides on other classes.
    /// It has no place of its own, so an error in it is its caller's.
    fn stored_feature(&mut self, name: &str) -> Option<FunctionId> {
        let metamodel = Arc::clone(&self.metamodel);
        let feature = (metamodel.feature_ids()).find(|&id| metamodel[id].name == name)?;
        let (owner, span) = (metamodel[feature].owner, metamodel[feature].span?);
        let (to, table) = (Register(0), self.table(feature));
        let object = to.into();
        Some(self.add(Function {
            code: vec![
                Instruction::GetSequence { to, object, table },
                Instruction::Return { value: object },
            ],
            registers: 1,
            ..Function::new(name, owner, Ty::Void, span)
        }))
    }
}

/// Where Eclipse looks for a helper: in the class, and then all the way up from each of its
/// superclasses, the last one first.
fn lookup_order(metamodel: &Metamodel, class: ClassId) -> Vec<ClassId> {
    let (mut order, mut pending) = (Vec::new(), vec![class]);
    while let Some(next) = pending.pop() {
        if !order.contains(&next) {
            order.push(next);
            pending.extend(&metamodel[next].supertypes);
        }
    }
    order
}
