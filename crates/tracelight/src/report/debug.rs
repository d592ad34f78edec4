//! The state of a test at one step.
