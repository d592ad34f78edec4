//! What the Diagram tab asks the engine, and how it shows the answers.
