//! Finding a workspace's files on a real disk.

use std::fs::{self, File};

use serde_json::json;

use crate::lab::{Lab, MODEL, Run, SUITE, has};

#[test]
fn a_file_is_the_same_however_it_is_named() {
    let lab = Lab::echo();
    let mut command = lab.command("coverage ./echo.tdl --model echo.fsm --format json --subject");
    let run = Run::of(command.arg(lab.path("echo.fsm")), 1);
    let report: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(report["total"]["percent"], json!(80.0));
    assert_eq!(report["elements"][0]["location"]["file"], "echo.fsm");
}

#[test]
fn a_workspace_can_lie_above_the_current_folder() {
    let lab = Lab::echo().with("sub/fixed.fsm", MODEL.replace("\"c\"", "\"b\""));
    let run = |line, exit| Run::of(lab.command(line).current_dir(lab.path("sub")), exit);
    has(
        &run("test ..", 1).out,
        &[lab.path("echo.tdl").to_str().unwrap()],
    );
    run("test .. --model fixed.fsm", 0);
}

#[test]
fn a_language_is_a_name_before_it_is_a_folder() {
    let lab = Lab::echo().with("fsm/broken.dsl", "name = broken\necore = missing.emf\n");
    lab.run("test echo.tdl --model echo.fsm --language fsm", 1);
    has(
        &lab.run("test echo.tdl --model echo.fsm --language ./fsm", 2)
            .err,
        &["fsm/broken.dsl"],
    );
}

#[test]
fn hidden_generated_and_linked_folders_are_not_searched() {
    let mut lab = Lab::echo();
    for folder in [".git", "target", "node_modules"] {
        lab = lab.with(&format!("{folder}/other.tdl"), SUITE);
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(".", lab.path("loop")).unwrap();
    lab.run("test", 1);
    has(
        &lab.with("plain/other.tdl", SUITE).run("test", 2).err,
        &["2 files could be"],
    );
}

#[test]
fn what_cannot_be_read_is_named_with_its_cause() {
    let lab = Lab::echo();
    has(
        &lab.run("test ecko.tdl", 2).err,
        &["no file `ecko.tdl`", "`echo.tdl`"],
    );
    fs::create_dir(lab.path("void")).unwrap();
    has(&lab.run("test void", 2).err, &["`void`", "empty folder"]);
    File::create(lab.path("huge.xmi"))
        .unwrap()
        .set_len(65 << 20)
        .unwrap();
    has(&lab.run("check huge.xmi", 2).err, &["`huge.xmi`", "64 MB"]);
}
