//! Highlighting, completion, hover and definitions for Tracelight.
