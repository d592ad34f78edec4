//! Why a run could not go on, and where it was.

use model::{ElementId, Store};
use script::{FunctionId, Program};
use syntax::Span;

use crate::activity::Activity;

/// Of a deep stack, a failure keeps this many of the innermost calls.
const CALLERS: usize = 64;

#[derive(Clone, Debug)]
pub struct Failure {
    pub cause: Cause,
    pub message: String,
    /// The calls in progress, innermost first.
    pub callers: Vec<Caller>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The code or the model is wrong. Only this kind becomes `invalid` in OCL.
    Error,
    Fuel,
    Memory,
    /// Calls or collections are nested past their limit.
    Depth,
}

#[derive(Clone, Debug)]
pub struct Caller {
    pub function: FunctionId,
    /// The place in the function that had been reached.
    pub span: Span,
    /// The receiver, unless the run made it, in which case it may be gone.
    pub element: Option<ElementId>,
}

impl Failure {
    pub(crate) fn new(
        cause: Cause,
        message: String,
        activity: &Activity,
        program: &Program,
        store: &Store,
    ) -> Failure {
        let callers = activity.frames.iter().rev().take(CALLERS).map(|frame| {
            let function = &program[frame.function];
            let reached = function.spans.get(frame.next.saturating_sub(1) as usize);
            Caller {
                function: frame.function,
                span: reached.copied().unwrap_or(function.span),
                element: activity
                    .receiver(frame)
                    .filter(|&element| store.is_kept(element)),
            }
        });
        Failure {
            cause,
            message,
            callers: callers.collect(),
        }
    }
}
