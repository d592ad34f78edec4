use model::{Observer, Value};
use tracelight_coverage::{PointStatus, Row};

use crate::kitchen::{SOUP, Test};

const WITH_ELSE: &str = r#"context Taste { { branch "self.good", branch else } }"#;

const BY_CONDITION: &str = r#"context Taste {
    when "self.bad <> null" { branch "self.good", branch "self.bad" },
    when "self.bad = null" { branch "self.good", branch else description "// no bad" }
}"#;

/// Each target, after `+` if it was taken and `-` if not.
fn show(test: &Test, row: &Row) -> String {
    let words = row.branches().iter().map(|branch| {
        let target = branch.target.map_or("else", |target| test.name(target));
        format!("{}{target}", if branch.covered { '+' } else { '-' })
    });
    words.collect::<Vec<_>>().join(" ")
}

fn taken(content: &str, contexts: &str, trace: &str) -> String {
    let test = Test::new(content, contexts).run(trace);
    show(&test, &test.row())
}

#[test]
fn else_needs_a_step_that_ends_without_entering_a_branch() {
    for (trace, expected) in [
        ("boil", "-good -else"),
        ("taste( garnish ) boil", "+good -else"),
        ("taste( salty )", "-good +else"),
        ("taste( serve ) taste", "+good +else"),
        ("taste(", "-good -else"),
        ("soup( taste( ! boil", "-good -else"),
        ("taste( boil( serve ) )", "+good +else"),
        ("taste( serve( taste ) )", "+good +else"),
        ("taste( salty( taste( serve ) ) )", "+good +else"),
    ] {
        assert_eq!(taken(SOUP, WITH_ELSE, trace), expected, "{trace}");
    }
}

#[test]
fn each_activity_has_its_own_open_steps() {
    for (trace, expected) in [
        ("taste( 1 boil 0 serve )", "+good -else"),
        ("taste( 1 serve 0 )", "+good +else"),
        ("taste( 1 boil( ! 0 )", "-good +else"),
        ("taste( 1 boil( 0 ! 1 )", "-good -else"),
        ("taste( 0 )", "-good +else"),
    ] {
        assert_eq!(taken(SOUP, WITH_ELSE, trace), expected, "{trace}");
    }
}

#[test]
fn an_empty_branch_is_judged_like_else() {
    let content = r#"<tasks xsi:type="k:Taste" name="taste">
        <good name="good"/><bad name="bad"><tasks xsi:type="k:Stir" name="salt"/></bad>
    </tasks>"#;
    assert_eq!(taken(content, BY_CONDITION, "taste"), "+good -bad");
    assert_eq!(taken(content, BY_CONDITION, "taste( salt )"), "-good +bad");
    assert_eq!(taken(SOUP, BY_CONDITION, "taste"), "-good -bad");
}

#[test]
fn a_collection_gives_several_branches_and_its_point_needs_no_step() {
    let rules = r#"context Group { { branch "self.tasks", branch "self.tasks" } }"#;
    let test = Test::new(SOUP, rules).run("garnish salt");
    let row = test.row();
    assert_eq!(show(&test, &row), "-serve +garnish +salt");
    assert_eq!(row.branch_tally().percent(), Some(66.67));
    let status = |name| row.point_status(test.number(name));
    let expected = [
        Some(PointStatus::PartlyCovered),
        Some(PointStatus::Covered),
        None,
    ];
    assert_eq!(["good", "bad", "taste"].map(status), expected);
}

#[test]
fn a_suite_merges_branch_by_branch() {
    let test = Test::new(SOUP, BY_CONDITION);
    let mut changed = test.clone().run("taste");
    changed.set("taste", "bad", Value::Null);
    let rows = vec![
        Some(changed.row()),
        Some(test.clone().run("taste( serve )").row()),
        None,
    ];
    let matrix = test.subject.matrix(rows);
    assert_eq!(show(&test, &matrix.tests[0]), "-good +else");
    assert_eq!(show(&test, &matrix.total), "+good -bad +else");
    assert_eq!(show(&test, &matrix.tests[2]), "-good -bad -else");
    let status = matrix.tests[2].point_status(test.number("taste"));
    assert_eq!(status, Some(PointStatus::NotCovered));
}

#[test]
fn rules_that_go_wrong_on_a_model_are_errors() {
    let error = |rules| Test::new(SOUP, rules).try_row().unwrap_err();
    assert_eq!(
        error(r#"context Taste { { branch "self.name" } }"#),
        "a.cov:2:27: a branch must be an element, but this gives `\"taste\"`"
    );
    let both = r#"context Taste { { branch "self.good" },
when "self.bad <> null" { branch "self.bad" } }"#;
    assert!(error(both).starts_with("a.cov:3:1: two branch rules select `Taste taste`"));
}

#[test]
fn past_the_limit_of_ways_else_is_refused_and_not_guessed() {
    let tasks = r#"<tasks xsi:type="k:Stir" name="stir"/>"#.repeat(13);
    let content = format!(
        r#"<tasks xsi:type="k:Taste" name="taste"><good name="good">{tasks}</good></tasks>"#
    );
    let mut test = Test::new(&content, WITH_ELSE);
    let stirs: Vec<_> = test.subject.elements().skip(3).collect();
    for choice in 1..5000 {
        test.begin(test.element("taste"));
        for bit in (0..13).filter(|bit| choice >> bit & 1 == 1) {
            test.begin(stirs[bit]);
            test.recorder.end();
        }
        test.recorder.end();
    }
    assert!(test.try_row().unwrap_err().contains("limit of 4096"));
    let test = test.run("taste");
    assert_eq!(show(&test, &test.row()), "+good +else");
}
