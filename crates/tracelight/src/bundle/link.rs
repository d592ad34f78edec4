//! Links, which hold a workspace and what its sender saw.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use syntax::path;

use super::Bundle;
use crate::report::{CoverageRow, Reproduction, Sender, Status, TestResult, Verdict};
use crate::{Error, Results, Workspace, builtin};

const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// The most differences that are spelt out.
const DIFFERENCES: usize = 5;

/// A whole workspace in the fragment of an address.
///
/// ```
/// use tracelight::{Bundle, Link, Setup, Workspace};
///
/// let test = |bundle: &Bundle| Workspace::open(bundle.clone(), &Setup::default()).test();
/// let bundle = Bundle::new(tracelight::example_files("fsm/turnstile")?)?;
/// let sent = Link::new(bundle.clone(), Some(&test(&bundle)?)).fragment()?;
///
/// let link = Link::parse(&sent)?;
/// assert_eq!(link.compare(Some(&test(&link.bundle)?)).reproduced, Some(true));
/// # Ok::<(), tracelight::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Link {
    pub bundle: Bundle,
    /// What the page has open and selected.
    pub view: BTreeMap<String, String>,
    record: Record,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Record {
    release: String,
    /// The name of the built-in language, and a hash of its files.
    #[serde(skip_serializing_if = "Option::is_none")]
    language: Option<(String, String)>,
    /// For each test, the first letter of its verdict and a hash of what it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    results: Option<Vec<String>>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    #[serde(flatten)]
    record: Record,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    view: BTreeMap<String, String>,
}

impl Link {
    /// `results` are those of the bundle's tests, if they ran.
    pub fn new(bundle: Bundle, results: Option<&Results>) -> Link {
        let record = Record {
            release: RELEASE.into(),
            language: results.and_then(|own| language(&own.workspace)),
            results: results.map(digest),
        };
        Link {
            bundle,
            view: BTreeMap::new(),
            record,
        }
    }

    /// Reads an address or its fragment, even if a mail program has wrapped it.
    pub fn parse(link: &str) -> Result<Link, Error> {
        let (Header { record, view }, files) = share::decode(link).map_err(Error::unplaced)?;
        let bundle = Bundle { files };
        bundle.require_known_version()?;
        Ok(Link {
            bundle,
            view,
            record,
        })
    }

    /// What follows the `#`.
    pub fn fragment(&self) -> Result<String, Error> {
        let header = Header {
            record: self.record.clone(),
            view: self.view.clone(),
        };
        share::encode(&header, &self.bundle.files).map_err(Error::unplaced)
    }

    /// Holds the receiver's results, if the tests ran, against the sender's.
    pub fn compare(&self, results: Option<&Results>) -> Reproduction {
        let Some(sent) = &self.record.results else {
            let remark = "The tests had no results when this link was made, so there is nothing \
                          to compare.";
            return Reproduction {
                reproduced: None,
                remarks: vec![remark.into()],
            };
        };
        let mut remarks = match results {
            None => vec!["The tests ran for the sender, and do not run here.".into()],
            Some(results) => differences(sent, results),
        };
        let reproduced = remarks.is_empty();
        if !reproduced {
            remarks.extend(self.record.language.iter().map(|(name, hash)| {
                let has = if *hash == language_hash(name) {
                    "has not"
                } else {
                    "has"
                };
                format!("The built-in language `{name}` {has} changed since.")
            }));
            if self.record.release != RELEASE {
                let release = &self.record.release;
                remarks.push(format!(
                    "The link is from release `{release}`, and this is {RELEASE}."
                ));
            }
        }
        Reproduction {
            reproduced: Some(reproduced),
            remarks,
        }
    }
}

fn differences(sent: &[String], results: &Results) -> Vec<String> {
    let (tests, here) = (results.workspace.test_names(), digest(results));
    if sent.len() != here.len() {
        return vec![format!(
            "The sender had {} tests, and here there are {}.",
            sent.len(),
            here.len()
        )];
    }
    let verb = |entry: &str| match entry.chars().next() {
        Some('P') => "passes",
        Some('F') => "fails",
        _ => "is inconclusive",
    };
    let changed = tests
        .iter()
        .zip(sent.iter().zip(&here))
        .filter(|(_, (sent, here))| sent != here);
    let describe =
        |(test, (sent, here)): (&String, (&String, &String))| match (verb(sent), verb(here)) {
            (was, is) if was != is => format!("`{test}` {is} here, but {was} for the sender."),
            (_, is) => format!("`{test}` {is} for both, but its messages or its coverage differ."),
        };
    let mut remarks: Vec<String> = changed.map(describe).collect();
    if remarks.len() > DIFFERENCES + 1 {
        let rest = remarks.split_off(DIFFERENCES).len();
        remarks.push(format!("{rest} more tests differ."));
    }
    remarks
}

/// It leaves out steps and wording, which a release may change. The ranking by any formula
/// follows from what it holds.
fn digest(results: &Results) -> Vec<String> {
    let letter = |verdict| match verdict {
        Verdict::Pass => 'P',
        Verdict::Fail => 'F',
        Verdict::Inconclusive => 'I',
    };
    let coverage = results.coverage();
    let entry = |(index, test): (usize, &TestResult)| {
        let mut facts: String = test
            .messages
            .iter()
            .map(|own| letter(own.verdict))
            .collect();
        // How far a run got before it broke off may depend on where its budget ended.
        let mut stimuli = test
            .messages
            .iter()
            .filter(|own| own.sender == Sender::Tester);
        if stimuli.all(|own| own.verdict != Verdict::Fail) {
            facts.extend(coverage.tests.get(index).map(reached));
        }
        format!(
            "{}{:06x}",
            letter(test.verdict),
            crc32fast::hash(facts.as_bytes()) >> 8
        )
    };
    results
        .tests()
        .tests
        .iter()
        .enumerate()
        .map(entry)
        .collect()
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

fn language_hash(name: &str) -> String {
    let mut hasher = crc32fast::Hasher::new();
    for (_, text) in builtin::language_files(name) {
        // A checkout on Windows may have other line ends.
        text.lines().for_each(|line| hasher.update(line.as_bytes()));
    }
    format!("{:08x}", hasher.finalize())
}
