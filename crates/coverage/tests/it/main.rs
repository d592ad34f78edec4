#![allow(clippy::unwrap_used)]

mod branches;
mod elements;
mod kitchen;
mod properties;
mod rule_files;
