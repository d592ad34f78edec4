//! OCL in a metamodel's annotations: derived features, operation bodies and invariants.
//!
//! Such OCL is often written for a fuller dialect. So what does not compile is a warning, and an
//! error only if it is used.

use std::sync::Arc;

use model::{Annotation, Kind, Metamodel, Type};
use syntax::{Diagnostic, Name, Severity, has_errors};

use super::Compiler;
use crate::{Dialect, Function, FunctionId, Program, Ty};

pub(super) struct Embedded {
    pub(super) id: FunctionId,
    pub(super) role: Role,
    text: Name,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Derivation,
    Operation,
    Invariant,
}

pub(super) fn declare(program: &mut Program) -> Vec<Embedded> {
    let metamodel = Arc::clone(&program.metamodel);
    let mut embedded = Vec::new();
    let mut add = |role, function, text: &Name| {
        embedded.push(Embedded {
            id: program.add(function),
            role,
            text: text.clone(),
        });
    };
    for id in metamodel.feature_ids() {
        let feature = &metamodel[id];
        let derives = |key: &str| {
            key == "derivation" || key == "derive" || feature.derived && key == "initial"
        };
        if let Some((_, text)) = details(&feature.annotations).find(|(key, _)| derives(key)) {
            let ty = Ty::of_feature(&metamodel, id);
            add(
                Role::Derivation,
                Function::new(&feature.name, feature.owner, ty, text.span),
                text,
            );
        }
    }
    for class in metamodel.class_ids() {
        for (name, text) in
            details(&metamodel[class].annotations).filter(|(key, _)| !key.contains('$'))
        {
            add(
                Role::Invariant,
                Function::new(name, class, Ty::Boolean, text.span),
                text,
            );
        }
        for operation in &metamodel[class].operations {
            let Some((_, text)) = details(&operation.annotations).find(|(key, _)| key == "body")
            else {
                continue;
            };
            let result = typed(&metamodel, operation.result, operation.many);
            let mut function = Function::new(&operation.name, class, result, text.span);
            // EMF marks an invariant that is an operation by its first parameter.
            let first = operation
                .parameters
                .first()
                .and_then(|parameter| parameter.ty);
            if first.is_some() && first == metamodel.ecore_type("EDiagnosticChain") {
                add(Role::Invariant, function, text);
                continue;
            }
            let parameters = operation.parameters.iter();
            function.parameters = parameters
                .map(|p| (p.name.clone(), typed(&metamodel, p.ty, p.many)))
                .collect();
            add(Role::Operation, function, text);
        }
    }
    embedded
}

pub(super) fn compile(
    program: &mut Program,
    embedded: Vec<Embedded>,
    warnings: &mut Vec<Diagnostic>,
) {
    for Embedded { id, role, text } in embedded {
        let signature = program[id].clone();
        let problems = crate::parse_query(&text).map_or_else(
            |errors| errors,
            |expression| {
                let mut compiler = Compiler::new(program, id, Dialect::Ocl, None);
                let ty = compiler.query(&expression);
                compiler.expect(ty.item(), signature.result.item(), expression.span);
                compiler.finish()
            },
        );
        if has_errors(&problems) {
            let message = format!("the OCL of `{}` has errors", signature.name);
            program[id] = signature;
            let mut compiler = Compiler::new(program, id, Dialect::Ocl, None);
            compiler.fail(&message, text.span);
            compiler.finish();
        } else if role == Role::Invariant {
            program.invariants.push(id);
        }
        warnings.extend(problems.into_iter().map(|problem| Diagnostic {
            severity: Severity::Warning,
            ..problem
        }));
    }
}

/// The entries of the annotations whose source is one of the URIs that Eclipse gives to OCL.
fn details(annotations: &[Annotation]) -> impl Iterator<Item = &(String, Name)> {
    let is_ocl = |source: &str| {
        ["OCL", "OCL/Pivot", "OCL/LPG"]
            .iter()
            .any(|end| source.ends_with(end))
    };
    annotations
        .iter()
        .filter(move |annotation| is_ocl(&annotation.source))
        .flat_map(|annotation| &annotation.details)
}

fn typed(metamodel: &Metamodel, ty: Option<Type>, many: bool) -> Ty {
    let one = ty.map_or(Ty::Any, |ty| Ty::of(metamodel, ty));
    if many {
        Ty::list(Kind::OrderedSet, one)
    } else {
        one
    }
}
