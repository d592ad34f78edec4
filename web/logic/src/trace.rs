//! Moving through one test's trace.

mod display;
mod questions;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tracelight::report::{Direction, Element, Found, Goal, Search, TraceEntry};

pub use self::display::{Plot, abridge, nearest_mark, shortcut};
pub use self::questions::{Breakable, Entries, Find, Frame, Look, Record};
use crate::outcome::Outcome;

/// The most moves that wait for the worker, so that a held key does not run on after its release.
const WAITING_MOVES: usize = 4;
/// The most queries that are kept up to date.
const QUERIES: usize = 6;

/// A point in a run, at which the diagram shows the model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Moment {
    /// An entry of a test's trace.
    Trace { test: usize, position: u64 },
    /// The end of these statements.
    Play(Vec<String>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    pub test: usize,
    pub position: u64,
    /// How often the user has moved. Until then, the position follows the test's first failure.
    pub moves: u32,
    pub is_playing: bool,
    pub breakpoints: Vec<Breakpoint>,
    /// The console's queries, which are answered at every position.
    pub queries: Vec<String>,
    /// The name of the test that the user picked, which outlasts edits that move it.
    picked: Option<String>,
    /// The first is being searched for.
    searches: VecDeque<Search>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Breakpoint {
    pub fragment: String,
    pub text: String,
    pub line: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stride {
    Into,
    Over,
    Out,
    /// To a breakpoint or a failure.
    Continue,
    /// To a change of the value that has this timeline.
    Change(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Show(usize),
    Go(u64),
    /// The worker has answered a look at this position, which it chose or brought into range.
    Settle(Look, u64),
    Move(Direction, Stride),
    /// Nothing is found if the worker fails.
    Found(Find, Option<Found>),
    Play,
    PlayFromStart,
    Pause,
    Toggle(Breakpoint),
    Ask(String),
    Forget(usize),
}

impl Trace {
    pub(crate) fn update(&mut self, action: Action, outcome: Option<&Outcome>) {
        match action {
            Action::Show(test) => self.show(test, outcome),
            Action::Go(position) => {
                self.stop();
                self.go(position);
            }
            Action::Settle(look, position) if look == self.look() => self.position = position,
            Action::Move(direction, stride) => self.search(direction, stride),
            Action::Found(find, found) if Some(&find) == self.find().as_ref() => self.arrive(found),
            Action::Settle(..) | Action::Found(..) => {}
            Action::Play => {
                self.search(Direction::Forwards, Stride::Into);
                self.is_playing = true;
            }
            Action::PlayFromStart => {
                self.update(Action::Go(0), outcome);
                self.is_playing = true;
            }
            Action::Pause => self.stop(),
            Action::Toggle(breakpoint) if self.breaks_at(&breakpoint.fragment) => {
                (self.breakpoints).retain(|own| own.fragment != breakpoint.fragment);
            }
            Action::Toggle(breakpoint) => self.breakpoints.push(breakpoint),
            Action::Ask(query) if query.trim().is_empty() => {}
            Action::Ask(query) => {
                self.queries.retain(|own| own != query.trim());
                self.queries.push(query.trim().into());
                (self.queries).drain(..self.queries.len().saturating_sub(QUERIES));
            }
            Action::Forget(index) if index < self.queries.len() => drop(self.queries.remove(index)),
            Action::Forget(_) => {}
        }
        // Once the user is at work in a test, mending it must not bring up another.
        if self.moves > 0 && self.picked.is_none() {
            self.picked = name(outcome, self.test);
        }
    }

    /// Follows the test and the breakpoints into newer results.
    pub(crate) fn renew(&mut self, outcome: &Outcome) {
        let tests = &outcome.tests.tests;
        let picked = |index: &usize| tests.get(*index).map(|it| &it.name) == self.picked.as_ref();
        let mut candidates = std::iter::once(self.test).chain(0..tests.len());
        let test = candidates.find(|index| *index < tests.len() && picked(index));
        let same = Some(self.test).filter(|test| *test < tests.len());
        self.test = test.or(outcome.first_failure()).or(same).unwrap_or(0);
        if test.is_none() {
            (self.moves, self.picked) = (0, None);
        }
        self.stop();
        let moved = self.breakpoints.iter().filter_map(|own| own.renew(outcome));
        self.breakpoints = moved.collect();
    }

    /// What the view needs to know of the present position.
    pub fn look(&self) -> Look {
        Look {
            test: self.test,
            position: (self.moves > 0).then_some(self.position),
            queries: self.queries.clone(),
        }
    }

    /// The search that the worker is to do next.
    pub fn find(&self) -> Option<Find> {
        Some(Find {
            test: self.test,
            moves: self.moves,
            search: self.searches.front()?.clone(),
        })
    }

    pub fn breaks_at(&self, fragment: &str) -> bool {
        self.breakpoints.iter().any(|own| own.fragment == fragment)
    }

    fn show(&mut self, test: usize, outcome: Option<&Outcome>) {
        self.stop();
        (self.test, self.picked) = (test, name(outcome, test));
        (self.position, self.moves) = (0, 0);
    }

    fn stop(&mut self) {
        self.is_playing = false;
        self.searches.clear();
    }

    fn go(&mut self, position: u64) {
        self.position = position;
        self.moves += 1;
    }

    fn search(&mut self, direction: Direction, stride: Stride) {
        let goal = match stride {
            Stride::Into => Goal::Into,
            Stride::Over => Goal::Over,
            Stride::Out => Goal::Out,
            Stride::Change(timeline) => Goal::Change(timeline),
            Stride::Continue => Goal::Breakpoints(
                self.breakpoints
                    .iter()
                    .map(|it| it.fragment.clone())
                    .collect(),
            ),
        };
        self.is_playing = false;
        if self.searches.len() < WAITING_MOVES {
            (self.searches).push_back(Search::new(self.position, direction, goal));
        }
    }

    fn arrive(&mut self, found: Option<Found>) {
        let goal = self.searches.pop_front().map(|search| search.goal);
        match found {
            Some(Found::NotYet(rest)) => return self.searches.push_front(rest),
            Some(Found::End(_)) if matches!(goal, Some(Goal::Change(_))) => self.go(self.position),
            Some(Found::At(position) | Found::End(position)) => self.go(position),
            None => self.stop(),
        }
        if let Some(next) = self.searches.front_mut() {
            next.from = self.position;
        }
    }
}

impl Breakpoint {
    pub fn on(element: &Element) -> Breakpoint {
        Breakpoint {
            fragment: element.element.clone(),
            text: element.text.clone(),
            line: element.location.as_ref().map(|it| it.line),
        }
    }

    /// Only a step of an element in the model's file can have one.
    pub fn at(entry: &TraceEntry) -> Option<Breakpoint> {
        Some(Breakpoint {
            fragment: entry.element.clone()?,
            text: entry.code.clone()?,
            line: entry.location.as_ref().map(|it| it.line),
        })
    }

    /// An edit moves fragments, so this is the nearest element with the same text. If the text
    /// itself was edited, it is the element at the same place.
    fn renew(&self, outcome: &Outcome) -> Option<Breakpoint> {
        let all = || outcome.matrix.rows.iter().map(|row| &row.element);
        let alike = all()
            .filter(|own| own.text == self.text)
            .map(Breakpoint::on);
        let distance = |own: &Breakpoint| own.line.unwrap_or(0).abs_diff(self.line.unwrap_or(0));
        let in_place = all()
            .find(|own| own.element == self.fragment)
            .map(Breakpoint::on);
        let in_place = in_place.filter(|own| own.line == self.line);
        let depth = |own: &Breakpoint| own.fragment.matches('/').count();
        let nearest = alike.min_by_key(|own| (distance(own), depth(own).abs_diff(depth(self))));
        match (in_place, nearest) {
            (Some(own), _) if own.text == self.text => Some(own),
            (in_place, nearest) => nearest.or(in_place),
        }
    }
}

fn name(outcome: Option<&Outcome>, test: usize) -> Option<String> {
    Some(outcome?.tests.tests.get(test)?.name.clone())
}
