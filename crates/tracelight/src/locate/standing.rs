//! Puts the elements in order by all that is known of them, and says why.

use std::cmp::Reverse;

use model::ElementId;
use mutation::{Evidence, Findings, Merit, Repair, Suspicion};

use crate::report::{Exam, RankedElement, RankingReport, Score, TieGroup};

/// The greater is the more suspicious. What edits show outweighs what the runs suggest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    merit: Merit,
    evidence: Evidence,
}

/// `ids` gives each element of `counts` its position in the document, and its id.
pub(super) fn rank(
    counts: &RankingReport,
    ids: &[(usize, ElementId)],
    suspicion: &Suspicion,
    findings: Option<&Findings>,
) -> RankingReport {
    let assess = |(ranked, &(position, id)): (&RankedElement, &(usize, ElementId))| {
        let (merit, repair) = findings.map(|own| own.merit(id)).unwrap_or_default();
        let standing = Standing {
            merit,
            evidence: suspicion.evidence(id),
        };
        let reason = Some(reason(&standing, repair, counts));
        (
            standing,
            RankedElement {
                reason,
                ..ranked.clone()
            },
            position,
        )
    };
    let mut assessed: Vec<_> = counts.ranking.iter().zip(ids).map(assess).collect();
    assessed.sort_by_key(|own| (Reverse(own.0), own.2));

    let (mut best, mut ties) = (1, Vec::new());
    for tied in assessed.chunk_by_mut(|a, b| a.0 == b.0) {
        let (worst, is_clear) = (best + tied.len() - 1, tied[0].0 == Standing::default());
        for (_, ranked, _) in tied.iter_mut() {
            (ranked.best, ranked.worst) = (best, worst);
            ranked.exam = Exam::new(rank::Exam::new(best, worst, ids.len()));
            ranked.score = Score(if is_clear { 0.0 } else { 1.0 / best as f64 });
        }
        let reason = match is_clear {
            true => "no failing test uses them before it goes wrong",
            false => "the same evidence points at each",
        };
        ties.extend((worst > best).then(|| TieGroup {
            best,
            worst,
            reason: reason.into(),
        }));
        best = worst + 1;
    }
    RankingReport {
        formula: counts.formula.clone(),
        ranking: assessed.into_iter().map(|own| own.1).collect(),
        remark: None,
        search: None,
        ties,
        ..*counts
    }
}

/// The weightiest thing that speaks against an element.
fn reason(standing: &Standing, repair: Option<&Repair>, counts: &RankingReport) -> String {
    let (
        Merit {
            passing, further, ..
        },
        evidence,
    ) = (standing.merit, standing.evidence);
    let failing = |count: usize| match (count, counts.failing) {
        (_, 1) => "the failing test".into(),
        (2, 2) => "both failing tests".into(),
        (count, all) if count == all => format!("all {all} failing tests"),
        (count, all) => format!("{count} of {all} failing tests"),
    };
    let users = failing(evidence.failing as usize);
    let others = match evidence.passing.0 {
        0 => "no passing test".into(),
        1 => "1 passing test".into(),
        count => format!("{count} passing tests"),
    };
    match repair {
        Some(repair) => format!("it has a repair: {}", repair.description),
        None if passing > 0 => format!("editing it can make {} pass", failing(passing)),
        None if further > 0 => format!("editing it can take {} further", failing(further)),
        None if evidence.missed > 0 => "no test ever runs it, yet it fits what was due next".into(),
        None if evidence.failing == 0 => "no failing test uses it before going wrong".into(),
        None if evidence.stuck > 0 => {
            format!(
                "{} got stuck here, so something may be missing",
                failing(evidence.stuck as usize)
            )
        }
        None if evidence.silent > 0 => {
            format!("it ran when an event was due, and gave none; used by {users} and {others}")
        }
        None => {
            let when = match evidence.distance.0 {
                0 => "just".into(),
                1 => "1 step".into(),
                steps => format!("{steps} steps"),
            };
            format!("first used {when} before the failure, by {users} and {others}")
        }
    }
}
