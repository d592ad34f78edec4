//! The session's dealings with the worker.

use std::rc::Rc;

use tracelight::report::{Diagnostic, Highlight};

use super::{Effect, Phase, Session};
use crate::marks;
use crate::notice::{Notice, Topic};
use crate::outcome::{Outcome, Ranking};
use crate::protocol::{Answer, Reply, Reports, Request, Revision, Run};
use crate::text::{Offsets, Pane};

impl Session {
    pub(super) fn run(&mut self) {
        if self.failed_to_load {
            self.restart();
        }
        self.revise();
        if self.ready {
            self.unsent = false;
            let changed = self.changed.replace(Default::default());
            let files = self.draft.files.iter();
            let files =
                files.filter(|(path, _)| changed.as_ref().is_none_or(|it| it.contains(*path)));
            self.effects.push(Effect::Post(Request::Run(Run {
                revision: self.revision,
                is_whole: changed.is_none(),
                files: files
                    .map(|(path, text)| (path.clone(), text.clone()))
                    .collect(),
                shown: Pane::ALL.map(|pane| self.path(pane).into()),
                formula: self.formula.clone(),
                keep: self.outcome.as_ref().map(|outcome| outcome.revision),
            })));
        }
    }

    pub(super) fn revise(&mut self) {
        self.dismiss(Topic::Engine);
        self.revision.0 += 1;
        self.withheld = None;
        self.phase = Phase::Pending;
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
            self.tell(Notice::warning(
                Topic::Engine,
                format!(
                    "The engine crashed: `{cause}`. Your text is intact. Edit it or press Run."
                ),
            ));
            self.restart();
        } else {
            self.phase = Phase::Unavailable;
            self.failed_to_load = true;
            self.tell(Notice::warning(Topic::Engine, format!(
                "The engine could not be loaded: `{cause}`. Check the connection and press Run. \
                 If the site was just updated, reload the page."
            )));
        }
    }

    pub(super) fn restart(&mut self) {
        self.ready = false;
        self.stopping = false;
        self.failed_to_load = false;
        self.changed = None;
        self.effects.push(Effect::RestartWorker);
    }

    pub(super) fn choose_formula(&mut self, formula: String) {
        self.formula = Some(formula.clone()).filter(|it| !it.is_empty());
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
            Reply::Ready {
                examples,
                formulas,
                built_in,
            } => {
                (self.examples, self.formulas) = (examples, formulas);
                self.built_in = built_in.into_iter().collect();
                self.ready = true;
                match self.wanted.clone() {
                    Some(route) if self.phase != Phase::Crashed => self.follow(route),
                    _ if self.phase == Phase::Pending => self.run(),
                    _ => {}
                }
            }
            Reply::Stopped => self.stopping = false,
            Reply::About(revision, answer) => self.accept(revision, answer),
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
                    layout,
                    started,
                },
                _,
            ) => {
                let other = self.language_file.clone();
                if self.arrange(*layout) {
                    return self.run();
                }
                for (pane, highlights) in Pane::ALL.into_iter().zip(highlights) {
                    if pane != Pane::Language || other == self.language_file {
                        self.colour(pane, &highlights);
                    }
                }
                if !started && self.typing {
                    self.withheld = Some(diagnostics);
                } else {
                    self.diagnose(diagnostics, !started);
                }
            }
            (Answer::Progress { done, total }, _) => self.phase = Phase::Running { done, total },
            (Answer::Finished(reports), _) => self.finish(*reports),
            (Answer::Ranked(_), None) => {}
        }
    }

    pub(super) fn colour(&mut self, pane: Pane, highlights: &[Highlight]) {
        let tokens = marks::tokens(highlights, &self.offsets(pane).1);
        self.effects.push(Effect::Colour(pane, tokens));
    }

    pub(super) fn diagnose(&mut self, diagnostics: Vec<Diagnostic>, blocked: bool) {
        for pane in Pane::ALL {
            let (path, offsets) = self.offsets(pane);
            let squiggles = marks::squiggles(&diagnostics, &path, &offsets);
            self.effects.push(Effect::Underline(pane, squiggles));
        }
        (self.diagnostics, self.blocked) = (diagnostics, blocked);
        if blocked {
            self.epoch += 1;
            self.phase = Phase::Settled;
            self.arrive();
        }
    }

    fn finish(&mut self, reports: Reports) {
        let files = Pane::ALL.map(|pane| self.offsets(pane));
        let outcome = Outcome::new(self.revision, reports, files);
        let mark = |pane| Effect::Mark(pane, marks::gutter(&outcome, pane));
        self.effects.extend(Pane::ALL.map(mark));
        self.trace.renew(&outcome);
        self.outcome = Some(outcome);
        self.drift = Default::default();
        self.epoch += 1;
        self.phase = Phase::Settled;
        self.follow_cursor();
        self.arrive();
    }

    fn offsets(&self, pane: Pane) -> (String, Offsets) {
        (self.path(pane).into(), Offsets::new(self.text(pane)))
    }
}
