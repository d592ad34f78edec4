//! Prints linked tests in either form, so that a suite can go from one to the other.

mod short;
mod standard;

pub use short::to_short_form;
pub use standard::to_standard_form;
use syntax::Diagnostic;

use crate::Test;
use crate::test::Action;

/// A behaviour of a test.
enum Line<'a> {
    Message(&'a Action),
    Wait(&'a str),
    Terminate,
}

/// A test's behaviours in order, unless one of them could not be linked.
fn lines(test: &Test) -> Result<Vec<Line<'_>>, Diagnostic> {
    let mut lines = Vec::new();
    let mut waits = test.waits.iter().peekable();
    for index in 0..=test.messages.len() {
        lines.extend(
            std::iter::from_fn(|| waits.next_if(|wait| wait.0 == index))
                .map(|wait| Line::Wait(&wait.1)),
        );
        lines.extend((test.end == Some(index)).then_some(Line::Terminate));
        if let Some(message) = test.messages.get(index) {
            lines.push(Line::Message(
                message.action.as_ref().map_err(Diagnostic::clone)?,
            ));
        }
    }
    Ok(lines)
}
