//! The session's dealings with the worker.

use std::rc::Rc;

use super::{Drafts, Effect, Phase, Session};
use crate::marks;
use crate::outcome::{Outcome, Ranking};
use crate::protocol::{Answer, Reply, Reports, Request, Revision, Run, Sample};
use crate::text::{Offsets, Pane};

impl Session {
    pub(super) fn run(&mut self) {
        if self.failed_to_load {
            self.restart();
        }
        self.revise();
        if self.ready {
            self.unsent = false;
            self.effects.push(Effect::Post(Request::Run(Run {
                revision: self.revision,
                files: self.drafts.files(),
                shown: Pane::ALL.map(|pane| self.drafts.path(pane).into()),
                formula: self.formula.clone(),
                keep: self.outcome.as_ref().map(|outcome| outcome.revision),
            })));
        }
    }

    pub(super) fn stop(&mut self) {
        self.revise();
        self.phase = Phase::Stopped;
        self.stopping = true;
        let effects = [Effect::Post(Request::Stop), Effect::AwaitStop];
        self.effects.extend(effects);
    }

    /// The text that crashed a worker is not run again unasked, or it would crash every new one.
    pub(super) fn crash(&mut self, cause: &str) {
        if self.ready {
            self.phase = Phase::Crashed;
            self.notice = Some(format!(
                "The engine crashed: `{cause}`. Your text is intact. Edit it or press Run."
            ));
            self.restart();
        } else {
            self.phase = Phase::Unavailable;
            self.failed_to_load = true;
            self.notice = Some(format!(
                "The engine could not be loaded: `{cause}`. Check the connection and press Run. \
                 If the site was just updated, copy your text and reload the page."
            ));
        }
    }

    pub(super) fn restart(&mut self) {
        self.ready = false;
        self.stopping = false;
        self.failed_to_load = false;

        self.effects.push(Effect::RestartWorker);
    }

    pub(super) fn choose_formula(&mut self, formula: String) {
        self.formula = Some(formula.clone());
        if let Some(outcome) = &self.outcome {
            let revision = outcome.revision;
            let request = Request::Rank { revision, formula };
            self.effects.push(Effect::Post(request));
        }
        // A run in progress would bring the old formula back.
        if self.is_busy() {
            self.run();
        }
    }

    pub(super) fn receive(&mut self, reply: Reply) {
        match reply {
            Reply::Ready { examples, formulas } => {
                self.formulas = formulas;
                self.begin(examples);
            }
            Reply::Stopped => self.stopping = false,
            Reply::About(revision, answer) => self.accept(revision, answer),
        }
    }

    fn begin(&mut self, examples: Vec<Sample>) {
        self.ready = true;
        if self.drafts.example().is_none() {
            self.drafts = Drafts::new(examples);
            if let Some(id) = self.wanted.take() {
                self.open(&id);
                if self.notice.is_none() {
                    return;
                }
            }
            self.load();
        } else if self.phase == Phase::Pending {
            self.run();
        }
    }

    fn accept(&mut self, revision: Revision, answer: Answer) {
        let shown = self.outcome.as_mut().filter(|it| it.revision == revision);
        match (answer, shown) {
            (Answer::Ranked(ranking), Some(outcome)) => {
                outcome.ranking = ranking.map(|report| Rc::new(Ranking::new(report)));
                // The marks name lines of the text that was run.
                if self.drift[Pane::Model as usize].0.is_empty() {
                    let marks = marks::gutter(outcome, Pane::Model);
                    self.effects.push(Effect::Mark(Pane::Model, marks));
                }
            }
            _ if revision != self.revision => {}
            (
                Answer::Checked {
                    diagnostics,
                    highlights,
                    started,
                },
                _,
            ) => {
                for (pane, highlights) in Pane::ALL.into_iter().zip(highlights) {
                    let (path, offsets) = self.file(pane);
                    let tokens = marks::tokens(&highlights, &offsets);
                    let squiggles = marks::squiggles(&diagnostics, &path, &offsets);
                    self.effects.extend([
                        Effect::Colour(pane, tokens),
                        Effect::Underline(pane, squiggles),
                    ]);
                }
                self.diagnostics = diagnostics;
                self.blocked = !started;
                if self.blocked {
                    self.epoch += 1;
                    self.phase = Phase::Settled;
                }
            }
            (Answer::Progress { done, total }, _) => self.phase = Phase::Running { done, total },
            (Answer::Finished(reports), _) => self.finish(*reports),
            (Answer::Ranked(_), None) => {}
        }
    }

    fn finish(&mut self, reports: Reports) {
        let files = Pane::ALL.map(|pane| self.file(pane));
        let outcome = Outcome::new(self.revision, reports, files);
        let mark = |pane| Effect::Mark(pane, marks::gutter(&outcome, pane));
        self.effects.extend(Pane::ALL.map(mark));
        self.trace.renew(&outcome);
        self.outcome = Some(outcome);
        self.drift = Default::default();
        self.epoch += 1;
        self.phase = Phase::Settled;
        self.follow_cursor();
    }

    fn file(&self, pane: Pane) -> (String, Offsets) {
        let offsets = Offsets::new(&self.drafts.text(pane));
        (self.drafts.path(pane).into(), offsets)
    }
}
