//! The ranking of a spectrum that another tool has recorded.

use std::rc::Rc;

use tracelight::report::{SpectrumReport, Suspect, Verdict};

use crate::kinds::{Focus, Ran, Showing};
use crate::ladder::{Ladder, Rung};
use crate::outcome::Selection;
use crate::protocol::Revision;
use crate::summary::Summary;
use crate::words::count;

#[derive(Clone, Debug)]
pub struct Ranked {
    revision: Revision,
    files: Ran,
    failing: usize,
    passing: usize,
    pub formula: String,
    pub ladder: Rc<Ladder>,
}

impl Ranked {
    pub fn new(revision: Revision, report: SpectrumReport, files: Ran) -> Ranked {
        let rung = |suspect: Suspect| Rung {
            selection: Selection::Element(suspect.element.clone()),
            location: None,
            aside: suspect
                .name
                .as_ref()
                .map(|_| suspect.element.clone())
                .unwrap_or_default(),
            text: suspect.name.unwrap_or(suspect.element),
            counts: suspect.counts,
            standing: suspect.standing,
            weight: None,
        };
        let rungs = report.ranking.into_iter().map(rung).collect();
        Ranked {
            revision,
            files,
            failing: report.failing,
            passing: report.passing,
            formula: report.formula,
            ladder: Rc::new(Ladder::new(["element", "test"], rungs, report.ties)),
        }
    }
}

/// The element that some words name, or a part of whose name they are. The error says why not.
pub fn named<'a>(ladder: &'a Ladder, words: &str) -> Result<&'a Rung, String> {
    let (words, lower) = (words.trim(), words.trim().to_lowercase());
    let having = |test: &dyn Fn(&String) -> bool| -> Vec<&Rung> {
        let rungs = ladder.rungs.iter();
        rungs
            .filter(|it| test(&it.text) || test(&it.aside))
            .collect()
    };
    let mut found = having(&|name| name == words);
    if found.is_empty() {
        found = having(&|name| name.to_lowercase().contains(&lower));
    }
    match found[..] {
        [only] => Ok(only),
        [] => Err("No element has that name.".into()),
        _ => Err(format!("{} fit.", count(found.len() as u64, "element"))),
    }
}

impl Showing for Ranked {
    fn revision(&self) -> Revision {
        self.revision
    }

    fn files(&self) -> &Ran {
        &self.files
    }

    fn summary(&self, _: &Focus) -> Summary {
        let (total, elements) = (self.failing + self.passing, self.ladder.rungs.len());
        let (verdict, headline) = match self.failing {
            0 => (Verdict::Pass, "No test fails".into()),
            failing => (Verdict::Fail, format!("{failing} of {total} tests fail")),
        };
        Summary {
            verdict,
            headline,
            detail: (elements > 0).then(|| count(elements as u64, "element")),
            suspect: self.ladder.lead(),
        }
    }
}
