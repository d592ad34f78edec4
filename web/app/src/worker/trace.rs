//! Answers the Trace tab, and gives the model at any moment of a run.

use logic::trace::{Entries, Moment, WINDOW};
use tracelight::{Debugger, Snapshot, Workspace};

use crate::play;
use crate::router::{Router, say};
use crate::shelf::Shelf;

/// About 20 ms of work.
pub(crate) const SLICE_FUEL: u64 = 2_000_000;

pub(crate) fn register(router: &mut Router) {
    router.on(|shelf, &Entries { test, from }| {
        let trace = |workspace: &Workspace, (): &mut ()| workspace.trace(test, from..from + WINDOW);
        shelf.tested()?.with(trace).map_err(say)
    });
}

/// Nothing means that there is more to do, in the next slice.
pub(crate) fn snapshot(shelf: &mut Shelf, moment: &Moment) -> Result<Option<Snapshot>, String> {
    match moment {
        Moment::Trace { test, position } => debug(shelf, *test, |it| it.snapshot(*position)),
        Moment::Play(statements) => play::play(shelf, statements, |it| it.snapshot()),
    }
}

/// Each debugger with its test, and whether it has recorded all of the run.
#[derive(Default)]
struct Debuggers(Vec<(usize, Debugger, bool)>);

/// Records a slice of a test's run, and looks at it once it is whole.
fn debug<R>(
    shelf: &mut Shelf,
    test: usize,
    look: impl FnOnce(&mut Debugger) -> R,
) -> Result<Option<R>, String> {
    shelf.tested()?.with(|workspace, Debuggers(all): &mut _| {
        // Checkpoints take room, so another test's stay only while a question waits for them.
        all.retain(|(own, _, is_whole)| *own == test || !is_whole);
        let (_, debugger, is_whole) = match all.iter().position(|it| it.0 == test) {
            Some(index) => &mut all[index],
            None => all.push_mut((test, workspace.debug(test).map_err(say)?, false)),
        };
        *is_whole = debugger.advance(SLICE_FUEL);
        Ok(is_whole.then(|| look(debugger)))
    })
}
