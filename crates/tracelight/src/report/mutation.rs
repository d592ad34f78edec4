//! Mutants, and the tests that kill them.
