//! `share` and `open`.

use crate::lab::{Lab, MODEL, has};

#[test]
fn a_folder_comes_back_from_its_link() {
    let model = format!("\u{feff}// été\r\n{}", MODEL.replace('\n', "\r\n"));
    let lab = Lab::echo()
        .with("echo.fsm", &model)
        .with(".env", "secret")
        .with("a.png", [0, 159]);
    let shared = lab.run("share . --base https://example.org/lab/#old --fuel 5000", 0);
    assert!(shared.out.starts_with("https://example.org/lab/#w=1."));
    assert_eq!(shared.out.lines().count(), 1);
    has(&shared.err, &["`a.png` is left out"]);

    has(
        &lab.run(&format!("open {} back", shared.out.trim()), 0).out,
        &["are reproduced"],
    );
    assert_eq!(lab.read("back/echo.fsm"), model);
    has(&lab.read("back/tracelight.json"), &[r#""fuel": 5000"#]);
    assert!(!lab.path("back/.env").exists());
}

#[test]
fn a_transformation_and_a_spectrum_are_checked_shared_and_reproduced() {
    let lab = Lab::empty().with("table/counts.csv", "element,ncf,nuf,ncs,nus\nA,1,0,0,2\n");
    has(
        &lab.run("new atl/uml2er-faulty atl", 0).out,
        &["Next: tracelight contracts atl"],
    );
    for (folder, next) in [("atl", "contracts"), ("table", "rank")] {
        has(&lab.run(&format!("check {folder}"), 0).out, &["No errors"]);
        let link = lab.run(&format!("share {folder}"), 0).out;
        let opened = lab.run(&format!("open {} {folder}-back", link.trim()), 0);
        has(
            &opened.out,
            &["are reproduced", &format!("Next: tracelight {next}")],
        );
    }
    let lab = lab.with("table/counts.csv", "element,ncf,nuf,ncs,nus\nA,one,0,0,2\n");
    has(&lab.run("check table", 2).err, &["counts.csv:2"]);
}

#[test]
fn open_overwrites_nothing() {
    let link = Lab::echo().run("share .", 0).out;
    let lab = Lab::empty().with("back/echo.tdl", "mine");
    has(
        &lab.run(&format!("open {} back", link.trim()), 2).err,
        &["already there"],
    );
    assert_eq!(lab.read("back/echo.tdl"), "mine");
    assert!(!lab.path("back/echo.fsm").exists());
}

#[cfg(unix)]
#[test]
fn open_follows_no_symbolic_link_out_of_its_folder() {
    let link = Lab::echo().with("notes/a.md", "a").run("share .", 0).out;
    let lab = Lab::empty()
        .with("back/b.md", "b")
        .with("elsewhere/c.md", "c");
    std::os::unix::fs::symlink(lab.path("elsewhere"), lab.path("back/notes")).unwrap();
    has(
        &lab.run(&format!("open {} back", link.trim()), 2).err,
        &["symbolic link"],
    );
    assert!(!lab.path("elsewhere/a.md").exists());
}

#[test]
fn what_cannot_be_shared_or_opened_is_named() {
    let lab = Lab::echo().with("inner/a.md", "a");
    has(
        &lab.run("share nowhere", 2).err,
        &["`nowhere` is no folder"],
    );
    has(
        &lab.run("share inner --suite echo.tdl", 2).err,
        &["`echo.tdl` is not in `inner`"],
    );
    has(&lab.run("share inner", 0).err, &["the link has no results"]);
    has(
        &lab.run("open https://example.org/#w=1.AAAA back", 2).err,
        &["damaged", "cut short"],
    );
    assert!(!lab.path("back").exists());
}
