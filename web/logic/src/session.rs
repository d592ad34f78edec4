//! The state of the page: events come in, and effects go out for the shell to carry out.

mod drafts;
mod engine;
mod trace;

use std::ops::Range;
use std::rc::Rc;

use tracelight::report::{Diagnostic, Formula, Location};

pub use self::drafts::Drafts;
pub use self::trace::Trace;
use crate::marks::{LineMark, Squiggle, Token};
use crate::outcome::{Outcome, Selection};
use crate::protocol::{Reply, Request, Revision};
use crate::text::{Drift, Edit, Offsets, Pane};

#[derive(Debug, Default)]
pub struct Session {
    pub drafts: Drafts,
    pub formulas: Vec<Formula>,
    pub phase: Phase,
    pub diagnostics: Vec<Diagnostic>,
    /// Whether errors keep the tests from starting. One that spoils a single test does not.
    pub blocked: bool,
    /// The last results. They stay while the text has errors.
    pub outcome: Option<Outcome>,
    pub selection: Option<Selection>,
    pub trace: Trace,
    /// Something to tell the user that is not about their files.
    pub notice: Option<String>,
    revision: Revision,
    formula: Option<String>,
    /// Whether the worker takes requests.
    ready: bool,
    failed_to_load: bool,
    /// Whether a request to stop still awaits its reply.
    stopping: bool,
    /// The example that the address names, until the examples are known.
    wanted: Option<String>,
    drift: [Drift; 2],
    cursor: Option<(Pane, u32)>,
    effects: Vec<Effect>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Phase {
    /// The text is about to be run, or has only just started.
    #[default]
    Pending,
    /// The run takes long enough to show its progress.
    Running {
        done: usize,
        total: usize,
    },
    Settled,
    Stopped,
    Crashed,
    Unavailable,
}

#[derive(Debug)]
pub enum Event {
    Replied(Reply),
    /// The worker failed, or could not be started.
    Crashed(String),
    /// The address has this fragment now.
    Navigated(String),
    Open(String),
    Reset,
    Edited(Pane, String, Vec<Edit>),
    Moved(Pane, u32),
    Run,
    Stop,
    /// The time that a worker has to stop is up.
    StopOverdue,
    /// A row of the results is picked.
    Pick(Option<Selection>, Option<Location>),
    /// A problem of the present text is picked, to be mended.
    Mend(Location),
    Formula(String),
    ShowTrace(usize),
    /// These rows of the trace are in sight.
    NeedTrace(Range<usize>),
    DismissNotice,
}

#[derive(Debug, PartialEq)]
pub enum Effect {
    Post(Request),
    RestartWorker,
    /// Sends [`Event::Run`] after a pause in typing.
    RunSoon,
    /// Sends [`Event::StopOverdue`] later.
    AwaitStop,
    SetFragment(String),
    /// Shows another file.
    Load(Pane, Rc<str>),
    /// Replaces the text, as an edit that can be undone.
    Replace(Pane, String),
    Annotate(Pane, Vec<Token>, Vec<Squiggle>),
    Mark(Pane, Vec<LineMark>),
    Reveal(Pane, Range<u32>),
    Focus(Pane),
}

impl Session {
    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Replied(reply) => self.receive(reply),
            Event::Crashed(cause) => self.crash(&cause),
            Event::Navigated(fragment) => self.navigate(&fragment),
            Event::Open(id) => {
                self.open(&id);
                let fragment = format!("#example={id}");
                self.effects.push(Effect::SetFragment(fragment));
            }
            Event::Reset => {
                let replace = |pane| Effect::Replace(pane, self.drafts.original(pane).into());
                self.effects.extend(Pane::ALL.map(replace));
            }
            Event::Edited(pane, text, edits) => {
                self.drafts.write(pane, &text);
                self.drift[pane as usize].0.extend(edits);
                self.revise();
                self.effects.push(Effect::RunSoon);
            }
            Event::Moved(pane, position) => {
                self.cursor = Some((pane, position));
                self.follow_cursor();
            }
            Event::Run => self.run(),
            Event::Stop => self.stop(),
            Event::StopOverdue if self.stopping => self.restart(),
            Event::StopOverdue => {}
            Event::Pick(selection, location) => self.pick(selection, location),
            Event::Mend(location) => self.mend(&location),
            Event::Formula(formula) => self.choose_formula(formula),
            Event::ShowTrace(test) => self.trace.pick(test, self.outcome.as_ref()),
            Event::NeedTrace(rows) => self.trace.need(rows),
            Event::DismissNotice => self.notice = None,
        }
        if let Some(outcome) = self.outcome.as_ref().filter(|_| self.ready) {
            let request = self.trace.request(outcome.revision);
            self.effects.extend(request.map(Effect::Post));
        }
        std::mem::take(&mut self.effects)
    }

    pub fn is_busy(&self) -> bool {
        matches!(self.phase, Phase::Pending | Phase::Running { .. })
    }

    /// The editor that shows a location's file.
    pub fn pane(&self, location: &Location) -> Option<Pane> {
        let shows = |pane: &Pane| self.drafts.path(*pane) == location.file;
        Pane::ALL.into_iter().find(shows)
    }

    /// A location in a few words: the file is named only if no editor shows it.
    pub fn place(&self, location: &Location) -> String {
        match self.pane(location) {
            Some(_) => format!("line {}", location.line),
            None => format!("{}, line {}", location.file, location.line),
        }
    }

    fn navigate(&mut self, fragment: &str) {
        let mut settings = fragment.trim_start_matches('#').split('&');
        match settings.find_map(|setting| setting.strip_prefix("example=")) {
            Some(id) if self.drafts.example().is_some() => self.open(id),
            id => self.wanted = id.map(String::from),
        }
    }

    fn open(&mut self, id: &str) {
        self.notice = None;
        if !self.drafts.open(id) {
            self.notice = Some(format!(
                "There is no example `{id}`. The menu has them all."
            ));
            return;
        }
        self.load();
    }

    fn load(&mut self) {
        self.outcome = None;
        self.selection = None;
        self.cursor = None;
        self.diagnostics.clear();
        self.blocked = false;
        self.trace = Trace::default();
        let load = |pane| Effect::Load(pane, self.drafts.text(pane));
        self.effects.extend(Pane::ALL.map(load));
        self.run();
    }

    fn revise(&mut self) {
        if matches!(self.phase, Phase::Crashed | Phase::Unavailable) {
            self.notice = None;
        }
        self.revision.0 += 1;
        self.phase = Phase::Pending;
    }

    fn follow_cursor(&mut self) {
        if let (Some(outcome), Some((pane, position))) = (&self.outcome, self.cursor) {
            self.selection = outcome.at(pane, self.drift[pane as usize].backward(position));
        }
    }

    fn pick(&mut self, selection: Option<Selection>, location: Option<Location>) {
        self.selection = selection;
        self.cursor = None;
        if let (Some(outcome), Some(location)) = (&self.outcome, location)
            && let Some(pane) = outcome.pane(&location)
        {
            let offsets = &outcome.files[pane as usize].1;
            let span = offsets.span(location.start, location.end);
            let span = self.drift[pane as usize].forward(span);
            self.cursor = Some((pane, span.start));
            self.effects.push(Effect::Reveal(pane, span));
            if self.selection.is_none() {
                self.follow_cursor();
            }
        }
    }

    fn mend(&mut self, location: &Location) {
        if let Some(pane) = self.pane(location) {
            let span = Offsets::new(&self.drafts.text(pane)).span(location.start, location.end);
            let effects = [Effect::Reveal(pane, span), Effect::Focus(pane)];
            self.effects.extend(effects);
        }
    }
}
