//! One page for people: it has no script, loads nothing, and prints well.

mod coverage;
mod markup;
mod ranking;
mod source;
mod tests;

use syntax::path;

use self::markup::Markup;
use crate::Workspace;
use crate::report::{
    CoverageReport, Element, Location, RankingReport, Status, TestReport, Verdict,
};

const HEAD: &str = concat!(
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n",
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
    "<meta http-equiv=\"Content-Security-Policy\" ",
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<style>\n",
    include_str!("html/report.css"),
    "</style>\n",
);

pub(super) struct Report<'a> {
    pub(super) workspace: &'a Workspace,
    /// The paths of the two files that are listed.
    pub(super) suite: &'a str,
    pub(super) subject: &'a str,
    pub(super) tests: TestReport,
    pub(super) coverage: CoverageReport,
    pub(super) ranking: RankingReport,
}

impl Report<'_> {
    pub(super) fn page(&self) -> String {
        type Fill<'a> = fn(&Report<'a>, &mut Markup);
        let sections: [(_, _, Fill<'_>); 5] = [
            ("tests", "Tests", Report::verdicts),
            ("model", "Model", Report::model_listing),
            ("ranking", "Ranking", Report::suspects),
            ("coverage", "Coverage", Report::reach),
            ("suite", "Test suite", Report::suite_listing),
        ];
        let title = format!("Test report of {}", path::file_name(self.subject));
        let mut page = Markup::new(HEAD);
        page.leaf("title", "", &title);
        page.nest("header", "", |page| {
            page.leaf("h1", "", &title);
            self.summary(page);
            page.nest("nav", "", |page| {
                for (id, heading, _) in sections {
                    page.link(id, heading);
                }
            });
        });
        page.nest("main", "", |page| {
            for (id, heading, fill) in sections {
                page.tag("section", &[("id", id)], |page| {
                    page.leaf("h2", "", heading);
                    fill(self, page);
                });
            }
        });
        let release = concat!("Made by Tracelight ", env!("CARGO_PKG_VERSION"));
        page.leaf("footer", "aside", release);
        page.finish()
    }

    fn summary(&self, page: &mut Markup) {
        let report = &self.tests;
        let (verdict, count, words) = match (report.failed, report.inconclusive) {
            (0, 0) => (Verdict::Pass, report.passed, "pass"),
            (0, open) => (Verdict::Inconclusive, open, "inconclusive"),
            (failed, _) => (Verdict::Fail, failed, "fail"),
        };
        let mut headline = format!("{count} of {} tests {words}", report.tests.len());
        if report.failed > 0 && report.inconclusive > 0 {
            headline += &format!(", {} inconclusive", report.inconclusive);
        }
        let sign = Sign::of_verdict(verdict);
        page.nest("p", &format!("summary {}", sign.class), |page| {
            page.leaf("b", "", &headline);
            page.nest("span", "", |page| self.findings(page));
        });
    }

    fn findings(&self, page: &mut Markup) {
        if let share @ Some(_) = self.coverage.total.percent {
            page.text(&format!(" · coverage {}", percent(share)));
        }
        if let Some(first) = self.ranking.ranking.iter().find(|own| own.is_suspect()) {
            page.text(" · most suspicious: ");
            self.mention(page, &first.element);
            if first.worst > first.best {
                page.text(&format!(" (tied with {} more)", first.worst - first.best));
            }
        }
    }

    /// A place, as a link if its file is listed.
    fn place(&self, page: &mut Markup, location: &Location) {
        let (file, line) = (location.file.as_str(), location.line);
        if file == self.subject {
            page.link(&format!("model-{line}"), &format!("line {line}"));
        } else if file == self.suite {
            page.link(&format!("suite-{line}"), &format!("suite, line {line}"));
        } else {
            page.leaf(
                "span",
                "aside",
                &format!("{}:{line}", path::file_name(file)),
            );
        }
    }

    fn mention(&self, page: &mut Markup, element: &Element) {
        if let Some(location) = &element.location {
            self.place(page, location);
            page.text(" ");
        }
        page.leaf("code", "", &element.text);
    }

    fn element_cell(&self, page: &mut Markup, element: &Element) {
        page.nest("td", "wide", |page| {
            self.mention(page, element);
            page.leaf("span", "aside", &format!(" {}", element.class));
        });
    }
}

/// A verdict or a status, as a shape of its own, so that it survives black and white.
#[derive(Clone, Copy)]
struct Sign {
    class: &'static str,
    shape: &'static str,
    words: &'static str,
}

impl Sign {
    fn new(class: &'static str, shape: &'static str, words: &'static str) -> Sign {
        Sign {
            class,
            shape,
            words,
        }
    }

    fn of_verdict(verdict: Verdict) -> Sign {
        match verdict {
            Verdict::Pass => Sign::new("pass", "✓", "passes"),
            Verdict::Inconclusive => Sign::new("open", "?", "is inconclusive"),
            Verdict::Fail => Sign::new("fail", "✗", "fails"),
        }
    }

    fn of_status(status: Status) -> Sign {
        match status {
            Status::Covered => Sign::new("pass", "●", "covered"),
            Status::NotCovered => Sign::new("fail", "○", "not covered"),
            Status::NotTraced => Sign::new("aside", "–", "not traced"),
        }
    }

    fn write(self, page: &mut Markup) {
        let attributes = [
            ("class", self.class),
            ("role", "img"),
            ("title", self.words),
        ];
        page.tag("b", &attributes, |page| page.text(self.shape));
    }
}

fn percent(share: Option<f64>) -> String {
    share.map_or("–".into(), |share| format!("{share}\u{a0}%"))
}
