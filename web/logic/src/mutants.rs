//! What the Mutants tab asks the engine, and how it shows the answers.
