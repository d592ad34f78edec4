//! The verb `follow-ups`.

use crate::lab::{Lab, has};

const FIRST: &str = "lab/centres/small/mr1/followup_00001.dc";

#[test]
fn follow_ups_are_shown_as_diffs_and_written_beside_what_is_there() {
    let lab = Lab::empty();
    has(
        &lab.run("new datacentre/cloud lab", 0).out,
        &["tracelight metamorphic lab"],
    );
    let manifest = lab.read("lab/tracelight.json");
    let shown = lab
        .run("follow-ups lab --relation MR2 --count 1 --dry-run", 1)
        .out;
    has(
        &shown,
        &[
            "32 → 31",
            "FAIL for Toy",
            "- rack with 32",
            "+ rack with 31",
            "Found 4 follow-ups, of which 4 fail",
        ],
    );
    assert_eq!(lab.read("lab/tracelight.json"), manifest);
    assert!(!lab.path("lab/centres/small").exists());

    let mine = lab
        .read("lab/centres/small.dc")
        .replace("8 nodes", "2 nodes");
    let lab = lab.with(FIRST, &mine);
    let line = "follow-ups lab --relation MR1 --count 1";
    has(
        &lab.run(line, 0).out,
        &[
            "small/mr1/followup_00002.dc",
            "Wrote 4 follow-ups",
            "Set `pairs` to `both`",
        ],
    );
    assert_eq!(lab.read(FIRST), mine);
    has(
        &lab.run(line, 0).out,
        &["Found no new follow-up", "Left out 4 follow-ups"],
    );
    let total = &lab.json("metamorphic lab", 1)["total"];
    assert_eq!([&total["passed"], &total["failed"]], [6 + 5, 6]);
}

#[cfg(unix)]
#[test]
fn an_external_program_gets_each_follow_up_as_a_file_before_it_is_written() {
    let lab = Lab::empty().with("run.sh", "echo Visitors=$(grep -c pp \"$1\")");
    lab.run("new fsm/visits lab", 0);
    let report = lab.json(
        "follow-ups lab --relation PushAgain --dry-run --program Mine=sh~run.sh",
        1,
    );
    assert_eq!(
        report["follow_ups"][0]["fails_for"],
        serde_json::json!(["Mine"])
    );
}
