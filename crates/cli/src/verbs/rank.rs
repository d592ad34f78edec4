//! The verb `rank`, and the flags that choose how to rank.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use tracelight::report::TieBreak;
use tracelight::{Scoring, Spectrum};

use super::Outcome;
use crate::arguments::positive;
use crate::console::{Console, Exit};
use crate::disk::Disk;
use crate::render;

#[derive(Args)]
pub(crate) struct RankArguments {
    /// A CSV file of counts or of a matrix, GZoltar's folder, or XMI reports
    #[arg(required = true, value_name = "SPECTRUM")]
    paths: Vec<String>,
    #[command(flatten)]
    scoring: ScoringArguments,
    /// What orders equal scores [default: none]
    #[arg(long, value_name = "BY", value_parser = tie_break())]
    tie_break: Option<TieBreak>,
    /// A CSV file with the columns element,cc,rc,rcr,extends, for --tie-break
    #[arg(long = "static", value_name = "FILE", requires = "tie_break")]
    statics: Option<String>,
    /// An element that holds the fault, to get its EXAM; can be repeated
    #[arg(long, value_name = "ELEMENT")]
    faulty: Vec<String>,
    /// The most elements to show as text. JSON has them all
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = positive())]
    top: u64,
}

#[derive(Args)]
pub(super) struct ScoringArguments {
    /// The formula that gives the scores, such as mountford or dstar [default: ochiai]
    #[arg(long, value_name = "NAME")]
    formula: Option<String>,
    /// What a zero denominator gives
    #[arg(long, value_enum, default_value_t)]
    convention: Convention,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub(super) enum Convention {
    /// Infinity, so that a perfect suspect ranks first
    #[default]
    Textbook,
    /// 1, as in the published tables
    Troya,
}

pub(super) fn rank(console: &mut Console, arguments: &RankArguments) -> Outcome {
    let statics = arguments.statics.as_deref();
    let spectrum = Spectrum::open(Disk::default(), &arguments.paths, statics);
    console.texts.spectrum = Some(spectrum.clone());
    let scoring = arguments.scoring.with(arguments.tie_break);
    let report = spectrum.rank(&scoring, &arguments.faulty)?;
    console.complain(&report.warnings);
    console.answer(&report, |page, _| {
        render::spectrum(page, &report, arguments.top as usize)
    });
    Ok(Exit::Well)
}

impl ScoringArguments {
    pub(super) fn with(&self, tie_break: Option<TieBreak>) -> Scoring {
        let mut scoring = Scoring::default();
        (scoring.formula, scoring.tie_break) = (self.formula.clone(), tie_break);
        scoring.convention = self.convention.into();
        scoring
    }
}

impl From<Convention> for tracelight::Convention {
    fn from(convention: Convention) -> Self {
        match convention {
            Convention::Textbook => Self::Textbook,
            Convention::Troya => Self::Troya,
        }
    }
}

pub(super) fn tie_break() -> impl TypedValueParser<Value = TieBreak> {
    PossibleValuesParser::new(TieBreak::ALL.iter().map(|own| own.name())).map(|name| {
        let named = TieBreak::ALL.iter().find(|own| own.name() == name);
        named.copied().unwrap_or(TieBreak::None)
    })
}
