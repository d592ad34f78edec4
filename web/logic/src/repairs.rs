//! What the page says of the search for repairs, and how it applies one.

use tracelight::report::{DecidingTest, Repair, RepairReport};

use crate::session::{Phase, Session};
use crate::words::count;

/// Whether the editors still hold the text that was tested, which is what a repair changes.
pub fn is_current(session: &Session) -> bool {
    session.phase == Phase::Settled && !session.blocked
}

/// The whole text of the repaired file. There is none once the text has moved on.
pub fn repaired(session: &Session, repair: &Repair) -> Option<String> {
    let text = session
        .file(&repair.diff.file)
        .filter(|_| is_current(session))?;
    repair.applied_to(text.trim_start_matches('\u{feff}'))
}

pub fn headline(report: &RepairReport) -> String {
    let tried = count(report.tried as u64, "edit");
    match report.repairs.len() {
        0 if report.finished => format!("No single edit repairs it: {tried} tried"),
        0 => "Looking for a repair…".into(),
        1 => "One edit makes the failing tests pass".into(),
        many => format!("{many} edits each make the failing tests pass"),
    }
}

/// A description as the start of a line.
pub fn sentence(words: &str) -> String {
    let mut characters = words.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).collect()
}

pub fn verdicts(test: &DecidingTest) -> String {
    let numbers: Vec<String> = test.rules_out.iter().map(usize::to_string).collect();
    let noun = if numbers.len() == 1 {
        "repair"
    } else {
        "repairs"
    };
    format!(
        "This test passes with repair 1, and fails with {noun} {}",
        numbers.join(", ")
    )
}
