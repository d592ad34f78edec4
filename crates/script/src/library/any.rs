//! Operations on any value: its type, and its text.

use model::{Kind, Store, Value};

use super::Shape::{Any, Type};
use super::{Call, Fault, Gives, Native, Outcome, native, operators, truth};
use crate::Dialect::{Aql, Ocl};
use crate::{Comparison, Ty};

pub(super) const OPERATIONS: &[Native] = &[
    native("toString", &[Any], Gives::Text, |call| {
        operators::spell(call.store, call.arguments[0], call.room).map(Value::Text)
    }),
    native("oclIsUndefined", &[Any], Gives::Boolean, |call| {
        truth(matches!(call.arguments[0], Value::Null | Value::Invalid))
    }),
    native("oclIsInvalid", &[Any], Gives::Boolean, |call| {
        truth(matches!(call.arguments[0], Value::Invalid))
    }),
    native("oclIsKindOf", &[Any, Type], Gives::Boolean, |call| {
        truth(receiver_is(call))
    })
    .only(Aql),
    native("oclIsKindOf", &[Any, Type], Gives::Boolean, |call| {
        truth(call.arguments[0].is_null() || receiver_is(call))
    })
    .only(Ocl),
    native("oclIsTypeOf", &[Any, Type], Gives::Boolean, |call| {
        truth(is_exactly(call.store, call.arguments[0], call.arguments[1]))
    }),
    native(
        "oclAsType",
        &[Any, Type],
        Gives::By(|_, types| named(&types[1])),
        cast,
    ),
    native(
        "oclType eClass",
        &[Any],
        Gives::By(|_, types| Ty::Type(types[0].clone().into())),
        type_of,
    ),
    native(
        "oclAsSet",
        &[Any],
        Gives::By(|_, types| Ty::list(Kind::Set, types[0].clone())),
        |call| call.give(Kind::Set, call.items(0).to_vec()),
    ),
    native("equals", &[Any, Any], Gives::Boolean, |call| {
        compare(call, Comparison::Equal)
    }),
    native("differs", &[Any, Any], Gives::Boolean, |call| {
        compare(call, Comparison::Unequal)
    }),
    native("lessThan", &[Any, Any], Gives::Boolean, |call| {
        compare(call, Comparison::Less)
    }),
    native("lessThanEqual", &[Any, Any], Gives::Boolean, |call| {
        compare(call, Comparison::AtMost)
    }),
    native("greaterThan", &[Any, Any], Gives::Boolean, |call| {
        compare(call, Comparison::Greater)
    }),
    native("greaterThanEqual", &[Any, Any], Gives::Boolean, |call| {
        compare(call, Comparison::AtLeast)
    }),
    native("compareTo strcmp", &[Any, Any], Gives::Integer, |call| {
        call.scan();
        let order = operators::order(call.store, call.arguments[0], call.arguments[1])?;
        Ok(Value::Integer(order as i64))
    }),
];

/// The type that an expression of a type's type names.
pub(super) fn named(ty: &Ty) -> Ty {
    match ty {
        Ty::Type(named) => (**named).clone(),
        _ => Ty::Any,
    }
}

/// As a value, a type is a class, an enum, the name of a built-in type, or a list of types.
pub(super) fn is_kind_of(store: &Store, value: Value, ty: Value) -> bool {
    match (value, ty) {
        (Value::Element(element), Value::Class(class)) => store.is_a(element, class),
        (_, Value::List(_, types)) => store
            .items(types)
            .iter()
            .any(|&ty| is_kind_of(store, value, ty)),
        (Value::Null, _) => false,
        (_, Value::Text(name)) if store.text(name) == "OclAny" => true,
        (Value::List(kind, _), Value::Text(name)) if store.text(name) == "Collection" => {
            kind.is_collection()
        }
        (Value::Integer(_), Value::Text(name)) if store.text(name) == "Real" => true,
        _ => is_exactly(store, value, ty),
    }
}

pub(super) fn is_exactly(store: &Store, value: Value, ty: Value) -> bool {
    match (value, ty) {
        (Value::Element(element), Value::Class(class)) => store.class(element) == class,
        (Value::Literal(literal), Value::Enum(of)) => store.metamodel()[literal].owner == of,
        (_, Value::List(_, types)) => store
            .items(types)
            .iter()
            .any(|&ty| is_exactly(store, value, ty)),
        (_, Value::Text(name)) => store.text(name) == built_in_type(value),
        _ => false,
    }
}

fn built_in_type(value: Value) -> &'static str {
    match value {
        Value::Null => "void",
        Value::Boolean(_) => "Boolean",
        Value::Integer(_) => "Integer",
        Value::Real(_) => "Real",
        Value::Text(_) => "String",
        Value::Element(_) => "EObject",
        Value::List(kind, _) => kind.name(),
        _ => "OclAny",
    }
}

fn receiver_is(call: &Call<'_>) -> bool {
    is_kind_of(call.store, call.arguments[0], call.arguments[1])
}

fn cast(call: &mut Call<'_>) -> Outcome {
    if call.arguments[0].is_null() || receiver_is(call) {
        return Ok(call.arguments[0]);
    }
    let (value, ty) = (
        call.store.show(call.arguments[0]),
        call.store.spell(call.arguments[1]),
    );
    Err(Fault::new(format!("{value} is not of the type `{ty}`")))
}

fn type_of(call: &mut Call<'_>) -> Outcome {
    Ok(match call.arguments[0] {
        Value::Element(element) => Value::Class(call.store.class(element)),
        Value::Literal(literal) => Value::Enum(call.store.metamodel()[literal].owner),
        other => call.store.new_text(built_in_type(other)),
    })
}

fn compare(call: &mut Call<'_>, comparison: Comparison) -> Outcome {
    truth(operators::compare(
        call.store,
        comparison,
        call.arguments[0],
        call.arguments[1],
    )?)
}
