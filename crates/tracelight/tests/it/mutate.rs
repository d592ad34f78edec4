//! Mutation analysis.
