//! Drives a model by hand.
