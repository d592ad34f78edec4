//! Generated follow-ups, each as a change of its source.

use tracelight::report::{FollowUp, FollowUpReport};

use super::{VALUE, diff};
use crate::page::{BOLD, DIM, PLAIN, Page, RED, counted, cut, piece};

/// Those that fail come with their diffs, and so does the first for each relation.
pub(crate) fn follow_ups(page: &mut Page, report: &FollowUpReport, all_diffs: bool) {
    for group in report.follow_ups.chunk_by(|a, b| a.relation == b.relation) {
        page.line([
            piece(BOLD, &group[0].relation),
            piece(DIM, format!("  {}", counted(group.len(), "follow-up"))),
        ]);
        for (index, own) in group.iter().enumerate() {
            follow_up(page, own);
            if all_diffs || index == 0 || !own.fails_for.is_empty() {
                diff(page, &own.diff);
            }
        }
        page.gap();
    }
}

fn follow_up(page: &mut Page, follow_up: &FollowUp) {
    page.line([
        piece(DIM, format!("  {}  ", follow_up.path)),
        piece(PLAIN, cut(&follow_up.change, VALUE)),
    ]);
    if !follow_up.fails_for.is_empty() {
        let larger = follow_up.shrunk_from.join("; ");
        let shrunk = (!larger.is_empty()).then(|| format!(", shrunk from {}", cut(&larger, VALUE)));
        page.line([
            piece(RED.bold(), "    FAIL"),
            piece(PLAIN, format!(" for {}", follow_up.fails_for.join(", "))),
            piece(DIM, shrunk.unwrap_or_default()),
        ]);
    }
}
