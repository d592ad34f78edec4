//! Edits of models: mutants, and the search for repairs.
