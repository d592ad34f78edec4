//! The sizes past which input is refused. `docs/limits.md` lists them for users.

/// The size of one file, in bytes.
pub const FILE_BYTES: usize = 64 << 20;

/// The size of all the files that one job reads, in bytes.
pub const WORKSPACE_BYTES: usize = 256 << 20;

/// The number of elements in a model.
pub const ELEMENTS: usize = 2_000_000;

/// The nesting in a text or XML file, which bounds the recursion of everything that reads it.
pub const NESTING: usize = 256;

/// The number of calls in progress while a model runs.
pub const CALL_DEPTH: usize = 100_000;

/// The number of problems reported for one file, past which a reader gives up.
pub const DIAGNOSTICS: usize = 100;

/// A limit as a message spells it, such as `100,000`.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
