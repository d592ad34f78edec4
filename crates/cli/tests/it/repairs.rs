//! `locate` by the default ranking, and its repairs.

use std::fs;

use serde_json::json;

use crate::lab::{Lab, MODEL, SUITE, has};

#[test]
fn a_repair_is_shown_as_a_diff_and_written_only_when_asked_for() {
    let lab = Lab::echo();
    let shown = [
        "1 echo.fsm:5 second",
        "it has a repair",
        "Repair 1: change the output of `second` from `\"c\"` to `\"b\"`",
        "5 - second: on \"b\" / \"c\" -> Only",
        "5 + second: on \"b\" / \"b\" -> Only",
        "`--apply` writes",
    ];
    has(&lab.run("locate", 1).out, &shown);
    assert_eq!(lab.json("locate --edits 0", 1)["search"], json!(null));
    has(
        &lab.run("locate --apply=9", 2).err,
        &["no repair 9", "found 1 repair"],
    );
    has(
        &lab.run("locate --apply --edits 0", 1).out,
        &["Nothing was written"],
    );
    has(
        &lab.run("locate --apply --formula op2", 2).err,
        &["cannot be used with"],
    );
    assert_eq!(lab.read("echo.fsm"), MODEL);

    has(
        &lab.run("locate --apply .", 0).out,
        &["Wrote repair 1 into echo.fsm", "2 passed"],
    );
    assert_eq!(lab.read("echo.fsm"), MODEL.replace("\"c\"", "\"b\""));
    assert_eq!(lab.json("locate --apply", 0)["applied"], json!(null));
}

#[test]
fn a_repaired_file_keeps_its_encoding_and_line_breaks() {
    let model = format!("\u{feff}// café\n{MODEL}").replace('\n', "\r\n");
    let encodings: [fn(&str) -> Vec<u8>; 2] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let lab = Lab::echo().with("echo.fsm", encode(&model));
        assert_eq!(lab.json("locate --apply", 0)["applied"], 1);
        let written = fs::read(lab.path("echo.fsm")).unwrap();
        assert_eq!(written, encode(&model.replace("\"c\"", "\"b\"")));
    }
}

#[test]
fn xmi_gets_no_character_that_its_encoding_may_lack() {
    let lab = Lab::echo().with(
        "echo.tdl",
        SUITE.replace("String = \"ab\"\n}", "String = \"aé\"\n}"),
    );
    lab.run("convert echo.fsm --output echo.xmi", 0);
    let old = lab.read("echo.xmi").replace("UTF-8", "ASCII");
    let lab = lab.with("echo.xmi", &old);
    lab.run("locate --model echo.xmi --apply", 0);
    assert_eq!(lab.read("echo.xmi"), old.replace("\"c\"", "\"&#xE9;\""));
}
