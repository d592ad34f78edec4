//! Reads one edit of a `.followup` file, with its condition.

use std::sync::Arc;

use language::Budget;
use model::{ClassId, FeatureId, Primitive, Store, Type};
use mutation::Datum;
use syntax::{Diagnostic, Name, Parsed, Parser, Span, TokenKind};

use super::{Amount, Kind, MOST_EDITS, Operation, too_many};
use crate::Domain;

const VERBS: [&str; 4] = ["increase", "decrease", "delete", "create"];

pub(super) fn operation(parser: &mut Parser, domain: &Domain) -> Parsed<Operation> {
    let verb = parser.peek();
    let (class, kind) = if parser.peek_ahead(1) == "." {
        assignment(parser, domain)?
    } else if VERBS.contains(&verb) {
        let start = parser.bump();
        let amount = amount(parser)?;
        let span = parser.span_from(start);
        let class = class(parser, domain)?;
        let is_whole = amount.least.fract() + amount.most.fract() == 0.0;
        let fraction = || Diagnostic::error(span, "this needs a whole number");
        let kind = match verb {
            "delete" | "create" if !is_whole => return Err(fraction()),
            "delete" | "create" if amount.most > MOST_EDITS as f64 => return Err(too_many(span)),
            "delete" => Kind::Delete(amount),
            "create" => Kind::Create(amount),
            _ => {
                let (feature, name) = attribute(parser, domain, class)?;
                match primitive(domain, feature) {
                    Some(Primitive::Integer) if !is_whole => return Err(fraction()),
                    Some(Primitive::Integer | Primitive::Real) => {}
                    _ => return Err(Diagnostic::error(name, "this attribute is not a number")),
                }
                Kind::Shift(feature, if verb == "increase" { 1.0 } else { -1.0 }, amount)
            }
        };
        (class, kind)
    } else {
        let error = parser.expected("an edit, such as `decrease [1] Class.attribute`");
        let settings = [
            "keeping",
            "maximize",
            "maxSolutions",
            "iterations",
            "algorithms",
        ];
        return Err(error.suggest(verb, VERBS.iter().chain(&settings)));
    };
    // A condition that names a model variable is about the pair, and is read as one of its own.
    let is_own = parser.at("keeping") && !parser.probe(|parser| names_variable(parser, domain));
    let keeping = is_own
        .then(|| keeping(parser, domain, class, &kind))
        .transpose()?;
    Ok(Operation {
        class,
        kind,
        keeping,
    })
}

/// `Class.attribute = value`, or with `<>` any other literal or truth value.
fn assignment(parser: &mut Parser, domain: &Domain) -> Parsed<(ClassId, Kind)> {
    let metamodel = &domain.metamodel;
    let class = class(parser, domain)?;
    let (feature, name) = attribute(parser, domain, class)?;
    let is_other = parser.eat("<>");
    if !(is_other || parser.eat("=") || parser.eat("==")) {
        return Err(parser.expected("`<>` or `=`"));
    }
    let written = match parser.kind() {
        TokenKind::String => parser.string("a value")?,
        TokenKind::Name => parser.qualified_name("::", "a value")?,
        _ => {
            let start = parser.span();
            parser.eat("-");
            parser.bump();
            let span = parser.span_from(start);
            let text = parser.text(span).to_owned();
            Name { text, span }
        }
    };
    let (ty, mut store) = (metamodel[feature].ty, Store::new(Arc::clone(metamodel)));
    let spelling = match ty {
        Type::Enum(_) => written.text.rsplit("::").next().unwrap_or_default(),
        _ => &written.text,
    };
    let value = store
        .parse(ty, spelling)
        .map_err(|error| error.or_at(written.span))?;
    let values = match (Datum::of(&store, value), ty) {
        (value, _) if !is_other => vec![value],
        (Datum::Boolean(truth), _) => vec![Datum::Boolean(!truth)],
        (value, Type::Enum(of)) => {
            let literals = metamodel[of].literals.iter().copied().map(Datum::Literal);
            literals.filter(|own| *own != value).collect()
        }
        _ => {
            let error = Diagnostic::error(name, "`<>` needs an enum or a Boolean attribute");
            return Err(error.hint("give the new value with `=`"));
        }
    };
    Ok((class, Kind::Set(feature, values)))
}

fn class(parser: &mut Parser, domain: &Domain) -> Parsed<ClassId> {
    let name = parser.name("a class")?;
    domain.class(&name.text, name.span)
}

fn attribute(parser: &mut Parser, domain: &Domain, class: ClassId) -> Parsed<(FeatureId, Span)> {
    let metamodel = &domain.metamodel;
    parser.expect(".")?;
    let Name { text, span } = parser.name("an attribute")?;
    let Some(feature) = metamodel.feature(class, &text) else {
        let message = format!("`{}` has no attribute `{text}`", metamodel[class].name);
        return Err(Diagnostic::error(span, message).suggest(&text, metamodel.feature_names(class)));
    };
    let declared = &metamodel[feature];
    if declared.is_reference() || declared.is_many() || !metamodel.is_saved(feature) {
        let message = format!("`{text}` is not an attribute with one value that files hold");
        return Err(Diagnostic::error(span, message));
    }
    Ok((feature, span))
}

fn primitive(domain: &Domain, feature: FeatureId) -> Option<Primitive> {
    match domain.metamodel[feature].ty {
        Type::Data(id) => Some(domain.metamodel[id].primitive),
        _ => None,
    }
}

/// `[k]` or `[a..b]`. Without one it is 1.
fn amount(parser: &mut Parser) -> Parsed<Amount> {
    let number = |parser: &mut Parser| {
        let is_number = matches!(parser.kind(), TokenKind::Integer | TokenKind::Real);
        let number = parser
            .peek()
            .parse()
            .ok()
            .filter(|own: &f64| is_number && own.is_finite());
        let number = number.ok_or_else(|| parser.expected("a number"))?;
        parser.bump();
        Parsed::Ok(number)
    };
    let (start, mut least, mut most) = (parser.span(), 1.0, 1.0);
    if parser.eat("[") {
        least = number(parser)?;
        most = if parser.eat("..") {
            number(parser)?
        } else {
            least
        };
        parser.expect("]")?;
    }
    if most < least {
        let message = "this range ends before it starts";
        return Err(Diagnostic::error(parser.span_from(start), message));
    }
    Ok(Amount { least, most })
}

fn names_variable(parser: &mut Parser, domain: &Domain) -> bool {
    while !parser.at_end() && !parser.at("}") {
        if domain.variables.iter().any(|own| parser.at(&own.text)) {
            return true;
        }
        parser.bump();
    }
    false
}

/// OCL in which `Class.` stands for an instance. Blanking that out leaves an implicit `self`, and
/// keeps every other word at its place.
fn keeping(
    parser: &mut Parser,
    domain: &Domain,
    edited: ClassId,
    kind: &Kind,
) -> Parsed<(ClassId, Name)> {
    parser.expect_all(&["keeping", "{"])?;
    let (start, mut context, mut blanks, mut depth) = (parser.span(), None, Vec::new(), 0);
    while !parser.at_end() && (depth > 0 || !parser.at("}")) {
        depth += i32::from(parser.at("{")) - i32::from(parser.at("}"));
        let is_instance = parser.peek_ahead(1) == "." && parser.peek_ahead(2) != "allInstances";
        let named = domain
            .metamodel
            .class(parser.peek())
            .filter(|_| is_instance);
        let (is_equality, span) = (parser.at("=="), parser.bump());
        if let Some(class) = named {
            if *context.get_or_insert(class) != class {
                let error = Diagnostic::error(span, "a condition is about one class");
                return Err(error.hint("reach the others through its references"));
            }
            blanks.push(span.to(parser.bump()).range());
        } else if is_equality {
            blanks.push(span.range().start..span.range().start + 1);
        }
    }
    let span = parser.span_from(start);
    parser.expect("}")?;
    let mut text = parser.text(span).to_owned();
    for blank in blanks {
        let first = blank.start - span.range().start;
        text.replace_range(first..first + blank.len(), &" ".repeat(blank.len()));
    }
    // An element that is deleted or not yet made cannot be `self`, so the root is.
    let source = domain.specimens.first().map(|own| &own.model);
    let root = source.and_then(|own| Some(own.store.class(own.root()?)));
    let root = root.filter(|_| matches!(kind, Kind::Delete(_) | Kind::Create(_)));
    let (class, query) = (context.or(root).unwrap_or(edited), Name { text, span });
    let errors = domain
        .evaluator(Budget::default())
        .check(None, class, &query);
    errors
        .into_iter()
        .find(Diagnostic::is_error)
        .map_or(Ok((class, query)), Err)
}
