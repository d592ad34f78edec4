//! The rows of the Models and Processors tabs, and their values.

use std::collections::BTreeMap;

use tracelight::report::{FeatureValue, InputModel, ProcessorKind, ProcessorRun, Unjudged};

use super::Judged;

/// The digits of a number that a cell shows.
const DIGITS: i32 = 6;

/// A test case as one processor has run it, or has not.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub models: Vec<String>,
    pub ran: Option<ProcessorRun>,
    /// Why some of its tuples are not judged.
    pub problems: Vec<Unjudged>,
}

impl Judged {
    /// The models of a metamodel, each source before its follow-ups.
    pub fn models_of(&self, metamodel: usize) -> Vec<InputModel> {
        let mut models = self.outline.metamodels[metamodel].models.clone();
        models.sort_by_cached_key(|it| {
            self.models
                .get(it.source.as_ref().unwrap_or(&it.name))
                .copied()
        });
        models
    }

    /// The metamodel of the model in a file.
    pub fn metamodel_of(&self, path: &str) -> Option<usize> {
        (self.outline.metamodels.iter()).position(|it| it.models.iter().any(|it| it.path == path))
    }

    /// Those with problems come first.
    pub fn runs(&self, processor: usize) -> Vec<Run> {
        let name = &self.report.processors[processor].name;
        let mut runs = BTreeMap::<&[String], Run>::new();
        let blank = |models: &[String]| Run {
            models: models.into(),
            ran: None,
            problems: Vec::new(),
        };
        for ran in self.report.runs.iter().filter(|it| it.processor == *name) {
            runs.entry(&ran.models)
                .or_insert_with(|| blank(&ran.models))
                .ran = Some(ran.clone());
        }
        for lost in self
            .report
            .unjudged
            .iter()
            .filter(|it| it.processor == *name)
        {
            runs.entry(&lost.models)
                .or_insert_with(|| blank(&lost.models))
                .problems
                .push(lost.clone());
        }
        let mut runs: Vec<Run> = runs.into_values().collect();
        runs.sort_by_key(|it| it.problems.is_empty());
        runs
    }

    /// The number of runs that recorded outputs still lack, if any are recorded at all.
    pub fn runs_needed(&self) -> Option<usize> {
        let lacking = self
            .report
            .unjudged
            .iter()
            .filter(|it| !it.cause.is_error());
        let mut runs: Vec<_> = lacking.map(|it| (&it.processor, &it.models)).collect();
        runs.dedup();
        let mut processors = self.report.processors.iter();
        processors
            .any(|it| it.kind == ProcessorKind::Recorded)
            .then_some(runs.len())
    }
}

/// A value as a cell has it, and in full.
pub fn cell(value: Option<&FeatureValue>) -> [String; 2] {
    let whole = match value {
        Some(&FeatureValue::Number(number)) => return [rounded(number), number.to_string()],
        Some(FeatureValue::Boolean(truth)) => truth.to_string(),
        Some(FeatureValue::Text(text)) => format!("“{text}”"),
        Some(FeatureValue::Set { size }) => crate::words::count(*size as u64, "item"),
        _ => return ["–".into(), "no value".into()],
    };
    [whole.clone(), whole]
}

pub fn rounded(number: f64) -> String {
    let size = number.abs();
    if size != 0.0 && !(1e-4..1e9).contains(&size) {
        return format!("{number:.3e}");
    }
    let decimals = (DIGITS - 1 - size.max(1e-4).log10().floor() as i32).clamp(0, 8) as usize;
    let text = format!("{number:.decimals$}");
    match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').into(),
        false => text,
    }
}

/// What a kind of processor does with a test case.
pub fn duty(kind: ProcessorKind) -> &'static str {
    match kind {
        ProcessorKind::Language => "Runs each test case by a language's semantics.",
        ProcessorKind::Transformation => "Transforms each test case, and reads the target model.",
        _ => "Its outputs were recorded elsewhere.",
    }
}
