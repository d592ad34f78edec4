//! The logical skeleton of a check, which both explains a failure and relates contracts.

use script::ast::{Expression, Form, Logic, Operator, Variable};

pub(crate) enum Shape<'a> {
    /// At least two, of which none is a conjunction itself.
    And(Vec<&'a Expression>),
    Implies(&'a Expression, &'a Expression),
    Each(Quantifier<'a>),
    Other,
}

/// A `forAll`, `exists` or `one` with one named variable.
pub(crate) struct Quantifier<'a> {
    pub(crate) name: &'a str,
    pub(crate) source: &'a Expression,
    pub(crate) variable: &'a Variable,
    pub(crate) body: &'a Expression,
}

pub(crate) fn shape(expression: &Expression) -> Shape<'_> {
    match &expression.form {
        Form::Binary(Operator::Logic(Logic::And), ..) => Shape::And(conjuncts(expression)),
        Form::Binary(Operator::Logic(Logic::Implies), left, right) => Shape::Implies(left, right),
        Form::Call(call) if matches!(&*call.name.text, "forAll" | "exists" | "one") => {
            match (&call.receiver, &call.iterators[..], &call.arguments[..]) {
                (Some(source), [variable], [body]) => Shape::Each(Quantifier {
                    name: &call.name.text,
                    source,
                    variable,
                    body,
                }),
                _ => Shape::Other,
            }
        }
        _ => Shape::Other,
    }
}

pub(crate) fn conjuncts(expression: &Expression) -> Vec<&Expression> {
    match &expression.form {
        Form::Binary(Operator::Logic(Logic::And), left, right) => {
            [conjuncts(left), conjuncts(right)].concat()
        }
        _ => vec![expression],
    }
}
