//! Answers the editors.

use crate::router::Router;

pub(crate) fn register(_: &mut Router) {}
