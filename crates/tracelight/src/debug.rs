//! Moves through a test in both directions.
