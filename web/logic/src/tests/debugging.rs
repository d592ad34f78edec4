//! The Trace and Play tabs.

use serde_json::json;
use tracelight::report::{Direction, Found, Goal, Offer, Search, Timeline};

use super::{parse, settled};
use crate::play;
use crate::session::{Event, Session};
use crate::trace::{Action, Breakpoint, Plot, Stride, abridge, nearest_mark};
use crate::window::Viewport;

const STEP: Action = Action::Move(Direction::Forwards, Stride::Into);

fn act(session: &mut Session, action: Action) {
    session.update(Event::Trace(action));
}

fn reply(session: &mut Session, found: Found) {
    let find = session.trace.find().unwrap();
    act(session, Action::Found(find, Some(found)));
}

#[test]
fn a_test_opens_where_the_worker_says_until_the_user_moves() {
    let mut session = settled();
    let opening = session.trace.look();
    assert_eq!(opening.position, None);
    act(&mut session, Action::Settle(opening.clone(), 9));
    assert_eq!(
        (session.trace.position, session.trace.look()),
        (9, opening.clone())
    );

    act(&mut session, Action::Go(3));
    act(&mut session, Action::Settle(opening, 9));
    assert_eq!(session.trace.look().position, Some(3));
}

#[test]
fn quick_moves_each_start_where_the_last_one_ends() {
    let mut session = settled();
    act(&mut session, STEP);
    act(&mut session, STEP);
    let rest = Search::new(500, Direction::Forwards, Goal::Into);
    reply(&mut session, Found::NotYet(rest.clone()));
    assert_eq!(
        (session.trace.position, session.trace.find().unwrap().search),
        (0, rest)
    );
    reply(&mut session, Found::At(700));
    let second = session.trace.find().unwrap();
    assert_eq!(second.search.from, 700);

    // The slider cancels a search, whose answer then comes too late.
    act(&mut session, Action::Go(2));
    act(&mut session, Action::Found(second, Some(Found::At(701))));
    assert_eq!((session.trace.position, session.trace.find()), (2, None));

    act(
        &mut session,
        Action::Move(Direction::Backwards, Stride::Change(0)),
    );
    reply(&mut session, Found::End(0));
    assert_eq!(session.trace.position, 2);
}

#[test]
fn a_breakpoint_follows_its_text_or_else_its_place() {
    let mut session = settled();
    for (fragment, text, line) in [
        ("//@parts.1", "two", 2),
        ("/", "old", 1),
        ("//@x", "gone", 9),
    ] {
        let (fragment, text, line) = (fragment.into(), text.into(), Some(line));
        act(
            &mut session,
            Action::Toggle(Breakpoint {
                fragment,
                text,
                line,
            }),
        );
    }
    session.trace.renew(&session.outcome().cloned().unwrap());
    let fragments: Vec<_> = session
        .trace
        .breakpoints
        .iter()
        .map(|it| &it.fragment)
        .collect();
    assert_eq!(fragments, ["//@parts.10", "/"]);
}

#[test]
fn a_number_is_plotted_as_steps_and_a_click_finds_the_nearest_change() {
    let marks = json!([[2, 1], [8, 0]]);
    let timeline: Timeline = parse(json!({ "name": "", "changes": 2, "start": 0, "marks": marks }));
    assert_eq!(
        Plot::new(&timeline, 11).course,
        "M0 10.0H200V0.0H800V10.0H1000"
    );
    assert_eq!(nearest_mark(&timeline, 11, 0.6), Some(8));
}

#[test]
fn a_change_at_the_end_of_a_long_value_stays_in_sight() {
    let long = "é".repeat(40);
    assert_eq!(abridge(&long, &format!("{long}!")), ["…ééééé", "…ééééé!"]);
    assert_eq!(
        abridge("State Locked", "State Free"),
        ["State Locked", "State Free"]
    );
}

#[test]
fn typed_text_is_quoted_once_and_a_test_gets_a_free_name() {
    let blanks = json!([{ "name": "input", "kind": "text", "choices": [] }]);
    let offer: Offer = parse(json!({
        "kind": "set", "subject": "", "label": "", "parts": ["set input = ", ""], "blanks": blanks,
    }));
    let statement = |typed: &str| play::statement(&offer, &[typed.into()]);
    assert_eq!(statement(r#"a"\"#), r#"set input = "a\"\\""#);
    assert_eq!(statement(r#""ab""#), statement("ab"));

    let test = play::test(&["run".into()], &["played by hand".into()]);
    assert_eq!(test, "test \"played by hand 2\" {\n  run\n}");
}

#[test]
fn the_present_row_has_others_in_sight_on_both_sides() {
    let viewport = |scrolled| Viewport {
        rows: 100,
        height: 300.0,
        scrolled,
    };
    assert_eq!(
        viewport(0.0).reveal_around(50, 2),
        Some(53.0 * 30.0 - 300.0)
    );
    assert_eq!(viewport(2000.0).reveal_around(50, 2), Some(48.0 * 30.0));
    assert_eq!(viewport(0.0).reveal_around(5, 2), None);
}
