//! What the editors ask the engine.
