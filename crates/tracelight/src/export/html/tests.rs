//! Each test with its verdict and its sequence diagram.

use super::{Markup, Report, Sign};
use crate::report::{Diagnostic, MessageResult, Sender, TestResult, Verdict};

impl Report<'_> {
    pub(super) fn verdicts(&self, page: &mut Markup) {
        for (number, test) in (1..).zip(&self.tests.tests) {
            let open = if test.verdict == Verdict::Pass {
                ""
            } else {
                "open"
            };
            let id = format!("test-{number}");
            page.tag("details", &[("id", &id), ("open", open)], |page| {
                page.nest("summary", "", |page| {
                    Sign::of_verdict(test.verdict).write(page);
                    page.text(&format!(" {number}. {}", test.name));
                });
                self.sequence(page, test);
            });
        }
    }

    fn sequence(&self, page: &mut Markup, test: &TestResult) {
        page.nest("div", "lifelines", |page| {
            page.leaf("span", "", "Tester");
            page.leaf("span", "", "Model");
        });
        page.nest("ol", "sequence", |page| {
            for message in &test.messages {
                page.nest("li", "", |page| self.message(page, message));
            }
        });
        if let Some(problem) = &test.problem {
            page.nest("div", "finding", |page| self.problem(page, problem));
        }
        if !test.output.is_empty() {
            page.leaf("p", "aside", "The model printed:");
            page.nest("pre", "", |page| {
                page.leaf("samp", "", &test.output.join("\n"))
            });
        }
    }

    fn message(&self, page: &mut Markup, message: &MessageResult) {
        let sign = if message.skipped {
            Sign::new("aside", "–", "not reached")
        } else {
            Sign::of_verdict(message.verdict)
        };
        let direction = match message.sender {
            Sender::Tester => "to-model",
            Sender::Model => "from-model",
        };
        page.nest(
            "div",
            &format!("arrow {direction} {}", sign.class),
            |page| {
                sign.write(page);
                page.leaf("code", "", &format!(" {}", message.text));
            },
        );
        let Some(problem) = &message.problem else {
            return;
        };
        page.nest("div", "finding", |page| {
            self.problem(page, problem);
            if let (Some(expected), Some(actual)) = (&message.expected, &message.actual) {
                page.nest("dl", "", |page| {
                    for (name, value) in [("Expected", expected), ("Actual", actual)] {
                        page.leaf("dt", "aside", name);
                        page.nest("dd", "", |page| page.leaf("code", "", value));
                    }
                });
            }
        });
    }

    fn problem(&self, page: &mut Markup, problem: &Diagnostic) {
        let hints = problem.hints.iter().map(|hint| ("aside", hint, &None));
        let notes = problem.notes.iter();
        let lines = std::iter::once(("", &problem.message, &problem.location))
            .chain(hints)
            .chain(notes.map(|note| ("aside", &note.message, &note.location)));
        for (class, text, location) in lines {
            page.nest("p", class, |page| {
                page.prose(text);
                if let Some(location) = location {
                    page.text(" ");
                    self.place(page, location);
                }
            });
        }
    }
}
