//! Carries out the page's requests with the facade, a slice of work at a time.

use std::collections::{BTreeSet, VecDeque};

use logic::matrix::Matrix;
use logic::protocol::{Answer, Reply, Reports, Request, Revision, Run, Sample};
use tracelight::{Setup, TestJob, Workspace};

use crate::envelope::{Opaque, ToPage, ToWorker};
use crate::locating::Locating;
use crate::router::{Router, Task};
use crate::shelf::Shelf;

/// About 20 ms of work.
const SLICE_FUEL: u64 = 4_000_000;
/// A run that ends within this many slices reports no progress, which would only flicker.
const QUIET_SLICES: u32 = 10;

pub(crate) struct Host {
    post: fn(ToPage),
    router: Router,
    shelf: Shelf,
    next: Option<Run>,
    running: Option<Running>,
    locating: Option<Locating>,
    /// The open questions, each with its number and the results that it is about.
    tasks: VecDeque<(u32, Option<Revision>, Task)>,
}

struct Running {
    run: Run,
    job: TestJob,
    slices: u32,
}

impl Host {
    pub(crate) fn new(post: fn(ToPage), router: Router) -> Host {
        let mut examples = tracelight::examples();
        examples.retain(|example| example.kind == "tests");
        let languages: BTreeSet<_> = examples
            .iter()
            .filter_map(|it| it.id.split('/').next())
            .collect();
        let built_in = languages
            .into_iter()
            .flat_map(tracelight::language_files)
            .collect();
        let examples = examples.into_iter().filter_map(|example| {
            let files = tracelight::example_files(&example.id).ok()?;
            Some(Sample { example, files })
        });
        post(ToPage::Reply(Reply::Ready {
            examples: examples.collect(),
            formulas: tracelight::formulas(),
            built_in,
        }));
        Host {
            post,
            router,
            shelf: Shelf::default(),
            next: None,
            running: None,
            locating: None,
            tasks: VecDeque::new(),
        }
    }

    pub(crate) fn has_work(&self) -> bool {
        self.next.is_some()
            || self.running.is_some()
            || self.locating.is_some()
            || !self.tasks.is_empty()
    }

    pub(crate) fn take(&mut self, message: ToWorker) {
        match message {
            ToWorker::Request(Request::Run(mut run)) => {
                self.shelf
                    .texts
                    .update(std::mem::take(&mut run.files), run.is_whole);
                self.running = None;
                self.locating.take_if(|it| Some(it.revision) != run.keep);
                self.next = Some(run);
            }
            ToWorker::Request(Request::Stop) => {
                self.running = None;
                self.locating = None;
                self.next = None;
                (self.post)(ToPage::Reply(Reply::Stopped));
            }
            ToWorker::Request(Request::Rank { revision, formula }) => {
                self.shelf.shown = Some(revision);
                let formula = Some(&*formula).filter(|it| !it.is_empty());
                let (ranking, locating) = match self.shelf.results() {
                    Ok(results) => Locating::start(revision, results, formula),
                    Err(cause) => (Err(cause), None),
                };
                self.locating = locating;
                self.answer(revision, Answer::Ranked(ranking));
            }
            ToWorker::Question {
                id,
                topic,
                shown,
                body,
            } => match self.router.start(&topic, body.0) {
                Ok(task) => self.tasks.push_back((id, shown, task)),
                Err(cause) => (self.post)(ToPage::Answer(id, Err(cause))),
            },
        }
    }

    /// New text comes first, so that each question is answered of the text that it was asked of.
    pub(crate) fn advance(&mut self) {
        if let Some(run) = self.next.take() {
            self.start(run);
        }
        for (id, shown, mut task) in std::mem::take(&mut self.tasks) {
            self.shelf.shown = shown;
            self.shelf.is_testing = self.running.is_some();
            match task(&mut self.shelf).transpose() {
                Some(answer) => (self.post)(ToPage::Answer(id, answer.map(Opaque))),
                None => self.tasks.push_back((id, shown, task)),
            }
        }
        if let Some(mut running) = self.running.take() {
            if running.job.advance(SLICE_FUEL) {
                return self.finish(running);
            }
            running.slices += 1;
            if running.slices.is_multiple_of(QUIET_SLICES) {
                let (done, total) = running.job.progress();
                self.answer(running.run.revision, Answer::Progress { done, total });
            }
            self.running = Some(running);
        } else if let Some(locating) = self.locating.take() {
            let (revision, (report, rest)) = (locating.revision, locating.advance());
            self.locating = rest;
            if let Some(report) = report {
                self.answer(revision, Answer::Ranked(Ok(report)));
            }
        }
    }

    fn start(&mut self, run: Run) {
        let workspace = Workspace::open(self.shelf.texts.clone(), &Setup::default());
        let mut diagnostics = workspace.diagnostics();
        let job = workspace.start_tests().map_err(|error| {
            // Mostly the refusal only repeats the workspace's errors.
            if !error.diagnostics.iter().any(|it| diagnostics.contains(it)) {
                diagnostics.extend(error.diagnostics);
            }
        });
        let checked = Answer::Checked {
            diagnostics,
            highlights: run.shown.each_ref().map(|path| workspace.highlights(path)),
            layout: Box::new(workspace.layout()),
            started: job.is_ok(),
        };
        self.answer(run.revision, checked);
        self.shelf.add(run.revision, workspace, run.keep);
        self.running = job.ok().map(|job| Running {
            run,
            job,
            slices: 0,
        });
    }

    fn finish(&mut self, Running { run, job, .. }: Running) {
        let results = job.finish();
        let (ranking, locating) = Locating::start(run.revision, &results, run.formula.as_deref());
        self.locating = locating;
        let reports = Reports {
            tests: results.tests(),
            matrix: Matrix::new(results.coverage()),
            ranking,
        };
        self.answer(run.revision, Answer::Finished(Box::new(reports)));
        if let Ok(held) = self.shelf.latest() {
            held.results = Some(results);
        }
    }

    fn answer(&self, revision: Revision, answer: Answer) {
        (self.post)(ToPage::Reply(Reply::About(revision, answer)));
    }
}
