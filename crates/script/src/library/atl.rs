//! The operations that only ATL has, or that its reference engine defines in another way.

use model::{Kind, Store, Value};

use super::Shape::{self, Any, Collection, Element, Integer, Map, Number, Text, Type};
use super::operators::{self, hidden};
use super::{
    Call, Fault, Gives, Native, Outcome, collection, count, in_hash_order, map, native, pattern,
    positions, text, truth,
};
use crate::{Arithmetic, Ty};

const UNKNOWN: Gives = Gives::By(|_, _| Ty::Any);
const SEQUENCE: Gives = Gives::By(|_, types| Ty::list(Kind::Sequence, types[0].item().clone()));
const SET: Gives = Gives::By(|_, types| Ty::list(Kind::Set, types[0].item().clone()));

macro_rules! of_real {
    ($name:literal, $function:expr) => {
        native($name, &[Number], Gives::Real, |call| {
            Ok(Value::Real($function(call.real(0)?)))
        })
    };
}

pub(super) const OPERATIONS: &[Native] = &[
    of_real!("sin", libm::sin),
    of_real!("cos", libm::cos),
    of_real!("tan", libm::tan),
    of_real!("asin", libm::asin),
    of_real!("acos", libm::acos),
    of_real!("atan", libm::atan),
    of_real!("exp", libm::exp),
    of_real!("log", libm::log),
    of_real!("toDegrees", f64::to_degrees),
    of_real!("toRadians", f64::to_radians),
    native("toHexString", &[Integer], Gives::Text, |call| {
        call.give_text(format!("{:x}", call.integer(0)? as i32))
    }),
    native("toBinaryString", &[Integer], Gives::Text, |call| {
        call.give_text(format!("{:b}", call.integer(0)? as i32))
    }),
    native("concat", &[Text, Any], Gives::Text, add),
    native("length", &[Text], Gives::Integer, |call| {
        count(call.scan().string(0)?.chars().count())
    }),
    native("isEmpty", &[Text], Gives::Boolean, |call| {
        truth(call.text(0)?.is_empty())
    }),
    native("indexOf", &[Text, Text], Gives::Integer, |call| {
        text::search(call, |text, part| text.find(part), 0).map(from_zero)
    }),
    native("lastIndexOf", &[Text, Text], Gives::Integer, |call| {
        text::search(call, |text, part| text.rfind(part), 0).map(from_zero)
    }),
    native(
        "regexReplaceAll",
        &[Text, Text, Text],
        Gives::Text,
        |call| pattern::replace(call, usize::MAX),
    ),
    native("replaceAll", &[Text, Text, Text], Gives::Text, |call| {
        let first = |index| {
            let first = call.string(index)?.chars().next();
            first.ok_or_else(|| Fault::new("`replaceAll` needs one character for another"))
        };
        let (old, new) = (first(1)?, first(2)?.to_string());
        call.give_text(call.string(0)?.replace(old, &new))
    }),
    native("replace", &[Text, Text, Text], Gives::Text, |call| {
        let (text, old, new) = (call.string(0)?, call.string(1)?, call.string(2)?);
        call.reserve(text.matches(old).count() as u64, new.len() as u64)?;
        call.give_text(text.replace(old, new))
    }),
    native("sum", &[Collection], Gives::Item, |call| {
        let mut items = call.scan().items(0).to_vec().into_iter();
        let first = items.next().unwrap_or(Value::Null);
        items.try_fold(first, |total, item| add(&mut with(call, &[total, item])))
    }),
    native(
        "append",
        &[Collection, Any],
        collection::WITH_ITEM,
        |call| {
            let (kind, list) = call.list(0)?;
            let longer = collection::including(call.store, kind, list, call.arguments[1]);
            Ok(Value::List(kind, longer))
        },
    ),
    native("asSequence", &[Collection], SEQUENCE, items),
    native("asSet", &[Collection], SET, |call| {
        collection::convert(call, Kind::Set)
    }),
    native(
        "subSequence subOrderedSet",
        &[Collection, Integer, Integer],
        Gives::Receiver,
        |call| match (call.integer(1)?, call.integer(2)?) {
            (first, last) if last < first => collection::slice(call, |_| Ok(0..0)),
            (first, last) => collection::slice(call, |size| positions(first, last, size)),
        },
    ),
    native("including", &[Map, Any, Any], map::WITH_ENTRY, map::put),
    native("getKeys", &[Map], map::KEYS, |call| {
        map::column(call, 0, Kind::Set)
    }),
    native("getValues", &[Map], map::VALUES, |call| {
        map::column(call, 1, Kind::Bag)
    }),
    native("union", &[Map, Map], Gives::Receiver, |call| {
        let other = [call.arguments[1]];
        let added = map::entries(&with(call, &other))?;
        let (first, added) = (call.arguments[0], call.store.items(added).to_vec());
        added.chunks_exact(2).try_fold(first, |all, entry| {
            call.reserve(call.store.allocated() / 2, 1)?;
            map::put(&mut with(call, &[all, entry[0], entry[1]]))
        })
    }),
    native("asMap", &[Any], UNKNOWN, |call| match call.arguments[0] {
        Value::List(Kind::Tuple, parts) => Ok(Value::List(Kind::Map, parts)),
        other => Err(Fault::expected(call.store, "a tuple", other)),
    }),
    native("refImmediateComposite", &[Element], UNKNOWN, |call| {
        Ok(call.store.container(call.element(0)?).into())
    }),
    native("refGetValue", &[Any, Text], UNKNOWN, |call| {
        let value = (operators::PART.run)(call)?;
        Ok(first_literals(call.store, value))
    }),
    native("conformsTo", &[Type, Type], Gives::Boolean, |call| {
        truth(match *call.arguments {
            [Value::Class(class), Value::Class(of)] => call.store.metamodel().conforms(class, of),
            _ => call.store.equal(call.arguments[0], call.arguments[1]),
        })
    }),
];

pub(crate) static ADD: Native = hidden("+", add);
pub(crate) static AND: Native = hidden("and", |call| logic(call, |a, b| a && b));
pub(crate) static OR: Native = hidden("or", |call| logic(call, |a, b| a || b));
pub(crate) static IMPLIES: Native = hidden("implies", |call| logic(call, |a, b| !a || b));

/// What an iterator goes through. It must be a collection, and the result is always a sequence.
pub(crate) static ITEMS: Native = hidden("->", items);

fn items(call: &mut Call<'_>) -> Outcome {
    match (
        call.arguments[0],
        in_hash_order(call.store, call.arguments[0]),
    ) {
        (_, Some(items)) => call.give(Kind::Sequence, items),
        (Value::List(kind, list), _) if kind.is_collection() => {
            Ok(Value::List(Kind::Sequence, list))
        }
        _ => Err(call.misfit(0, Collection)),
    }
}

/// Puts the first literal that is spelt alike in the place of each.
pub(crate) static FIRST_LITERAL: Native = hidden("literal", |call| {
    Ok(first_literals(call.store, call.arguments[0]))
});

fn first_literals(store: &mut Store, value: Value) -> Value {
    let metamodel = store.metamodel();
    let first = |&value: &Value| match value {
        Value::Literal(own) => {
            let mut all = metamodel.literal_ids();
            let first = all.find(|&id| metamodel[id].text == metamodel[own].text);
            Value::Literal(first.unwrap_or(own))
        }
        _ => value,
    };
    match value {
        Value::List(kind, list) if matches!(store.items(list), [Value::Literal(_), ..]) => {
            let items = store.items(list).iter().map(first).collect();
            Value::List(kind, store.new_list(items))
        }
        _ => first(&value),
    }
}

/// A string takes any value after it, spelt as Java would. Nothing else joins with a string.
fn add(call: &mut Call<'_>) -> Outcome {
    match (call.arguments[0], call.arguments[1]) {
        (left @ Value::Text(_), right) => {
            let right = match right {
                Value::Null => call.store.new_text("OclUndefined"),
                Value::List(kind, list) if kind.is_collection() => {
                    call.reserve(call.store.weight(right), 16)?;
                    let items = call.store.items(list).iter();
                    let items: Vec<_> = items.map(|&item| call.store.spell(item)).collect();
                    call.give_text(format!("[{}]", items.join(", ")))?
                }
                _ => right,
            };
            operators::concat(call.store, left, right, call.room)
        }
        (Value::Null, _) => Err(Fault::new("`+` is called on null")),
        (_, Value::Text(_)) => Err(call.misfit(1, Number)),
        _ => operators::arithmetic(Arithmetic::Add, call),
    }
}

/// Both sides have been evaluated, but the right one may be any value if the left one decides.
fn logic(call: &Call<'_>, operator: fn(bool, bool) -> bool) -> Outcome {
    match *call.arguments {
        [Value::Boolean(left), Value::Boolean(right)] => truth(operator(left, right)),
        [Value::Boolean(left), _] if operator(left, true) == operator(left, false) => {
            truth(operator(left, true))
        }
        [Value::Boolean(_), _] => Err(call.misfit(1, Shape::Boolean)),
        _ => Err(call.misfit(0, Shape::Boolean)),
    }
}

fn from_zero(position: Value) -> Value {
    match position {
        Value::Integer(from_one) => Value::Integer(from_one - 1),
        _ => position,
    }
}

/// The same call with other arguments.
fn with<'a>(call: &'a mut Call<'_>, arguments: &'a [Value]) -> Call<'a> {
    Call {
        store: call.store,
        arguments,
        room: call.room,
    }
}
