//! What a stored workspace holds.
