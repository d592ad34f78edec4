//! Ranks suspects with no oracle: a tuple is a test, and covers what either of its runs does.

use metamorphic::Outcome;
use rank::Spectrum;

use super::RelationsResults;
use crate::Error;
use crate::formulas::{Chosen, published_formula};
use crate::report::RankingReport;
use crate::results::ranking::ranked;

impl RelationsResults {
    /// What one processor's failed tuples point at, by a published formula, or else by Ochiai: the
    /// elements of the model, the rules of the transformation, or the language's operations and
    /// statements. `failing` and `passing` count tuples.
    pub fn ranking(&self, processor: &str, formula: Option<&str>) -> Result<RankingReport, Error> {
        let names: Vec<&str> = self
            .lanes
            .iter()
            .map(|lane| lane.info.name.as_str())
            .collect();
        let index = (names.iter().position(|own| *own == processor))
            .ok_or_else(|| super::unknown("processor", processor, &names))?;
        let formula = Chosen::Published(published_formula(formula.unwrap_or("ochiai"), &[])?);
        let lane = &self.lanes[index];
        let suspects = lane.suspects.as_deref().unwrap_or_default();
        let rows = self.spectrum_rows(index).map(|(outcome, cases)| {
            let [first, second] = cases.map(|case| &lane.runs[case as usize].covered);
            (outcome == Outcome::Failed, first | second)
        });
        let mut report = ranked(&formula, &Spectrum::new(0..suspects.len(), rows), suspects);
        if report.failing == 0 {
            report.remark = Some("no tuple fails, so nothing points at a fault".into());
        } else if lane.suspects.is_none() {
            report.remark = Some("Tracelight cannot see inside this processor".into());
        }
        for tie in &mut report.ties {
            tie.reason = tie.reason.replace("test", "tuple");
        }
        Ok(report)
    }

    /// The tuples that have passed or failed in one lane.
    pub(super) fn spectrum_rows(&self, lane: usize) -> impl Iterator<Item = (Outcome, [u32; 2])> {
        let rows = (0..self.relations.len()).flat_map(|relation| self.rows(relation));
        let judged = rows.filter_map(move |(cases, outcomes)| Some((outcomes[lane]?, cases)));
        judged.filter(|own| own.0 != Outcome::NotEvaluable)
    }
}
