//! `new`, `examples`, `convert`, `library` and `diagram`.

use std::fs;

use serde_json::json;

use crate::lab::{Lab, MODEL, column, has};

#[test]
fn every_example_makes_a_workspace_that_needs_no_flag() {
    let lab = Lab::empty();
    let listed = lab.run("examples", 0).out;
    let examples = lab.json("examples", 0)["examples"].take();
    assert!(examples.as_array().unwrap().len() >= 3);
    for example in examples.as_array().unwrap() {
        let id = example["id"].as_str().unwrap();
        let verb = match example["kind"].as_str().unwrap() {
            "relations" => "metamorphic",
            "transformation" => "contracts",
            _ => "locate",
        };
        has(&listed, &[id]);
        lab.run(&format!("new {id} {id}"), 0);
        let done = lab.command(&format!("{verb} {id}")).output().unwrap();
        assert!(matches!(done.status.code(), Some(0 | 1)), "{done:?}");
    }
}

#[test]
fn new_overwrites_nothing_and_then_writes_nothing() {
    let lab = Lab::empty().with("lab/turnstile.tdl", "mine");
    has(
        &lab.run("new fsm/turnstile lab", 2).err,
        &["turnstile.tdl` is already there"],
    );
    assert_eq!(lab.read("lab/turnstile.tdl"), "mine");
    assert_eq!(fs::read_dir(lab.path("lab")).unwrap().count(), 1);
}

#[test]
fn the_next_command_is_fit_to_paste() {
    let run = Lab::empty().run("new fsm/turnstile it's~$HOME", 0);
    has(&run.out, &[r"tracelight test 'it'\''s $HOME'"]);
}

#[test]
fn a_model_goes_to_its_other_form_and_back() {
    let lab = Lab::echo();
    let xmi = lab.run("convert echo.fsm", 0).out;
    assert!(xmi.starts_with("<?xml"));
    lab.run("convert echo.fsm --output out/echo.model", 0);
    assert_eq!(lab.read("out/echo.model"), xmi);
    lab.run("convert out/echo.model --output out/back.fsm", 0);
    has(&lab.read("out/back.fsm"), &["machine Echo"]);
    assert_eq!(
        lab.json("convert out/back.fsm", 0),
        json!({ "files": [{ "path": null, "text": xmi }] })
    );
}

#[test]
fn the_form_is_the_flag_or_else_the_extension() {
    let lab = Lab::echo();
    lab.run("convert echo.fsm --output copy.fsm", 0);
    has(&lab.read("copy.fsm"), &["machine Echo"]);
    lab.run("convert echo.fsm --output odd.xmi --to text", 0);
    has(&lab.read("odd.xmi"), &["machine Echo"]);
    has(&lab.run("convert", 2).err, &["folder", "`--to`"]);
}

#[test]
fn a_suite_gives_the_same_verdicts_in_its_other_form() {
    let lab = Lab::echo();
    lab.run("convert echo.tdl --output standard/echo.tdlan2", 0);
    has(
        &lab.read("standard/echo.tdlan2"),
        &["Package", "Test Description"],
    );
    let report = lab.json("test standard/echo.tdlan2", 1);
    assert_eq!(column(&report["tests"], "verdict"), json!(["pass", "fail"]));
    has(
        &lab.run("convert standard/echo.tdlan2", 0).out,
        &["test \"", "run"],
    );
}

#[test]
fn the_input_is_never_written_over() {
    let lab = Lab::echo();
    for line in [
        "convert echo.fsm --to xmi --output ./sub/../echo.fsm",
        "test --report junit=echo.fsm",
    ] {
        fs::create_dir_all(lab.path("sub")).unwrap();
        has(&lab.run(line, 2).err, &["one of the files that were read"]);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("echo.fsm", lab.path("link.txt")).unwrap();
        lab.run("convert echo.fsm --output link.txt", 2);
    }
    assert_eq!(lab.read("echo.fsm"), MODEL);
}

#[test]
fn a_failed_conversion_leaves_the_old_output() {
    let lab = Lab::empty()
        .with("broken.fsm", "machine {")
        .with("old.xmi", "old");
    lab.run("convert broken.fsm --output old.xmi", 2);
    assert_eq!(lab.read("old.xmi"), "old");
}

#[test]
fn the_library_of_a_named_language_ignores_the_current_folder() {
    let lab = Lab::empty().with("broken.fsm", "machine {");
    let printed = lab.run("library --language fsm", 0).out;
    let written = lab.json("library --language fsm --output generated", 0);
    for file in written["files"].as_array().unwrap() {
        let text = lab.read(file["path"].as_str().unwrap());
        assert!(text.starts_with("Package") && printed.contains(&text));
    }
    has(&lab.read("generated/common.tdlan2"), &["Package common"]);
    assert_eq!(Lab::echo().run("library", 0).out, printed);
}

#[test]
fn diagram_writes_svg_and_names_the_titles() {
    let lab = Lab::empty();
    lab.run("new fsm/turnstile lab", 0);
    lab.run("diagram lab --colour rank --output states.svg", 0);
    has(&lab.read("states.svg"), &["<svg ", "Free to Free, rank 1"]);
    has(
        &lab.run("diagram lab --title classes", 0).out,
        &[">Transition</text>"],
    );
    has(
        &lab.run("diagram lab --title Board", 2).err,
        &["no diagram `Board`", "`States`, `Objects`, `Classes`"],
    );
}
