//! What the Ranking tab asks the engine.
