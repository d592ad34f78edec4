//! An LCOV tracefile, as geninfo(1) describes it. Its counts are numbers of tests.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{status, traced};
use crate::report::{BranchStatus, CoverageReport, Status};

/// For each line that counts, the tests that reach it, by their positions.
type Lines = BTreeMap<u32, FxHashSet<usize>>;

pub(super) fn tracefile(report: &CoverageReport, subject: &str) -> String {
    let mut lines = Lines::new();
    for element in traced(report) {
        let Some(location) = &element.location else {
            continue;
        };
        let covers =
            |&test: &usize| status(&report.tests[test], &element.element) == Status::Covered;
        lines
            .entry(location.line)
            .or_default()
            .extend((0..report.tests.len()).filter(covers));
    }
    // The format has no escapes, and a line break in a name would begin another record.
    let mut records = vec![
        "TN:".into(),
        format!("SF:{}", subject.replace(['\n', '\r'], "\u{fffd}")),
    ];
    records.extend(branches(report, &mut lines));
    records.extend(
        lines
            .iter()
            .map(|(line, tests)| format!("DA:{line},{}", tests.len())),
    );
    let hit = lines.values().filter(|tests| !tests.is_empty()).count();
    records.push(format!("LF:{}\nLH:{hit}\nend_of_record\n", lines.len()));
    records.join("\n")
}

/// Readers show a branch only on a line that counts, so this adds those of the branching points.
fn branches(report: &CoverageReport, lines: &mut Lines) -> Vec<String> {
    let placed = report
        .elements
        .iter()
        .filter_map(|own| Some((&own.element, own.location.as_ref()?.line)));
    let line_of: FxHashMap<_, _> = placed.collect();
    let mut takers: FxHashMap<_, FxHashSet<usize>> = FxHashMap::default();
    for (test, row) in report.tests.iter().enumerate() {
        for branch in row.branches.iter().filter(|own| own.covered) {
            takers
                .entry((&branch.element, &branch.target))
                .or_default()
                .insert(test);
        }
    }
    let takers = |own: &BranchStatus| {
        takers
            .get(&(&own.element, &own.target))
            .cloned()
            .unwrap_or_default()
    };
    let (mut records, mut hit) = (Vec::new(), 0);
    let points = report
        .total
        .branches
        .chunk_by(|one, next| one.element == next.element);
    for (block, branches) in points.enumerate() {
        let Some(&line) = line_of.get(&branches[0].element) else {
            continue;
        };
        let reaching = lines.entry(line).or_default();
        reaching.extend(branches.iter().flat_map(takers));
        for (number, branch) in branches.iter().enumerate() {
            let taken = if reaching.is_empty() {
                "-".into()
            } else {
                takers(branch).len().to_string()
            };
            records.push(format!("BRDA:{line},{block},{number},{taken}"));
            hit += usize::from(branch.covered);
        }
    }
    if !records.is_empty() {
        records.push(format!("BRF:{}\nBRH:{hit}", records.len()));
    }
    records
}
