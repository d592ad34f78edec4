//! The formulas of relations, by precedence climbing.

use script::Comparison;
use syntax::{Parsed, Parser, Span, TokenKind, limits};

use crate::ast::{Form, Formula};
use crate::{Binary, Datum, Unary};

/// How tightly `not` and the comparisons bind. So `not a < b` denies the whole comparison.
const NOT: u8 = 4;
const COMPARISON: u8 = 5;

/// Takes the longest formula that stands next.
pub fn parse_formula(parser: &mut Parser<'_>) -> Parsed<Formula> {
    above(parser, 0)
}

/// Takes operands joined by operators that bind more tightly than `floor`.
fn above(parser: &mut Parser<'_>, floor: u8) -> Parsed<Formula> {
    let start = parser.span();
    let mut left = parser.nested(unary)?;
    loop {
        let form = if let Some((operator, level)) =
            binary(parser.peek()).filter(|own| own.1 > floor)
        {
            parser.bump();
            Form::Binary(operator, Box::new([left, above(parser, level)?]))
        } else if let Some(comparison) = comparison(parser.peek()).filter(|_| COMPARISON > floor) {
            parser.bump();
            let operands = Box::new([left, above(parser, COMPARISON)?]);
            let amount = (parser.eat("within").then(|| above(parser, COMPARISON))).transpose()?;
            let tolerance = amount.map(|amount| (Box::new(amount), parser.eat("%")));
            Form::Compare(comparison, operands, tolerance)
        } else {
            return Ok(left);
        };
        left = node(parser, start, form)?;
    }
}

fn binary(word: &str) -> Option<(Binary, u8)> {
    Some(match word {
        "implies" | "=>" => (Binary::Implies, 1),
        "or" => (Binary::Or, 2),
        "and" => (Binary::And, 3),
        "+" => (Binary::Add, 6),
        "-" => (Binary::Subtract, 6),
        "*" => (Binary::Multiply, 7),
        "/" => (Binary::Divide, 7),
        _ => return None,
    })
}

fn comparison(word: &str) -> Option<Comparison> {
    Some(match word {
        "==" | "=" => Comparison::Equal,
        "<>" | "!=" => Comparison::Unequal,
        "<" => Comparison::Less,
        "<=" => Comparison::AtMost,
        ">" => Comparison::Greater,
        ">=" => Comparison::AtLeast,
        _ => return None,
    })
}

fn unary(parser: &mut Parser<'_>) -> Parsed<Formula> {
    let start = parser.span();
    let form = if parser.eat("not") {
        Form::Unary(Unary::Not, Box::new(above(parser, NOT)?))
    } else if parser.eat("-") {
        Form::Unary(Unary::Negate, Box::new(parser.nested(unary)?))
    } else {
        let mut value = primary(parser)?;
        while parser.eat("->") {
            let name = parser.name("an operation, such as `size`")?;
            parser.expect("(")?;
            let mut operands = vec![value];
            operands.extend(parser.list(")", parse_formula)?);
            value = node(parser, start, Form::Arrow(name, operands))?;
        }
        return Ok(value);
    };
    node(parser, start, form)
}

fn primary(parser: &mut Parser<'_>) -> Parsed<Formula> {
    const WANTED: &str = "a feature, a variable or a value";
    let (start, word) = (parser.span(), parser.peek());
    let constant = match (parser.kind(), word) {
        (_, "(") => {
            parser.bump();
            let inner = parse_formula(parser)?;
            let span = start.to(parser.expect(")")?);
            return Ok(Formula { span, ..inner });
        }
        (TokenKind::Integer | TokenKind::Real, _) => {
            word.parse().map_or(Datum::Null, Datum::Number)
        }
        (TokenKind::String, _) => Datum::Text(syntax::unquote(word).into()),
        (_, "true" | "false") => Datum::Boolean(word == "true"),
        (_, "null") => Datum::Null,
        _ if binary(word).is_some() => return Err(parser.expected(WANTED)),
        _ => {
            let name = parser.qualified_name(".", WANTED)?;
            let form = match parser.eat("(") {
                true => Form::Call(
                    name,
                    parser.list(")", parse_formula)?,
                    parser.span_from(start),
                ),
                false => Form::Name(name),
            };
            return node(parser, start, form);
        }
    };
    parser.bump();
    node(parser, start, Form::Constant(constant))
}

fn node(parser: &Parser<'_>, start: Span, form: Form) -> Parsed<Formula> {
    let tallest = |operands: &[Formula]| operands.iter().map(|own| own.height).max().unwrap_or(0);
    let below = match &form {
        Form::Constant(_) | Form::Name(_) => 0,
        Form::Call(_, operands, _) | Form::Arrow(_, operands) => tallest(operands),
        Form::Unary(_, operand) => operand.height,
        Form::Binary(_, operands) => tallest(&operands[..]),
        Form::Compare(_, operands, tolerance) => {
            tallest(&operands[..]).max(tolerance.as_ref().map_or(0, |own| own.0.height))
        }
    };
    let span = parser.span_from(start);
    if below >= limits::NESTING {
        return Err(Parser::too_deep(span));
    }
    Ok(Formula {
        form,
        span,
        height: below + 1,
    })
}
