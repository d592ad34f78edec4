//! Operations on numbers. Those on reals come from `libm`, so every platform gives the same bits.

use model::{Kind, Value};

use super::Shape::{Integer, Number};
use super::{Call, Fault, Gives, Native, Outcome, native, operators};
use crate::{Arithmetic, Ty};

const WIDER: Gives = Gives::By(|metamodel, types| types[0].join(&types[1], metamodel));
const INTEGERS: Gives = Gives::By(|_, _| Ty::list(Kind::Sequence, Ty::Integer));

pub(super) const OPERATIONS: &[Native] = &[
    native("abs", &[Number], Gives::Receiver, |call| {
        match call.arguments[0] {
            Value::Integer(number) => number
                .checked_abs()
                .map(Value::Integer)
                .ok_or_else(too_large),
            _ => Ok(Value::Real(call.real(0)?.abs())),
        }
    }),
    native("floor", &[Number], Gives::Integer, |call| {
        whole(call, f64::floor)
    }),
    native("ceil", &[Number], Gives::Integer, |call| {
        whole(call, f64::ceil)
    }),
    native("round", &[Number], Gives::Integer, |call| {
        whole(call, |real| (real + 0.5).floor())
    }),
    native("toInteger", &[Number], Gives::Integer, |call| {
        whole(call, f64::trunc)
    }),
    native("toReal toDouble", &[Number], Gives::Real, |call| {
        call.real(0).map(Value::Real)
    }),
    native("min", &[Number, Number], WIDER, |call| {
        operators::arithmetic(Arithmetic::Min, call)
    }),
    native("max", &[Number, Number], WIDER, |call| {
        operators::arithmetic(Arithmetic::Max, call)
    }),
    native("mod", &[Number, Number], WIDER, |call| {
        operators::arithmetic(Arithmetic::Remainder, call)
    }),
    native("div", &[Number, Number], Gives::Integer, |call| {
        let quotient = operators::arithmetic(Arithmetic::Divide, call)?;
        whole(
            &Call {
                store: call.store,
                arguments: &[quotient],
                room: call.room,
            },
            f64::trunc,
        )
    }),
    native("sqrt", &[Number], Gives::Real, |call| {
        match call.real(0)? {
            real if real < 0.0 => Err(Fault::new("a negative number has no square root")),
            real => Ok(Value::Real(real.sqrt())),
        }
    }),
    native("pow", &[Number, Number], Gives::Real, |call| {
        Ok(Value::Real(libm::pow(call.real(0)?, call.real(1)?)))
    }),
    native("sinus", &[Number], Gives::Real, |call| {
        of_degrees(call, libm::sin)
    }),
    native("cosinus", &[Number], Gives::Real, |call| {
        of_degrees(call, libm::cos)
    }),
    native("tan", &[Number], Gives::Real, |call| {
        of_degrees(call, libm::tan)
    }),
    native("int32", &[Integer], Gives::Integer, |call| {
        Ok(Value::Integer(i64::from(call.integer(0)? as i32)))
    }),
    native("through", &[Integer, Integer], INTEGERS, |call| {
        let (first, last) = (call.integer(0)?, call.integer(1)?);
        call.reserve(first.abs_diff(last), 16)?;
        let rising = (first.min(last)..=first.max(last)).map(Value::Integer);
        call.give(
            Kind::Sequence,
            if first <= last {
                rising.collect()
            } else {
                rising.rev().collect()
            },
        )
    }),
];

fn whole(call: &Call<'_>, round: fn(f64) -> f64) -> Outcome {
    if let Value::Integer(_) = call.arguments[0] {
        return Ok(call.arguments[0]);
    }
    let rounded = round(call.real(0)?);
    (rounded.abs() < i64::MAX as f64)
        .then_some(Value::Integer(rounded as i64))
        .ok_or_else(too_large)
}

fn of_degrees(call: &Call<'_>, function: fn(f64) -> f64) -> Outcome {
    Ok(Value::Real(function(call.real(0)?.to_radians())))
}

fn too_large() -> Fault {
    Fault::new("the result does not fit in 64 bits")
}
