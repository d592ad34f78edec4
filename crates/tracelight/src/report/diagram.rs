//! Diagrams, laid out.
