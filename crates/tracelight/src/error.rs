//! Why a job could not be done.

use std::fmt;

use syntax::Sources;

use crate::places;
use crate::report::Diagnostic;

/// Bad input. A test that fails is a result, not an error.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Error {
    /// At least one.
    pub diagnostics: Vec<Diagnostic>,
}

impl Error {
    pub(crate) fn new(sources: &Sources, diagnostics: impl Into<Vec<syntax::Diagnostic>>) -> Error {
        Error {
            diagnostics: diagnostics
                .into()
                .iter()
                .map(|own| places::diagnostic(sources, own))
                .collect(),
        }
    }

    /// An error for which no file is to blame.
    pub(crate) fn unplaced(diagnostic: syntax::Diagnostic) -> Error {
        Error::new(&Sources::default(), diagnostic)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        formatter.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}

/// On one line, as `file:line:column: message (hint)`.
impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.location {
            write!(
                formatter,
                "{}:{}:{}: ",
                place.file, place.line, place.column
            )?;
        }
        if self.severity == crate::report::Severity::Warning {
            formatter.write_str("warning: ")?;
        }
        formatter.write_str(&self.message)?;
        self.hints
            .iter()
            .try_for_each(|hint| write!(formatter, " ({hint})"))
    }
}
