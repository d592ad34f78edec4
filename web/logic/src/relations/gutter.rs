//! Verdicts on the relations, and heat on what their failures point at.

use std::collections::BTreeMap;

use super::{Judged, verdict};
use crate::kinds::{Focus, Showing};
use crate::marks::{LAST_RANK_SHOWN, LineMark, suspicion};
use crate::text::Pane;

/// The last rank of a group of ties that still gets heat.
const WIDEST_TIE: usize = 10;

pub(super) fn gutter(judged: &Judged, focus: &Focus, pane: Pane) -> Vec<LineMark> {
    let mut lines = BTreeMap::<u32, LineMark>::new();
    for (index, relation) in judged.report.relations.iter().enumerate() {
        if judged.pane(&relation.location) == Some(pane) {
            let (standing, words) = judged.tally(index, None).standing();
            let mark = lines.entry(relation.location.line).or_default();
            (mark.icon, mark.title) = (verdict(standing).0, format!("{} {words}", relation.name));
        }
    }
    let blamed = judged.blamed(focus).into_iter();
    let rungs =
        blamed.flat_map(|(ladder, name)| ladder.rungs.iter().map(move |it| (ladder, name, it)));
    for (ladder, processor, rung) in rungs {
        let location = rung.location.as_ref();
        let Some((line, span)) = location.and_then(|it| Some((it.line, judged.span(pane, it)?)))
        else {
            continue;
        };
        let (mark, evidence) = (lines.entry(line).or_default(), ladder.evidence(rung));
        let is_reached = rung.counts.ncf + rung.counts.ncs > 0;
        if mark.icon.is_empty() {
            mark.icon = if is_reached { "covered" } else { "not-covered" };
            mark.title = format!("Rank {} for {processor}. {evidence}", rung.rank());
        }
        // A tie of half the semantics would colour all of its text.
        let standing = &rung.standing;
        if rung.counts.ncf > 0 && standing.rank <= LAST_RANK_SHOWN && standing.worst <= WIDEST_TIE {
            let title = format!(
                "For `{processor}`, this has rank {}. {evidence}",
                rung.rank()
            );
            mark.spans
                .push(span.marked(suspicion(standing.rank), title));
            mark.alarming |= standing.rank == 1;
            mark.rank = mark.rank.or(Some(standing.rank));
        }
    }
    let marks = lines.into_iter();
    marks
        .map(|(line, mark)| LineMark { line, ..mark })
        .collect()
}
