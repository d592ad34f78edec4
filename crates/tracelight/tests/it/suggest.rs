//! Tests for what a suite misses.
