use super::{MODEL, answer, error, location, parse, ready, reports, settled, started};
use crate::outcome::Selection;
use crate::protocol::{Answer, Reply};
use crate::session::{Effect, Event, Phase, Session};
use crate::summary::obstacle;
use crate::text::{Edit, Pane};

pub(super) fn type_at_start(session: &mut Session) {
    let edit = Edit {
        at: 0,
        removed: 0,
        inserted: 3,
    };
    session.update(Event::Edited(
        Pane::Model,
        format!("???{MODEL}"),
        vec![edit],
    ));
}

#[test]
fn results_of_an_older_text_are_dropped() {
    let mut session = Session::default();
    session.update(Event::Navigated(String::new()));
    let revision = started(&session.update(ready())).unwrap();
    type_at_start(&mut session);
    session.update(answer(revision, Answer::Finished(reports())));
    assert!(session.shown.is_none() && session.is_busy());
}

#[test]
fn stale_results_stay_and_follow_the_edits() {
    let mut session = settled();
    type_at_start(&mut session);
    let revision = started(&session.update(Event::Run)).unwrap();
    let checked = Answer::Checked {
        diagnostics: vec![parse(error())],
        highlights: Default::default(),
        layout: Default::default(),
        started: false,
    };
    session.update(answer(revision, checked));
    assert_eq!(obstacle(&session).unwrap(), "1 error to fix");

    let one = parse(location("model", 2, 11, 14));
    let effects = session.update(Event::Pick(None, Some(one)));
    assert_eq!(effects, [Effect::Reveal(Pane::Model, 11..14)]);
    session.update(Event::Moved(Pane::Model, 20));
    let two = Selection::Element("//@parts.10".into());
    assert_eq!(session.selection, Some(two));
}

#[test]
fn an_error_that_lets_the_tests_start_leaves_their_results_fresh() {
    let mut session = settled();
    let revision = started(&session.update(Event::Run)).unwrap();
    let checked = Answer::Checked {
        diagnostics: vec![parse(error())],
        highlights: Default::default(),
        layout: Default::default(),
        started: true,
    };
    session.update(answer(revision, checked));
    assert_eq!(obstacle(&session), None);
}

#[test]
fn errors_wait_for_a_pause_in_typing() {
    let mut session = settled();
    type_at_start(&mut session);
    let revision = started(&session.update(Event::Flush)).unwrap();
    let checked = Answer::Checked {
        diagnostics: vec![parse(error())],
        highlights: Default::default(),
        layout: Default::default(),
        started: false,
    };
    session.update(answer(revision, checked));
    assert_eq!(obstacle(&session), None);
    session.update(Event::Paused);
    assert_eq!(obstacle(&session).unwrap(), "1 error to fix");
}

#[test]
fn an_unknown_example_is_named() {
    let mut session = Session::default();
    session.update(Event::Navigated("#example=parts/z".into()));
    assert!(started(&session.update(ready())).is_some());
    assert!(session.notices[0].text.contains("`parts/z`"));
}

#[test]
fn a_crash_restarts_the_worker_without_running_the_same_text() {
    let mut session = settled();
    type_at_start(&mut session);
    let effects = session.update(Event::Crashed("trap".into()));
    assert_eq!(effects, [Effect::RestartWorker]);
    assert_eq!(session.update(ready()), []);
    assert!(session.text(Pane::Model).starts_with("???") && session.phase == Phase::Crashed);
    assert!(started(&session.update(Event::Run)).is_some());
    assert_eq!(session.notices, []);
}

#[test]
fn only_a_worker_that_ignores_stop_is_replaced() {
    let mut session = settled();
    session.update(Event::Stop);
    session.update(Event::Replied(Reply::Stopped));
    assert_eq!(session.update(Event::StopOverdue), []);
    session.update(Event::Stop);
    assert_eq!(session.update(Event::StopOverdue), [Effect::RestartWorker]);
}
