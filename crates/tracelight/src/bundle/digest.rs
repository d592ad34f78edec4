//! What a link records of its sender's results, and how the receiver's differ.

use syntax::path;

use crate::report::{CoverageRow, Kind, Sender, Status, TestResult, Verdict};
use crate::{Results, Workspace, builtin};

/// The most differences that are spelt out.
const DIFFERENCES: usize = 5;

/// Results in a few bytes, for a [`crate::Link`]. It leaves out steps and wording, which a release
/// may change. The ranking by any formula follows from what it holds.
#[derive(Clone, Debug)]
pub struct Digest {
    /// The name of the built-in language, and a hash of its files.
    pub(super) language: Option<(String, String)>,
    /// The first letter of each verdict, and a hash of the facts behind it.
    pub(super) entries: Vec<String>,
    names: Vec<String>,
}

/// What a kind's entries are, and what their facts are about.
pub(super) fn words(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Tests => ("tests", "its messages or its coverage"),
        Kind::Transformation => ("contracts", "its failing inputs or the rules that fire"),
        Kind::Relations => ("relations", "the outcomes of its tuples"),
        Kind::Spectrum => ("rankings", "its counts"),
    }
}

impl Digest {
    /// Each entry has a name, a verdict, and the facts that have to be the same.
    pub(crate) fn new(entries: impl IntoIterator<Item = (String, Verdict, String)>) -> Digest {
        let entry = |(name, verdict, facts): (String, Verdict, String)| {
            let hash = crc32fast::hash(facts.as_bytes()) >> 8;
            (name, format!("{}{hash:06x}", letter(verdict)))
        };
        let (names, entries) = entries.into_iter().map(entry).unzip();
        Digest {
            language: None,
            entries,
            names,
        }
    }

    pub(super) fn differences(&self, sent: &[String], kind: Kind) -> Vec<String> {
        let ((plural, facts), here) = (words(kind), &self.entries);
        if sent.len() != here.len() {
            let (sent, here) = (sent.len(), here.len());
            return vec![format!(
                "The sender had {sent} {plural}, and here there are {here}."
            )];
        }
        let verb = |entry: &str| match entry.chars().next() {
            Some('P') => "passes",
            Some('F') => "fails",
            _ => "is inconclusive",
        };
        let pairs = self.names.iter().zip(sent.iter().zip(here));
        let changed = pairs.filter(|(_, (sent, here))| sent != here);
        let describe =
            |(name, (sent, here)): (&String, (&String, &String))| match (verb(sent), verb(here)) {
                (was, is) if was != is => format!("`{name}` {is} here, but {was} for the sender."),
                (_, is) => format!("`{name}` {is} for both, but {facts} differ."),
            };
        let mut remarks: Vec<String> = changed.map(describe).collect();
        if remarks.len() > DIFFERENCES + 1 {
            let rest = remarks.split_off(DIFFERENCES).len();
            remarks.push(format!("{rest} more {plural} differ."));
        }
        remarks
    }
}

impl Results {
    /// What a link records: each test's verdict, those of its messages, and what it covers.
    pub fn digest(&self) -> Digest {
        let coverage = self.coverage();
        let entry = |(index, test): (usize, TestResult)| {
            let messages = test.messages.iter();
            let mut facts: String = messages.clone().map(|own| letter(own.verdict)).collect();
            // How far a run got before it broke off may depend on where its budget ended.
            let mut stimuli = messages.filter(|own| own.sender == Sender::Tester);
            if stimuli.all(|own| own.verdict != Verdict::Fail) {
                facts.extend(coverage.tests.get(index).map(reached));
            }
            (test.name, test.verdict, facts)
        };
        Digest {
            language: language(&self.workspace),
            ..Digest::new(self.tests().tests.into_iter().enumerate().map(entry))
        }
    }
}

fn letter(verdict: Verdict) -> char {
    match verdict {
        Verdict::Pass => 'P',
        Verdict::Fail => 'F',
        Verdict::Inconclusive => 'I',
    }
}

fn reached(row: &CoverageRow) -> String {
    let elements = row.elements.iter().filter(|own| *own.1 == Status::Covered);
    let branches = row
        .branches
        .iter()
        .map(|own| if own.covered { "+" } else { "-" });
    elements.map(|own| own.0.as_str()).chain(branches).collect()
}

fn language(workspace: &Workspace) -> Option<(String, String)> {
    let file = workspace.0.language_file.as_ref()?;
    let name = builtin::is_embedded(file).then(|| path::stem(file))?;
    Some((name.into(), language_hash(name)))
}

pub(super) fn language_hash(name: &str) -> String {
    let mut hasher = crc32fast::Hasher::new();
    for (_, text) in builtin::language_files(name) {
        // A checkout on Windows may have other line ends.
        text.lines().for_each(|line| hasher.update(line.as_bytes()));
    }
    format!("{:08x}", hasher.finalize())
}
