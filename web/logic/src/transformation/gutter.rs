//! Heat on the rules, and verdicts on the contracts.

use std::collections::{BTreeMap, HashSet};

use tracelight::report::{Location, Verdict};

use super::{Checked, verdict};
use crate::kinds::Showing;
use crate::ladder::Ladder;
use crate::marks::{LAST_RANK_SHOWN, LineMark, Span, suspicion};
use crate::text::Pane;

/// The marks of one editor, by their lines.
struct Marks<'a> {
    checked: &'a Checked,
    pane: Pane,
    lines: BTreeMap<u32, LineMark>,
}

pub(super) fn gutter(checked: &Checked, blamed: Option<usize>, pane: Pane) -> Vec<LineMark> {
    let mut marks = Marks {
        checked,
        pane,
        lines: BTreeMap::new(),
    };
    marks.rules();
    if let Some(contract) = blamed {
        let name = &checked.report.contracts[contract].name;
        marks.suspects(&checked.rules(contract), name, true);
        marks.suspects(&checked.parts(contract), name, false);
        let lead = checked.lead(contract).and_then(|it| it.location);
        if let Some((mark, _)) = lead.and_then(|it| marks.at(&it)) {
            mark.alarming = true;
        }
    }
    marks.stops();
    marks.contracts(blamed);
    marks.lines.into_values().collect()
}

impl Marks<'_> {
    fn at(&mut self, location: &Location) -> Option<(&mut LineMark, Span)> {
        let span = self.checked.span(self.pane, location)?;
        let mark = self.lines.entry(location.line).or_default();
        mark.line = location.line;
        Some((mark, span))
    }

    fn rules(&mut self) {
        let checked = self.checked;
        for (index, rule) in checked.report.rules.iter().enumerate() {
            let Some((mark, span)) = self.at(&rule.location) else {
                continue;
            };
            let (fires, words) = checked.firing(index);
            mark.icon = if fires { "covered" } else { "not-covered" };
            mark.title = format!("{} {words}", rule.rule);
            if !fires {
                mark.spans
                    .push(span.marked("uncovered", "No input makes this rule fire.".into()));
            }
        }
    }

    /// Only rules are `numbered`, so that the gutter shows one ranking.
    fn suspects(&mut self, ladder: &Ladder, contract: &str, numbered: bool) {
        let leading = ladder
            .rungs
            .iter()
            .filter(|it| it.standing.rank <= LAST_RANK_SHOWN);
        for rung in leading.filter(|it| it.counts.ncf > 0) {
            let Some((mark, span)) = rung.location.as_ref().and_then(|it| self.at(it)) else {
                continue;
            };
            let (noun, rank, best) = (ladder.noun, rung.rank(), rung.standing.rank);
            let evidence = ladder.evidence(rung);
            let title = format!(
                "For `{contract}`, this {noun} has rank {rank} among the {noun}s. {evidence}"
            );
            mark.spans.push(span.marked(suspicion(best), title));
            if mark.icon.is_empty() {
                (mark.icon, mark.title) = (
                    "covered",
                    format!("Rank {rank} inside the rules, for {contract}"),
                );
            }
            if numbered && mark.rank.is_none() {
                mark.rank = Some(best);
                mark.title += &format!(
                    "; rank {rank} for {contract}, score {}",
                    rung.standing.score
                );
            }
        }
    }

    /// The places at which the transformation breaks off.
    fn stops(&mut self) {
        let mut seen = HashSet::new();
        for input in &self.checked.report.inputs {
            let Some(problem) = &input.problem else {
                continue;
            };
            let location = problem.location.as_ref().filter(|it| seen.insert(it.start));
            let Some((mark, span)) = location.and_then(|it| self.at(it)) else {
                continue;
            };
            let title = format!("On `{}`, {}.", input.input, problem.message);
            (mark.icon, mark.alarming, mark.title) = ("fail", true, title.replace('`', ""));
            mark.spans.push(span.marked("failing", title));
        }
    }

    fn contracts(&mut self, blamed: Option<usize>) {
        let checked = self.checked;
        for (index, contract) in checked.report.contracts.iter().enumerate() {
            let Some((mark, _)) = self.at(&contract.location) else {
                continue;
            };
            let (standing, words) = checked.standing(index);
            mark.icon = verdict(standing).0;
            mark.title = format!("{} {words}", contract.name);
            mark.alarming = standing == Verdict::Fail && blamed == Some(index);
        }
        // A condition at a hook is in one contract's text, and may be violated for another.
        let mut seen = HashSet::new();
        for contract in &checked.report.contracts {
            let distinct = contract
                .violations
                .iter()
                .filter(|it| seen.insert(it.location.start));
            let spans = distinct.filter_map(|it| {
                let title = format!("This is not true on `{}`.", it.input);
                Some(
                    checked
                        .span(self.pane, &it.location)?
                        .marked("failing", title),
                )
            });
            let spans: Vec<_> = spans.collect();
            if let Some((mark, _)) = self.at(&contract.location) {
                mark.spans.extend(spans);
            }
        }
    }
}
