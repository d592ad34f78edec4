//! Answers the Trace tab, and gives the model at any moment of a run.

use logic::trace::{Breakable, Entries, Find, Frame, Look, Moment, Record};
use tracelight::{Debugger, Snapshot};

use crate::play;
use crate::router::{Router, say};
use crate::shelf::Shelf;

/// About 20 ms of work.
pub(crate) const SLICE_FUEL: u64 = 2_000_000;

pub(crate) fn register(router: &mut Router) {
    router.in_slices(|shelf, &Record { test }| debug(shelf, test, Debugger::recording));
    router.in_slices(|shelf, look: &Look| debug(shelf, look.test, |it| frame(it, look)));
    router.in_slices(|shelf, Entries { test, window }: &Entries| {
        debug(shelf, *test, |it| it.entries(window.clone()))
    });
    router.in_slices(|shelf, Find { test, search, .. }: &Find| {
        debug(shelf, *test, |it| it.find(search, 4 * SLICE_FUEL))
    });
    router.in_slices(|shelf, Breakable { test, fragment }: &Breakable| {
        debug(shelf, *test, |it| it.breakpoint(fragment))
    });
}

fn frame(debugger: &mut Debugger, look: &Look) -> Frame {
    let position = look.position.or_else(|| debugger.recording().failure);
    let pause = debugger.pause(position.unwrap_or(0));
    let answers = look.queries.iter().map(|query| {
        debugger.query(pause.position, query).map_err(|mut error| {
            error.diagnostics.truncate(1);
            // The query is in no file, and is shown beside its error.
            error
                .diagnostics
                .iter_mut()
                .for_each(|it| it.location = None);
            say(error)
        })
    });
    Frame {
        answers: answers.collect(),
        entries: debugger.entries(Frame::window(pause.position)),
        pause,
    }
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
