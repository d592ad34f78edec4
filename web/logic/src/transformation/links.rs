//! A source model beside its target, and the trace links between their rows.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use tracelight::report::{LinkedElement, LinksReport, TraceLink, Violation};

use crate::protocol::Question;
use crate::window::ROW_HEIGHT;

/// More curves than this could not be told apart.
const CURVES: usize = 300;

/// Asks for an input's trace links.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Links {
    pub input: usize,
}

impl Question for Links {
    type Answer = LinksReport;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Source,
    Target,
}

/// An element, by its row in one of the two tables.
pub type Spot = (End, usize);

/// The rows that a table draws, and how far the first of them is below the table's top.
pub type Drawn = (Range<usize>, f64);

#[derive(Debug)]
pub struct Pairing {
    pub report: LinksReport,
    /// The links of each element at each end.
    links: [Vec<Vec<usize>>; 2],
}

impl End {
    pub const BOTH: [End; 2] = [End::Source, End::Target];

    pub fn name(self) -> &'static str {
        ["Source", "Target"][self as usize]
    }

    pub fn rows(self, link: &TraceLink) -> &[usize] {
        [&link.sources, &link.targets][self as usize]
    }
}

impl Pairing {
    pub fn new(report: LinksReport) -> Pairing {
        let mut links = [&report.source, &report.target].map(|it| vec![Vec::new(); it.len()]);
        for (index, link) in report.links.iter().enumerate() {
            for end in End::BOTH {
                end.rows(link)
                    .iter()
                    .for_each(|&row| links[end as usize][row].push(index));
            }
        }
        Pairing { report, links }
    }

    pub fn elements(&self, end: End) -> &[LinkedElement] {
        [&self.report.source, &self.report.target][end as usize]
    }

    pub fn links(&self, (end, row): Spot) -> &[usize] {
        self.links[end as usize].get(row).map_or(&[], Vec::as_slice)
    }

    /// The link that an element is explained by, which is its first.
    pub fn link(&self, spot: Spot) -> Option<&TraceLink> {
        Some(&self.report.links[*self.links(spot).first()?])
    }

    /// The row to show at one end while an element at either end is picked.
    pub fn partner(&self, picked: Spot, end: End) -> Option<usize> {
        match picked {
            (own, row) if own == end => (row < self.elements(end).len()).then_some(row),
            _ => end.rows(self.link(picked)?).first().copied(),
        }
    }

    /// The elements that some violations name. Those of a target are written in no file.
    pub fn violating<'a>(&self, violations: impl Iterator<Item = &'a Violation>) -> Vec<Spot> {
        let spots = violations.filter_map(|violation| {
            let element = violation.element.as_ref()?;
            let end = if element.location.is_some() {
                End::Source
            } else {
                End::Target
            };
            let is_meant =
                |it: &LinkedElement| it.element == element.element && it.class == element.class;
            Some((end, self.elements(end).iter().position(is_meant)?))
        });
        spots.collect()
    }

    /// The curves that have an end in sight, each with its link and as the `d` of an SVG path that
    /// is 100 wide.
    pub fn curves(&self, drawn: &[Drawn; 2]) -> Vec<(usize, String)> {
        let in_sight = |end: End| {
            drawn[end as usize]
                .0
                .clone()
                .flat_map(move |row| self.links((end, row)))
        };
        let links: BTreeSet<usize> = End::BOTH.into_iter().flat_map(in_sight).copied().collect();
        let middle = |(rows, top): &Drawn, row: usize| {
            top + (row as f64 - rows.start as f64 + 0.5) * ROW_HEIGHT
        };
        let curves = links.into_iter().flat_map(|index| {
            let TraceLink {
                sources, targets, ..
            } = &self.report.links[index];
            let pairs = sources
                .iter()
                .flat_map(move |from| targets.iter().map(move |to| (*from, *to)));
            pairs.map(move |(from, to)| {
                let (from, to) = (middle(&drawn[0], from), middle(&drawn[1], to));
                (index, format!("M0 {from}C50 {from} 50 {to} 100 {to}"))
            })
        });
        curves.take(CURVES).collect()
    }
}

/// An element's name, or else its first text with the feature that holds it.
pub fn caption(element: &LinkedElement) -> Option<String> {
    let text = element.values.iter().find(|it| it.value.starts_with('"'));
    let text = text.map(|it| format!("{} = {}", it.feature, it.value));
    element.name.clone().or(text)
}
