//! Runs one test, message by message, in slices that its host chooses.

mod derived;
mod matching;
mod mismatch;
mod oracle;
mod stimulus;

use language::{Engine, Fuel, Progress, Stimulus};
use model::{Observer, Value};
use syntax::Diagnostic;

use crate::test::Action;
use crate::{Message, Test, names};
use matching::Matcher;
pub(crate) use matching::{has_path, is_state, word};
pub(crate) use stimulus::looks_typed;

/// The worst verdict is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Pass,
    Inconclusive,
    Fail,
}

#[derive(Clone, Debug)]
pub struct TestOutcome {
    pub verdict: Verdict,
    /// One for each message of the test.
    pub messages: Vec<MessageOutcome>,
    /// What fails the test although no message is to blame.
    pub problem: Option<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct MessageOutcome {
    pub verdict: Verdict,
    /// A message that is never reached is inconclusive, but does not count for its test.
    pub skipped: bool,
    pub problem: Option<Box<Diagnostic>>,
    pub expected: Option<String>,
    pub actual: Option<String>,
}

/// Observes the messages of a test as well as the steps of its model.
pub trait Listener: Observer {
    fn message(&mut self, _message: &Message) {}

    fn outcome(&mut self, _outcome: &MessageOutcome) {}
}

impl Listener for () {}

/// A test in progress. With a clone of its engine, a clone of it is a checkpoint.
#[derive(Clone, Debug)]
pub struct TestRun {
    /// The fuel that each stimulus gets.
    budget: u64,
    outcomes: Vec<MessageOutcome>,
    /// What is left of the current stimulus's budget, while the model is at work on it.
    running: Option<Fuel>,
    /// Whether the model has been run or sent an event.
    started: bool,
    /// Whether the model has stopped for good.
    broken: bool,
    background: Background,
    /// The error that the model ran into while the tester waited.
    problem: Option<Diagnostic>,
    /// The result of the latest query, or why it is `invalid`.
    answer: Option<Result<Value, Diagnostic>>,
}

/// The state of an asynchronous run, which goes on while the tester waits if there is news for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Background {
    None,
    Suspended,
    /// State has been set since it was suspended.
    Behind,
    CatchingUp,
}

/// The fuel that a message takes from its slice, so that a slice of many short ones ends too.
const MESSAGE_FUEL: i64 = 1000;

impl TestRun {
    /// Starts a test on an engine's model as it was set up.
    pub fn new(engine: &mut dyn Engine, budget: u64) -> TestRun {
        engine.reset();
        TestRun {
            budget,
            outcomes: Vec::new(),
            running: None,
            started: false,
            broken: false,
            background: Background::None,
            problem: None,
            answer: None,
        }
    }

    /// Goes on until the slice is spent, or the test ends and gives its outcome. The engine then
    /// still has the final state. How the work is sliced makes no difference to the outcome.
    pub fn advance(
        &mut self,
        test: &Test,
        engine: &mut dyn Engine,
        slice: &mut Fuel,
        listener: &mut dyn Listener,
    ) -> Option<TestOutcome> {
        while let Some(message) =
            test.messages[..test.end.unwrap_or(test.messages.len())].get(self.outcomes.len())
        {
            if slice.is_spent() {
                return None;
            }
            let outcome = match self.running {
                Some(budget) => self.drive(budget, engine, slice, listener),
                None if self.background == Background::Behind
                    && !self.broken
                    && test.waits.iter().any(|wait| wait.0 == self.outcomes.len()) =>
                {
                    let resumed = self.start(engine, Stimulus::Resume).is_ok();
                    self.background = if resumed {
                        Background::CatchingUp
                    } else {
                        Background::None
                    };
                    None
                }
                None => {
                    slice.0 -= MESSAGE_FUEL;
                    self.begin(message, engine, listener)
                }
            };
            let Some(mut outcome) = outcome else { continue };
            if self.background == Background::CatchingUp {
                (self.background, self.problem) =
                    (Background::Suspended, outcome.problem.map(|own| *own));
                continue;
            }
            outcome.problem = outcome
                .problem
                .map(|problem| Box::new(problem.or_at(message.content)));
            listener.outcome(&outcome);
            let ends = outcome.verdict == Verdict::Inconclusive && !outcome.skipped;
            self.outcomes.push(outcome);
            if ends {
                break;
            }
        }
        Some(self.finish(test, engine, listener))
    }

    /// Gives no outcome if the message has set the model to work.
    fn begin(
        &mut self,
        message: &Message,
        engine: &mut dyn Engine,
        listener: &mut dyn Listener,
    ) -> Option<MessageOutcome> {
        let acts = matches!(message.action, Ok(Action::Set(_) | Action::Send(..)))
            || matches!(message.action, Ok(Action::Command(name)) if name != names::GET_STATE);
        if self.broken && acts {
            return Some(MessageOutcome::SKIPPED);
        }
        listener.message(message);
        let outcome = message
            .action
            .as_ref()
            .map_err(Diagnostic::clone)
            .and_then(|action| self.act(action, engine, listener));
        for write in engine.store_mut().take_writes() {
            listener.write(&engine.model().store, write);
        }
        let mut outcome =
            outcome.unwrap_or_else(|problem| MessageOutcome::new(Verdict::Inconclusive, problem));
        if outcome.verdict == Verdict::Fail && !self.started {
            let how = if engine.interface().events.is_empty() {
                "run it"
            } else {
                "run it or send it an event"
            };
            outcome.problem.iter_mut().for_each(|problem| {
                problem
                    .hints
                    .push(format!("the model has not run yet: {how} first"))
            });
        }
        self.running.is_none().then_some(outcome)
    }

    /// An error means that the message cannot be carried out.
    fn act(
        &mut self,
        action: &Action,
        engine: &mut dyn Engine,
        listener: &mut dyn Listener,
    ) -> Result<MessageOutcome, Diagnostic> {
        let budget = self.budget;
        match action {
            Action::Command(names::RUN) => self.start(engine, Stimulus::Run)?,
            Action::Command(names::RUN_ASYNCHRONOUSLY) => {
                self.start(engine, Stimulus::RunAsynchronously)?;
                self.background = Background::Suspended;
            }
            Action::Command(names::STOP) => engine.stop(listener),
            Action::Command(names::RESET) => {
                engine.stop(listener);
                engine.reset();
                (self.started, self.answer) = (false, None);
            }
            // Assertions always see the live model, so there is no state to get.
            Action::Command(_) => {}
            Action::Set(patterns) => {
                if self.background == Background::Suspended {
                    self.background = Background::Behind;
                }
                patterns.iter().try_for_each(|pattern| {
                    stimulus::set_state(engine.store_mut(), pattern, budget)
                })?;
            }
            Action::Send(event, terms) => {
                let parameters = engine.interface()[*event].parameters.clone();
                let arguments =
                    stimulus::arguments(engine.store_mut(), &parameters, terms, budget)?;
                self.start(engine, Stimulus::Event(*event, arguments))?;
            }
            Action::Assert(patterns) => {
                if derived::refresh(engine, patterns)? {
                    self.answer = None;
                }
                return Matcher::new(&engine.model().store, budget).assert(patterns);
            }
            Action::Expect(event, terms) => return oracle::expect(engine, *event, terms, budget),
            Action::Check(text) => {
                // A value is good only until the next query.
                self.answer = None;
                return oracle::check(engine, text);
            }
            Action::Query { context, text } => {
                return oracle::query(engine, context.as_ref(), text, budget, &mut self.answer);
            }
            Action::Answer(term) => {
                return oracle::answer(&engine.model().store, self.answer.as_ref(), term, budget);
            }
        }
        Ok(MessageOutcome::PASS)
    }

    fn start(&mut self, engine: &mut dyn Engine, stimulus: Stimulus) -> Result<(), Diagnostic> {
        engine.start(stimulus)?;
        (self.started, self.running) = (true, Some(Fuel::new(self.budget)));
        Ok(())
    }

    /// Lets the model work on the current stimulus, and gives the outcome once that is over.
    fn drive(
        &mut self,
        mut budget: Fuel,
        engine: &mut dyn Engine,
        slice: &mut Fuel,
        listener: &mut dyn Listener,
    ) -> Option<MessageOutcome> {
        let allowed = budget.0.min(slice.0);
        let mut fuel = Fuel(allowed);
        let progress = engine.advance(&mut fuel, listener);
        let used = allowed.saturating_sub(fuel.0);
        (budget.0, slice.0) = (budget.0.saturating_sub(used), slice.0.saturating_sub(used));
        self.running = None;
        let result = match progress {
            Progress::Idle => Ok(()),
            Progress::Failed(error) => Err(error),
            Progress::Paused if budget.is_spent() => engine.interrupt(self.budget, listener),
            Progress::Paused => {
                self.running = Some(budget);
                return None;
            }
        };
        self.broken = result.is_err();
        Some(result.map_or_else(
            |error| MessageOutcome::new(Verdict::Fail, error),
            |()| MessageOutcome::PASS,
        ))
    }

    fn finish(
        &mut self,
        test: &Test,
        engine: &mut dyn Engine,
        listener: &mut dyn Listener,
    ) -> TestOutcome {
        engine.stop(listener);
        let mut messages = std::mem::take(&mut self.outcomes);
        let reached = || {
            messages
                .iter()
                .filter(|outcome| !outcome.skipped)
                .map(|outcome| outcome.verdict)
        };
        let carried_out = reached().all(|verdict| verdict != Verdict::Inconclusive);
        let left_overs = (test.minds_left_overs && carried_out).then(|| oracle::left_overs(engine));
        let problem = self.problem.take().or(left_overs.flatten());
        let verdict = reached()
            .chain(problem.as_ref().map(|_| Verdict::Fail))
            .max()
            .unwrap_or(Verdict::Pass);
        messages.resize(test.messages.len(), MessageOutcome::SKIPPED);
        TestOutcome {
            verdict,
            messages,
            problem: problem.map(|problem| problem.or_at(test.name.span)),
        }
    }
}

impl MessageOutcome {
    const PASS: MessageOutcome = MessageOutcome {
        verdict: Verdict::Pass,
        skipped: false,
        problem: None,
        expected: None,
        actual: None,
    };
    const SKIPPED: MessageOutcome = MessageOutcome {
        verdict: Verdict::Inconclusive,
        skipped: true,
        problem: None,
        expected: None,
        actual: None,
    };

    fn new(verdict: Verdict, problem: Diagnostic) -> MessageOutcome {
        MessageOutcome {
            verdict,
            problem: Some(Box::new(problem)),
            ..MessageOutcome::PASS
        }
    }

    fn differs(problem: Diagnostic, expected: String, actual: String) -> MessageOutcome {
        MessageOutcome {
            expected: Some(expected),
            actual: Some(actual),
            ..MessageOutcome::new(Verdict::Fail, problem)
        }
    }
}
