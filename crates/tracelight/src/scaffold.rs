//! Starts a language, a model or a test.
