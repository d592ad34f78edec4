//! A model that is driven by hand.
