//! How a mention of a file becomes a path.

use tracelight_model::resolve_path;

use crate::fixture::sources;

#[test]
fn eclipse_s_mentions_find_their_files() {
    let mut sources = sources(&[
        ("work/renamed/src/main.dsl", ""),
        ("work/renamed/src/100%25.ale", ""),
        ("work/renamed/model/my fsm.ecore", ""),
        ("work/org.lib/model/lib.ecore", ""),
    ]);
    let from = sources.load("work/renamed/src/main.dsl").unwrap();
    for (written, expected) in [
        ("../model/my%20fsm.ecore", "work/renamed/model/my fsm.ecore"),
        ("..\\model\\my fsm.ecore", "work/renamed/model/my fsm.ecore"),
        ("100%25.ale", "work/renamed/src/100%25.ale"),
        (
            "platform:/resource/org.fsm/model/my%20fsm.ecore",
            "work/renamed/model/my fsm.ecore",
        ),
        (
            "/org.fsm/model/my fsm.ecore",
            "work/renamed/model/my fsm.ecore",
        ),
        (
            "platform:/plugin/org.lib/model/lib.ecore",
            "work/org.lib/model/lib.ecore",
        ),
        (
            "platform:/resource/org.fsm/ale/main.dsl",
            "work/renamed/src/main.dsl",
        ),
        (
            "platform:/resource/org.fsm/none.ale",
            "work/renamed/src/none.ale",
        ),
    ] {
        assert_eq!(resolve_path(&sources, from, written), expected, "{written}");
    }
}
