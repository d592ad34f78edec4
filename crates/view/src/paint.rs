//! Turns nodes and edges into strokes and captions. `figures.css` has the classes.

mod edge;
mod node;

pub(crate) use self::edge::{edge, link};
pub(crate) use self::node::Plan;
use crate::content::Content;
use crate::geometry::{Point, Rect, point, round};
use crate::shape::rounded;
use crate::text::Font;
use crate::{Caption, Figure, Mark, Stroke};

/// The widest text of a tag.
const TAG_WIDTH: f64 = 160.0;

/// The last rank that is coloured as a close suspect.
const LAST_WARM_RANK: usize = 3;

/// What may differ between two paintings of one node or edge.
#[derive(Clone, Copy)]
pub(crate) struct Look<'a> {
    pub(crate) content: &'a Content,
    pub(crate) mark: Option<Mark>,
}

impl Figure {
    fn new(class: &str, name: &str, bounds: Rect, Look { content, mark }: Look<'_>) -> Figure {
        let (marked, verdict) = match mark {
            None => ("", String::new()),
            Some(Mark::Covered) => (" f-covered", "covered".into()),
            Some(Mark::NotCovered) => (" f-missed", "not covered".into()),
            Some(Mark::Suspect(rank)) => {
                let class = match rank {
                    1 => " f-hot",
                    ..=LAST_WARM_RANK => " f-warm",
                    _ => " f-mild",
                };
                (class, format!("rank {rank}"))
            }
        };
        let (lit, state) = if content.is_active {
            (" f-active", "active")
        } else {
            ("", "")
        };
        let details = content.details.iter().map(String::as_str);
        let words = [name]
            .into_iter()
            .chain(details)
            .chain([&*content.value, &verdict, state]);
        let words = words.filter(|own| !own.is_empty());
        let words = words.map(|own| own.split_whitespace().collect::<Vec<_>>().join(" "));
        Figure {
            class: format!("f-figure {class}{marked}{lit}"),
            description: words.collect::<Vec<_>>().join(", "),
            bounds,
            is_active: content.is_active,
            control: content.control.clone(),
            ..Figure::default()
        }
    }

    fn stroke(&mut self, class: &str, path: String) {
        self.strokes.push(Stroke {
            class: class.into(),
            path,
        });
    }

    /// Writes lines downwards from a point, and gives the point below them.
    fn write(&mut self, lines: &[String], font: Font, class: &str, mut top: Point) -> Point {
        for line in lines {
            self.captions.push(Caption {
                class: format!("{} {class}", font.class()),
                x: round(top.x),
                y: round(top.y + font.line_height() / 2.0 + 4.5),
                text: line.clone(),
            });
            top.y += font.line_height();
        }
        top
    }

    /// The sign that says what a mark's colour says.
    fn badge(&mut self, mark: Option<Mark>, centre: Point) {
        let disc = |width| rounded(Rect::around(centre, point(width, 16.0)), 8.0);
        let at = |x, y| centre + point(x, y);
        match mark {
            None => {}
            Some(Mark::Covered) => {
                self.stroke("f-badge", disc(16.0));
                let path = format!("M{}L{}L{}", at(-3.5, 0.0), at(-1.0, 2.8), at(3.5, -2.8));
                self.stroke("f-sign", path);
            }
            Some(Mark::NotCovered) => {
                self.stroke("f-badge", disc(16.0));
                self.stroke("f-sign", cross(centre, 2.8));
            }
            Some(Mark::Suspect(rank)) => {
                let rank = rank.to_string();
                self.stroke("f-badge", disc(Font::Small.width(&rank) + 9.0));
                self.write(&[rank], Font::Small, "f-middle f-rank", at(0.0, -8.3));
            }
        }
    }

    /// A value in a pill that ends at a point.
    fn tag(&mut self, value: &str, end: Point) {
        let lines = Font::Small.fit(value, TAG_WIDTH, 1);
        if let Some(line) = lines.first() {
            let size = point(Font::Small.width(line) + 12.0, 16.0);
            let bounds = Rect::around(end - point(size.x / 2.0, 0.0), size);
            self.stroke("f-tag", rounded(bounds, 8.0));
            self.write(
                &lines,
                Font::Small,
                "f-middle f-value",
                bounds.at(0.5, -0.02),
            );
        }
    }
}

fn cross(centre: Point, arm: f64) -> String {
    let (falling, rising) = (point(arm, arm), point(arm, -arm));
    let ends = [falling, rising].map(|own| format!("M{}L{}", centre - own, centre + own));
    ends.concat()
}

/// The size of some lines of text.
fn extent(lines: &[String], font: Font) -> Point {
    let width = lines.iter().map(|own| font.width(own)).fold(0.0, f64::max);
    point(width.ceil(), lines.len() as f64 * font.line_height())
}
