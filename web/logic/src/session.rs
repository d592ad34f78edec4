//! The state of the page: events come in, and effects go out for the shell to carry out.

mod drafts;
mod engine;

use std::ops::Range;
use std::rc::Rc;

use tracelight::report::{Diagnostic, Formula, Location};

pub use self::drafts::Drafts;
use crate::marks::{LineMark, Squiggle, Token};
use crate::outcome::{Outcome, Selection};
use crate::play::{self, Play};
use crate::protocol::{Reply, Request, Revision};
use crate::tabs::{Side, Tab};
use crate::text::{Drift, Edit, Offsets, Pane};
use crate::trace::{self, Moment, Trace};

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
    pub play: Play,
    pub tab: Tab,
    pub side: Side,
    /// Grows whenever the worker is done with a text, and so may answer a question differently.
    pub epoch: u32,
    /// Something to tell the user that is not about their files.
    pub notice: Option<String>,
    revision: Revision,
    /// Whether there are edits that the worker has not been sent.
    unsent: bool,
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
    /// A place in the present text is to be shown and focused, whichever file it is in.
    Goto(Location),
    /// Text is to be put at an editor's cursor.
    Insert(Pane, String),
    /// A test is to be added at the end of the suite.
    AddTest(String),
    /// A file is to have this text, as an edit that can be undone.
    Write(String, String),
    /// Coverage is to be counted by this `.cov` file, by `none`, or else by the language's rules.
    Rules(Option<String>),
    Formula(String),
    Show(Tab),
    ShowSide(Side),
    Trace(trace::Action),
    Play(play::Action),
    /// A question is about to be asked, for which the worker needs the present text.
    Flush,
    Notify(String),
    DismissNotice,
}

#[derive(Debug, PartialEq)]
pub enum Effect {
    Post(Request),
    RestartWorker,
    /// Sends [`Event::Flush`] after a pause in typing.
    RunSoon,
    /// Sends [`Event::StopOverdue`] later.
    AwaitStop,
    SetFragment(String),
    /// Shows another file, given its path and its text.
    Load(Pane, String, Rc<str>),
    /// Replaces the text, as an edit that can be undone.
    Replace(Pane, String),
    Insert(Pane, String),
    /// Adds text at the end, and shows it.
    Append(Pane, String),
    Colour(Pane, Vec<Token>),
    Underline(Pane, Vec<Squiggle>),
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
                self.unsent = true;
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
            Event::Goto(location) => self.go_to(&location),
            Event::Insert(pane, text) => self.effects.push(Effect::Insert(pane, text)),
            Event::AddTest(text) => self.effects.push(Effect::Append(Pane::Suite, text)),
            Event::Write(..) | Event::Rules(_) => {}
            Event::Flush if self.unsent => self.run(),
            Event::Flush => {}
            Event::Notify(notice) => self.notice = Some(notice),
            Event::Formula(formula) => self.choose_formula(formula),
            Event::Show(tab) => self.tab = tab,
            Event::ShowSide(side) => self.side = side,
            Event::Trace(action) => self.trace.update(action, self.outcome.as_ref()),
            Event::Play(action) => {
                self.tab = Tab::Play;
                self.play.update(action);
            }
            Event::DismissNotice => self.notice = None,
        }
        std::mem::take(&mut self.effects)
    }

    /// The point of a run that the open tab is at.
    pub fn moment(&self) -> Option<Moment> {
        let Trace { test, position, .. } = self.trace;
        match self.tab {
            Tab::Trace if self.outcome.is_some() => Some(Moment::Trace { test, position }),
            Tab::Play => Some(Moment::Play(self.play.statements.clone())),
            _ => None,
        }
    }

    /// Whether the worker takes questions.
    pub fn is_ready(&self) -> bool {
        self.ready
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
        self.play = Play::default();
        let load = |pane| Effect::Load(pane, self.drafts.path(pane).into(), self.drafts.text(pane));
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

    fn go_to(&mut self, location: &Location) {
        if let Some(pane) = self.pane(location) {
            let span = Offsets::new(&self.drafts.text(pane)).span(location.start, location.end);
            let effects = [Effect::Reveal(pane, span), Effect::Focus(pane)];
            self.effects.extend(effects);
        }
    }
}
