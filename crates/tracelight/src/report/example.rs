//! The workspaces that come with the product.

use serde::{Deserialize, Serialize};

use super::Kind;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Example {
    /// Its language's name and its own, as in `fsm/turnstile`.
    pub id: String,
    pub kind: Kind,
    /// What menus call its language.
    pub language: String,
    pub title: String,
    pub description: String,
    /// The paths of its model and its suite among its files, or of its ATL and its contracts.
    pub model: String,
    pub suite: String,
}
