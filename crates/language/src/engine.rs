//! The one way in which tests reach a model.

use model::{ClassId, ElementId, Model, Observer, Store, Value};
use syntax::{Diagnostic, Name};
use vm::Fuel;

use crate::{EventId, Interface};

/// Runs one loaded model. [`crate::AleEngine`] does so by a language's ALE files; another engine
/// can be written in Rust, with a [`crate::Evaluator`] for its queries.
pub trait Engine: Send {
    fn interface(&self) -> &Interface;

    /// The live model, whose state a test reads.
    fn model(&self) -> &Model;

    /// The same, for a test to set its state.
    fn store_mut(&mut self) -> &mut Store;

    /// Goes back to the model as it was set up, with nothing running.
    fn reset(&mut self);

    /// Takes a stimulus, for [`Engine::advance`] to act on. An error means that it cannot.
    fn start(&mut self, stimulus: Stimulus) -> Result<(), Diagnostic>;

    /// Runs until the model is idle or the fuel is spent, and tells the observer of each step.
    fn advance(&mut self, fuel: &mut Fuel, observer: &mut dyn Observer) -> Progress;

    /// Says that a stimulus has used up its budget. The engine either leaves the model suspended,
    /// or stops it and gives the error.
    fn interrupt(&mut self, budget: u64, observer: &mut dyn Observer) -> Result<(), Diagnostic>;

    /// Drops whatever is suspended. The state stays.
    fn stop(&mut self, observer: &mut dyn Observer);

    /// The oldest exposed event that has not been taken.
    fn take_event(&mut self) -> Option<Occurrence>;

    /// Evaluates OCL with `self` as an instance of a class. The value is good until the next query.
    fn query(
        &mut self,
        class: ClassId,
        element: ElementId,
        query: &Name,
    ) -> Result<Value, QueryError>;
}

#[derive(Clone, Debug)]
pub enum Stimulus {
    /// Runs the model from its entry point, to its end.
    Run,
    /// The same, but a run that does not end is left suspended.
    RunAsynchronously,
    /// Lets a suspended run go on, since the state that it waits for may have been set.
    Resume,
    /// An accepted event or a verb, with one value for each parameter.
    Event(EventId, Vec<Value>),
}

#[derive(Clone, Debug)]
pub enum Progress {
    Idle,
    /// The fuel is spent, and there is more to do.
    Paused,
    /// The model has stopped for good, and keeps the state that it had.
    Failed(Diagnostic),
}

/// An exposed event. Its arguments are good until the engine next runs or evaluates a query.
#[derive(Clone, Debug)]
pub struct Occurrence {
    pub event: EventId,
    pub arguments: Vec<Value>,
}

#[derive(Clone, Debug)]
pub enum QueryError {
    /// It does not parse, or names something that does not exist.
    Malformed(Vec<Diagnostic>),
    /// Its value is `invalid`, for this reason.
    Invalid(Diagnostic),
    /// It goes past a limit.
    Limit(Diagnostic),
}

/// What one stimulus or query may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// One unit is about one instruction.
    pub fuel: u64,
    /// In bytes, beyond the model as it was loaded.
    pub memory: u64,
}

impl Default for Budget {
    fn default() -> Budget {
        Budget {
            fuel: 100_000_000,
            memory: 256 << 20,
        }
    }
}

impl QueryError {
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        match self {
            QueryError::Malformed(errors) => errors,
            QueryError::Invalid(error) | QueryError::Limit(error) => vec![error],
        }
    }
}
