//! The order in which Eclipse's engine goes through a `Set`, which shows in published outputs.

use model::{Kind, Store, Value};

/// The items of a `Set` of strings or whole numbers, in the order of Java's hash table. Any other
/// collection keeps its own order: for elements, Java's differs from run to run.
pub fn in_hash_order(store: &Store, collection: Value) -> Option<Vec<Value>> {
    let Value::List(Kind::Set, list) = collection else {
        return None;
    };
    let items = store.items(list);
    let buckets = (items.len() * 4).div_ceil(3).next_power_of_two().max(16);
    let bucket = |&item: &Value| {
        let hash = match item {
            Value::Integer(number) => number as u32,
            Value::Text(text) => (store.text(text).encode_utf16()).fold(0_u32, |hash, unit| {
                hash.wrapping_mul(31).wrapping_add(unit.into())
            }),
            _ => return None,
        };
        Some(((hash ^ hash >> 16) as usize % buckets, item))
    };
    let mut placed: Vec<_> = items.iter().map(bucket).collect::<Option<_>>()?;
    placed.sort_by_key(|&(bucket, _)| bucket);
    Some(placed.into_iter().map(|(_, item)| item).collect())
}
