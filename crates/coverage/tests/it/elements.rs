use model::Value;
use tracelight_coverage::{Rules, Status, Tally};

use crate::kitchen::{Kitchen, SOUP, Test, recipe, ruleset};

fn statuses(contexts: &str, trace: &str) -> String {
    Test::new(SOUP, contexts).run(trace).statuses()
}

#[test]
fn a_step_covers_its_element_even_if_it_fails() {
    assert_eq!(
        statuses("", "soup( boil taste( !"),
        "soup boil taste | serve garnish salt"
    );
}

#[test]
fn a_rule_traces_only_what_it_can_reach() {
    let rules = "context Taste { covers ^condition }, context Stir { covers tools }";
    assert_eq!(
        statuses(rules, "taste( salt )"),
        "taste salty salt spoon | soup boil serve garnish knife"
    );
}

#[test]
fn contents_cover_by_one_or_by_all() {
    let one = "context Group { covered when ONE tasks iscovered }";
    assert_eq!(
        statuses(one, "serve"),
        "good serve | soup boil taste garnish bad salt"
    );
    let all = "context Group { covered when ALL tasks iscovered }";
    assert_eq!(
        statuses(all, "serve salt"),
        "serve bad salt | soup boil taste good garnish"
    );
    let empty = Test::new(r#"<tasks xsi:type="k:Group" name="empty"/>"#, all);
    assert_eq!(empty.run("soup").statuses(), "soup | ");
}

#[test]
fn any_content_looks_at_every_depth() {
    let covers_taste = |rule: &str, trace| {
        let test = Test::new(
            SOUP,
            &format!("context Taste {{ covered when {rule} iscovered }}"),
        );
        test.clone().run(trace).row().status(test.number("taste")) == Status::Covered
    };
    assert!(covers_taste("anyContent", "salt") && covers_taste("ONE", "salt"));
    assert!(!covers_taste("anyContent", "boil") && !covers_taste("ONE bad", "salt"));
    assert!(
        covers_taste("anyContent bad", "serve salt") && !covers_taste("anyContent bad", "serve")
    );
}

#[test]
fn ignoring_wins_but_coverage_passes_through() {
    let rules = "context Taste { ignore () }, context Taste { covers condition }";
    assert_eq!(
        statuses(rules, "taste"),
        "salty | soup boil serve garnish salt"
    );
}

#[test]
fn ignoring_goes_by_class_and_by_container() {
    let with_tools = |rule| format!("context Stir {{ covers tools }}, context Tool {{ {rule} }}");
    let rest = "| soup taste serve garnish salt";
    assert_eq!(
        statuses(&with_tools("ignore ()"), "boil"),
        format!("boil {rest}")
    );
    let direct = with_tools("ignore (subtypes false)");
    assert_eq!(statuses(&direct, "boil"), format!("boil knife {rest}"));
    let inside = "context Named { ignoreif containedBy Tool, Task }";
    assert_eq!(statuses(inside, "soup salt"), "soup | boil taste");
    let outside = "context Named { ignoreif notContainedBy Task }";
    assert_eq!(statuses(outside, "soup salt"), "salt | serve garnish");
}

#[test]
fn conditions_see_the_model_after_the_run() {
    let rules =
        r#"context Stir { when "self.next <> null" ignore (), when "self.name" ignore () }"#;
    let mut test = Test::new(SOUP, rules).run("boil salt");
    assert_eq!(test.statuses(), "boil salt | soup taste serve garnish");
    test.set("boil", "next", Value::Element(test.element("salt")));
    assert_eq!(test.statuses(), "salt | soup taste serve garnish");
    let costly = Test::new(SOUP, r#"context Stir { when "self.forever" ignore () }"#);
    assert_eq!(costly.try_row().unwrap_err(), "a.cov:2:22: out of fuel");
}

#[test]
fn runtime_and_derived_references_are_read_after_the_run() {
    let rules = "context Taste { covers held }, context Stir { covers after }";
    let mut test = Test::new(SOUP, rules).run("boil taste");
    test.set("taste", "held", Value::Element(test.element("knife")));
    test.set("boil", "next", Value::Element(test.element("bad")));
    assert_eq!(
        test.statuses(),
        "boil taste bad knife | soup serve garnish salt"
    );
}

#[test]
fn what_counts_is_the_model_as_loaded() {
    let rules = "context Taste { covers condition }, context Group { covered when ONE iscovered }";
    let mut test = Test::new(SOUP, rules).run("taste( salt )");
    test.set("taste", "condition", Value::Null);
    test.set("bad", "tasks", Value::Null);
    let store = &mut test.model.store;
    let made = store.create(store.metamodel().class("Stir").unwrap());
    test.begin(made);
    assert_eq!(test.subject.number(made), None);
    assert_eq!(
        test.statuses(),
        "taste salty bad salt | soup boil good serve garnish"
    );
}

#[test]
fn a_suite_adds_up_its_conclusive_tests() {
    let test = Test::new(SOUP, "");
    let row = |trace| Some(test.clone().run(trace).row());
    let matrix = test
        .subject
        .matrix(vec![row(""), row("boil( !"), None, row("boil salt")]);
    let percents: Vec<_> = matrix
        .tests
        .iter()
        .map(|row| row.tally().percent())
        .collect();
    assert_eq!(percents, [0.0, 16.67, 0.0, 33.33].map(Some));
    assert_eq!(
        test.show(&matrix.total),
        "boil salt | soup taste serve garnish"
    );
    assert_eq!(
        matrix.tests[2].reason(1).text,
        "an inconclusive test covers nothing"
    );
    let nothing = test.subject.matrix(vec![None]).total;
    assert_eq!(
        nothing.tally(),
        Tally {
            covered: 0,
            total: 6
        }
    );
}

#[test]
fn percentages_round_half_up() {
    let percent = |covered, total| Tally { covered, total }.percent();
    assert_eq!(percent(23, 33), Some(69.7));
    assert_eq!(percent(1, 32), Some(3.13));
    assert_eq!(percent(201, 20_000), Some(1.01));
    assert_eq!(percent(0, 0), None);
}

#[test]
fn different_models_share_one_subject() {
    let calls = |place: &str| {
        let next = format!(r#"<next xsi:type="k:Stir" href="soup.xmi#//{place}"/>"#);
        format!(r#"<tasks xsi:type="k:Stir" name="call">{next}</tasks>"#)
    };
    let longer = calls("@tasks.1/@bad/@tasks.0") + r#"<tools name="pot"/>"#;
    let mut kitchen = Kitchen::new(&[
        ("soup.xmi", &recipe("soup", SOUP)),
        ("one.xmi", &recipe("main", &calls("@tasks.0"))),
        ("two.xmi", &recipe("main", &longer)),
        ("a.cov", &ruleset("context Stir { covers next }")),
    ]);
    let rules = kitchen.rules("a.cov").0.unwrap();
    let (one, two) = (kitchen.model("one.xmi"), kitchen.model("two.xmi"));
    let one = kitchen.test(one, 1, &rules).run("main( call )");
    let two = kitchen.test(two, 1, &rules).run("call serve");
    assert_eq!(one.statuses(), "soup boil | taste serve garnish salt");
    assert_eq!(two.statuses(), "serve salt | soup boil taste garnish");
    assert_eq!(one.row().reason(one.number("boil")).through, None);
    let total = two
        .subject
        .matrix(vec![Some(two.row()), Some(one.row())])
        .total;
    assert_eq!(one.show(&total), "soup boil serve salt | taste garnish");
    let reason = "it stands for the root of the test's model, which is covered";
    assert_eq!(total.reason(0).text, reason);
}

#[test]
fn every_status_has_a_reason() {
    let rules = r#"
        context Taste { covers condition description "tasting uses a sense" },
        context Stir { covers tools },
        context Group { covered when ALL tasks iscovered },
        context Recipe { ignoreif notContainedBy Group, Taste }"#;
    let test = Test::new(SOUP, rules).run("taste( salt )");
    let row = test.row();
    for (name, text) in [
        (
            "soup",
            "a rule ignores every `Recipe` whose container is not of class `Group` or `Taste`",
        ),
        ("boil", "it can take a step, but took none"),
        ("taste", "it took a step"),
        ("salty", "it is the `condition` of a covered `Taste`"),
        ("very", "its class has no step, and no rule reaches it"),
        ("good", "not every element of its `tasks` is covered"),
        ("bad", "every element of its `tasks` is covered"),
        ("knife", "it is one of the `tools` of an uncovered `Stir`"),
    ] {
        assert_eq!(row.reason(test.number(name)).text, text);
    }
    let reason = row.reason(test.number("salty"));
    assert_eq!(test.sources.text(reason.rule.unwrap()), "covers condition");
    assert_eq!(reason.description.unwrap(), "tasting uses a sense");
    assert_eq!(reason.through, Some(test.number("taste")));
}

#[test]
fn deep_containment_needs_no_deep_stack() {
    let rules = ruleset("context Group { covered when ALL iscovered, covered when ONE iscovered }");
    let mut kitchen = Kitchen::new(&[("a.xmi", &recipe("soup", "")), ("a.cov", &rules)]);
    let (rules, mut model) = (kitchen.rules("a.cov").0.unwrap(), kitchen.model("a.xmi"));
    let metamodel = &kitchen.metamodel;
    let innermost = model.store.create(metamodel.class("Stir").unwrap());
    let group = metamodel.class("Group").unwrap();
    let mut outers: Vec<_> = (0..100_000).map(|_| model.store.create(group)).collect();
    outers.extend(model.root());
    let mut inner = innermost;
    for outer in outers {
        let tasks = metamodel
            .feature(model.store.class(outer), "tasks")
            .unwrap();
        model
            .store
            .add(outer, tasks, Value::Element(inner))
            .unwrap();
        inner = outer;
    }
    for (rules, covered) in [(rules, 100_001), (Rules::none(), 1)] {
        let mut test = kitchen.test(model.clone(), 0, &rules);
        test.begin(innermost);
        assert_eq!(
            test.row().tally(),
            Tally {
                covered,
                total: covered + 1
            }
        );
    }
}
