//! Formulas of a workspace's own.

use serde_json::json;

use crate::lab::{Lab, column, has};

fn lab(formulas: &str) -> Lab {
    let manifest = format!("{{\n\"formulas\": {{\n{formulas}\n}},\n\"title\": \"formulas\"\n}}");
    Lab::echo().with("tracelight.json", manifest)
}

#[test]
fn a_formula_in_the_manifest_ranks() {
    let lab = lab(r#""My Jaccard": "ncf \/ (ncf + nuf + ncs)", "wild": "(ncf − nuf) / ncs""#);
    let report = lab.json("locate --formula my-jaccard", 1);
    assert_eq!(report["formula"], "My Jaccard");
    assert_eq!(
        column(&report["ranking"], "score"),
        json!([1.0, 0.5, 0.5, 0.5, 0.0])
    );
    let report = lab.json("locate --formula wild", 1);
    assert_eq!(
        column(&report["ranking"], "score"),
        json!(["inf", 1.0, 1.0, 1.0, "-inf"])
    );
    has(
        &lab.run("locate --formula wilt", 2).err,
        &["did you mean `wild`?"],
    );
}

#[test]
fn an_error_has_its_place_and_stops_only_its_own_ranking() {
    let lab = lab(
        "\"é\": \"ncf + ncx\",\n\"D*\": \"1\",\n\"a\": \"1\",\n\"A\": \"2\",\n\"\": \"1\",\n\"Default\": \"1\"",
    );
    let first = [
        "`ncx` is neither a count nor a function",
        "tracelight.json:3:13",
    ];
    has(&lab.run("locate --formula é", 2).err, &first);
    let others = [
        "taken by the formula D*",
        ":4:2",
        "already a formula `a`",
        ":6:2",
        "needs a name",
        "taken by the default ranking",
    ];
    let run = lab.run("check", 2);
    has(&(run.out + &run.err), &[&first[..], &others].concat());
    lab.run("locate --formula ochiai", 1);
}
