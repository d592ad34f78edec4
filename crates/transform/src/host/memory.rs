//! Values that are worked out once: of attribute helpers, of unique lazy rules, and of expressions
//! that depend on the source models alone.

use std::hash::{Hash, Hasher};

use model::{Store, Value};
use rustc_hash::{FxHashMap, FxHasher};

/// A table from keys to values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Memo {
    /// By its place among the helpers.
    Attribute(usize),
    Unique(usize),
    /// By the number that the compiler gives it.
    Expression(usize),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    /// By its hash, where a key is held with its value after it.
    entries: FxHashMap<(Memo, u64), usize>,
    found: usize,
    /// How often a source model has been written to, which no expression's value outlasts.
    pub(super) source_writes: u64,
}

impl Memory {
    pub(super) fn knows(
        &mut self,
        store: &mut Store,
        held: &[Value],
        memo: Memo,
        key: &[Value],
    ) -> bool {
        let found = self.find(store, held, memo, key);
        self.found = found.unwrap_or(0);
        found.is_ok()
    }

    pub(super) fn recall(&self, held: &[Value]) -> Value {
        held[self.found]
    }

    pub(super) fn remember(
        &mut self,
        store: &mut Store,
        held: &mut Vec<Value>,
        memo: Memo,
        entry: &[Value],
    ) {
        let Some((&value, key)) = entry.split_last() else {
            return;
        };
        match self.find(store, held, memo, key) {
            Ok(known) => held[known] = value,
            Err(hash) => {
                store.add_work(16);
                self.entries.insert((memo, hash), held.len());
                held.extend(entry);
            }
        }
    }

    /// Where a key's value is held, or else a free hash for it.
    fn find(
        &self,
        store: &mut Store,
        held: &[Value],
        memo: Memo,
        key: &[Value],
    ) -> Result<usize, u64> {
        let mut hasher = FxHasher::default();
        for &part in key {
            store.add_work(store.weight(part));
            store.key(part).hash(&mut hasher);
        }
        let mut hash = match memo {
            Memo::Expression(_) => self.source_writes,
            _ => hasher.finish(),
        };
        while let Some(&at) = self.entries.get(&(memo, hash)) {
            if (key.iter().zip(&held[at..])).all(|(&a, &b)| store.equal(a, b)) {
                return Ok(at + key.len());
            }
            hash = hash.wrapping_add(1);
        }
        Err(hash)
    }
}
