//! Looks for tests that tell repairs apart, as one looks for tests that kill mutants.

use language::{Budget, Fuel};
use mutation::Edit;

use crate::Workspace;
use crate::report::DecidingTest;
use crate::suggest::{Aim, Quest, Search};

/// The most work that it does: about a tenth of a second's worth.
const EFFORT: u64 = 10_000_000;

/// The most repairs that are held against the first.
const RIVALS: usize = 8;

const MARK: &str = "// Passes with the first repair. Confirm that it expects what you want.";

pub(super) struct Deciding {
    search: Search,
    model: usize,
}

impl Deciding {
    /// The edits come likeliest first. There is nothing to decide unless there are several.
    pub(super) fn new(
        workspace: &Workspace,
        model: usize,
        edits: Vec<Edit>,
        budget: Budget,
    ) -> Option<Deciding> {
        let mut edits = edits.into_iter();
        let (base, rivals) = (edits.next()?, Vec::from_iter(edits.take(RIVALS)));
        let search = (!rivals.is_empty()).then(|| {
            Search::new(Quest {
                workspace,
                model,
                base,
                rivals,
                covered: None,
                budget,
                effort: EFFORT,
                seed: 0,
            })
        })?;
        Some(Deciding { search, model })
    }

    pub(super) fn advance(&mut self, slice: &mut Fuel) -> bool {
        self.search.advance(slice)
    }

    pub(super) fn tests(&self, workspace: &Workspace) -> Vec<DecidingTest> {
        let taken = workspace.test_names();
        let names = (1..).map(|number| format!("which repair is right ({number})"));
        let names = names.filter(|own| !taken.contains(own));
        let tests = self.search.findings().zip(names).map(|(finding, name)| {
            let rivals = finding.aims.iter().filter_map(|aim| match *aim {
                Aim::Kill(rival) => Some(rival + 2),
                _ => None,
            });
            let mut rules_out: Vec<usize> = rivals.collect();
            rules_out.sort_unstable();
            let text = finding.text(workspace, self.model, &name);
            DecidingTest {
                text: format!("{MARK}\n{text}"),
                rules_out,
            }
        });
        tests.collect()
    }
}
