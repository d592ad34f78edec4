//! Metamorphic relations, on what the engine says of them.

use tracelight::report::Outcome;
use tracelight::{FollowUpSearch, MemoryFiles, Relations, RelationsSetup, TupleFilter};

use super::{answer, ready, started};
use crate::errand::{Done, Errand, Searched, Sight};
use crate::kinds::{Found, Showing, Shown};
use crate::protocol::Answer;
use crate::relations::tables::rounded;
use crate::relations::tuples::{Filter, Place, Row, Tree};
use crate::relations::{Judged, Judgement};
use crate::session::{Command, Effect, Event, Session};
use crate::tabs::Side;
use crate::text::Pane;

fn open(session: &Session) -> Relations {
    Relations::open(
        MemoryFiles::from_iter(session.draft.list()),
        &RelationsSetup::default(),
    )
}

/// Answers the run that some effects ask for, as the worker would.
fn settle(session: &mut Session, effects: &[Effect]) -> Judged {
    let (revision, relations) = (started(effects).unwrap(), open(session));
    let checked = Answer::Checked {
        diagnostics: Vec::new(),
        highlights: Default::default(),
        layout: Box::new(relations.layout()),
        started: true,
    };
    let effects = session.update(answer(revision, checked));
    if started(&effects).is_some() {
        return settle(session, &effects);
    }
    let results = relations
        .start(&Default::default(), Vec::new())
        .unwrap()
        .finish();
    let report = results.report();
    let rankings = report
        .processors
        .iter()
        .map(|it| results.ranking(&it.name, None).unwrap());
    let judgement = Judgement {
        outline: relations.outline().unwrap(),
        rankings: rankings.collect(),
        report,
    };
    session.update(answer(
        revision,
        Answer::Finished(Found::Relations(Box::new(judgement))),
    ));
    match &session.shown {
        Some(Shown::Relations(judged)) => judged.clone(),
        other => panic!("{other:?}"),
    }
}

fn edition(effects: &[Effect]) -> u32 {
    match effects.last() {
        Some(&Effect::Ask(_, edition)) => edition,
        other => panic!("{other:?}"),
    }
}

fn following(example: &str) -> (Session, Judged) {
    let mut session = Session::default();
    session.update(ready());
    let edition = edition(&session.update(Event::Navigated("#w=link".into())));
    let followed = Done::Followed(tracelight::example_files(example).unwrap(), Sight::new());
    let effects = session.update(Event::Done(Ok(followed), edition));
    let judged = settle(&mut session, &effects);
    (session, judged)
}

fn found(session: &Session) -> Result<Done, String> {
    let job = open(session).follow_ups(&FollowUpSearch::default(), Vec::new());
    Ok(Done::Searched(Searched::Wholly(job.unwrap().finish())))
}

#[test]
fn follow_ups_join_the_workspace_and_the_suspect_opens_with_its_heat() {
    let (mut session, judged) = following("fsm/visits");
    assert_eq!(
        judged.summary(&session.focus).headline,
        "2 of 2 relations untested"
    );
    let edition = edition(&session.update(Event::Command(Command::FollowUps)));
    let effects = session.update(Event::Done(
        Ok(Done::Searched(Searched::Partly(1, 6))),
        edition,
    ));
    assert!(matches!(
        effects[..],
        [Effect::Ask(Errand::FollowUps(_), _)]
    ));
    let effects = session.update(Event::Done(found(&session), edition));
    assert!(
        session
            .notices
            .last()
            .unwrap()
            .text
            .starts_with("Added 8 follow-ups. 3 break")
    );

    let summary = settle(&mut session, &effects).summary(&session.focus);
    assert_eq!(summary.detail.unwrap(), "PushAgain fails on 3 of 4 tuples");
    let lead = summary.suspect.unwrap();
    let effects = session.update(Event::Pick(Some(lead.selection), lead.location));
    assert_eq!(
        (session.side, session.path(Pane::Language)),
        (Side::Language, "turnstile.fsm")
    );
    let hottest = effects.iter().find_map(|it| match it {
        Effect::Mark(Pane::Language, marks) => marks.iter().find(|it| it.rank == Some(1)),
        _ => None,
    });
    assert_eq!(
        (hottest.map(|it| it.line), started(&effects)),
        (Some(12), None)
    );
}

#[test]
fn a_search_adds_nothing_once_it_is_stopped_or_the_text_has_changed() {
    let edit = || Event::Edited(Pane::Suite, String::new(), Vec::new());
    for interruption in [Event::Command(Command::FollowUps), edit()] {
        let (mut session, _) = following("fsm/visits");
        let (files, found) = (session.draft.files.len(), found(&session));
        let edition = edition(&session.update(Event::Command(Command::FollowUps)));
        session.update(interruption);
        session.update(Event::Done(found, edition));
        assert_eq!(
            (session.draft.files.len(), session.search.progress),
            (files, None)
        );
    }
}

#[test]
fn recorded_outputs_add_up_and_the_rest_are_still_needed() {
    let (mut session, judged) = following("fsm/visits");
    assert_eq!(judged.runs_needed(), None);
    for (model, needed) in [("one", 2), ("two", 1)] {
        let text = format!("processor,visit,Visitors\r\nMine,visits/{model}.xmi,1\r\n");
        session.update(Event::Done(
            Ok(Done::Recorded(vec![("runs.csv".into(), text)])),
            0,
        ));
        let effects = session.update(Event::Flush);
        assert_eq!(settle(&mut session, &effects).runs_needed(), Some(needed));
    }
    assert_eq!(session.draft.about().outputs, ["runs.csv", "runs 2.csv"]);
}

#[test]
fn the_tree_puts_failures_first_and_the_plot_joins_them() {
    let (session, judged) = following("datacentre/cloud");
    let tree = Tree::new(&judged, None, None, Filter::All);
    let tuple = |relation, outcome, offset| {
        Some(Row::Tuple(Place {
            relation,
            outcome,
            offset,
        }))
    };
    assert_eq!(
        [0, 6, 7, 13, 14, 26].map(|it| tree.row(it)),
        [
            Some(Row::Relation(1)),
            tuple(1, Outcome::Failed, 5),
            tuple(1, Outcome::NotEvaluable, 0),
            Some(Row::Relation(0)),
            tuple(0, Outcome::Passed, 0),
            None
        ]
    );
    assert_eq!(
        Tree::new(&judged, Some(0), None, Filter::Failed).first(),
        None
    );

    let mut failed = TupleFilter::default();
    failed.outcomes = vec![Outcome::Failed];
    let results = open(&session)
        .start(&Default::default(), Vec::new())
        .unwrap()
        .finish();
    let first = results.tuples(&failed).next().unwrap();
    assert_eq!(judged.pair_name(&first.models), "huge → large");
    assert_eq!(judged.axes(1), [vec!["Nodes"], vec!["Time", "Energy"]]);
    let plot = judged.plot(1, 0, ["Nodes", "Time"], &[&first]);
    let labels: Vec<_> = plot.ticks[0].iter().map(|it| &it.1).collect();
    assert_eq!(labels, ["0", "200", "400", "600", "800"]);
    let ends = plot.pairs[0]
        .unwrap()
        .map(|it| (plot.points[it].at[0], plot.points[it].violates));
    assert_eq!(ends, [(768.0 / 800.0, true), (512.0 / 800.0, true)]);
    assert_eq!(plot.points.iter().filter(|it| !it.violates).count(), 2);
    let mut wide = judged.clone();
    let features = &mut std::rc::Rc::make_mut(&mut wide.report).features;
    let nodes = features.get_mut("centres/small.dc").unwrap();
    nodes.insert(
        "Nodes".into(),
        tracelight::report::FeatureValue::Number(7.0),
    );
    let plot = wide.plot(1, 0, ["Nodes", "Time"], &[]);
    let labels: Vec<_> = plot.ticks[0].iter().map(|it| &it.1).collect();
    assert_eq!(labels, ["5", "10", "100", "1000"]);
    assert_eq!(plot.is_logarithmic, [true, false]);
    assert_eq!(
        [464.366_319, 0.1 + 0.2, 1e5, 2.5e12].map(rounded),
        ["464.366", "0.3", "100000", "2.500e12"]
    );
}

#[test]
fn the_models_stay_in_their_menu_while_one_has_an_error() {
    let (mut session, _) = following("fsm/visits");
    session.update(Event::Edited(Pane::Suite, "<".into(), Vec::new()));
    let revision = started(&session.update(Event::Flush)).unwrap();
    let broken = open(&session);
    assert!(broken.layout().suites.is_empty());
    let checked = Answer::Checked {
        diagnostics: broken.diagnostics(),
        highlights: Default::default(),
        layout: Box::new(broken.layout()),
        started: false,
    };
    session.update(answer(revision, checked));
    assert_eq!(session.layout.suites.len(), 3);
}
