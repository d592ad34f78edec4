//! Answers the page's requests with the facade, a slice of work at a time.

use logic::matrix::Matrix;
use logic::protocol::{Answer, Reply, Reports, Request, Revision, Run, Sample, TRACE_WINDOW};
use tracelight::report::RankingReport;
use tracelight::{MemoryFiles, Results, Setup, TestJob, Workspace};

/// About 20 ms of work.
const SLICE_FUEL: u64 = 4_000_000;
/// A run that ends within this many slices reports no progress, which would only flicker.
const QUIET_SLICES: u32 = 10;
const FORGOTTEN: &str = "The engine no longer holds these results. Run the tests again.";

pub(crate) struct Host {
    post: fn(Reply),
    next: Option<Run>,
    running: Option<Running>,
    /// The results on screen, and any newer ones on their way there.
    finished: Vec<Finished>,
}

struct Running {
    run: Run,
    workspace: Workspace,
    job: TestJob,
    slices: u32,
}

struct Finished {
    revision: Revision,
    workspace: Workspace,
    results: Results,
}

impl Host {
    pub(crate) fn new(post: fn(Reply)) -> Host {
        let examples = tracelight::examples().into_iter().filter_map(|example| {
            let files = tracelight::example_files(&example.id).ok()?;
            Some(Sample { example, files })
        });
        post(Reply::Ready {
            examples: examples.collect(),
            formulas: tracelight::formulas(),
        });
        Host {
            post,
            next: None,
            running: None,
            finished: Vec::new(),
        }
    }

    pub(crate) fn has_work(&self) -> bool {
        self.next.is_some() || self.running.is_some()
    }

    pub(crate) fn take(&mut self, request: Request) {
        match request {
            Request::Run(run) => {
                self.finished.retain(|it| Some(it.revision) == run.keep);
                self.running = None;
                self.next = Some(run);
            }
            Request::Stop => {
                self.running = None;
                self.next = None;
                (self.post)(Reply::Stopped);
            }
            Request::Rank { revision, formula } => {
                let finished = self.finished(revision);
                let ranking = finished.and_then(|it| rank(&it.results, Some(&formula)));
                self.answer(revision, Answer::Ranked(ranking));
            }
            Request::Trace {
                revision,
                test,
                from,
            } => {
                let trace = self.finished(revision).and_then(|finished| {
                    let trace = finished.workspace.trace(test, from..from + TRACE_WINDOW);
                    trace.map_err(|error| error.to_string())
                });
                self.answer(revision, Answer::Traced { test, trace });
            }
        }
    }

    pub(crate) fn advance(&mut self) {
        if let Some(run) = self.next.take() {
            self.start(run);
        } else if let Some(mut running) = self.running.take() {
            if running.job.advance(SLICE_FUEL) {
                return self.finish(running);
            }
            running.slices += 1;
            if running.slices.is_multiple_of(QUIET_SLICES) {
                let (done, total) = running.job.progress();
                self.answer(running.run.revision, Answer::Progress { done, total });
            }
            self.running = Some(running);
        }
    }

    fn start(&mut self, mut run: Run) {
        let files = run.files.drain(..);
        let files: MemoryFiles = files
            .map(|(path, text)| (path, text.into_bytes()))
            .collect();
        let workspace = Workspace::open(files, &Setup::default());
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
            started: job.is_ok(),
        };
        self.answer(run.revision, checked);
        self.running = job.ok().map(|job| Running {
            run,
            workspace,
            job,
            slices: 0,
        });
    }

    fn finish(&mut self, running: Running) {
        let revision = running.run.revision;
        let results = running.job.finish();
        let reports = Reports {
            tests: results.tests(),
            matrix: Matrix::new(results.coverage()),
            ranking: rank(&results, running.run.formula.as_deref()),
        };
        self.answer(revision, Answer::Finished(Box::new(reports)));
        self.finished.push(Finished {
            revision,
            workspace: running.workspace,
            results,
        });
    }

    fn finished(&self, revision: Revision) -> Result<&Finished, String> {
        let finished = self.finished.iter().find(|it| it.revision == revision);
        finished.ok_or_else(|| FORGOTTEN.into())
    }

    fn answer(&self, revision: Revision, answer: Answer) {
        (self.post)(Reply::About(revision, answer));
    }
}

fn rank(results: &Results, formula: Option<&str>) -> Result<RankingReport, String> {
    results.ranking(formula).map_err(|error| error.to_string())
}
