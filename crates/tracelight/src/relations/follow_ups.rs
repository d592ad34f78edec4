//! Searches for follow-ups, shrinks those that fail, and gives each a place of its own.

mod judge;
mod recipes;

use std::collections::BTreeMap;
use std::sync::Arc;

use metamorphic::{Project, Quest, Specimen, Workbench};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use syntax::{Diagnostic, Sources, limits, path};

use self::judge::Jury;
pub(super) use self::recipes::Recipes;
use super::{Processor, Relations};
use crate::report::{Diff, FollowUp, FollowUpReport, Pairs};
use crate::{Error, places};

/// The most follow-ups of one source for one relation.
const MOST_FOLLOW_UPS: usize = 1_000;
/// The most sources that a warning names.
const SOURCES_NAMED: usize = 3;

/// Which follow-ups to look for. The same search finds the same ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct FollowUpSearch {
    /// Their names. With none, all of them are meant.
    pub relations: Vec<String>,
    /// The most for each source and relation. By default that is 5, or under a `.followup` file
    /// with a goal, its `maxSolutions`.
    pub count: Option<usize>,
    pub seed: u64,
}

/// A search for follow-ups that is under way. Dropping it stops that.
///
/// ```
/// use tracelight::{FollowUpSearch, MemoryFiles, Relations, RelationsSetup};
///
/// let files = MemoryFiles::from_iter(tracelight::example_files("datacentre/cloud-rival")?);
/// let relations = Relations::open(files, &RelationsSetup::default());
/// let report = relations.follow_ups(&FollowUpSearch::default(), Vec::new())?.finish();
/// assert!(report.follow_ups.iter().any(|own| own.fails_for == ["Rival"]));
/// # Ok::<(), tracelight::Error>(())
/// ```
pub struct FollowUpJob {
    relations: Relations,
    project: Arc<Project>,
    search: FollowUpSearch,
    errands: Vec<Errand>,
    done: usize,
    jury: Jury,
    /// For each relation, the sources of which no follow-up was found.
    barren: BTreeMap<usize, Vec<String>>,
    /// The position in the report of each follow-up, by its relation, source and content.
    found: FxHashMap<(usize, usize, usize, u64), usize>,
    report: FollowUpReport,
}

/// A [`Quest`] that borrows nothing.
#[derive(Clone, Copy)]
struct Errand {
    relation: usize,
    domain: usize,
    source: usize,
    recipe: Option<usize>,
}

impl Relations {
    /// Gets a search ready. Each new follow-up is run on the workspace's processors and the host's
    /// own, so that one which breaks its relation can be shrunk.
    pub fn follow_ups(
        &self,
        search: &FollowUpSearch,
        own: Vec<Box<dyn Processor>>,
    ) -> Result<FollowUpJob, Error> {
        let (contents, project) = (&self.0, self.0.project()?);
        let recipes = contents.recipes.checked(&contents.sources)?;
        if search.count.is_some_and(|count| count > MOST_FOLLOW_UPS) {
            let limit = limits::grouped(MOST_FOLLOW_UPS as u64);
            let message = format!("the limit is {limit} follow-ups for each source and relation");
            return Err(Error::unplaced(Diagnostic::error(None, message)));
        }
        let mut relations: Vec<_> = project.relations.iter().enumerate().collect();
        super::job::select(&mut relations, &search.relations, "relation", |own| {
            &own.1.name.text
        })?;
        let mut errands = Vec::new();
        for (relation, _) in relations {
            let mut add = |domain, recipe, sources: Vec<usize>| {
                errands.extend(sources.into_iter().map(|source| Errand {
                    relation,
                    domain,
                    source,
                    recipe,
                }));
            };
            let written = recipes.iter().enumerate();
            let written = written.filter(|own| own.1.relation == relation);
            if written.clone().next().is_none() {
                for domain in Quest::open_domains(project, relation) {
                    add(domain, None, project.domains[domain].sources().collect());
                }
            }
            for (index, recipe) in written {
                add(recipe.domain, Some(index), recipe.sources.clone());
            }
        }
        Ok(FollowUpJob {
            relations: self.clone(),
            project: Arc::clone(project),
            search: search.clone(),
            errands,
            done: 0,
            jury: Jury::new(contents, own),
            barren: BTreeMap::new(),
            found: FxHashMap::default(),
            report: FollowUpReport::default(),
        })
    }

    /// What differs between two models of one metamodel, given by their names.
    pub fn difference(&self, first: &str, second: &str) -> Option<Diff> {
        let sources = &self.0.sources;
        self.0.project.as_ref()?.domains.iter().find_map(|domain| {
            let named = |name| domain.specimens.iter().find(|own| own.name == name);
            let (first, second) = (named(first)?, named(second)?);
            let [old, new] = [first, second].map(|own| comparable(sources, own, &second.path));
            Some(Diff::between(&first.path, &old, &new))
        })
    }
}

/// XMI is laid out afresh, as a follow-up at `path` is, so that layout makes no difference.
fn comparable(sources: &Sources, specimen: &Specimen, path: &str) -> String {
    match &sources.get(specimen.file).text {
        text if model::is_xml(text) => model::write_xmi(&specimen.model, sources, path),
        text => text.clone(),
    }
}

impl FollowUpJob {
    /// Searches the follow-ups of one source for one relation, and tells whether all is done.
    pub fn advance(&mut self) -> bool {
        if let Some(&errand) = self.errands.get(self.done) {
            self.search(errand);
            self.done += 1;
        }
        self.done == self.errands.len()
    }

    /// The number of searches that are done, and of all searches.
    pub fn progress(&self) -> (usize, usize) {
        (self.done, self.errands.len())
    }

    /// Does whatever is left, and gives the files to write.
    pub fn finish(mut self) -> FollowUpReport {
        while !self.advance() {}
        let contents = &self.relations.0;
        let warnings = self
            .barren
            .iter()
            .map(|own| self.barren_warning(*own.0, own.1));
        let warnings = warnings.chain(contents.recipes.strays(&self.project));
        let warnings = warnings.chain(self.jury.warnings());
        let warnings = warnings.map(|own| places::diagnostic(&contents.sources, &own));
        self.report.warnings = warnings.collect();
        if !self.report.follow_ups.is_empty() && contents.pairs != Some(Pairs::Both) {
            let (path, mut sources) = (&contents.manifest, contents.sources.clone());
            let file = sources.load(path).ok();
            let text = file.map_or(r#"{"version": 1}"#, |file| &sources.get(file).text);
            let text = share::with_setting(text, "pairs", "both".into());
            self.report.manifest = text.ok().map(|text| (path.clone(), text));
        }
        self.report
    }

    fn search(&mut self, errand: Errand) {
        let (contents, project) = (Arc::clone(&self.relations.0), Arc::clone(&self.project));
        let quest = Quest {
            project: &project,
            relation: errand.relation,
            domain: errand.domain,
            source: errand.source,
            recipe: errand.recipe.map(|index| contents.recipes.get(index)),
        };
        let (sources, source) = (&contents.sources, quest.source());
        let relation = &project.relations[quest.relation].name.text;
        let kept: FxHashSet<u64> = quest.present().map(|own| own.profile.contents[0]).collect();
        let (mut bench, mut is_barren) = (Workbench::new(quest, contents.budget), true);
        let mut paths = self.free_paths(&quest).peekable();
        for plan in bench.search(self.search.count, self.search.seed) {
            let Some(path) = paths.peek() else { break };
            let (small, fails_for) = self.jury.shrink(&mut bench, plan.clone(), sources, path);
            let written = bench.write(&small, sources, path);
            let (Some(profile), Ok(text)) = (bench.profile(&small), written) else {
                continue;
            };
            is_barren = false;
            let [change, larger] = [&small, &plan].map(|own| own.describe(&source.model.store));
            if kept.contains(&profile.contents[0]) {
                self.report.present += 1;
                continue;
            }
            let key = (
                quest.relation,
                quest.domain,
                quest.source,
                profile.contents[0],
            );
            let position = *self
                .found
                .entry(key)
                .or_insert(self.report.follow_ups.len());
            if position == self.report.follow_ups.len() {
                let old = comparable(sources, source, path);
                self.report.follow_ups.push(FollowUp {
                    relation: relation.clone(),
                    source: source.name.clone(),
                    diff: Diff::between(&source.path, &old, &text),
                    path: paths.next().unwrap_or_default(),
                    text,
                    change,
                    fails_for,
                    shrunk_from: Vec::new(),
                });
            }
            let shrunk_from = &mut self.report.follow_ups[position].shrunk_from;
            shrunk_from.extend((small != plan).then_some(larger));
        }
        if is_barren {
            let barren = self.barren.entry(quest.relation).or_default();
            barren.push(source.name.clone());
        }
    }

    /// GOTTEN's names, without those that are taken. Some disks ignore letter case.
    fn free_paths(&self, quest: &Quest) -> impl Iterator<Item = String> + use<> {
        let source = &quest.source().path;
        let home = quest
            .recipe
            .map_or(&quest.domain().folder, |own| &own.folder);
        let relation = self.project.relations[quest.relation]
            .name
            .text
            .to_lowercase();
        let above = path::join(home, path::stem(source));
        let (folder, mut taken) = (
            path::join(&above, &relation),
            self.relations.0.sources.list(&above),
        );
        taken.extend(self.report.follow_ups.iter().map(|own| own.path.clone()));
        let taken: FxHashSet<String> = taken.iter().map(|own| own.to_lowercase()).collect();
        let extension = source.rsplit('.').next().unwrap_or_default().to_owned();
        let paths = (1..).map(move |number| format!("{folder}/followup_{number:05}.{extension}"));
        paths.filter(move |own| !taken.contains(&own.to_lowercase()))
    }

    fn barren_warning(&self, relation: usize, sources: &[String]) -> Diagnostic {
        let name = &self.project.relations[relation].name;
        let mut named: Vec<String> = sources.iter().map(|own| format!("`{own}`")).collect();
        if named.len() > SOURCES_NAMED + 1 {
            let rest = named.split_off(SOURCES_NAMED).len();
            named.push(format!("{rest} more"));
        }
        let message = format!(
            "no follow-up for `{}` was found of {}",
            name.text,
            named.join(", ")
        );
        let is_written = |own: &Errand| own.relation == relation && own.recipe.is_some();
        Diagnostic::warning(name.span, message).hint(match self.errands.iter().any(is_written) {
            true => {
                "no edits of its `.followup` file gave a valid model that makes its premise true"
            }
            false => {
                "no change that was tried gave a valid model that makes its premise true; \
                 a `.followup` file can say which edits to make"
            }
        })
    }
}
