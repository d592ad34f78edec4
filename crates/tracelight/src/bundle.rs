//! A workspace as one thing to keep or pass on.
