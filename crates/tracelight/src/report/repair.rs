//! Edits that make a suite pass.
