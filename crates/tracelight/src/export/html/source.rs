//! The model and the suite, line by line, with what the results say of each line.

use rustc_hash::FxHashMap;
use syntax::path;

use super::{Markup, Report, Sign};
use crate::export::{status, traced};
use crate::report::{Highlight, Location, Status, Verdict};

/// No line shows a rank beyond this one, so that the few that matter stand out.
const LAST_RANK_SHOWN: usize = 3;

#[derive(Clone, Copy, Default)]
struct Mark {
    sign: Option<Sign>,
    rank: Option<usize>,
    /// The class of the line's background.
    tint: &'static str,
}

type Marks = FxHashMap<u32, Mark>;

impl Report<'_> {
    pub(super) fn model_listing(&self, page: &mut Markup) {
        let mut marks = Marks::default();
        for element in traced(&self.coverage) {
            let status = status(&self.coverage.total, &element.element);
            // A gap must not hide behind a covered element on the same line.
            if let Some(mark) = mark(&mut marks, self.subject, element.location.as_ref())
                && (mark.sign.is_none() || status == Status::NotCovered)
            {
                mark.sign = Some(Sign::of_status(status));
            }
        }
        let suspects = self.ranking.ranking.iter().rev();
        for suspect in suspects.filter(|own| own.is_suspect() && own.best <= LAST_RANK_SHOWN) {
            if let Some(mark) = mark(&mut marks, self.subject, suspect.element.location.as_ref()) {
                mark.rank = Some(suspect.best);
                mark.tint = if suspect.best == 1 { "suspect" } else { "" };
            }
        }
        let legend = "● covered, ○ not covered. A boxed number is a rank.";
        self.listing(page, ("model", self.subject), legend, &marks);
    }

    pub(super) fn suite_listing(&self, page: &mut Markup) {
        let mut marks = Marks::default();
        for test in &self.tests.tests {
            if let Some(mark) = mark(&mut marks, self.suite, Some(&test.location)) {
                mark.sign = Some(Sign::of_verdict(test.verdict));
            }
            for message in test.messages.iter().filter(|own| own.problem.is_some()) {
                if let Some(mark) = mark(&mut marks, self.suite, Some(&message.location)) {
                    mark.sign = Some(Sign::of_verdict(message.verdict));
                    mark.tint = if message.verdict == Verdict::Fail {
                        "failing"
                    } else {
                        ""
                    };
                }
            }
        }
        let legend = "✓ passes, ✗ fails, ? is inconclusive.";
        self.listing(page, ("suite", self.suite), legend, &marks);
    }

    fn listing(&self, page: &mut Markup, (id, file): (&str, &str), legend: &str, marks: &Marks) {
        page.leaf(
            "p",
            "aside",
            &format!("{}: {legend}", path::file_name(file)),
        );
        let text = self.workspace.source(file).unwrap_or_default();
        let highlights = self.workspace.highlights(file);
        let mut start = 0;
        page.nest("ol", "listing", |page| {
            for (number, line) in (1..).zip(text.split_inclusive('\n')) {
                let mark = marks.get(&number).copied().unwrap_or_default();
                let id = format!("{id}-{number}");
                page.tag("li", &[("id", &id), ("class", mark.tint)], |page| {
                    page.leaf("span", "aside", &number.to_string());
                    page.nest("span", "", |page| {
                        mark.sign.iter().for_each(|own| own.write(page))
                    });
                    match mark.rank {
                        Some(rank) => page.leaf("span", "rank", &rank.to_string()),
                        None => page.leaf("span", "", ""),
                    }
                    page.nest("code", "", |page| {
                        colour(page, line.trim_end(), start, &highlights)
                    });
                });
                start += line.len();
            }
        });
    }
}

fn mark<'a>(marks: &'a mut Marks, file: &str, place: Option<&Location>) -> Option<&'a mut Mark> {
    let line = place.filter(|own| own.file == file)?.line;
    Some(marks.entry(line).or_default())
}

/// Writes the line that begins at `start`. A token may have begun on an earlier one.
fn colour(page: &mut Markup, line: &str, start: usize, highlights: &[Highlight]) {
    let within = |offset: u32| (offset as usize).saturating_sub(start).min(line.len());
    let first = highlights.partition_point(|own| own.end as usize <= start);
    let mut done = 0;
    for token in highlights[first..]
        .iter()
        .take_while(|own| within(own.start) < line.len())
    {
        let from = within(token.start).max(done);
        let to = within(token.end).max(from);
        page.text(&line[done..from]);
        let kind = format!("{:?}", token.kind).to_lowercase();
        page.leaf("span", &kind, &line[from..to]);
        done = to;
    }
    page.text(&line[done..]);
}
