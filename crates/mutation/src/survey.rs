//! Runs a test with the read log on, and keeps what it read and in which order.

use std::sync::Arc;

use language::{AleEngine, Engine, Fuel};
use model::{Observer, Read, ReadLog};
use rustc_hash::FxHashSet;
use tdl::{Listener, Test, TestRun};

use crate::bench::station::Ids;

/// What one test did, in the ids of the bench's primary model.
#[derive(Clone, Default)]
pub(crate) struct Record {
    /// By the model and by the tester.
    reads: FxHashSet<Read>,
}

impl Record {
    pub(crate) fn has_read(&self, read: &Read) -> bool {
        self.reads.contains(read)
    }
}

/// A test in progress.
#[derive(Clone)]
pub(crate) struct Surveyor {
    run: TestRun,
    watcher: Watcher,
}

#[derive(Clone)]
struct Watcher {
    log: ReadLog,
    ids: Arc<Ids>,
    record: Record,
}

impl Surveyor {
    pub(crate) fn new(_: &Test, engine: &mut AleEngine, ids: Arc<Ids>, fuel: u64) -> Surveyor {
        let log = ReadLog::default();
        engine.store_mut().log_reads(Some(log.clone()));
        // What the first values of run-time features depend on, every test depends on.
        engine.set_up().ok();
        let run = TestRun::new(engine, fuel);
        let record = Record::default();
        let watcher = Watcher { log, ids, record };
        Surveyor { run, watcher }
    }

    pub(crate) fn advance(
        &mut self,
        test: &Test,
        engine: &mut AleEngine,
        slice: &mut Fuel,
    ) -> Option<Record> {
        self.run.advance(test, engine, slice, &mut self.watcher)?;
        let Watcher { log, ids, record } = &mut self.watcher;
        let reads = log.take().into_iter();
        (record.reads).extend(reads.filter_map(|read| read.map(|own| ids.get(&own).copied())));
        Some(std::mem::take(record))
    }
}

impl Listener for Watcher {}

impl Observer for Watcher {}
