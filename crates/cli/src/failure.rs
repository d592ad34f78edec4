//! Bad input, whether the engine or the command line finds it.

use serde::{Serialize, Serializer};
use serde_json::json;
use tracelight::report::Diagnostic;

pub(crate) enum Failure {
    Engine(Vec<Diagnostic>),
    /// A problem with the arguments or the disk, for which no line of a file is to blame.
    Own {
        message: String,
        hint: Option<String>,
    },
}

impl Failure {
    pub(crate) fn new(message: impl Into<String>) -> Failure {
        Failure::Own {
            message: message.into(),
            hint: None,
        }
    }

    pub(crate) fn hinted(message: impl Into<String>, hint: impl Into<String>) -> Failure {
        Failure::Own {
            message: message.into(),
            hint: Some(hint.into()),
        }
    }
}

impl From<tracelight::Error> for Failure {
    fn from(error: tracelight::Error) -> Failure {
        Failure::Engine(error.diagnostics)
    }
}

/// A list of diagnostics, so that a program need not know who found the problem.
impl Serialize for Failure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Failure::Engine(diagnostics) => diagnostics.serialize(serializer),
            Failure::Own { message, hint } => json!([{
                "severity": "error",
                "message": message,
                "location": null,
                "hints": hint.as_slice(),
                "notes": [],
            }])
            .serialize(serializer),
        }
    }
}
