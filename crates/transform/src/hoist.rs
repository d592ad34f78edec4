//! Finds the costly parts of an expression that do not vary, so that they are evaluated once.
//!
//! Such a part stays where it is, and keeps its first value. So it fails only where it would have.

use script::ast::{Binding, Call, Expression, Form, Variable};
use script::sight::ITERATORS;
use syntax::Name;

use crate::ast::descendants;
use crate::lower::build;

/// The operations on a collection whose cost does not grow with it.
const CHEAP: &[&str] = &["size", "isEmpty", "notEmpty", "first", "last", "at"];

/// The name in the scope of an iterator that OCL leaves unnamed.
const IMPLICIT: &str = "";

/// Makes each iterator without effects evaluate only once what is the same for all its items.
pub(crate) fn hoist(expression: &mut Expression, has_effects: &dyn Fn(&str) -> bool) {
    let calls_effect =
        |own: &Expression| matches!(&own.form, Form::Call(call) if has_effects(&call.name.text));
    let is_loop = matches!(&expression.form, Form::Call(call) if is_iterator(call));
    let mut kept = Vec::new();
    if is_loop
        && !descendants(expression).any(calls_effect)
        && let Form::Call(call) = &mut expression.form
    {
        let scope = variables(call);
        for body in &mut call.arguments {
            keep_constant(body, &scope, &|_| false, &mut |part| {
                let name = Name {
                    text: format!("once {} {}", call.name.span.start, kept.len()),
                    span: build::before(part.span),
                };
                build::wrap(part, |part| Form::Once(name.clone(), Box::new(part)));
                kept.push(Binding {
                    value: build::null(name.span),
                    variable: Variable { name, ty: None },
                });
            });
        }
    }
    for child in expression.form.children_mut() {
        hoist(child, has_effects);
    }
    if !kept.is_empty() {
        build::wrap(expression, |inner| Form::Let(kept, Box::new(inner)));
    }
}

/// Passes to `keep` each largest costly part that uses none of the `variables` and no form that
/// `varies`. That is asked of a name only if it is bound outside the expression.
pub(crate) fn keep_constant(
    expression: &mut Expression,
    variables: &[String],
    varies: &dyn Fn(&Form) -> bool,
    keep: &mut dyn FnMut(&mut Expression),
) {
    let mut walk = Walk {
        scope: [&["what varies".to_owned()], variables].concat(),
        varies,
        keep,
    };
    let found = walk.visit(expression);
    if found.is_costly && found.outermost >= walk.scope.len() {
        (walk.keep)(expression);
    }
}

struct Walk<'a> {
    /// The variables, outermost first.
    scope: Vec<String>,
    varies: &'a dyn Fn(&Form) -> bool,
    keep: &'a mut dyn FnMut(&mut Expression),
}

struct Found {
    /// The lowest position in the scope that it uses.
    outermost: usize,
    is_costly: bool,
}

impl Walk<'_> {
    fn visit(&mut self, expression: &mut Expression) -> Found {
        let (depth, form) = (self.scope.len(), &mut expression.form);
        let implicit = self.scope.iter().position(|own| own == IMPLICIT);
        let used = match &*form {
            Form::Name(name) => (self.scope.iter().rposition(|own| *own == name.text)).or(implicit),
            Form::Call(call) if call.receiver.is_none() => implicit,
            _ => None,
        };
        let used = used.or_else(|| (self.varies)(form).then_some(0));
        let mut found = Found {
            outermost: used.unwrap_or(usize::MAX),
            is_costly: is_costly(form),
        };
        if matches!(form, Form::Once(..)) {
            return found;
        }
        let mut bound = bound_before_each(form).into_iter();
        let mut constant = Vec::new();
        for child in form.children_mut() {
            self.scope.extend(bound.next().unwrap_or_default());
            let inner = self.visit(child);
            found.outermost = found.outermost.min(inner.outermost);
            found.is_costly |= inner.is_costly;
            if inner.is_costly && inner.outermost >= self.scope.len() {
                constant.push(child);
            }
        }
        self.scope.truncate(depth);
        if found.outermost < depth {
            constant.into_iter().for_each(&mut self.keep);
        }
        found
    }
}

/// The variables that come into scope before each of a form's children.
fn bound_before_each(form: &Form) -> Vec<Vec<String>> {
    match form {
        Form::Let(bindings, _) => {
            let names = bindings
                .iter()
                .map(|own| vec![own.variable.name.text.clone()]);
            [Vec::new()].into_iter().chain(names).collect()
        }
        Form::Call(call) if is_iterator(call) => {
            let before = 1 + usize::from(call.accumulator.is_some());
            [vec![Vec::new(); before], vec![variables(call)]].concat()
        }
        _ => Vec::new(),
    }
}

fn variables(call: &Call) -> Vec<String> {
    let accumulator = call.accumulator.iter().map(|own| &own.variable);
    let named = call.iterators.iter().chain(accumulator);
    let implicit = call.iterators.is_empty().then_some(IMPLICIT);
    let names = implicit.into_iter().chain(named.map(|own| &*own.name.text));
    names.map(String::from).collect()
}

fn is_iterator(call: &Call) -> bool {
    !call.iterators.is_empty() || call.arrow && ITERATORS.contains(&&*call.name.text)
}

fn is_costly(form: &Form) -> bool {
    match form {
        Form::Call(call) => is_iterator(call) || call.arrow && !CHEAP.contains(&&*call.name.text),
        Form::Collection(_, items) => items.iter().any(|(_, last)| last.is_some()),
        // In OCL, this collects a feature of all instances.
        Form::Feature(object, _) => matches!(object.form, Form::Request(_)),
        _ => false,
    }
}
