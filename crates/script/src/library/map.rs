//! Operations on maps. Like collections they are values, so `put` gives a new map.

use model::{Kind, List, Value};

use super::Shape::{Any, Map};
use super::{Call, Fault, Gives, Native, Outcome, count, native, truth};
use crate::Ty;

const VALUE: Gives = Gives::By(|_, types| parts(&types[0]).1);
pub(super) const KEYS: Gives = Gives::By(|_, types| Ty::list(Kind::OrderedSet, parts(&types[0]).0));
pub(super) const VALUES: Gives = Gives::By(|_, types| Ty::list(Kind::Sequence, parts(&types[0]).1));
pub(super) const WITH_ENTRY: Gives = Gives::By(|metamodel, types| {
    types[0].join(
        &Ty::Map(types[1].clone().into(), types[2].clone().into()),
        metamodel,
    )
});

pub(super) const OPERATIONS: &[Native] = &[
    native("size", &[Map], Gives::Integer, |call| {
        count(entries(call)?.len() / 2)
    }),
    native("isEmpty", &[Map], Gives::Boolean, |call| {
        truth(entries(call)?.is_empty())
    }),
    native("containsKey", &[Map, Any], Gives::Boolean, |call| {
        truth(find(call)?.is_some())
    }),
    native("get", &[Map, Any], VALUE, |call| match find(call)? {
        Some(at) => Ok(call.store.items(entries(call)?)[at + 1]),
        None => Ok(Value::Null),
    }),
    native("put", &[Map, Any, Any], WITH_ENTRY, put),
    native("remove", &[Map, Any], Gives::Receiver, |call| {
        let mut items = call.store.items(entries(call)?).to_vec();
        find(call)?.map(|at| items.drain(at..at + 2));
        call.give(Kind::Map, items)
    }),
    native("keys", &[Map], KEYS, |call| {
        column(call, 0, Kind::OrderedSet)
    }),
    native("values", &[Map], VALUES, |call| {
        column(call, 1, Kind::Sequence)
    }),
];

pub(crate) static PUT: Native = native("put", &[], WITH_ENTRY, put);

fn parts(map: &Ty) -> (Ty, Ty) {
    match map {
        Ty::Map(key, value) => ((**key).clone(), (**value).clone()),
        _ => (Ty::Any, Ty::Any),
    }
}

/// A feature that holds a map starts as null, which counts as an empty one.
pub(super) fn entries(call: &Call<'_>) -> Result<List, Fault> {
    match call.arguments[0] {
        Value::List(Kind::Map, entries) => Ok(entries),
        Value::Null => Ok(List::EMPTY),
        _ => Err(call.misfit(0, Map)),
    }
}

/// The index of the key that is the first argument.
fn find(call: &mut Call<'_>) -> Result<Option<usize>, Fault> {
    let entries = entries(call)?;
    call.store
        .add_work(entries.len() as u64 / 4 * call.store.weight(call.arguments[1]));
    let mut keys = call.store.items(entries).iter().step_by(2);
    Ok(keys
        .position(|&key| call.store.equal(key, call.arguments[1]))
        .map(|at| 2 * at))
}

pub(super) fn put(call: &mut Call<'_>) -> Outcome {
    let entries = entries(call)?;
    let Some(at) = find(call)? else {
        let with_key = call.store.append(entries, call.arguments[1]);
        return Ok(Value::List(
            Kind::Map,
            call.store.append(with_key, call.arguments[2]),
        ));
    };
    let mut items = call.store.items(entries).to_vec();
    items[at + 1] = call.arguments[2];
    Ok(Value::List(Kind::Map, call.store.new_list(items)))
}

pub(super) fn column(call: &mut Call<'_>, index: usize, kind: Kind) -> Outcome {
    let items = call
        .store
        .items(entries(call)?)
        .iter()
        .skip(index)
        .step_by(2);
    call.give(kind, items.copied().collect())
}
