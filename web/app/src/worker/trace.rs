//! Answers the Trace tab.

use logic::trace::{Entries, WINDOW};

use crate::router::{Router, say};

pub(crate) fn register(router: &mut Router) {
    router.on(|shelf, &Entries { test, from }| {
        let trace = |workspace: &tracelight::Workspace, (): &mut ()| {
            workspace.trace(test, from..from + WINDOW)
        };
        shelf.tested()?.with(trace).map_err(say)
    });
}
