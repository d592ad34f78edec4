//! Declares ALE's operations, and builds the tables that dispatch calls among them.

use std::cmp::Reverse;
use std::sync::Arc;

use model::{ClassId, FeatureId};
use rustc_hash::FxHashMap;
use syntax::{Diagnostic, Name};

use super::ecore::{Embedded, Role};
use crate::ast::{Behavior, ClassBody, Expression, Operation};
use crate::declare::{class_named, default};
use crate::library::{self, Shape};
use crate::{Dialect, Fallback, Function, FunctionId, Program, Selector, Ty};

pub(super) enum Body<'a> {
    Operation(&'a Operation),
    Initializer(FeatureId, &'a Expression),
}

/// Adds every function without its code, so that any body can call any other.
pub(super) fn declare<'a>(
    program: &mut Program,
    behaviors: &'a [Behavior],
    embedded: &[Embedded],
    errors: &mut Vec<Diagnostic>,
) -> Vec<(FunctionId, Body<'a>)> {
    let metamodel = Arc::clone(&program.metamodel);
    let mut bodies = Vec::new();
    // Among the definitions on one class, the higher level wins. OCL in the metamodel has level 0.
    let mut levels = FxHashMap::default();
    for ocl in embedded.iter().filter(|ocl| ocl.role != Role::Invariant) {
        let count = (ocl.role == Role::Operation).then_some(program[ocl.id].parameters.len());
        define(program, ocl.id, count);
    }
    for behavior in behaviors {
        check_header(behavior, behaviors, errors);
        for body in &behavior.classes {
            let Ok(class) = class_named(&metamodel, &body.name) else {
                continue;
            };
            let level = level(behavior, body, behaviors, behaviors.len());
            check_extends(program, body, class, errors);
            for added in &body.features {
                let Some(feature) = metamodel.feature(class, &added.name.text) else {
                    continue;
                };
                if let Ok(ty @ Ty::Map(..)) = Ty::resolve(&metamodel, &added.ty) {
                    program.feature_types.insert(feature, ty);
                }
                if let Some(value) = added
                    .initial
                    .as_ref()
                    .filter(|_| default(&metamodel, added).is_none())
                {
                    let id = program.add(Function::new(
                        &added.name.text,
                        class,
                        Ty::Void,
                        added.name.span,
                    ));
                    program.initializers.push((feature, id));
                    bodies.push((id, Body::Initializer(feature, value)));
                }
            }
            for operation in &body.operations {
                let function = signature(program, class, operation, errors);
                let id = program.add(Function {
                    behavior: behavior.name.text.clone(),
                    ..function
                });
                define(program, id, Some(operation.parameters.len()));
                levels.insert(id, level);
                bodies.push((id, Body::Operation(operation)));
            }
        }
    }
    for index in 0..program.selectors.len() {
        arrange(program, index, &levels, errors);
    }
    bodies
}

pub(super) fn signature(
    program: &Program,
    class: ClassId,
    operation: &Operation,
    errors: &mut Vec<Diagnostic>,
) -> Function {
    let mut resolve = |written| {
        Ty::resolve(&program.metamodel, written)
            .map_err(|e| errors.push(e))
            .unwrap_or(Ty::Any)
    };
    let mut function = Function::new(
        &operation.name.text,
        class,
        resolve(&operation.result),
        operation.name.span,
    );
    function.parameters = operation
        .parameters
        .iter()
        .map(|(name, ty)| (name.text.clone(), resolve(ty)))
        .collect();
    for (index, (name, _)) in operation.parameters.iter().enumerate() {
        let earlier = function.parameters[..index]
            .iter()
            .any(|(other, _)| *other == name.text);
        if earlier || name.text == "self" || name.text == "result" {
            errors.push(Diagnostic::error(
                name.span,
                format!("the name `{}` is taken", name.text),
            ));
        }
    }
    function.tags = operation.tags.clone();
    function.is_step = function.tag("step").is_some();
    function
}

fn define(program: &mut Program, id: FunctionId, count: Option<usize>) {
    let name = program[id].name.clone();
    let index = *program
        .selector_ids
        .entry((name.clone(), count))
        .or_insert_with(|| {
            let fallback = count.map_or(Fallback::Feature, |count| {
                let mut natives = library::operations(Dialect::Aql).filter(|native| {
                    matches!(native.takes[0], Shape::Any | Shape::Element)
                        && native.takes.len() == count + 1
                });
                natives
                    .find(|native| native.names().any(|own| own == name))
                    .map_or(Fallback::Fail, Fallback::Native)
            });
            let (definitions, candidates) = (Vec::new(), Vec::new());
            program.selectors.push(Selector {
                name,
                definitions,
                candidates,
                overloaded: false,
                count: count.unwrap_or(0),
                others: Vec::new(),
                library: Vec::new(),
                fallback,
            });
            program.selectors.len() as u32 - 1
        });
    program.selectors[index as usize].definitions.push(id);
}

/// Orders a selector's definitions for each class: the nearest class first, then the higher
/// level, then the more specific parameters.
fn arrange(
    program: &mut Program,
    index: usize,
    levels: &FxHashMap<FunctionId, usize>,
    errors: &mut Vec<Diagnostic>,
) {
    let metamodel = Arc::clone(&program.metamodel);
    let types = |id: FunctionId| program[id].parameters.iter().map(|(_, ty)| ty);
    let level = |id: FunctionId| levels.get(&id).copied().unwrap_or(0);
    let specificity = |ty: &Ty| match ty {
        Ty::Any => 0,
        Ty::Element | Ty::Real => 1,
        Ty::Class(class) => 1 + metamodel.lineage(*class).len(),
        _ => 2,
    };
    let mut definitions = program.selectors[index].definitions.clone();
    definitions.sort_by_key(|&id| Reverse((level(id), types(id).map(specificity).sum::<usize>())));
    let mut own: FxHashMap<ClassId, Vec<FunctionId>> = FxHashMap::default();
    for &id in &definitions {
        let earlier = own.entry(program[id].class).or_default();
        if let Some(&twin) = earlier
            .iter()
            .find(|&&other| level(other) == level(id) && types(other).eq(types(id)))
        {
            let (class, name) = (&metamodel[program[id].class].name, &program[id].name);
            let error = Diagnostic::error(
                program[id].span,
                format!("`{class}` defines `{name}` twice"),
            );
            errors.push(error.note(program[twin].span, "the other definition"));
        }
        earlier.push(id);
    }
    let overloaded = definitions
        .windows(2)
        .any(|pair| !types(pair[0]).eq(types(pair[1])));
    let inherited = |class| {
        metamodel
            .lineage(class)
            .iter()
            .filter_map(|above| own.get(above))
            .flatten()
            .copied()
            .collect()
    };
    let selector = &mut program.selectors[index];
    selector.candidates = metamodel.class_ids().map(inherited).collect();
    selector.overloaded = overloaded;
}

/// One more than the level of what a class body extends in an imported behavior.
fn level(behavior: &Behavior, body: &ClassBody, behaviors: &[Behavior], depth: usize) -> usize {
    let extended = body.extends.iter().find_map(|name| {
        let (alias, class) = name.text.split_once('.')?;
        let (imported, _) = behavior.imports.iter().find(|(_, own)| own.text == alias)?;
        let other = behaviors
            .iter()
            .find(|other| other.name.text == imported.text)?;
        let same = |own: &&ClassBody| {
            last_segment(&own.name) == class && class == last_segment(&body.name)
        };
        Some((other, other.classes.iter().find(same)?))
    });
    match extended {
        Some((other, extended)) if depth > 0 => 1 + level(other, extended, behaviors, depth - 1),
        _ => 1 + usize::from(body.extends.iter().any(|name| name.text == body.name.text)),
    }
}

fn last_segment(name: &Name) -> &str {
    name.text.rsplit(['.', ':']).next().unwrap_or(&name.text)
}

fn check_header(behavior: &Behavior, behaviors: &[Behavior], errors: &mut Vec<Diagnostic>) {
    let names = || behaviors.iter().map(|other| other.name.text.as_str());
    for (name, _) in behavior
        .imports
        .iter()
        .filter(|(name, _)| !names().any(|own| own == name.text))
    {
        let error = Diagnostic::error(
            name.span,
            format!("the language has no behavior `{}`", name.text),
        );
        errors.push(
            error
                .suggest(&name.text, names())
                .hint("list its file under `ale` in the `.dsl` file"),
        );
    }
    for service in &behavior.services {
        let message = format!(
            "Java code cannot run here, so `{}` is left out",
            service.text
        );
        errors.push(Diagnostic::warning(service.span, message));
    }
}

fn check_extends(
    program: &Program,
    body: &ClassBody,
    class: ClassId,
    errors: &mut Vec<Diagnostic>,
) {
    for name in &body.extends {
        let plain = Name {
            text: last_segment(name).to_owned(),
            span: name.span,
        };
        match class_named(&program.metamodel, &plain) {
            Ok(above) if program.metamodel.conforms(class, above) => {}
            Ok(_) => {
                let message = format!(
                    "`{}` is no supertype of `{}` in the metamodel",
                    plain.text, body.name.text
                );
                errors.push(Diagnostic::error(name.span, message));
            }
            Err(error) => errors.push(error),
        }
    }
}
