//! Runs a script on the model, and on a rival of it.

use language::Engine;
use model::{Read, ReadLog};
use rustc_hash::FxHashSet;
use tdl::{Test, Verdict};

use super::goal::Aim;
use super::probes::Sight;
use super::search::Search;
use super::stimuli::Script;
use crate::job::Watcher;
use crate::mutate::perform;
use crate::play;

/// What a run costs beside its fuel, and what it costs more for each element or probe.
const RUN_FUEL: u64 = 3_000;
const ITEM_FUEL: u64 = 30;

/// What a script does on the model.
#[derive(Clone)]
pub(super) struct Run {
    pub(super) script: Script,
    pub(super) test: Test,
    pub(super) sight: Sight,
    pub(super) reads: FxHashSet<Read>,
    pub(super) reached: Vec<Aim>,
}

impl Search {
    /// Gives the double the edit of the rival that is aimed at, if one is.
    pub(super) fn mount(&mut self, aim: Aim) -> bool {
        let Aim::Kill(rival) = aim else { return true };
        self.double
            .edit(|store| self.rivals[rival].apply(store))
            .is_ok()
    }

    /// Whether a run covers what is aimed at, or looks different on the double.
    pub(super) fn serves(&mut self, run: &Run, aim: Aim) -> bool {
        match aim {
            _ if self.disputed.iter().any(|own| run.script.starts_with(own)) => false,
            Aim::Kill(_) => self
                .on_double(&run.test)
                .is_some_and(|own| own != run.sight),
            _ => run.reached.contains(&aim),
        }
    }

    /// Nothing if the test cannot be carried out there.
    pub(super) fn on_double(&mut self, test: &Test) -> Option<Sight> {
        let (verdict, fuel) = perform(&mut self.double, test, self.budget, &mut ());
        self.charge(fuel);
        let sight = self.probes.look(&mut self.double, verdict == Verdict::Pass);
        (verdict != Verdict::Inconclusive).then_some(sight)
    }

    /// Runs some statements on the model. Nothing unless they pass.
    pub(super) fn try_out(&mut self, script: Script) -> Option<Run> {
        self.charge(ITEM_FUEL * self.stage.store().element_count() as u64);
        let test = play::link(&self.stage, self.stage.model(), &script.join("\n;")).ok()?;
        let (log, mut watcher) = (ReadLog::default(), Watcher::new(self.subject.as_ref()));
        self.engine.store_mut().log_reads(Some(log.clone()));
        let (verdict, fuel) = perform(&mut self.engine, &test, self.budget, &mut watcher);
        self.engine.store_mut().log_reads(None);
        self.charge(fuel);
        (verdict == Verdict::Pass && !script.is_empty()).then_some(())?;
        let sight = self.probes.look(&mut self.engine, true);
        let row = watcher.row(self.subject.as_ref(), &mut self.engine, verdict);
        Some(Run {
            script,
            test,
            sight,
            reads: log.take().into_iter().collect(),
            reached: row.iter().flatten().flat_map(Aim::reached).collect(),
        })
    }

    pub(super) fn charge(&mut self, fuel: u64) {
        self.spent += fuel + RUN_FUEL + ITEM_FUEL * self.probes.len() as u64;
    }
}
