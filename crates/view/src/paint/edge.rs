//! Paints an edge.

use super::{Look, extent};
use crate::geometry::{Point, Rect, point};
use crate::layout::{Link, Route};
use crate::scene::{Edge, Scene};
use crate::shape::{Line, polygon, rounded};
use crate::text::Font;
use crate::{Figure, Mark, Subject};

/// The width at which a label wraps. One long word may take twice as much.
const WIDEST: f64 = 200.0;
const MOST_LINES: usize = 3;

/// What a label's plate adds to the size of its text.
const PLATE: Point = point(16.0, 4.0);

pub(crate) fn link(edge: &Edge) -> Link {
    let words = edge.item.content.label.split_whitespace();
    let longest = words
        .map(|own| Font::Small.width(own))
        .fold(WIDEST, f64::max);
    let lines = Font::Small.fit(
        &edge.item.content.label,
        longest.min(2.0 * WIDEST),
        MOST_LINES,
    );
    let label = (!lines.is_empty()).then(|| extent(&lines, Font::Small) + PLATE);
    Link {
        from: edge.from,
        to: edge.to,
        line: edge.line,
        label: label.unwrap_or_default(),
    }
}

pub(crate) fn edge(scene: &Scene, edge: &Edge, route: &Route, look: Look<'_>) -> Figure {
    let (size, label) = (link(edge).label, &look.content.label);
    let bounds = Rect::around(route.label, size);
    let is_element = matches!(edge.item.subject, Some(Subject::Element(_)));
    let class = match edge.line {
        Line::Dotted => "f-edge f-dotted",
        Line::Wire => "f-edge f-wire",
        _ if is_element => "f-edge",
        _ => "f-edge f-quiet",
    };
    let [from, to] = [edge.from, edge.to].map(|end| &scene.nodes[end].item.content.label);
    let ends = [("from", from), ("to", to)]
        .into_iter()
        .filter(|(_, name)| !name.is_empty());
    let ends: String = ends.map(|(word, name)| format!(" {word} {name}")).collect();
    let mut figure = Figure::new(class, format!("{label}{ends}").trim(), bounds, look);

    let mut curves = route.curves.clone();
    let mut ornaments = Vec::new();
    let [tail, head] = edge.line.ornaments();
    if let Some([tip, before, ..]) = curves.first_mut().filter(|_| tail > 0.0) {
        ornaments.push(match edge.line {
            Line::Inherits => (
                "f-hollow",
                ornament(tip, *before, tail, &[(1.0, 7.0), (1.0, -7.0)]),
            ),
            _ => (
                "f-head",
                ornament(tip, *before, tail, &[(0.5, 4.5), (1.0, 0.0), (0.5, -4.5)]),
            ),
        });
    }
    if let Some([.., before, tip]) = curves.last_mut().filter(|_| head > 0.0) {
        ornaments.push((
            "f-head",
            ornament(tip, *before, head, &[(1.0, 4.0), (1.0, -4.0)]),
        ));
    }
    let start = curves.first().map(|own| format!("M{}", own[0]));
    let rest = curves
        .iter()
        .map(|[_, first, second, end]| format!("C{first} {second} {end}"));
    let path: String = start.into_iter().chain(rest).collect();
    let plate = (size.x > 0.0).then(|| rounded(bounds, 10.0));
    figure.stroke(
        "f-halo",
        path.clone() + plate.as_deref().unwrap_or_default(),
    );
    figure.stroke("f-route", path);
    ornaments
        .into_iter()
        .for_each(|(class, path)| figure.stroke(class, path));

    let Some(plate) = plate else {
        // Dozens of signs on bare arrows would hide the few that matter.
        let mark = look
            .mark
            .filter(|&mark| matches!(mark, Mark::NotCovered | Mark::Suspect(1)));
        figure.badge(mark, route.label);
        return figure;
    };
    figure.stroke("f-plate", plate);
    let most_lines = (size.y / Font::Small.line_height()) as usize;
    let slack = if *label == edge.item.content.label {
        0.0
    } else {
        10.0
    };
    let lines = Font::Small.fit(label, size.x - PLATE.x + slack, most_lines);
    let top = route.label - point(0.0, extent(&lines, Font::Small).y / 2.0);
    figure.write(&lines, Font::Small, "f-middle f-label", top);
    let mark = look
        .mark
        .filter(|&mark| is_element || mark == Mark::NotCovered);
    figure.badge(mark, bounds.at(0.0, 0.0) + point(-1.0, -1.0));
    figure
}

/// A shape with its tip at the end of a curve, which is cut short to end under it. Each corner is
/// a share of the length, and an offset to the side.
fn ornament(end: &mut Point, before: Point, length: f64, corners: &[(f64, f64)]) -> String {
    let (tip, back) = (*end, before - *end);
    let back = back * (1.0 / back.length().max(0.01));
    *end = tip + back * (length / 2.0);
    let corner = |&(share, aside): &(f64, f64)| {
        tip + back * (share * length) + point(back.y, -back.x) * aside
    };
    polygon(&[vec![tip], corners.iter().map(corner).collect()].concat())
}
