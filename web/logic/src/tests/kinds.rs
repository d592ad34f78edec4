//! Transformations and spectra, on what the engine says of them.

use tracelight::report::{TieBreak, Verdict};
use tracelight::{
    Bundle, Dependents, MemoryFiles, Scoring, Spectrum, Transformation, TransformationSetup,
};

use super::{answer, error, parse, ready, started};
use crate::errand::{Done, Errand, Sight};
use crate::kinds::{Focus, Found, Showing, Shown};
use crate::outcome::Selection;
use crate::protocol::{Answer, Request, Revision};
use crate::session::{Command, Effect, Event, Session};
use crate::spectrum::{Ranked, named};
use crate::summary::obstacle;
use crate::tabs::Tab;
use crate::text::{Offsets, Pane};
use crate::transformation::Checked;
use crate::transformation::graph::{Graph, NODE};
use crate::transformation::links::{End, Pairing, caption};

/// The example with a fault, on its library and on two tiny generated inputs.
fn faulty(contracts: &str) -> Bundle {
    let mut bundle = Bundle::new(tracelight::example_files("atl/uml2er-faulty").unwrap()).unwrap();
    bundle.set("generate.count", 2).unwrap();
    bundle.set("generate.size", 2).unwrap();
    bundle.set("contracts", contracts).unwrap();
    bundle
}

fn open(bundle: &Bundle) -> Transformation {
    Transformation::open(bundle.clone(), &TransformationSetup::default())
}

fn found(bundle: &Bundle, scoring: &Scoring) -> Found {
    let results = open(bundle)
        .start_checking(Dependents::Skip)
        .unwrap()
        .finish()
        .unwrap();
    Found::Transformation(Box::new(results.report(scoring).unwrap()))
}

/// A session that has followed a link to a transformation, and has its results.
fn following(bundle: &Bundle, sight: Sight) -> Session {
    let mut session = Session::default();
    session.update(ready());
    let effects = session.update(Event::Navigated("#w=link".into()));
    let Some(&Effect::Ask(_, edition)) = effects.last() else {
        panic!("{effects:?}")
    };
    let files = bundle
        .files()
        .map(|(path, text)| (path.into(), text.into()));
    let followed = Done::Followed(files.collect(), sight);
    let revision = started(&session.update(Event::Done(Ok(followed), edition))).unwrap();
    let checked = Answer::Checked {
        diagnostics: Vec::new(),
        highlights: Default::default(),
        layout: Box::new(open(bundle).layout()),
        started: true,
    };
    assert_eq!(started(&session.update(answer(revision, checked))), None);
    let found = found(bundle, &session.choices.scoring);
    session.update(answer(revision, Answer::Finished(found)));
    session
}

fn checked(session: &Session) -> Checked {
    match &session.shown {
        Some(Shown::Transformation(checked)) => checked.clone(),
        other => panic!("{other:?}"),
    }
}

fn move_to(session: &mut Session, pane: Pane, text: &str) -> Vec<Effect> {
    let position = session.text(pane).find(text).unwrap();
    session.update(Event::Moved(pane, position as u32))
}

#[test]
fn a_transformation_opens_on_its_most_general_failure() {
    let session = following(&faulty("extended.ocl"), Sight::new());
    assert_eq!(
        (session.tab, session.path(Pane::Suite)),
        (Tab::Contracts, "extended.ocl")
    );
    let checked = checked(&session);
    let summary = checked.summary(&session.focus);
    assert_eq!(summary.headline, "1 of 7 contracts fail, 6 skipped");
    assert_eq!(summary.detail.unwrap(), "Models fails on all 3 inputs");
    assert_eq!(summary.suspect.unwrap().text, "t : ER!Element");
    assert_eq!(checked.verdict(1, 0), Verdict::Inconclusive);

    let marks = checked.gutter(&session.focus, Pane::Model);
    let marks: Vec<_> = marks
        .iter()
        .map(|it| (it.line, it.rank, it.alarming))
        .collect();
    assert_eq!(
        marks[..3],
        [(6, Some(2), false), (8, None, true), (11, Some(1), false)]
    );
    let marks = checked.gutter(&session.focus, Pane::Suite);
    assert_eq!([marks[0].icon, marks[1].icon], ["fail", "not-traced"]);
    let condition = &marks[0].spans[0];
    let text = &session.text(Pane::Suite)[condition.from as usize..condition.to as usize];
    assert!(text.starts_with("models->exists"), "{text}");
}

#[test]
fn the_cursor_in_a_contract_moves_the_heat_and_the_focus_outlasts_it() {
    let mut session = following(&faulty("contracts.ocl"), Sight::new());
    let effects = move_to(&mut session, Pane::Suite, "p.ownedElements");
    let Effect::Mark(Pane::Model, marks) = &effects[0] else {
        panic!("{effects:?}")
    };
    assert!(marks.iter().any(|it| it.title.contains("rank 1 for OCL2")));
    move_to(&mut session, Pane::Model, "WeakReferences");
    assert_eq!(
        session.selection,
        Some(Selection::Rule("WeakReferences".into()))
    );
    assert_eq!(session.focus.check.as_deref(), Some("OCL2"));
}

#[test]
fn a_link_keeps_the_choices_the_focus_and_the_selection() {
    let bundle = faulty("contracts.ocl");
    let mut session = following(&bundle, Sight::new());
    assert!(checked(&session).rules(0).is_reordered());
    let mut choices = session.choices.clone();
    choices.scoring.tie_break = Some(TieBreak::None);
    let effects = session.update(Event::Choose(choices.clone()));
    let [Effect::Post(Request::Rank { revision, .. })] = effects[..] else {
        panic!("{effects:?}")
    };
    session.update(answer(
        revision,
        Answer::Rescored(found(&bundle, &choices.scoring)),
    ));
    assert_eq!(checked(&session).rules(0).rungs[0].rank(), "1–2");

    let (check, input) = (Some("OCL3".into()), Some("generated/002.xmi".into()));
    session.update(Event::Focus(Focus { check, input }));
    session.update(Event::Show(Tab::Matching));
    move_to(&mut session, Pane::Model, "WeakReferences");
    let Some(Effect::Ask(Errand::Link(_, sight), _)) =
        session.update(Event::Command(Command::Share)).pop()
    else {
        panic!("no link is asked for")
    };
    let received = following(&bundle, sight);
    assert_eq!((received.tab, &received.choices), (Tab::Matching, &choices));
    assert_eq!(
        (&received.focus, &received.selection),
        (&session.focus, &session.selection)
    );
    assert_eq!(checked(&received).input(&received.focus), 2);
}

#[test]
fn an_input_that_cannot_be_read_makes_the_results_stale() {
    let mut session = following(&faulty("extended.ocl"), Sight::new());
    let revision = started(&session.update(Event::Run)).unwrap();
    session.update(answer(revision, Answer::Failed(vec![parse(error())])));
    assert_eq!(obstacle(&session).unwrap(), "1 error to fix");
    assert!(session.shown.is_some() && !session.is_busy());
}

#[test]
fn the_graph_runs_from_left_to_right_and_no_nodes_overlap() {
    for (contracts, counts) in [("extended.ocl", (7, 7)), ("contracts.ocl", (12, 5))] {
        let graph = Graph::new(&checked(&following(&faulty(contracts), Sight::new())));
        assert_eq!((graph.corners.len(), graph.edges.len()), counts);
        for [from, to] in &graph.edges {
            assert!(graph.corners[*from][0] + NODE[0] < graph.corners[*to][0]);
        }
        for (index, own) in graph.corners.iter().enumerate() {
            assert!(own[0] + NODE[0] <= graph.size[0] && own[1] + NODE[1] <= graph.size[1]);
            assert!(!graph.corners[..index].contains(own));
        }
    }
}

#[test]
fn a_cell_opens_the_footprints_that_give_its_value() {
    let checked = checked(&following(&faulty("contracts.ocl"), Sight::new()));
    let rule = checked.rule_named("Package").unwrap();
    let [own, both, other] = checked.footprints(0, rule).map(|it| it.len());
    assert_eq!((own + both, both, both + other), (8, 4, 6));
    assert_eq!(checked.cell(0, rule).unwrap().cc, 0.5);
}

#[test]
fn rows_lead_to_their_partners_and_only_curves_in_sight_are_drawn() {
    let bundle = faulty("contracts.ocl");
    let pairing = Pairing::new(open(&bundle).links(0).unwrap());
    let row = pairing.partner((End::Source, 9), End::Target).unwrap();
    assert_eq!(pairing.elements(End::Target)[row].class, "StrongReference");
    assert_eq!(pairing.partner((End::Target, row), End::Source), Some(9));
    let captions = End::BOTH.map(|end| caption(&pairing.elements(end)[2]).unwrap());
    assert_eq!(captions, ["fullName", r#"type = "String""#]);
    let curves = pairing.curves(&[(0..1, 30.0), (9..10, 0.0)]);
    assert_eq!(curves.len(), 2);
    assert_eq!(curves[0].1, "M0 45C50 45 50 -255 100 -255");

    let report = checked(&following(&bundle, Sight::new())).report;
    let violations = report.contracts[0].violations.iter().take(1);
    assert_eq!(pairing.violating(violations), [(End::Source, 0)]);
}

#[test]
fn naming_an_element_of_a_spectrum_gives_its_exam() {
    let table = "element,ncf,nuf,ncs,nus\nA.a,1,1,3,0\nA.ab,2,0,1,2\nB,2,0,1,2\nC,0,2,0,3\n";
    let spectrum = Spectrum::open(MemoryFiles::from_iter([("s.csv", table)]), &[""], None);
    let report = spectrum.rank(&Scoring::default(), &[""; 0]).unwrap();
    let files = Pane::ALL.map(|_| (String::new(), Offsets::new("")));
    let ranked = Ranked::new(Revision(1), report, files);
    let summary = ranked.summary(&Focus::default());
    assert_eq!(
        (&*summary.headline, summary.suspect.unwrap().tied),
        ("2 of 5 tests fail", 1)
    );
    let exam = |words| named(&ranked.ladder, words).map(|it| it.standing.exam.average);
    assert_eq!((exam("A.a"), exam(" .AB")), (Ok(0.75), Ok(0.375)));
    assert_eq!(exam("a."), Err("2 elements fit.".into()));
    assert!(exam("D").is_err());
}
