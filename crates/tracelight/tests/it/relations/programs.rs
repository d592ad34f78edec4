//! The forms of a `.gotten` file, what its formulas mean, and its errors.

use serde_json::json;
use tracelight::Files;

use super::{FEATURES, FEWER, PROGRAM, evaluable, judge, open, problems, searches};
use crate::fixture::{self, assert_contains};

#[test]
fn features_have_the_types_that_they_declare() {
    let features = judge(searches(FEWER)).report().features;
    assert_eq!(
        json!(features["site/model/cases/b.model"]),
        json!({ "IsQuery": true, "Tags": { "size": 1 }, "Most": 5, "Order": 5, "Words": "cat" })
    );
    assert_eq!(
        json!(features["site/model/cases/c.model"]),
        json!({ "IsQuery": false, "Tags": { "size": 0 }, "Most": null, "Order": null, "Words": null })
    );
}

#[test]
fn each_operator_means_what_the_manual_says() {
    let queries = "IsQuery(m1) and IsQuery(m2)";
    for (formula, expected) in [
        ("IsQuery(m1) and not IsQuery(m2) => Cached(m1)", "ac+ bc-"),
        (
            "(Words(m1) == Words(m2)) implies (Title(m1) <> Title(m2))",
            "ab- ba-",
        ),
        (
            "Words(m1) == null implies Title(m1) == 'Dog' and Hits(m2) > 10",
            "ca+ cb-",
        ),
        (
            "Tags(m1)->includes(Tags(m2)) implies Found(m1)->includes(Found(m2))",
            "ab+ ac+ bc+",
        ),
        (
            "Tags(m1)->size() == 2 implies Found(m2)->isEmpty()",
            "ab- ac+",
        ),
        (
            "Most(m1) / Most(m2) == 0.5 implies Found(m1)->excludes('u')",
            "ba+",
        ),
        (
            "Most(m1) < 6 or Order(m2) == 5 implies Cached(m1) == Cached(m2)",
            "ab- ba- bc+ cb+",
        ),
        (
            "Most(m1) - 2 * 2 - 1 == min(Most(m2), 7) implies abs(-Hits(m1)) == max(1, 10.5)",
            "ab+",
        ),
        ("(m1) == (m2) implies Cached(m1)", ""),
        (
            "sameExcept(m1, m2, Query.most, Query.order) implies Cached(m1)",
            "",
        ),
        (
            "sameExcept(m1, m2, Query.most, Query.order, Session.tags) implies Cached(m1)",
            "ab+ ba-",
        ),
        (
            &format!("{queries} implies Hits(m1) == Hits(m2) within 0.5"),
            "ab+ ba+",
        ),
        (
            &format!("{queries} implies Hits(m1) <= Hits(m2) within 4%"),
            "ab- ba+",
        ),
        (
            &format!("{queries} implies Hits(m1) <= Hits(m2) within 5%"),
            "ab+ ba+",
        ),
    ] {
        let results = judge(searches(&format!("R = [{formula}]")));
        assert_eq!(evaluable(&results), expected, "{formula}");
    }
}

#[test]
fn models_are_equal_by_content_and_not_by_spelling() {
    let twin = r#"--- site/model/cases/c.model
<s:Session user="Zoë" xmlns:s="urn:search" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <tags name="x"/> <tags><name>y</name></tags>
  <request xsi:type="s:Query" order="date" safe="true" most="10" words="cat"/>
</s:Session>"#;
    let files = fixture::with(searches("R = [m1 == m2 implies Cached(m1)]"), twin);
    assert_eq!(evaluable(&judge(files)), "ac+ ca-");
}

#[test]
fn the_form_of_the_paper_mixes_with_the_later_one() {
    let program = r#"metamodel search "/site/model/search.emf"
        models "/site/model/cases"
        search input Features {
          context Session def : Most : Int = "request->select(oclIsTypeOf(Query))
              ->collect(oclAsType(Query).most)->sum()"
          def: Queries: Integer = Query.allInstances()
              ->size()
          context Session def:Named:boolean="user = 'Zoë'"
        }
        output Features { Hits : Double }
        MetamorphicRelations {
          R = [((Most(m1) > Most(m2)) and Named(m2) and (Queries(m1) == 1)) => (Hits(m1) < Hits(m2))]
        }"#;
    for text in [
        program.to_owned(),
        format!("\u{feff}{}", program.replace('\n', "\r\n")),
    ] {
        let mut files = searches("");
        files.insert(PROGRAM, text);
        assert_eq!(evaluable(&judge(files)), "ab-");
    }
}

#[test]
fn another_metamodel_gives_each_of_its_sources_to_both_test_cases() {
    let mut files = super::with_follow_up(
        "Fewer = [u1 == u2 and Most(m1) > Most(m2) implies Hits(u1) >= Hits(m2)]",
    );
    let program = String::from_utf8(files.read(PROGRAM).unwrap()).unwrap();
    let second =
        r#"metamodel user "/site/model/search.emf" with u1, u2 models "/site/model/users""#;
    files.insert(
        PROGRAM,
        program.replace("search input", &format!("{second} search input")),
    );
    let rest = r#"--- site/model/users/x.model
<s:Session xmlns:s="urn:search"/>
--- site/model/users/y.model
<s:Session xmlns:s="urn:search" user="y"/>
--- more.csv
processor,search,user,Hits
--- runs.csv
processor,search,user,Hits
Live,site/model/cases/a.model,site/model/users/x.model,2
Live,site/model/cases/a.model,site/model/users/y.model,2
Live,site/model/cases/a/fewer/f.model,site/model/users/x.model,1
Live,site/model/cases/a/fewer/f.model,site/model/users/y.model,3"#;
    assert_eq!(evaluable(&judge(fixture::with(files, rest))), "afxx+ afyy-");
}

#[test]
fn a_mistake_in_a_relation_is_an_error_at_its_line() {
    let relations = "
        A = [Mots(m1) > 1 implies Cached(m1)] // error: did you mean `Most`?
        B = [Most(m3) > 1 implies Cached(m1)] // error: there is no variable `m3`
        C = [Most(m1) > Words(m2) implies Cached(m1)] // error: expected a number, found a String
        D = [Most(m1) > 1] // error: needs a premise and a conclusion
        E = [Most > 1 implies Cached(m1)] // error: needs a model variable
        F = [sameExcept(m1, m2, Query.mots) implies Cached(m1)] // error: did you mean `most`?
        G = [Tags(m1) < Tags(m2) implies Cached(m1)] // error: a Set has no order
        H = [true implies Most(m1) > 1] // warning: reads no output feature";
    let files = searches(relations);
    let text = String::from_utf8(files.read(PROGRAM).unwrap()).unwrap();
    fixture::assert_none(&fixture::unmet_marks(
        PROGRAM,
        &text,
        &open(files).diagnostics(),
    ));
}

#[test]
fn a_mistake_in_a_declaration_is_an_error_at_its_place() {
    for (right, wrong, error) in [
        ("= most", "= mots", "search.gotten:6:34: "),
        ("= most", "= \"mots\"", "search.gotten:6:35: "),
        (
            "context Query def: Most",
            "context Qery def: Most",
            "did you mean `Query`?",
        ),
        ("Most: Int", "Most: Number", "there is no type `Number`"),
        (
            "Order: Int",
            "Hits: Int",
            "there is a feature `Hits` already",
        ),
        ("search input", "serch input", "did you mean `search`?"),
        (
            "search.emf",
            "serch.emf",
            "search.gotten:1:18: there is no file",
        ),
        ("/cases", "/none", "there is no model in the folder"),
    ] {
        let mut files = searches("");
        files.insert(PROGRAM, FEATURES.replace(right, wrong));
        assert_contains(&problems(files), error);
    }
    let deep = format!("R = [{} implies Cached(m1)]", ["true"; 300].join(" and "));
    assert_contains(&problems(searches(&deep)), "256");
}
