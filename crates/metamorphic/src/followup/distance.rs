//! How far a condition is from being true, which gives a search its direction.

use crate::{Binary, Datum, Side, Term, Unary};

/// No further edit makes two models equal again, so nothing may outweigh their being unequal.
const UNEQUAL: f64 = 1e12;

/// 0 if the term has the wanted value. What reads an output may have either, for all that is known.
pub(super) fn distance(term: &Term, wanted: bool, pair: &[Side; 2]) -> f64 {
    match term {
        Term::Unary(Unary::Not, inner) => distance(inner, !wanted, pair),
        Term::Binary(operator @ (Binary::And | Binary::Or | Binary::Implies), parts) => {
            let negates = matches!(operator, Binary::Implies);
            let left = distance(&parts[0], wanted != negates, pair);
            let right = distance(&parts[1], wanted, pair);
            if matches!(operator, Binary::And) == wanted {
                left + right
            } else {
                left.min(right)
            }
        }
        _ if matches!(term.value(pair), Datum::Boolean(truth) if truth == wanted) => 0.0,
        _ if (term.parts().iter()).any(|own| matches!(own, Term::Output { .. })) => 0.0,
        Term::Same { .. } if wanted => UNEQUAL,
        Term::Compare(_, parts, _) => match (parts[0].value(pair), parts[1].value(pair)) {
            // The root keeps one wide gap from hiding all the others.
            (Datum::Number(left), Datum::Number(right)) => {
                1.0 + (left - right).abs().sqrt().min(UNEQUAL / 2.0)
            }
            _ => 1.0,
        },
        _ => 1.0,
    }
}
