//! What an engine tells of a model as it runs.

use crate::{ElementId, Store, Value, Write};

/// Coverage and traces are both observers. Every method does nothing by default.
pub trait Observer {
    /// A step begins, nested in the open steps of the current activity.
    fn begin(&mut self, _store: &Store, _step: Step<'_>) {}

    /// The innermost open step of the current activity ends normally.
    fn end(&mut self) {}

    /// All the open steps of the current activity end in an error, or are cut off.
    fn fail(&mut self) {}

    /// From here on the steps belong to this activity. One that is suspended keeps its open steps.
    fn switch(&mut self, _activity: ActivityId) {}

    /// The semantics prints a line.
    fn print(&mut self, _line: &str) {}

    /// A feature changes. This is told only while the store logs its writes.
    fn write(&mut self, _store: &Store, _write: Write) {}

    /// Does what the code asks of its host. What the host puts in `held` is not garbage.
    fn serve(
        &mut self,
        _store: &mut Store,
        _held: &mut Vec<Value>,
        _service: u32,
        _arguments: &[Value],
    ) -> Result<Value, String> {
        Err("this code runs only in a transformation".into())
    }
}

/// One call of an operation that is marked as a step.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    pub element: ElementId,
    pub operation: &'a str,
}

/// A run of the model, or the handling of one event. Activities count up from 0 in each test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ActivityId(pub u32);

/// Observes nothing.
impl Observer for () {}
