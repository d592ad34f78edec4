//! Sizes a node by what it shows at rest, and paints it.

use super::{Look, cross, extent};
use crate::geometry::{Direction, Point, Rect, point};
use crate::layout::Block;
use crate::scene::Node;
use crate::shape::{Shape, rounded};
use crate::text::Font;
use crate::{Figure, Part};

/// The widest label and the widest detail.
const WIDEST: [f64; 2] = [270.0, 330.0];
const MOST_LINES: usize = 3;
const MOST_DETAILS: usize = 12;

/// The space above and below a label or its details, and between a symbol and its label.
const SPACE: f64 = 6.0;

/// The room for the picture of a part.
const BOARD: Point = point(230.0, 170.0);
const MODULE: Point = point(84.0, 62.0);

/// The row at the foot of a tile, which a control or the first detail takes.
const FOOT: f64 = 28.0;

/// The room that a node keeps for its text, whatever that changes to.
pub(crate) struct Plan {
    form: Form,
    font: Font,
    width: f64,
    label_lines: usize,
    detail_lines: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// A shape around its text.
    Card,
    /// The same, with other nodes below its text.
    Group,
    /// A small shape with its label beside it.
    Symbol,
    /// A part between its label and its control.
    Tile,
    /// A large part above its label.
    Board,
}

impl Plan {
    pub(crate) fn new(node: &Node, is_group: bool) -> Plan {
        let content = &node.item.content;
        let form = match node.part {
            _ if is_group => Form::Group,
            Some(kind) if kind.is_board => Form::Board,
            Some(_) => Form::Tile,
            None if node.shape.symbol_size(Direction::Down).is_some() => Form::Symbol,
            None => Form::Card,
        };
        let font = match form {
            _ if form == Form::Symbol || node.shape == Shape::Region => Font::Small,
            Form::Card if node.has_own_label && node.shape != Shape::Pill => Font::Code,
            _ => Font::Name,
        };
        let least = f64::from(node.width) * Font::Small.width("0");
        let most_lines = if node.part.is_some() { 1 } else { MOST_LINES };
        let label = font.fit(&content.label, WIDEST[0].max(least), most_lines);
        let has_details = matches!(form, Form::Card | Form::Group);
        let detail_lines = content
            .details
            .len()
            .min(if has_details { MOST_DETAILS } else { 0 });
        let details = extent(&content.details[..detail_lines], Font::Small);
        let width = extent(&label, font)
            .x
            .max(details.x.min(WIDEST[1]))
            .max(least);
        let label_lines = label.len().max(usize::from(form == Form::Card));
        Plan {
            form,
            font,
            width,
            label_lines,
            detail_lines,
        }
    }

    pub(crate) fn is_group(&self) -> bool {
        self.form == Form::Group
    }

    pub(crate) fn block(&self, node: &Node, direction: Direction) -> Block {
        let shape = self.shape(node);
        let label = point(
            self.width,
            self.label_lines as f64 * self.font.line_height(),
        );
        let rim = if node.is_final { 3.0 } else { 0.0 };
        let card = point(
            (self.width + 2.0 * shape.padding()).max(48.0) + 2.0 * rim,
            self.heading() + self.details() + 2.0 * rim,
        );
        let size = match self.form {
            Form::Card | Form::Group => card,
            Form::Symbol => shape.symbol_size(direction).unwrap_or_default(),
            Form::Tile => point(
                self.width.max(MODULE.x) + 16.0,
                self.heading() + MODULE.y + FOOT,
            ),
            Form::Board => point(self.width.max(BOARD.x), BOARD.y + self.heading()),
        };
        let has_caption = self.form == Form::Symbol && self.label_lines > 0 && !holds_label(node);
        let caption = has_caption.then(|| label + direction.turn(point(SPACE, 0.0)));
        Block {
            parent: node.parent,
            shape,
            size,
            caption: caption.unwrap_or_default(),
        }
    }

    pub(crate) fn paint(
        &self,
        node: &Node,
        bounds: Rect,
        direction: Direction,
        look: Look<'_>,
    ) -> Figure {
        let (shape, content) = (self.shape(node), look.content);
        let class = match (self.form, shape) {
            (Form::Tile, _) => "f-tile",
            (Form::Board, _) => "f-board",
            (Form::Group, Shape::Region) => "f-group f-region",
            (Form::Group, Shape::Frame) => "f-group f-frame",
            (Form::Group, _) => "f-group",
            (Form::Symbol, Shape::Dot | Shape::Bar) => "f-symbol f-solid",
            (Form::Symbol, _) => "f-symbol",
            (Form::Card, _) => "f-card",
        };
        let mut figure = Figure::new(class, &content.label, bounds, look);
        figure.stroke("f-halo", shape.outline(bounds));
        figure.stroke("f-outline", shape.outline(bounds));
        let inner = if node.is_final {
            bounds.grown(-3.0)
        } else {
            bounds
        };
        if node.is_final {
            figure.stroke("f-rim", shape.outline(inner));
        }
        // A text that has grown may use some of the padding.
        let is_at_rest = content.label == node.item.content.label;
        let width = self.width + if is_at_rest { 0.0 } else { shape.padding() };
        let label = self.font.fit(&content.label, width, self.label_lines);
        match self.form {
            Form::Card | Form::Group => {
                self.card(&mut figure, inner, shape, &label, &content.details)
            }
            Form::Symbol if holds_label(node) => {
                figure.write(
                    &label,
                    self.font,
                    "f-label f-middle",
                    bounds.centre() - point(0.0, 8.0),
                );
            }
            Form::Symbol => symbol(&mut figure, shape, direction, &label),
            Form::Tile | Form::Board => self.part(&mut figure, node, &label, look),
        }
        let nudge = match (self.form, shape) {
            (Form::Symbol, _) => point(-4.0, -2.0),
            (_, Shape::Decision | Shape::Pill) => point(7.0, 1.0),
            _ => point(1.0, 1.0),
        };
        figure.badge(look.mark, bounds.at(0.0, 0.0) + nudge);
        figure.tag(&content.value, bounds.at(1.0, 0.0) + point(6.0, -4.0));
        figure
    }

    fn shape(&self, node: &Node) -> Shape {
        match (self.form, node.shape) {
            (Form::Card | Form::Symbol, own) => own,
            (Form::Group, own @ (Shape::Box | Shape::Frame | Shape::Region)) => own,
            _ => Shape::Rounded,
        }
    }

    fn heading(&self) -> f64 {
        padded(self.label_lines, self.font)
    }

    fn details(&self) -> f64 {
        padded(self.detail_lines, Font::Small)
    }

    fn card(
        &self,
        figure: &mut Figure,
        bounds: Rect,
        shape: Shape,
        label: &[String],
        details: &[String],
    ) {
        // The layout may have made it taller, for the sake of its edges.
        let is_bare = self.form == Form::Card && self.detail_lines == 0;
        let height = if is_bare {
            bounds.height
        } else {
            self.heading()
        };
        let left = bounds.at(0.0, 0.0) + point(shape.padding(), 0.0);
        let spare = (height - extent(label, self.font).y) / 2.0;
        let (class, top) = match self.form {
            Form::Group => ("f-label", left),
            _ => ("f-label f-middle", bounds.at(0.5, 0.0)),
        };
        figure.write(label, self.font, class, top + point(0.0, spare));
        let is_ruled = self.form == Form::Group && shape == Shape::Rounded || self.detail_lines > 0;
        if is_ruled && !matches!(shape, Shape::Pill | Shape::Decision) && self.label_lines > 0 {
            let down = point(0.0, self.heading());
            let (from, to) = (bounds.at(0.0, 0.0) + down, bounds.at(1.0, 0.0) + down);
            figure.stroke("f-rule", format!("M{from}L{to}"));
        }
        let width = bounds.width - 1.5 * shape.padding();
        let mut lines: Vec<String> = (details.iter().take(self.detail_lines))
            .map(|own| Font::Small.fit(own, width, 1).concat())
            .collect();
        if let Some(last) = lines
            .last_mut()
            .filter(|_| details.len() > self.detail_lines)
        {
            *last = format!("… {} more", details.len() - self.detail_lines + 1);
        }
        figure.write(
            &lines,
            Font::Small,
            "f-detail",
            left + point(0.0, self.heading() + SPACE),
        );
    }

    fn part(&self, figure: &mut Figure, node: &Node, label: &[String], look: Look<'_>) {
        let (top, content) = (figure.bounds.at(0.5, 0.0), look.content);
        let (size, picture, heading) = match self.form {
            Form::Board => (BOARD, 0.0, BOARD.y),
            _ => (MODULE, self.heading() - 2.0, 0.0),
        };
        figure.write(
            label,
            self.font,
            "f-label f-middle",
            top + point(0.0, heading + SPACE),
        );
        let bounds = Rect::around(top + point(0.0, picture + size.y / 2.0), size);
        let name = node.part.map_or("", |kind| kind.name);
        figure.stroke("f-stand-in", rounded(bounds.grown(-2.0), 6.0));
        let lines = Font::Small.fit(&name.replace('-', " "), size.x - 6.0, 3);
        let start = bounds.centre() - point(0.0, extent(&lines, Font::Small).y / 2.0);
        figure.write(&lines, Font::Small, "f-middle f-stand-in-name", start);
        if let Some(detail) = content.details.first().filter(|_| self.form == Form::Tile) {
            let lines = Font::Small.fit(detail, figure.bounds.width - 8.0, 1);
            let class = if content.control.is_some() {
                "f-under-control"
            } else {
                ""
            };
            let top = figure.bounds.at(0.5, 1.0) - point(0.0, FOOT - SPACE);
            figure.write(
                &lines,
                Font::Small,
                &format!("f-detail f-middle {class}"),
                top,
            );
        }
        figure.part = Some(Part {
            name: name.into(),
            bounds,
            properties: content.settings.clone(),
        });
    }
}

/// A letter or two fit inside a circle.
fn holds_label(node: &Node) -> bool {
    node.shape == Shape::Circle && node.item.content.label.chars().count() <= 2
}

fn padded(lines: usize, font: Font) -> f64 {
    match lines {
        0 => 0.0,
        _ => lines as f64 * font.line_height() + 2.0 * SPACE,
    }
}

fn symbol(figure: &mut Figure, shape: Shape, direction: Direction, label: &[String]) {
    let bounds = figure.bounds;
    match shape {
        Shape::Bullseye => figure.stroke("f-core", shape.outline(bounds.grown(-4.5))),
        Shape::Cross => figure.stroke("f-rim", cross(bounds.centre(), 7.5)),
        _ => {}
    }
    let height = extent(label, Font::Small).y;
    let (class, top) = match direction {
        Direction::Down => ("f-aside", bounds.at(1.0, 0.5) + point(SPACE, -height / 2.0)),
        Direction::Right => (
            "f-aside f-middle",
            bounds.at(0.5, 1.0) + point(0.0, SPACE / 2.0),
        ),
    };
    figure.write(label, Font::Small, class, top);
}
