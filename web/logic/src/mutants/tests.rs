use tracelight::{MemoryFiles, MutationSetup, Setup, Workspace};

use super::*;

fn standing(phase: Phase) -> Standing {
    let files = MemoryFiles::from_iter(tracelight::example_files("fsm/turnstile").unwrap());
    let results = Workspace::open(files, &Setup::default()).test().unwrap();
    let mut job = results.start_mutation(&MutationSetup::default()).unwrap();
    while !job.advance(u64::MAX) {}
    let suggestions = (phase == Phase::Done).then(|| {
        let mut search = job.start_suggestions();
        while !search.advance(u64::MAX) {}
        search.report()
    });
    Standing {
        phase,
        progress: (0, 0),
        reports: Some(Box::new((job.report(), suggestions))),
    }
}

fn answer(analysis: &mut Analysis, revision: Revision, standing: &Standing) -> bool {
    let question = analysis.question(revision);
    analysis.receive(&question, Ok(standing));
    analysis.question(revision) != question
}

#[test]
fn the_page_asks_on_until_all_is_done_or_it_is_stopped() {
    let (mut analysis, first) = (Analysis::default(), Revision(1));
    let busy = Standing {
        progress: (1200, 1500),
        ..Standing::default()
    };
    assert!(answer(&mut analysis, first, &busy));
    assert_eq!(analysis.activity().unwrap(), "Trying 1,200 of 1,500");
    assert!(!analysis.question(first).wants_reports(Phase::Trying));

    analysis.is_stopped = true;
    assert!(analysis.question(first).wants_reports(Phase::Trying));
    assert!(!answer(&mut analysis, first, &busy));

    analysis.is_stopped = false;
    let done = standing(Phase::Done);
    answer(&mut analysis, first, &done);
    assert!(!answer(&mut analysis, first, &done) && analysis.activity().is_none());
    assert!(!analysis.question(first).wants_reports(Phase::Done));
    assert!(analysis.question(Revision(2)).wants_reports(Phase::Done));
}

#[test]
fn each_survivor_is_shown_once_and_with_a_test_that_kills_it() {
    let mut analysis = Analysis::default();
    answer(&mut analysis, Revision(1), &standing(Phase::Suggesting));
    let early = analysis.findings.clone().unwrap();
    assert_eq!((early.groups.len(), early.groups[0].test), (1, None));

    answer(&mut analysis, Revision(1), &standing(Phase::Done));
    let findings = analysis.findings.unwrap();
    let mut shown: Vec<usize> = findings
        .groups
        .iter()
        .flat_map(|it| it.survivors.clone())
        .collect();
    shown.sort();
    assert_eq!(shown, early.groups[0].survivors);
    let (first, mutants) = (&findings.groups[0], &findings.report.mutants);
    let kills = &findings.test(first).unwrap().kills;
    assert!(
        first
            .survivors
            .iter()
            .all(|&it| kills.contains(&mutants[it].id))
    );
    assert!(
        findings
            .heading(first)
            .0
            .ends_with("and a test that kills them")
    );
    assert_eq!(
        (findings.cell(0, 1), &*findings.kills(1)),
        (None, "left out")
    );
}
