//! Answers the Diagram tab.

use crate::router::Router;

pub(crate) fn register(_: &mut Router) {}
