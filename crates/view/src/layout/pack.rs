//! Arranges the unconnected parts of a diagram so that together they fill a pane.

use super::bulk;
use crate::geometry::{Point, point};

const GAP: f64 = 28.0;

/// The corner of each part, and the size of the whole. The largest are placed first.
pub(super) fn pack(sizes: &[Point]) -> (Vec<Point>, Point) {
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by(|&left, &right| bulk(sizes[right]).total_cmp(&bulk(sizes[left])));
    let mut corners = vec![Point::default(); sizes.len()];
    let (mut free, mut whole) = (vec![Point::default()], Point::default());
    let mut taken: Vec<(Point, Point)> = Vec::new();
    for part in order {
        let room = sizes[part] + point(GAP, GAP);
        let is_clear = |corner: &Point| {
            let end = *corner + room;
            taken.iter().all(|(from, to)| {
                end.x <= from.x || to.x <= corner.x || end.y <= from.y || to.y <= corner.y
            })
        };
        let cost = |corner: &Point| {
            let grown = whole.max(*corner + room);
            [bulk(grown), grown.x * grown.y, corner.y, corner.x].map(|own| own as u64)
        };
        let beyond = [point(whole.x, 0.0), point(0.0, whole.y)];
        let places = free.iter().copied().chain(beyond).filter(is_clear);
        let corner = places.min_by_key(cost).unwrap_or_default();
        free.retain(|own| *own != corner);
        free.extend([corner + point(room.x, 0.0), corner + point(0.0, room.y)]);
        taken.push((corner, corner + room));
        whole = whole.max(corner + room);
        corners[part] = corner;
    }
    (corners, (whole - point(GAP, GAP)).max(Point::default()))
}
