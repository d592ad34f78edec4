//! Emfatic's features and operations.

use syntax::{Name, Parsed, Parser, TokenKind};

use super::Reader;
use super::words::{self, mention, name, typed};
use crate::definition::outline::{Meaning, NodeId, Site, Use};
use crate::{Annotation, ClassId, Feature, Operation, PackageId, Parameter, Type};

const KINDS: &[&str] = &["attr", "val", "ref", "op"];
const MODIFIERS: &[&str] = &[
    "id",
    "unique",
    "ordered",
    "transient",
    "derived",
    "readonly",
    "volatile",
    "unsettable",
    "resolve",
];

pub(super) fn starts_member(parser: &Parser) -> bool {
    let word = parser.peek();
    matches!(word, "@" | "!") || KINDS.contains(&word) || MODIFIERS.contains(&word)
}

impl Reader<'_> {
    pub(super) fn member(
        &mut self,
        parser: &mut Parser,
        scope: NodeId,
        class: ClassId,
    ) -> Parsed<()> {
        let mut feature = Feature::new("", class, Type::Element);
        feature.annotations = self.annotations(parser)?;
        modifiers(parser, &mut feature)?;
        let kind = parser.peek();
        if !KINDS.contains(&kind) {
            let error = parser.expected("`attr`, `val`, `ref` or `op`");
            return Err(match super::DECLARATIONS.contains(&kind) {
                true => error.hint("the class before it needs a `}`"),
                false => error.suggest(kind, KINDS.iter().chain(MODIFIERS)),
            });
        }
        parser.bump();
        if kind == "op" {
            return self.operation(parser, scope, class, feature.annotations);
        }
        let ty;
        (ty, feature.lower, feature.upper) = typed(parser)?;
        let has_opposite = kind != "attr" && parser.eat("#");
        let opposite = has_opposite.then(|| name(parser, "the name of the opposite"));
        let opposite = opposite.transpose()?;
        let name = name(parser, "the name of the feature")?;
        (feature.name, feature.span) = (name.text, Some(name.span));
        feature.containment = kind == "val";
        if kind == "attr" && parser.eat("=") {
            feature.default = Some(default_value(parser)?);
        }
        let (_, id) = self.outline.add_feature(scope, feature);
        let site = if kind == "attr" {
            Site::Attribute(id)
        } else {
            Site::Reference(id)
        };
        let uses = &mut self.outline.uses;
        uses.push(Use(site, mention(scope, ty)));
        uses.extend(opposite.map(|name| Use(Site::Opposite(id), mention(scope, name))));
        parser.expect(";").map(drop)
    }

    fn operation(
        &mut self,
        parser: &mut Parser,
        scope: NodeId,
        class: ClassId,
        annotations: Vec<Annotation>,
    ) -> Parsed<()> {
        let type_parameters = words::type_parameters(parser)?;
        let (result, _, upper) = typed(parser)?;
        let own = name(parser, "the name of the operation")?;
        parser.expect("(")?;
        let parameters = parser.list(")", |parser| {
            self.annotations(parser)?;
            modifiers(parser, &mut Feature::new("", class, Type::Element))?;
            let (ty, _, upper) = typed(parser)?;
            let parameter = Parameter {
                name: name(parser, "the name of the parameter")?.text,
                ty: None,
                many: upper.is_none_or(|upper| upper > 1),
            };
            self.annotations(parser)?;
            Ok((parameter, ty))
        })?;
        let mut separator = "throws";
        while parser.eat(std::mem::replace(&mut separator, ",")) {
            words::raw_type(parser)?;
        }
        // An operation has no name in its class, so that it cannot hide a feature.
        let node = self.outline.add(Some(scope), "()", Meaning::Operation);
        self.add_type_parameters(node, type_parameters);
        let (parameters, types): (_, Vec<Name>) = parameters.into_iter().unzip();
        let operation = Operation {
            name: own.text,
            parameters,
            result: None,
            many: upper.is_none_or(|upper| upper > 1),
            annotations,
            span: Some(own.span),
        };
        let at = self.outline.add_operation(class, operation);
        let uses = &mut self.outline.uses;
        if result.text != "void" {
            uses.push(Use(Site::Result(class, at), mention(node, result)));
        }
        for (position, ty) in types.into_iter().enumerate() {
            uses.push(Use(Site::Parameter(class, at, position), mention(node, ty)));
        }
        parser.expect(";").map(drop)
    }

    /// `mapentry Name : Key -> Value;` is a class with the features `key` and `value`.
    pub(super) fn map_entry(
        &mut self,
        parser: &mut Parser,
        scope: NodeId,
        package: PackageId,
        annotations: Vec<Annotation>,
    ) -> Parsed<()> {
        parser.expect("mapentry")?;
        let name = name(parser, "the name of a map entry")?;
        let class = super::annotated_class(name, package, annotations);
        let (node, class) = self.outline.add_class(scope, class);
        for (mark, name) in [(":", "key"), ("->", "value")] {
            parser.expect(mark)?;
            let (ty, lower, upper) = typed(parser)?;
            let feature = Feature {
                lower,
                upper,
                span: Some(ty.span),
                ..Feature::new(name, class, Type::Element)
            };
            let (_, id) = self.outline.add_feature(node, feature);
            self.outline
                .uses
                .push(Use(Site::Entry(id), mention(node, ty)));
        }
        parser.expect(";").map(drop)
    }

    pub(super) fn add_type_parameters(
        &mut self,
        scope: NodeId,
        parameters: Vec<(Name, Option<Name>)>,
    ) {
        for (name, bound) in parameters {
            let meaning = Meaning::Parameter(bound.map(|bound| mention(scope, bound)));
            self.outline.add(Some(scope), &name.text, meaning);
        }
    }
}

fn modifiers(parser: &mut Parser, feature: &mut Feature) -> Parsed<()> {
    loop {
        let is_on = !parser.eat("!");
        match parser.peek() {
            "id" => feature.is_id = is_on,
            "unique" => feature.unique = is_on,
            "ordered" => feature.ordered = is_on,
            "transient" => feature.transient = is_on,
            "derived" => feature.derived = is_on,
            // The others only steer the Java that EMF generates.
            word if MODIFIERS.contains(&word) => {}
            _ if is_on => return Ok(()),
            word => return Err(parser.expected("a modifier").suggest(word, MODIFIERS)),
        }
        parser.bump();
    }
}

fn default_value(parser: &mut Parser) -> Parsed<String> {
    let sign = if parser.eat("-") { "-" } else { "" };
    match parser.kind() {
        TokenKind::Integer | TokenKind::Real => {
            let number = format!("{sign}{}", parser.peek());
            parser.bump();
            Ok(number)
        }
        _ if sign.is_empty() => Ok(words::string_or_name(parser, "a default value")?.text),
        _ => Err(parser.expected("a number")),
    }
}
