//! Writes a diagram as an SVG file that needs nothing else.

use super::xml::Xml;
use crate::report::{Diagram, Figure};

/// The variables of the style sheet, for paper. Many drawing programs know no variables.
const THEME: &[(&str, &str)] = &[
    ("sans", "Inter, 'Segoe UI', Helvetica, Arial, sans-serif"),
    ("mono", "Menlo, Consolas, 'DejaVu Sans Mono', monospace"),
    ("surface", "#ffffff"),
    ("raised", "#ffffff"),
    ("hover", "#eef0f4"),
    ("outline", "#b9bfcb"),
    ("text", "#1c2230"),
    ("muted", "#565f72"),
    ("pass", "#17713f"),
    ("pass-tint", "#eaf7ef"),
    ("fail", "#b9252c"),
    ("fail-tint", "#fdf0f0"),
    ("warn", "#855400"),
    ("warn-tint", "#fff6e0"),
    ("heat", "#f5a81c"),
    ("on-heat", "#2b1c00"),
    ("keyword", "#6b35b5"),
];

impl Diagram {
    /// The text of an SVG file. In place of the picture of a part, it has a box with its name.
    pub fn svg(&self) -> String {
        let fill_in = |style: String, (name, value): &(&str, &str)| {
            style.replace(&format!("var(--{name})"), value)
        };
        let style = THEME.iter().fold(view::STYLE.to_owned(), fill_in);
        let (width, height) = (self.width.to_string(), self.height.to_string());
        let size = [("width", Some(&*width)), ("height", Some(&*height))];
        let view_box = format!("0 0 {width} {height}");
        let root = [
            ("xmlns", Some("http://www.w3.org/2000/svg")),
            ("viewBox", Some(&*view_box)),
        ];
        Xml::document("svg", &[root, size].concat(), |xml| {
            xml.text("title", &[], &self.title);
            xml.text("style", &[], &style);
            xml.empty("rect", &[size[0], size[1], ("fill", Some("#ffffff"))]);
            self.items.iter().for_each(|item| figure(xml, &item.figure));
        })
    }
}

fn figure(xml: &mut Xml, figure: &Figure) {
    xml.nest("g", &[("class", Some(&figure.class))], |xml| {
        if !figure.description.is_empty() {
            xml.text("title", &[], &figure.description);
        }
        for stroke in figure.strokes.iter().filter(|own| own.class != "f-halo") {
            xml.empty(
                "path",
                &[("class", Some(&stroke.class)), ("d", Some(&stroke.path))],
            );
        }
        for caption in &figure.captions {
            let (x, y) = (caption.x.to_string(), caption.y.to_string());
            let attributes = [
                ("class", Some(&*caption.class)),
                ("x", Some(&x)),
                ("y", Some(&y)),
            ];
            xml.text("text", &attributes, &caption.text);
        }
    });
}
