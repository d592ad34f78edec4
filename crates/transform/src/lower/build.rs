//! Shorthands for the expressions that stand around those of a module.
//!
//! What no user wrote has an empty span, so that it takes no place's type and no error's blame.

use script::Ty;
use script::ast::{Binding, Call, Expression, Form, Request, TypeName, Variable};
use syntax::{Name, Span};

pub(crate) fn before(span: Span) -> Span {
    Span {
        end: span.start,
        ..span
    }
}

/// Puts a form around an expression.
pub(crate) fn wrap(expression: &mut Expression, around: impl FnOnce(Expression) -> Form) {
    let span = expression.span;
    let inner = std::mem::replace(expression, null(span));
    *expression = Expression::new(around(inner), span);
}

pub(crate) fn request(
    service: u32,
    arguments: Vec<Expression>,
    ty: Option<Ty>,
    span: Span,
) -> Expression {
    let request = Request {
        service,
        arguments,
        ty,
    };
    Expression::new(Form::Request(Box::new(request)), span)
}

pub(crate) fn null(at: Span) -> Expression {
    Expression::new(Form::Null, before(at))
}

pub(super) fn boolean(truth: bool, at: Span) -> Expression {
    Expression::new(Form::Boolean(truth), before(at))
}

pub(crate) fn name(text: &str, at: Span) -> Name {
    Name {
        text: text.to_owned(),
        span: before(at),
    }
}

pub(super) fn variable(text: &str, at: Span) -> Expression {
    Expression::new(Form::Name(name(text, at)), before(at))
}

pub(crate) fn plain_type(name: &Name) -> TypeName {
    TypeName {
        name: name.clone(),
        arguments: Vec::new(),
    }
}

pub(super) fn define(text: &str, ty: Option<&TypeName>, value: Expression) -> Binding {
    let variable = Variable {
        name: name(text, value.span),
        ty: ty.cloned(),
    };
    Binding { variable, value }
}

pub(super) fn with(bindings: Vec<Binding>, body: Expression) -> Expression {
    let span = before(body.span);
    Expression::new(Form::Let(bindings, Box::new(body)), span)
}

pub(super) fn assign(text: &str, value: Expression) -> Expression {
    let span = before(value.span);
    Expression::new(Form::Assign(name(text, span), Box::new(value)), span)
}

pub(super) fn block(parts: Vec<Expression>, at: Span) -> Expression {
    Expression::new(Form::Block(parts), before(at))
}

pub(super) fn choice(condition: Expression, yes: Expression, no: Expression) -> Expression {
    let span = before(condition.span);
    Expression::new(Form::If(Box::new([condition, yes, no])), span)
}

pub(super) fn when(condition: Expression, yes: Expression) -> Expression {
    let no = null(yes.span);
    choice(condition, yes, no)
}

pub(super) fn call(
    receiver: Expression,
    operation: &str,
    arguments: Vec<Expression>,
) -> Expression {
    let span = before(receiver.span);
    let call = Call {
        receiver: Some(receiver),
        arrow: false,
        name: name(operation, span),
        iterators: Vec::new(),
        accumulator: None,
        arguments,
    };
    Expression::new(Form::Call(Box::new(call)), span)
}

/// Evaluates the body for each item.
pub(super) fn each(item: &str, items: Expression, body: Expression) -> Expression {
    let span = before(items.span);
    let body = block(vec![body, boolean(true, span)], span);
    let mut each = call(items, "forAll", vec![body]);
    if let Form::Call(call) = &mut each.form {
        call.iterators.push(Variable {
            name: name(item, span),
            ty: None,
        });
    }
    each
}
