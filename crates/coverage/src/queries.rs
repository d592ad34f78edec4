//! What coverage asks of an OCL implementation.

use model::{ClassId, ElementId, Model, Value};
use syntax::{Diagnostic, Name};

/// Sees each query of the rules once, as they load.
pub trait QueryChecker {
    /// The problems of a query whose `self` is a `context`. Its span leaves out the quotes.
    fn check(&mut self, context: ClassId, query: &Name) -> Vec<Diagnostic>;
}

/// The model as a test has left it.
pub trait Queries {
    fn model(&self) -> &Model;

    /// Evaluates a query that was checked. The value is good only until the next call.
    fn evaluate(
        &mut self,
        context: ClassId,
        element: ElementId,
        query: &Name,
    ) -> Result<Value, Diagnostic>;
}
