//! Collects what a verb has to say, and writes it out once.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};

use serde::Serialize;
use serde_json::json;
use tracelight::Workspace;
use tracelight::report::{Diagnostic, Severity};

use crate::arguments::Format;
use crate::failure::Failure;
use crate::page::{self, DIM, PLAIN, Page, counted};
use crate::render::{self, Texts};

/// The most warnings that a verb other than `check` shows.
const WARNINGS: usize = 5;

pub(crate) struct Console {
    format: Format,
    pub(crate) texts: Texts,
    /// The answer for people, or else `document` for programs.
    page: Page,
    document: String,
    errors: Page,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Exit {
    Well = 0,
    NotPassed = 1,
    BadInput = 2,
}

impl Console {
    pub(crate) fn new(format: Format) -> Console {
        Console {
            format,
            texts: Texts::default(),
            page: Page::default(),
            document: String::new(),
            errors: Page::default(),
        }
    }

    /// Gives the verb's answer: the report as JSON, or what `render` writes.
    pub(crate) fn answer(
        &mut self,
        report: &impl Serialize,
        render: impl FnOnce(&mut Page, &Texts),
    ) {
        match self.format {
            Format::Json => self.document = to_json(report),
            Format::Text => render(&mut self.page, &self.texts),
        }
    }

    /// Gives a file's text as the answer. It stays exactly as it is unless a terminal would get it.
    pub(crate) fn answer_verbatim(&mut self, report: &impl Serialize, text: String) {
        if self.format == Format::Text && !io::stdout().is_terminal() {
            self.document = text;
        } else {
            self.answer(report, |page, _| {
                text.lines().for_each(|line| page.say(PLAIN, line))
            });
        }
    }

    pub(crate) fn complain<'a>(&mut self, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
        for diagnostic in diagnostics {
            render::diagnostic(&mut self.errors, &self.texts, diagnostic);
        }
    }

    /// Says something on the standard error.
    pub(crate) fn remark(&mut self, remark: String) {
        self.errors.say(PLAIN, remark);
    }

    pub(crate) fn warn(&mut self, workspace: &Workspace) {
        self.warn_of(workspace.diagnostics());
    }

    /// Shows the first few of the warnings among some diagnostics.
    pub(crate) fn warn_of(&mut self, mut warnings: Vec<Diagnostic>) {
        warnings.retain(|own| own.severity == Severity::Warning);
        self.complain(warnings.iter().take(WARNINGS));
        if warnings.len() > WARNINGS {
            let rest = counted(warnings.len() - WARNINGS, "more warning");
            self.errors
                .say(DIM, format!("`tracelight check` shows {rest}."));
            self.errors.gap();
        }
    }

    /// Ends a command whose arguments make no sense.
    pub(crate) fn refuse(mut self, error: &clap::Error) -> Exit {
        let message = error.to_string();
        message
            .lines()
            .for_each(|line| self.errors.say(PLAIN, line));
        let cause = message.split("\n\n").next().unwrap_or_default();
        let cause: Vec<&str> = cause
            .trim_start_matches("error: ")
            .lines()
            .map(str::trim)
            .collect();
        self.answer(
            &json!({ "diagnostics": Failure::new(cause.join(" ")) }),
            |_, _| {},
        );
        self.finish(Ok(Exit::BadInput))
    }

    pub(crate) fn finish(mut self, outcome: Result<Exit, Failure>) -> Exit {
        let mut exit = outcome.unwrap_or_else(|failure| {
            self.answer(&json!({ "diagnostics": failure }), |_, _| {});
            render::failure(&mut self.errors, &self.texts, &failure);
            Exit::BadInput
        });
        // With no standard error, there is nowhere left to say so.
        let _ = self.errors.write_to(io::stderr());
        let written = self
            .page
            .write_to(io::stdout())
            .and_then(|()| io::stdout().write_all(self.document.as_bytes()))
            .and_then(|()| io::stdout().flush());
        // A reader such as `head` may leave once it has seen enough.
        if let Some(error) = written
            .err()
            .filter(|error| error.kind() != io::ErrorKind::BrokenPipe)
        {
            let _ = writeln!(io::stderr(), "error: cannot write the output: {error}");
            exit = Exit::BadInput;
        }
        // The system takes a large model's memory back much faster than its destructors would.
        std::mem::forget(self);
        exit
    }
}

fn to_json(report: &impl Serialize) -> String {
    let mut json = serde_json::to_string(report).unwrap_or_default();
    // JSON lets these stand raw in a string, and only there, but a terminal would obey them.
    if json.bytes().any(|byte| byte >= 0x7f) {
        json = json.chars().fold(String::new(), |mut escaped, character| {
            if page::is_obeyed(character) {
                let _ = write!(escaped, "\\u{:04x}", u32::from(character));
            } else {
                escaped.push(character);
            }
            escaped
        });
    }
    json + "\n"
}
