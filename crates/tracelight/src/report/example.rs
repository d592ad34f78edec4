//! The workspaces that come with the product.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Example {
    /// Its language's name and its own, as in `fsm/turnstile`.
    pub id: String,
    /// `tests` if it is a model with a suite to run, or else `transformation`.
    pub kind: String,
    /// What menus call its language.
    pub language: String,
    pub title: String,
    pub description: String,
    /// The paths of its model and its suite among its files, or of its ATL and its contracts.
    pub model: String,
    pub suite: String,
}
