//! The one type in which every problem is reported.

use crate::Span;

/// A problem with its place, its cause and what to do about it.
///
/// Messages start in lower case, have no full stop, and put the user's words in backticks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// Absent only if no file is to blame, as when the one to open does not exist.
    pub span: Option<Span>,
    pub message: String,
    pub hints: Vec<String>,
    /// Other places that explain it, such as an earlier declaration or the calls in progress.
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub span: Option<Span>,
    pub message: String,
}

impl Diagnostic {
    pub fn error(span: impl Into<Option<Span>>, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            span: span.into(),
            message: message.into(),
            hints: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn warning(span: impl Into<Option<Span>>, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Warning,
            ..Diagnostic::error(span, message)
        }
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Diagnostic {
        self.hints.push(hint.into());
        self
    }

    pub fn note(mut self, span: impl Into<Option<Span>>, message: impl Into<String>) -> Diagnostic {
        self.notes.push(Note {
            span: span.into(),
            message: message.into(),
        });
        self
    }

    /// Adds "did you mean" if one of the known names is close to the written one.
    pub fn suggest<S: AsRef<str>>(
        self,
        written: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Diagnostic {
        match closest(written, known) {
            Some(name) => self.hint(format!("did you mean `{}`?", name.as_ref())),
            None => self,
        }
    }

    /// Places a diagnostic that has no place yet.
    pub fn or_at(mut self, span: impl Into<Option<Span>>) -> Diagnostic {
        self.span = self.span.or(span.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(diagnostic: Diagnostic) -> Vec<Diagnostic> {
        vec![diagnostic]
    }
}

pub fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(Diagnostic::is_error)
}

/// The known name that the written one is most likely a misspelling of.
pub fn closest<S: AsRef<str>>(written: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    /// Edit distance is quadratic, and nobody mistypes a name this long.
    const LONGEST: usize = 100;
    if written.len() > LONGEST {
        return None;
    }
    let lower = written.to_lowercase();
    let tolerance = (written.chars().count() / 3).max(1);
    known
        .into_iter()
        .filter(|name| name.as_ref() != written && name.as_ref().len() <= LONGEST)
        .map(|name| {
            (
                strsim::osa_distance(&lower, &name.as_ref().to_lowercase()),
                name,
            )
        })
        .filter(|(distance, _)| *distance <= tolerance)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn suggests_only_near_names() {
        let known = ["target", "source", "Locked"];
        assert_eq!(closest("traget", known), Some("target"));
        assert_eq!(closest("LOCKED", known), Some("Locked"));
        assert_eq!(closest("output", known), None);
    }
}
