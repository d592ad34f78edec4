//! An input feature against an output feature, with the pairs that break a relation.

use std::collections::HashMap;

use tracelight::report::{FeatureInfo, FeatureValue, ProcessorRun, TupleResult};

use super::Judged;
use super::tables::rounded;

/// The most runs and failed tuples that are drawn.
const MOST_POINTS: usize = 2_000;
pub const MOST_PAIRS: usize = 200;
/// About so many steps lie between the ends of an axis.
const STEPS: f64 = 4.0;
/// An axis is logarithmic if its values are further apart than this, or most would lie at one end.
const WIDEST_RATIO: f64 = 30.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    pub points: Vec<Point>,
    /// For each failed tuple that was given, its two points, unless one has no value.
    pub pairs: Vec<Option<[usize; 2]>>,
    /// For x and y, each tick's share of the axis, and its label.
    pub ticks: [Vec<(f64, String)>; 2],
    pub is_logarithmic: [bool; 2],
    /// The runs that there is no room for.
    pub left_out: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    /// From 0 to 1 along x and y.
    pub at: [f64; 2],
    pub title: String,
    pub is_follow_up: bool,
    pub violates: bool,
}

impl Judged {
    /// The features that can be on the x axis and on the y axis, those that the relation reads
    /// first. A set counts as its size, and a Boolean as 0 or 1.
    pub fn axes(&self, relation: usize) -> [Vec<String>; 2] {
        let relation = &self.outline.relations[relation];
        let inputs = self.outline.metamodels.iter().flat_map(|it| &it.features);
        let names = |features: Vec<&FeatureInfo>, read: &[String]| {
            let numeric = features.into_iter().filter(|it| it.kind != "string");
            let mut names: Vec<String> = numeric.map(|it| it.name.clone()).collect();
            names.sort_by_key(|name| read.iter().position(|it| it == name).unwrap_or(usize::MAX));
            names
        };
        [
            names(inputs.collect(), &relation.inputs),
            names(self.outline.outputs.iter().collect(), &relation.outputs),
        ]
    }

    /// One point for each of a processor's runs, but for those of other relations' follow-ups.
    pub fn plot(
        &self,
        relation: usize,
        processor: usize,
        [x, y]: [&str; 2],
        failed: &[&TupleResult],
    ) -> Plot {
        let (relation, processor) = (
            &self.report.relations[relation].name,
            &self.report.processors[processor].name,
        );
        let made_for = |name: &String| self.model(name)?.relation.as_ref();
        let values = |run: &ProcessorRun| {
            let input = run
                .models
                .iter()
                .find_map(|it| self.report.features.get(it)?.get(x));
            Some([number(input?)?, number(run.outputs.get(y)?)?])
        };
        let cases = |tuple: &&TupleResult| {
            let pairs = self.pairs(&tuple.models);
            [0, 1].map(|side| pairs.iter().map(|it| it[side].clone()).collect::<Vec<_>>())
        };
        let failed: Vec<[Vec<String>; 2]> = failed.iter().map(cases).collect();
        let runs = self.report.runs.iter().filter(|run| {
            run.processor == *processor
                && run
                    .models
                    .iter()
                    .filter_map(made_for)
                    .all(|it| it == relation)
        });
        let violates = |run: &ProcessorRun| failed.as_flattened().contains(&run.models);
        let mut runs: Vec<_> = runs
            .filter_map(|run| Some((run, values(run)?, violates(run))))
            .collect();
        // Those that matter are drawn last, on top of the others, and are the last to be left out.
        runs.sort_by_key(|it| it.2);
        let left_out = runs.len().saturating_sub(MOST_POINTS);
        let runs = &runs[left_out..];
        let axes = [0, 1].map(|axis| Axis::around(runs.iter().map(|it| it.1[axis])));
        let point = |&(run, values, violates): &(&ProcessorRun, [f64; 2], bool)| Point {
            at: [0, 1].map(|axis| axes[axis].share(values[axis])),
            title: format!(
                "{}: {x} {}, {y} {}",
                self.case_name(&run.models),
                rounded(values[0]),
                rounded(values[1])
            ),
            is_follow_up: run.models.iter().any(|it| made_for(it).is_some()),
            violates,
        };
        let positions: HashMap<_, usize> = runs.iter().map(|it| &it.0.models).zip(0..).collect();
        let pair = |[first, second]: &[Vec<String>; 2]| {
            Some([*positions.get(first)?, *positions.get(second)?])
        };
        Plot {
            points: runs.iter().map(point).collect(),
            pairs: failed.iter().map(pair).collect(),
            ticks: axes.each_ref().map(Axis::ticks),
            is_logarithmic: axes.map(|it| it.is_logarithmic),
            left_out,
        }
    }
}

fn number(value: &FeatureValue) -> Option<f64> {
    match *value {
        FeatureValue::Number(number) => Some(number).filter(|it| it.is_finite()),
        FeatureValue::Boolean(truth) => Some(f64::from(u8::from(truth))),
        FeatureValue::Set { size } => Some(size as f64),
        _ => None,
    }
}

/// It starts and ends at a tick.
struct Axis {
    ticks: Vec<f64>,
    is_logarithmic: bool,
}

impl Axis {
    fn around(values: impl Iterator<Item = f64> + Clone) -> Axis {
        let low = values.clone().reduce(f64::min).unwrap_or(0.0);
        let high = values.clone().reduce(f64::max).unwrap_or(0.0);
        if low > 0.0 && high > low * WIDEST_RATIO {
            return Axis::logarithmic(low, high);
        }
        let margin = if high > low {
            0.0
        } else {
            low.abs().max(2.0) / 2.0
        };
        let (low, high) = (low - margin, high + margin);
        let is_whole = values.into_iter().all(|it| it.fract() == 0.0);
        let least = (high / STEPS - low / STEPS).max(f64::from(u8::from(is_whole)));
        let step = round_numbers(least)
            .find(|it| *it >= least)
            .unwrap_or(least);
        let first = (low / step).floor();
        let steps = (high / step - first).ceil().clamp(1.0, 2.0 * STEPS) as u32;
        Axis {
            ticks: (0..=steps)
                .map(|it| (first + f64::from(it)) * step)
                .collect(),
            is_logarithmic: false,
        }
    }

    fn logarithmic(low: f64, high: f64) -> Axis {
        let first = round_numbers(low)
            .take_while(|it| *it <= low)
            .last()
            .unwrap_or(low);
        let last = round_numbers(high).find(|it| *it >= high).unwrap_or(high);
        // A power too near an end would be written over it.
        let powers = round_numbers(low)
            .step_by(3)
            .skip_while(|it| *it < 2.0 * first);
        let powers: Vec<f64> = powers.take_while(|it| *it <= last / 2.0).collect();
        let spaced = powers
            .iter()
            .copied()
            .step_by(powers.len() / STEPS as usize + 1);
        Axis {
            ticks: [first].into_iter().chain(spaced).chain([last]).collect(),
            is_logarithmic: true,
        }
    }

    fn share(&self, value: f64) -> f64 {
        let scale = |it: f64| if self.is_logarithmic { it.ln() } else { it };
        let [first, last] = [0, self.ticks.len() - 1].map(|it| scale(self.ticks[it]));
        (scale(value) - first) / (last - first)
    }

    fn ticks(&self) -> Vec<(f64, String)> {
        self.ticks
            .iter()
            .map(|&it| (self.share(it), rounded(it)))
            .collect()
    }
}

/// 1, 2, 5, 10, 20 and so on, from the power of ten at or below a number.
fn round_numbers(from: f64) -> impl Iterator<Item = f64> {
    let exponents = from.max(f64::MIN_POSITIVE).log10().floor() as i32..=f64::MAX_10_EXP;
    exponents.flat_map(|exponent| [1.0, 2.0, 5.0].map(|it| it * 10_f64.powi(exponent)))
}
