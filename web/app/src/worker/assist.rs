//! Answers the editors and the reference.

use logic::assist::{Complete, Consult, Explain};

use crate::router::Router;

pub(crate) fn register(router: &mut Router) {
    router.on(|shelf, Complete { path, offset }| Ok(shelf.current()?.completions(path, *offset)));
    router.on(|shelf, Explain { path, offset }| Ok(shelf.current()?.explain(path, *offset)));
    router.on(|shelf, Consult| {
        // While the language has errors, its last working state is still worth reading.
        match shelf.current()?.reference() {
            sections if sections.is_empty() => Ok(shelf.on_screen()?.reference()),
            sections => Ok(sections),
        }
    });
}
