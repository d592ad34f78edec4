//! The types that a module names.

use model::Kind;
use rustc_hash::FxHashMap;
use script::Ty;
use script::ast::{Form, TypeName, Variable};
use syntax::{Diagnostic, Name, Severity};

use crate::Transformation;
use crate::ast::descendants;

const PRIMITIVES: &[(&str, Ty)] = &[
    ("String", Ty::Text),
    ("Integer", Ty::Integer),
    ("Real", Ty::Real),
    ("Boolean", Ty::Boolean),
    ("OclAny", Ty::Any),
    ("OclType", Ty::Any),
    ("Map", Ty::Any),
    ("Collection", Ty::Any),
    ("TupleType", Ty::Any),
];

/// The type of each name. One that names nothing is reported, and then stands for any type.
pub(crate) fn type_names(
    transformation: &Transformation,
    problems: &mut Vec<Diagnostic>,
) -> FxHashMap<String, Ty> {
    let primitives = PRIMITIVES.iter().cloned();
    let kinds = [Kind::Sequence, Kind::OrderedSet, Kind::Set, Kind::Bag];
    let kinds = kinds.map(|kind| (kind.name(), Ty::list(kind, Ty::Any)));
    let all = primitives
        .chain(kinds)
        .map(|(name, ty)| (name.to_owned(), ty));
    let mut types: FxHashMap<String, Ty> = all.collect();
    let mut unknown = Vec::new();
    let (needed, declared) = mentions(transformation);
    let needed = needed.into_iter().map(|name| (name, Severity::Error));
    for (name, severity) in needed.chain(declared.into_iter().map(|own| (own, Severity::Warning))) {
        if types.contains_key(&name.text) || problems.len() > 2 * syntax::limits::DIAGNOSTICS {
            continue;
        }
        match transformation.metamodels.resolve(name) {
            Ok(ty) => drop(types.insert(name.text.clone(), ty)),
            Err(problem) => {
                unknown.push((name.text.clone(), Ty::Any));
                problems.push(Diagnostic {
                    severity,
                    ..problem
                });
            }
        }
    }
    types.extend(unknown);
    types
}

/// The names that a run needs, and those that only declare a type.
fn mentions(transformation: &Transformation) -> (Vec<&Name>, Vec<&Name>) {
    let (mut needed, mut written): (Vec<&Name>, Vec<&TypeName>) = (Vec::new(), Vec::new());
    let mut variables: Vec<&Variable> = Vec::new();
    for helper in transformation.helpers() {
        needed.extend(helper.context.iter().map(|own| &own.name));
        written.extend(helper.context.iter().chain([&helper.result]));
        variables.extend(helper.parameters.iter().flatten());
    }
    let rules = &transformation.module.rules;
    for rule in rules {
        let patterns = rule.sources.iter().filter(|_| !rule.kind.is_called());
        needed.extend(patterns.map(|own| &own.ty.name));
        needed.extend(rule.targets.iter().map(|own| &own.class));
        written.extend(rule.sources.iter().map(|own| &own.ty));
        variables.extend(rule.using.iter().map(|own| &own.variable));
    }
    let bodies = transformation.helpers().map(|helper| &helper.body);
    let expressions = bodies.chain(rules.iter().flat_map(|rule| rule.expressions()));
    for inner in expressions.flat_map(descendants) {
        match &inner.form {
            Form::Name(name) if name.text.contains('!') && !name.text.starts_with('#') => {
                needed.push(name);
            }
            Form::Let(bindings, _) => variables.extend(bindings.iter().map(|own| &own.variable)),
            Form::Call(call) => {
                variables.extend(&call.iterators);
                variables.extend(call.accumulator.iter().map(|own| &own.variable));
            }
            _ => {}
        }
    }
    written.extend(variables.iter().filter_map(|own| own.ty.as_ref()));
    let mut declared = Vec::new();
    while let Some(ty) = written.pop() {
        declared.push(&ty.name);
        written.extend(&ty.arguments);
    }
    (needed, declared)
}
