//! Relations by processors, the tuples that matter, and what the failed ones point at.

use std::collections::BTreeMap;

use tracelight::report::{
    Outcome, Outcomes, RankingReport, RelationsReport, TupleResult, Unjudged,
};
use tracelight::{RelationsResults, TupleFilter};

use super::{Texts, diagnostic};
use crate::page::Align::{Left, Right};
use crate::page::{BOLD, DIM, GREEN, PLAIN, Page, Piece, RED, YELLOW, counted, piece};

pub(crate) struct Judged<'a> {
    pub(crate) results: &'a RelationsResults,
    pub(crate) report: &'a RelationsReport,
    pub(crate) rankings: &'a BTreeMap<String, RankingReport>,
    /// The most entries of each list.
    pub(crate) top: usize,
}

impl Judged<'_> {
    /// Lists every tuple with one of the `shown` outcomes, or else the first few failures.
    pub(crate) fn write(&self, page: &mut Page, texts: &Texts, shown: &[Outcome]) {
        if self.report.processors.is_empty() {
            return;
        }
        let mut filter = TupleFilter::default();
        filter.outcomes = shown.to_vec();
        match shown {
            [] => self.failures(page),
            _ => self
                .results
                .tuples(&filter)
                .for_each(|own| tuple(page, &own)),
        }
        self.unjudged(page, texts);
        self.disagreements(page);
        for (processor, ranking) in self.rankings {
            page.gap();
            page.say(
                BOLD,
                format!("Suspects in {processor}, with each tuple as a test"),
            );
            super::ranking(page, ranking, self.top);
        }
        self.table(page);
        self.summary(page);
    }

    fn failures(&self, page: &mut Page) {
        for relation in &self.report.relations {
            let counts = self.report.processors.iter().zip(&relation.processors);
            for (processor, counts) in counts.filter(|own| own.1.failed > 0) {
                let mut filter = TupleFilter::default();
                filter.relation = Some(relation.name.clone());
                filter.processor = Some(processor.name.clone());
                filter.outcomes = vec![Outcome::Failed];
                self.results
                    .tuples(&filter)
                    .take(self.top)
                    .for_each(|own| tuple(page, &own));
                self.rest(page, counts.failed, "more failure", "--show failed");
                page.gap();
            }
        }
    }

    /// A cause is shown once, however many test cases it strikes.
    fn unjudged(&self, page: &mut Page, texts: &Texts) {
        let mut causes: BTreeMap<_, Vec<&Unjudged>> = BTreeMap::new();
        for own in &self.report.unjudged {
            causes
                .entry((&own.processor, &own.problem.message))
                .or_default()
                .push(own);
        }
        for ((processor, _), cases) in causes.iter().take(self.top) {
            page.gap();
            let mut relations: Vec<&str> = cases
                .iter()
                .flat_map(|own| &own.relations)
                .map(String::as_str)
                .collect();
            relations.sort_unstable();
            relations.dedup();
            let heading = format!(
                " {} by {processor}, with {}",
                relations.join(", "),
                counted(cases.len(), "test case")
            );
            page.line([piece(YELLOW.bold(), "UNJUDGED"), piece(BOLD, heading)]);
            for case in cases.iter().take(self.top) {
                page.say(PLAIN, format!("  {}", case.models.join(", ")));
            }
            self.rest(
                page,
                cases.len(),
                "more test case",
                &format!("--top {}", cases.len()),
            );
            diagnostic::problem(page, 2, texts, &cases[0].problem, &[]);
        }
        self.rest(
            page,
            causes.len(),
            "more cause",
            &format!("--top {}", causes.len()),
        );
    }

    fn disagreements(&self, page: &mut Page) {
        let all: usize = self
            .report
            .relations
            .iter()
            .map(|own| own.disagreements)
            .sum();
        if all == 0 {
            return;
        }
        page.gap();
        page.say(
            BOLD,
            format!("The processors disagree on {}", counted(all, "tuple")),
        );
        for own in self.results.disagreements().take(self.top) {
            let outcomes = own
                .outcomes
                .iter()
                .map(|(processor, outcome)| format!("{outcome} by {processor}"));
            page.say(
                PLAIN,
                format!(
                    "  {}: {}",
                    own.relation,
                    outcomes.collect::<Vec<_>>().join(", ")
                ),
            );
            page.say(DIM, format!("    {}", bindings(&own.models)));
        }
        self.rest(page, all, "more tuple", &format!("--top {all}"));
    }

    fn table(&self, page: &mut Page) {
        let mut heads = vec!["Relation", "Processor", "Passed", "Failed", "Not evaluable"];
        heads.extend((self.report.total.unjudged > 0).then_some("Unjudged"));
        let mut rows = vec![
            heads
                .iter()
                .map(|head| piece(DIM, head))
                .collect::<Vec<_>>(),
        ];
        for relation in &self.report.relations {
            for (processor, counts) in self.report.processors.iter().zip(&relation.processors) {
                let numbers = [
                    (GREEN, counts.passed),
                    (RED.bold(), counts.failed),
                    (PLAIN, counts.not_evaluable),
                    (YELLOW, counts.unjudged),
                ];
                let numbers = numbers
                    .map(|(style, own)| piece(if own == 0 { DIM } else { style }, own.to_string()));
                let names = [piece(BOLD, &relation.name), piece(PLAIN, &processor.name)];
                rows.push(names.into_iter().chain(numbers).take(heads.len()).collect());
            }
        }
        page.gap();
        page.table(&[Left, Left, Right, Right, Right, Right], rows);
    }

    fn summary(&self, page: &mut Page) {
        let Outcomes {
            passed,
            failed,
            not_evaluable,
            unjudged,
            ..
        } = self.report.total;
        let all = counted(passed + failed + not_evaluable + unjudged, "tuple");
        let lost = if unjudged > 0 {
            format!(", {unjudged} unjudged")
        } else {
            String::new()
        };
        let style = match failed {
            0 if passed > 0 && unjudged == 0 => GREEN,
            0 => YELLOW,
            _ => RED,
        };
        page.gap();
        page.say(
            style,
            format!(
                "{all}: {passed} passed, {failed} failed, {not_evaluable} not evaluable{lost}."
            ),
        );
        if self.report.unjudged.iter().any(|own| !own.cause.is_error()) {
            page.say(
                DIM,
                "`--report blank=FILE` writes the runs that are still to be recorded.",
            );
        }
    }

    /// Says how many of `all` entries a list leaves out.
    fn rest(&self, page: &mut Page, all: usize, noun: &str, flag: &str) {
        if all > self.top {
            page.say(
                DIM,
                format!(
                    "  … and {}, which `{flag}` shows.",
                    counted(all - self.top, noun)
                ),
            );
        }
    }
}

fn tuple(page: &mut Page, tuple: &TupleResult) {
    page.line([
        outcome(tuple.outcome),
        piece(BOLD, format!(" {} by {}", tuple.relation, tuple.processor)),
    ]);
    page.say(DIM, format!("  {}", bindings(&tuple.models)));
    page.say(PLAIN, format!("  {}", tuple.text));
}

fn outcome(outcome: Outcome) -> Piece {
    match outcome {
        Outcome::Passed => piece(GREEN.bold(), "PASS"),
        Outcome::Failed => piece(RED.bold(), "FAIL"),
        _ => piece(YELLOW.bold(), "NOT EVALUABLE"),
    }
}

fn bindings(models: &BTreeMap<String, String>) -> String {
    let each: Vec<String> = models
        .iter()
        .map(|(variable, model)| format!("{variable} = {model}"))
        .collect();
    each.join(", ")
}
