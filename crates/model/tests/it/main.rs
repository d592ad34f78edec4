//! The file formats and the store, through the crate's public interface.
#![allow(clippy::unwrap_used)]

mod ecore;
mod edits;
mod emfatic;
mod fixture;
mod paths;
mod round_trip;
mod store;
mod xmi_errors;
mod xmi_links;
mod xmi_reading;
mod xmi_writing;
