//! A spectrum that another tool has recorded. Ranking it takes one slice.

use logic::errand::Product;
use logic::kinds::Found;
use logic::protocol::{Answer, Choices};
use tracelight::report::{Diagnostic, Layout, SpectrumReport};
use tracelight::{Digest, Error, Spectrum};

use super::{NO_PRODUCT, NO_RESULTS, Opened, Produced, json};
use crate::texts::Texts;

pub(super) struct Recorded {
    spectrum: Spectrum,
    report: Option<SpectrumReport>,
    is_unsent: bool,
}

impl Recorded {
    pub(super) fn open(texts: Texts) -> Recorded {
        Recorded {
            spectrum: Spectrum::open(texts, &[""], None),
            report: None,
            is_unsent: false,
        }
    }

    /// The tie-breakers need footprints, which only a transformation has.
    fn score(&mut self, choices: &Choices) -> Result<(), Error> {
        let mut scoring = choices.scoring.clone();
        scoring.tie_break = None;
        self.report = Some(self.spectrum.rank(&scoring, &[""; 0])?);
        Ok(())
    }

    fn found(&self) -> Option<Found> {
        Some(Found::Spectrum(Box::new(self.report.clone()?)))
    }
}

impl Opened for Recorded {
    fn diagnostics(&self) -> Vec<Diagnostic> {
        self.spectrum.diagnostics()
    }

    fn layout(&self) -> Layout {
        self.spectrum.layout()
    }

    fn start(&mut self, choices: &Choices) -> Result<(), Error> {
        self.score(choices)?;
        self.is_unsent = true;
        Ok(())
    }

    fn has_work(&self) -> bool {
        self.is_unsent
    }

    fn advance(&mut self) -> Option<Answer> {
        self.stop();
        self.found().map(Answer::Finished)
    }

    fn stop(&mut self) {
        self.is_unsent = false;
    }

    fn rank(&mut self, choices: &Choices) -> Option<Answer> {
        self.score(choices).ok()?;
        self.found().map(Answer::Rescored)
    }

    fn digest(&self) -> Option<Digest> {
        self.spectrum.digest().ok()
    }

    fn produce(&self, product: Product) -> Result<Produced, String> {
        match product {
            Product::Json => json("rank.json", self.report.as_ref().ok_or(NO_RESULTS)?),
            _ => Err(NO_PRODUCT.into()),
        }
    }
}
