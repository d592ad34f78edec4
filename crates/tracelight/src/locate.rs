//! The default ranking, and the search for repairs.
