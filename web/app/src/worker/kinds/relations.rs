//! Metamorphic relations, their models and their processors.

use logic::errand::{Product, Searched};
use logic::kinds::Found;
use logic::protocol::{Answer, Choices};
use logic::relations::Judgement;
use logic::relations::tuples::{Differences, Disagreements, Tuples};
use tracelight::report::{
    Completions, Diagnostic, Explanation, Highlight, Layout, ReferenceSection, TupleResult,
};
use tracelight::{
    Digest, Error, FollowUpJob, FollowUpSearch, Relations, RelationsJob, RelationsResults,
    RelationsSetup, Selection, TupleFilter,
};

use super::{NO_PRODUCT, NO_RESULTS, Opened, Produced, SLICE_FUEL, json, single};
use crate::router::Router;
use crate::shelf::FORGOTTEN;
use crate::texts::Texts;

/// How long a search for follow-ups goes on before the page hears of it.
const SEARCH_MS: f64 = 100.0;

pub(crate) struct Judging {
    relations: Relations,
    formula: Option<String>,
    job: Option<RelationsJob>,
    /// With the names of the relations.
    results: Option<(RelationsResults, Vec<String>)>,
    search: Option<(FollowUpSearch, FollowUpJob)>,
}

pub(super) fn register(router: &mut Router) {
    router.on(|shelf, question: &Tuples| shelf.shown::<Judging>()?.tuples(question));
    router.on(|shelf, Disagreements(rows)| {
        let (results, _) = shelf
            .shown::<Judging>()?
            .results
            .as_ref()
            .ok_or(FORGOTTEN)?;
        Ok(results
            .disagreements()
            .skip(rows.start)
            .take(rows.len())
            .collect())
    });
    router.on(|shelf, Differences(pairs)| {
        let relations = &shelf.shown::<Judging>()?.relations;
        Ok(pairs
            .iter()
            .filter_map(|[first, second]| relations.difference(first, second))
            .collect())
    });
}

impl Judging {
    pub(super) fn open(texts: Texts) -> Judging {
        Judging {
            relations: Relations::open(texts, &RelationsSetup::default()),
            formula: None,
            job: None,
            results: None,
            search: None,
        }
    }

    /// Goes on with the search, unless it was for something else.
    pub(crate) fn search(&mut self, wanted: &FollowUpSearch) -> Result<Searched, Error> {
        let mut job = match self.search.take().filter(|it| it.0 == *wanted) {
            Some((_, job)) => job,
            None => self.relations.follow_ups(wanted, Vec::new())?,
        };
        let end = js_sys::Date::now() + SEARCH_MS;
        while !job.advance() {
            if js_sys::Date::now() > end {
                let (done, total) = job.progress();
                self.search = Some((wanted.clone(), job));
                return Ok(Searched::Partly(done, total));
            }
        }
        Ok(Searched::Wholly(job.finish()))
    }

    fn tuples(&self, question: &Tuples) -> Result<Vec<Option<TupleResult>>, String> {
        let (results, names) = self.results.as_ref().ok_or(FORGOTTEN)?;
        let found = question.runs().flat_map(|run| {
            let mut filter = TupleFilter::default();
            filter.relation = Some(names.get(run[0].relation).cloned().unwrap_or_default());
            (filter.processor, filter.outcomes) =
                (question.processor.clone(), vec![run[0].outcome]);
            let mut tuples = results.tuples(&filter).skip(run[0].offset);
            run.iter().map(move |_| tuples.next())
        });
        Ok(found.collect())
    }

    fn judgement(&self) -> Option<Judgement> {
        let (results, _) = self.results.as_ref()?;
        let report = results.report();
        // A link may name a formula that only another kind of workspace can define.
        let rankings = report.processors.iter().map(|it| {
            let ranking = results.ranking(&it.name, self.formula.as_deref());
            ranking.or_else(|_| results.ranking(&it.name, None)).ok()
        });
        Some(Judgement {
            outline: self.relations.outline().ok()?,
            rankings: rankings.collect::<Option<_>>()?,
            report,
        })
    }
}

impl Opened for Judging {
    fn diagnostics(&self) -> Vec<Diagnostic> {
        self.relations.diagnostics()
    }

    fn layout(&self) -> Layout {
        self.relations.layout()
    }

    fn highlights(&self, path: &str) -> Vec<Highlight> {
        self.relations.highlights(path)
    }

    fn completions(&self, path: &str, offset: u32) -> Option<Completions> {
        self.relations.completions(path, offset)
    }

    fn explain(&self, path: &str, offset: u32) -> Option<Explanation> {
        self.relations.explain(path, offset)
    }

    fn reference(&self) -> Vec<ReferenceSection> {
        self.relations.reference()
    }

    fn start(&mut self, choices: &Choices) -> Result<(), Error> {
        self.formula.clone_from(&choices.scoring.formula);
        self.job = Some(self.relations.start(&Selection::default(), Vec::new())?);
        Ok(())
    }

    fn has_work(&self) -> bool {
        self.job.is_some()
    }

    fn advance(&mut self) -> Option<Answer> {
        let mut job = self.job.take()?;
        if !job.advance(SLICE_FUEL) {
            let (done, total) = self.job.insert(job).progress();
            return Some(Answer::Progress { done, total });
        }
        let names = self
            .relations
            .outline()
            .ok()?
            .relations
            .into_iter()
            .map(|it| it.name);
        self.results = Some((job.finish(), names.collect()));
        Some(Answer::Finished(Found::Relations(Box::new(
            self.judgement()?,
        ))))
    }

    fn stop(&mut self) {
        self.job = None;
    }

    fn rank(&mut self, choices: &Choices) -> Option<Answer> {
        self.formula.clone_from(&choices.scoring.formula);
        Some(Answer::Rescored(Found::Relations(Box::new(
            self.judgement()?,
        ))))
    }

    fn digest(&self) -> Option<Digest> {
        Some(self.results.as_ref()?.0.digest())
    }

    fn produce(&self, product: Product) -> Result<Produced, String> {
        let (results, _) = self.results.as_ref().ok_or(NO_RESULTS)?;
        match product {
            Product::Json => json("relations.json", &self.judgement()),
            Product::Tuples => Ok(single("results.csv", results.gotten_csv())),
            Product::Report(_) => Ok(single("junit.xml", results.junit())),
            Product::Blank => Ok(single("runs.csv", results.blank_outputs())),
            _ => Err(NO_PRODUCT.into()),
        }
    }
}
