//! Diagrams of models for Tracelight, as laid-out plain data.
