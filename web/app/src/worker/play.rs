//! Answers the Play tab.

use crate::router::Router;

pub(crate) fn register(_: &mut Router) {}
