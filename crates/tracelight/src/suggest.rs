//! Suggests tests that cover what a suite does not, and kill the mutants that survive it.

mod goal;
mod probes;
mod redundancy;
mod runs;
mod search;
mod stimuli;
mod writing;

use std::sync::Arc;

use language::Fuel;
use syntax::{path, quote};

use crate::mutate::{Origin, Shared};
use crate::report::{Element, Mutant, MutationReport, SuggestedTest, SuggestionReport, Verdict};
use crate::{MutationJob, Workspace};
pub(crate) use goal::Aim;
pub(crate) use search::{Finding, Quest, Search};

/// The most work that the search for suggestions does: some seconds' worth.
const EFFORT: u64 = 500_000_000;

/// What marks a test whose assertions nobody has confirmed.
const MARK: &str = "// Records today's behaviour. Confirm that it is right.";

/// The search for tests in progress. The size of its slices makes no difference to the report.
pub struct SuggestionJob {
    shared: Arc<Shared>,
    analysis: MutationReport,
    /// For each of the search's rivals, its position among the mutants of `analysis`.
    rivals: Vec<usize>,
    search: Search,
}

impl MutationJob {
    /// Gets the search for tests ready, for the caller to advance. It goes after the survivors that
    /// are known by now, unless they are ready-made.
    pub fn start_suggestions(&self) -> SuggestionJob {
        let (shared, analysis) = (Arc::clone(&self.shared), self.report());
        let edit = |(index, mutant): (usize, &Mutant)| match &shared.plan.get()?.candidates
            [mutant.id - 1]
            .origin
        {
            Origin::Edit(edit) if mutant.survives() => Some((index, edit.clone())),
            _ => None,
        };
        let (rivals, edits) = analysis.mutants.iter().enumerate().filter_map(edit).unzip();
        let search = Search::new(Quest {
            workspace: &shared.workspace,
            model: shared.primary_model(),
            base: Default::default(),
            rivals: edits,
            covered: shared.matrix.as_ref().map(|matrix| &matrix.total),
            budget: shared.budget,
            seed: shared.seed,
            effort: EFFORT,
        });
        SuggestionJob {
            shared,
            analysis,
            rivals,
            search,
        }
    }
}

impl SuggestionJob {
    /// Does about `fuel` units of work, and tells whether the search is over.
    pub fn advance(&mut self, fuel: u64) -> bool {
        self.search.advance(&mut Fuel::new(fuel.max(1)))
    }

    /// How far the search is, out of how far it may go. It ends early once it finds nothing new.
    pub fn progress(&self) -> (usize, usize) {
        self.search.progress()
    }

    /// The tests that have been found so far.
    pub fn report(&self) -> SuggestionReport {
        let mut tests: Vec<SuggestedTest> = Vec::new();
        let mut names = self.shared.workspace.test_names();
        for finding in self.search.findings() {
            let test = self.suggest(finding, &names);
            names.push(test.name.clone());
            tests.push(test);
        }
        let survivors = self.analysis.mutants.iter().filter(|own| own.survives());
        let is_left = |id: &usize| !tests.iter().any(|test| test.kills.contains(id));
        let fails = self
            .analysis
            .tests
            .iter()
            .any(|own| own.verdict != Verdict::Pass);
        let warning = "As the model fails the suite, a suggested test may well record its fault.";
        let mut remarks = self.analysis.remarks.clone();
        remarks.extend(fails.then(|| warning.into()));
        let limit = "The search has stopped at its limit of work, so more tests may exist.";
        remarks.extend(self.search.is_cut_short().then(|| limit.into()));
        // A test may be the only one to kill a mutant that a sample has left out.
        let is_sample = (self.analysis.operators.iter()).any(|own| own.sampled_from.is_some());
        SuggestionReport {
            remarks,
            uncovered: self
                .search
                .open()
                .filter_map(|aim| self.element(aim))
                .collect(),
            survivors: survivors.map(|own| own.id).filter(is_left).collect(),
            redundant: match is_sample {
                true => Vec::new(),
                false => redundancy::redundant(&self.analysis, self.shared.matrix.as_ref()),
            },
            tests,
        }
    }

    fn suggest(&self, finding: &Finding, taken: &[String]) -> SuggestedTest {
        let place = match finding.purpose {
            Aim::Cover(number) | Aim::Branch(number, _) => self.shared.elements.get(number),
            Aim::Kill(rival) => self.analysis.mutants[self.rivals[rival]].origin.as_ref(),
        };
        let line = place
            .and_then(|own| own.location.as_ref())
            .map_or(1, |own| own.line);
        let numbered = |number| match number {
            1 => format!("suggested for line {line}"),
            _ => format!("suggested for line {line} ({number})"),
        };
        let name = (1..=taken.len() + 1)
            .map(numbered)
            .find(|own| !taken.contains(own));
        let name = name.unwrap_or_default();
        let text = finding.text(&self.shared.workspace, self.shared.primary_model(), &name);
        let aims = || finding.aims.iter().copied();
        let killed = |aim| match aim {
            Aim::Kill(rival) => Some(self.analysis.mutants[self.rivals[rival]].id),
            _ => None,
        };
        SuggestedTest {
            text: format!("{MARK}\n{text}"),
            name,
            covers: aims().filter_map(|aim| self.element(aim)).collect(),
            branches: aims().filter(|aim| matches!(aim, Aim::Branch(..))).count(),
            kills: aims().filter_map(killed).collect(),
        }
    }

    fn element(&self, aim: Aim) -> Option<Element> {
        match aim {
            Aim::Cover(number) => self.shared.elements.get(number).cloned(),
            _ => None,
        }
    }
}

impl Finding {
    /// The whole test, for one of the workspace's models.
    pub(crate) fn text(&self, workspace: &Workspace, model: usize, name: &str) -> String {
        let body: String = self.lines.iter().map(|own| format!("  {own}\n")).collect();
        let path = model_path(workspace, model);
        let model = path.map_or(String::new(), |own| format!(" on {}", quote(&own, '"')));
        format!("test \"{name}\"{model} {{\n{body}}}\n")
    }
}

/// A suite that names its models need not have one open, so a new test names its own too.
fn model_path(workspace: &Workspace, model: usize) -> Option<String> {
    let contents = &*workspace.0;
    let suite = contents.suite.as_ref()?;
    let test = contents.tests.iter().position(|own| own.1 == model)?;
    suite.models().nth(test)??;
    let files = [suite.file, contents.models[model].file];
    let [suite, model] = files.map(|file| &contents.sources.get(file).path);
    Some(path::relative(path::parent(suite), model))
}
