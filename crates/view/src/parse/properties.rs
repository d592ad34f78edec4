//! Reads the properties of one rule.

use model::ClassId;
use script::Dialect;
use syntax::{Diagnostic, Name, Parsed, Parser, TokenKind};

use super::{choice, unknown};
use crate::ast::{Jump, Piece, Query, Style, Template, Way, WayKind};
use crate::parts::Kind;
use crate::shape::{Line, Shape};

pub(super) const NODE_PROPERTIES: &[&str] = &[
    "shape", "label", "detail", "value", "width", "inside", "initial", "final", "active", "runs",
    "branch", "loop", "again", "jump", "part", "press", "release", "turn", "dial",
];
pub(super) const EDGE_PROPERTIES: &[&str] = &["from", "to", "label", "line", "active", "press"];

const JUMPS: &[(&str, Jump)] = &[
    ("return", Jump::Return),
    ("break", Jump::Break),
    ("continue", Jump::Continue),
];

/// In characters.
const WIDEST: i32 = 200;

pub(super) struct Properties<'a> {
    pub(super) class: ClassId,
    pub(super) known: &'static [&'static str],
    pub(super) queries: &'a mut Vec<Query>,
    pub(super) style: Style,
}

/// Whether a property comes next.
pub(super) fn starts(parser: &Parser<'_>) -> bool {
    let has_label = parser.kind_ahead(1) == TokenKind::String;
    parser.kind() == TokenKind::Name && parser.peek_ahead(1 + usize::from(has_label)) == ":"
}

impl Properties<'_> {
    pub(super) fn read(&mut self, parser: &mut Parser<'_>) -> Parsed<()> {
        let name = parser.name("a property, such as `label:`")?;
        if !self.known.contains(&name.text.as_str()) {
            return Err(unknown("property", &name, self.known.iter().copied()));
        }
        let kind = match name.text.as_str() {
            "runs" => WayKind::Runs,
            "branch" => WayKind::Branch,
            "loop" => WayKind::Loop,
            "again" => WayKind::Again,
            _ => {
                return parser
                    .expect(":")
                    .and_then(|_| self.value(parser, &name.text));
            }
        };
        let label = (parser.kind() == TokenKind::String).then(|| parser.string("a label"));
        let label = label.transpose()?.map(|own| own.text).unwrap_or_default();
        parser.expect(":")?;
        let body = self.query(parser)?;
        self.style
            .ways
            .get_or_insert_default()
            .push(Way { kind, label, body });
        Ok(())
    }

    fn value(&mut self, parser: &mut Parser<'_>, property: &str) -> Parsed<()> {
        match property {
            "shape" => self.style.shape = Some(choice(parser, "shape", Shape::NAMES)?),
            "line" => self.style.line = Some(choice(parser, "kind of line", Line::NAMES)?),
            "jump" => self.style.jump = Some(choice(parser, "jump", JUMPS)?),
            "width" => self.style.width = Some(number(parser, 0, WIDEST)?),
            "label" => self.style.label = Some(self.template(parser, property)?),
            "value" => self.style.value = Some(self.template(parser, property)?),
            "active" => self.style.active = Some(self.query(parser)?),
            "inside" => self.style.inside = Some(self.query(parser)?),
            "initial" => self.style.is_initial = Some(self.query(parser)?),
            "final" => self.style.is_final = Some(self.query(parser)?),
            "from" => self.style.from = Some(self.query(parser)?),
            "to" => self.style.to = Some(self.query(parser)?),
            "part" => self.part(parser)?,
            "dial" => {
                let position = self.query(parser)?;
                parser.expect("in")?;
                let least = number(parser, i32::MIN, i32::MAX - 1)?;
                parser.expect("..")?;
                self.style.dial = Some((position, least, number(parser, least + 1, i32::MAX)?));
            }
            _ => {
                let template = self.template(parser, property)?;
                let list = match property {
                    "press" => &mut self.style.press,
                    "release" => &mut self.style.release,
                    "turn" => &mut self.style.turn,
                    _ => &mut self.style.details,
                };
                list.get_or_insert_default().push(template);
            }
        }
        Ok(())
    }

    pub(super) fn query(&mut self, parser: &mut Parser<'_>) -> Parsed<Query> {
        if starts(parser) {
            return Err(parser.expected("an expression"));
        }
        let span = script::parse_expression(parser, Dialect::Ocl)?.span;
        let text = Name {
            text: parser.text(span).to_owned(),
            span,
        };
        let query = Query {
            class: self.class,
            text,
        };
        self.queries.push(query.clone());
        Ok(query)
    }

    fn template(&mut self, parser: &mut Parser<'_>, property: &str) -> Parsed<Template> {
        let mut pieces = Vec::new();
        while pieces.is_empty() || parser.eat(",") {
            pieces.push(if parser.eat("[") {
                Piece::Optional(parser.list("]", |parser| self.query(parser))?)
            } else if property == "turn" && parser.eat("?") {
                Piece::Position
            } else {
                Piece::Query(self.query(parser)?)
            });
        }
        Ok(pieces)
    }

    fn part(&mut self, parser: &mut Parser<'_>) -> Parsed<()> {
        let kind = Kind::named(&parser.qualified_name("-", "the name of a part")?)?;
        let setting = |parser: &mut Parser<'_>| {
            let name = parser.name("the name of a property")?;
            if !kind.properties.contains(&name.text.as_str()) {
                let what = format!("`{}` property", kind.name);
                return Err(unknown(&what, &name, kind.properties.iter().copied()));
            }
            parser.expect("=")?;
            Ok((name.text, self.query(parser)?))
        };
        let settings = parser.eat("(").then(|| parser.list(")", setting));
        self.style.part = Some((kind, settings.transpose()?.unwrap_or_default()));
        Ok(())
    }
}

fn number(parser: &mut Parser<'_>, least: i32, most: i32) -> Parsed<i32> {
    let start = parser.span();
    let number = i32::try_from(parser.integer()?).ok();
    number
        .filter(|own| (least..=most).contains(own))
        .ok_or_else(|| {
            let message = format!("this number must lie between {least} and {most}");
            Diagnostic::error(parser.span_from(start), message)
        })
}
