//! What the checker knows at one place in the code, for an editor to offer and to explain.

use std::sync::Arc;

use model::{ClassId, Metamodel, Store};
use syntax::Name;

use super::{Compiler, definitions, ecore, iterator};
use crate::ast::{Behavior, Expression, Operation};
use crate::{Dialect, Function, Program, Ty, library};

/// The name that an editor puts in the code, in place of the word that it asks about.
pub const CURSOR: &str = "__cursor";

/// The names that follow `->` and take a variable and an expression.
pub const ITERATORS: &[&str] = iterator::ITERATORS;

#[derive(Clone, Debug)]
pub struct Sight {
    /// The type before the dot, if the cursor follows one.
    pub receiver: Option<Ty>,
    /// Innermost first.
    pub variables: Vec<(String, Ty)>,
    /// The types whose features OCL finds without a receiver, innermost first.
    pub implicit: Vec<Ty>,
}

/// An operation of the standard library, as it applies to one type.
#[derive(Clone, Debug)]
pub struct Routine {
    pub name: &'static str,
    /// Each in words, such as "a whole number".
    pub parameters: Vec<&'static str>,
    pub result: Ty,
}

/// A program with the signature of every operation and no code, whatever errors there are.
pub fn signatures(metamodel: Arc<Metamodel>, behaviors: &[Behavior]) -> Program {
    let mut program = Program::new(metamodel);
    let embedded = ecore::declare(&mut program);
    definitions::declare(&mut program, behaviors, &embedded, &mut Vec::new());
    program
}

/// What is known at the [`CURSOR`] in an OCL query.
pub fn in_query(
    program: &Program,
    context: ClassId,
    query: &Name,
    store: Option<&Store>,
) -> Option<Sight> {
    let expression = crate::parse_query(query).ok()?;
    let mut program = program.clone();
    let id = program.add(Function::new("query", context, Ty::Any, query.span));
    let mut compiler = Compiler::new(&mut program, id, Dialect::Ocl, store);
    compiler.query(&expression);
    compiler.sight
}

/// What is known at the [`CURSOR`] in an operation of a class.
pub fn in_operation(program: &Program, class: ClassId, operation: &Operation) -> Option<Sight> {
    let function = definitions::signature(program, class, operation, &mut Vec::new());
    let (mut program, result) = (program.clone(), function.result.clone());
    let id = program.add(function);
    let mut compiler = Compiler::new(&mut program, id, Dialect::Aql, None);
    if result != Ty::Void {
        let register = compiler.register();
        compiler.bind("result", register, result);
    }
    compiler.operation(&operation.body);
    compiler.sight
}

/// The type of a body that a host gives a function, and what is known at any [`CURSOR`] in it.
pub fn in_body(
    program: &Program,
    function: Function,
    dialect: Dialect,
    receiver: Ty,
    body: &Expression,
) -> (Ty, Option<Sight>) {
    let mut program = program.clone();
    let id = program.add(function);
    let mut compiler = Compiler::new(&mut program, id, dialect, None);
    compiler.locals[0].ty = receiver;
    (compiler.query(body), compiler.sight)
}

/// The library's operations on a type.
pub fn routines(dialect: Dialect, metamodel: &Metamodel, receiver: &Ty) -> Vec<Routine> {
    let natives = library::operations(dialect).filter(|native| native.takes[0].takes(receiver));
    let routines = natives.flat_map(|native| {
        let mut types = vec![Ty::Any; native.takes.len()];
        types[0] = receiver.clone();
        native.names().map(move |name| Routine {
            name,
            parameters: native.takes[1..]
                .iter()
                .map(|shape| shape.describe())
                .collect(),
            result: native.result(metamodel, &types),
        })
    });
    routines.collect()
}

impl Compiler<'_> {
    pub(super) fn look(&mut self, name: &Name, receiver: Option<&Ty>) {
        if name.text != CURSOR || self.sight.is_some() {
            return;
        }
        let locals = || self.locals.iter().rev();
        let named = locals().filter(|local| !local.name.is_empty());
        let implicit = locals().filter(|local| local.implicit && self.dialect == Dialect::Ocl);
        self.sight = Some(Sight {
            receiver: receiver.cloned(),
            variables: named
                .map(|local| (local.name.clone(), local.ty.clone()))
                .collect(),
            implicit: implicit.map(|local| local.ty.clone()).collect(),
        });
    }
}
