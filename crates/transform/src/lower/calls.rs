//! Rewrites the calls that Eclipse makes in its own way.

use script::Program;
use script::ast::{Call, Expression, Form};

use super::build::{self, variable};
use crate::Transformation;
use crate::ast::{RuleKind, descendants};
use crate::host::OPERATIONS;

/// Gives each call as many arguments as its helper or rule takes, since Eclipse goes by the name
/// alone. Those that are missing are undefined.
pub(super) fn fit_arguments(expression: &mut Expression, transformation: &Transformation) {
    for child in expression.form.children_mut() {
        fit_arguments(child, transformation);
    }
    let Form::Call(call) = &mut expression.form else {
        return;
    };
    let (name, given) = (call.name.text.as_str(), call.arguments.len());
    let helpers = transformation.helpers().filter(|own| own.name.text == name);
    let mut counts: Vec<usize> = (helpers.filter_map(|own| own.parameters.as_ref()))
        .map(Vec::len)
        .collect();
    let rules = transformation.module.rules.iter();
    let rules = rules.filter(|own| own.name.text == name && own.kind != RuleKind::Matched);
    counts.extend(rules.map(|own| own.sources.len()));
    if let Some(&wanted) = counts.last()
        && !counts.contains(&given)
        && call.iterators.is_empty()
        && !Program::atl_library().any(|own| own == (name, given))
        && !(OPERATIONS.iter()).any(|own| (own.0, own.1) == (name, Some(given)))
    {
        call.arguments.resize(wanted, build::null(call.name.span));
    }
}

/// Rewrites each `exists`, `forAll` and `any` with effects, so that it does not stop early.
pub(super) fn exhaust(expression: &mut Expression, has_effects: &dyn Fn(&str) -> bool) {
    for child in expression.form.children_mut() {
        exhaust(child, has_effects);
    }
    let calls_effect =
        |own: &Expression| matches!(&own.form, Form::Call(call) if has_effects(&call.name.text));
    let Form::Call(call) = &mut expression.form else {
        return;
    };
    let ([item], [body]) = (&call.iterators[..], &call.arguments[..]) else {
        return;
    };
    let (inner, outer, iterators) = match call.name.text.as_str() {
        name @ ("exists" | "forAll") => ("collect", name, vec![item.clone()]),
        "any" => ("select", "first", Vec::new()),
        _ => return,
    };
    if !descendants(body).any(calls_effect) {
        return;
    }
    let at = body.span;
    let items = iterators.iter().map(|own| variable(&own.name.text, at));
    let mut outer = Call {
        receiver: None,
        arrow: true,
        name: build::name(outer, at),
        arguments: items.collect(),
        iterators,
        accumulator: None,
    };
    call.name.text = inner.to_owned();
    build::wrap(expression, |all| {
        outer.receiver = Some(all);
        Form::Call(Box::new(outer))
    });
}
