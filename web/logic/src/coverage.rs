//! What the Coverage tab asks the engine.
