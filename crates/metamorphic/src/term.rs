//! A checked formula, and its value on a pair of test cases.

use std::cmp::Ordering;

use script::Comparison;

use crate::{Datum, Profile};

/// A `side` is 0 for the first test case of a pair, and 1 for the second.
#[derive(Clone, Debug)]
pub enum Term {
    Constant(Datum),
    Input {
        side: usize,
        domain: usize,
        feature: usize,
    },
    Output {
        side: usize,
        feature: usize,
    },
    /// Whether two models are equal, apart from the features in one of their domain's masks.
    Same {
        domain: usize,
        sides: [usize; 2],
        mask: usize,
    },
    Unary(Unary, Box<Term>),
    Binary(Binary, Box<[Term; 2]>),
    Compare(Comparison, Box<[Term; 2]>, Option<Tolerance>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Not,
    Negate,
    Abs,
    Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    And,
    Or,
    Implies,
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Includes,
    Excludes,
}

/// By how much a comparison may miss.
#[derive(Clone, Debug)]
pub struct Tolerance {
    pub amount: Box<Term>,
    /// Whether the amount is in per cent of the operand that is further from zero.
    pub relative: bool,
}

/// What is known of one test case.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    /// One for each domain.
    pub profiles: &'a [&'a Profile],
    /// Those that are left out are null.
    pub outputs: &'a [Datum],
}

impl Term {
    pub fn holds(&self, pair: &[Side<'_>; 2]) -> bool {
        matches!(self.value(pair), Datum::Boolean(true))
    }

    /// Arithmetic on null gives null, which equals only itself and is in no order with anything.
    pub fn value(&self, pair: &[Side<'_>; 2]) -> Datum {
        match self {
            Term::Constant(datum) => datum.clone(),
            &Term::Input {
                side,
                domain,
                feature,
            } => pair[side].profiles[domain].features[feature].clone(),
            &Term::Output { side, feature } => {
                pair[side].outputs.get(feature).cloned().unwrap_or_default()
            }
            &Term::Same {
                domain,
                sides,
                mask,
            } => {
                let content = |side: usize| pair[side].profiles[domain].contents[mask];
                Datum::Boolean(content(sides[0]) == content(sides[1]))
            }
            Term::Unary(operator, operand) => match (operator, operand.value(pair)) {
                (Unary::Not, value) => Datum::Boolean(value != Datum::Boolean(true)),
                (Unary::Negate, Datum::Number(number)) => Datum::Number(-number),
                (Unary::Abs, Datum::Number(number)) => Datum::Number(number.abs()),
                (Unary::Size, Datum::Set(items)) => Datum::Number(items.len() as f64),
                (Unary::Size, Datum::Text(text)) => Datum::Number(text.chars().count() as f64),
                _ => Datum::Null,
            },
            Term::Binary(operator, operands) => {
                let [left, right] = &**operands;
                match operator {
                    Binary::And => Datum::Boolean(left.holds(pair) && right.holds(pair)),
                    Binary::Or => Datum::Boolean(left.holds(pair) || right.holds(pair)),
                    Binary::Implies => Datum::Boolean(!left.holds(pair) || right.holds(pair)),
                    _ => combine(*operator, left.value(pair), right.value(pair)),
                }
            }
            Term::Compare(comparison, operands, tolerance) => {
                let (left, right) = (operands[0].value(pair), operands[1].value(pair));
                let slack = tolerance
                    .as_ref()
                    .map(|own| (own.amount.value(pair), own.relative));
                Datum::Boolean(compare(*comparison, &left, &right, slack))
            }
        }
    }

    /// This term and all those inside it, in the order in which they are written.
    pub fn parts(&self) -> Vec<&Term> {
        let inner: Vec<&Term> = match self {
            Term::Unary(_, operand) => vec![operand],
            Term::Binary(_, operands) => operands.iter().collect(),
            Term::Compare(_, operands, tolerance) => operands
                .iter()
                .chain(tolerance.iter().map(|own| &*own.amount))
                .collect(),
            _ => Vec::new(),
        };
        std::iter::once(self)
            .chain(inner.into_iter().flat_map(Term::parts))
            .collect()
    }
}

fn combine(operator: Binary, left: Datum, right: Datum) -> Datum {
    match (operator, left, right) {
        (Binary::Includes, Datum::Set(items), wanted) => {
            Datum::Boolean(items.finds(&wanted).all(|found| found))
        }
        (Binary::Excludes, Datum::Set(items), wanted) => {
            Datum::Boolean(items.finds(&wanted).all(|found| !found))
        }
        (_, Datum::Number(a), Datum::Number(b)) => Datum::Number(match operator {
            Binary::Add => a + b,
            Binary::Subtract => a - b,
            Binary::Multiply => a * b,
            Binary::Divide => a / b,
            Binary::Min => a.min(b),
            Binary::Max => a.max(b),
            _ => return Datum::Null,
        }),
        _ => Datum::Null,
    }
}

fn compare(
    comparison: Comparison,
    left: &Datum,
    right: &Datum,
    slack: Option<(Datum, bool)>,
) -> bool {
    let ordering = match (left, right, slack) {
        (&Datum::Number(a), &Datum::Number(b), Some((Datum::Number(amount), is_relative))) => {
            let slack = if is_relative {
                amount / 100.0 * a.abs().max(b.abs())
            } else {
                amount
            };
            match comparison {
                Comparison::Less | Comparison::AtMost => a.partial_cmp(&(b + slack)),
                Comparison::Greater | Comparison::AtLeast => a.partial_cmp(&(b - slack)),
                _ => (a == b || (a - b).abs() <= slack).then_some(Ordering::Equal),
            }
        }
        (Datum::Number(a), Datum::Number(b), _) => a.partial_cmp(b),
        (Datum::Text(a), Datum::Text(b), _) => Some(a.cmp(b)),
        _ if matches!(comparison, Comparison::Equal | Comparison::Unequal) => {
            (left == right).then_some(Ordering::Equal)
        }
        _ => None,
    };
    ordering.map_or(comparison == Comparison::Unequal, |own| {
        comparison.holds(own)
    })
}
