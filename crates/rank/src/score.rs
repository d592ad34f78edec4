//! Scores as exact numbers, since rounding both splits real ties and makes false ones.

use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};

/// A zero numerator gives 0. Otherwise a zero denominator gives +∞. No denominator is negative.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Score {
    /// `n / d`
    Ratio(i128, i128),
    /// `n / √(x·y)`
    OverRoot(i128, i128, i128),
    /// `(√r + n) / (√r + d)`, where `0 ≤ n ≤ d`
    RootPlus(i128, i128, i128),
    /// The value of an [`crate::Expression`], which has no exact form.
    Rounded(f64),
}

/// Far above the relative error of [`Score::value`], which rounds a few times and never subtracts.
const SURELY_APART: f64 = 1e-12;

impl Score {
    pub(crate) fn value(self) -> f64 {
        let root = |square: i128| (square as f64).sqrt();
        let (numerator, denominator) = match self {
            Score::Ratio(n, d) => (n as f64, d as f64),
            Score::OverRoot(n, x, y) => (n as f64, (x as f64 * y as f64).sqrt()),
            Score::RootPlus(r, n, d) => (root(r) + n as f64, root(r) + d as f64),
            Score::Rounded(value) => (value, 1.0),
        };
        if numerator == 0.0 {
            0.0
        } else {
            numerator / denominator
        }
    }

    pub(crate) fn compare(self, other: Score) -> Ordering {
        let (left, right) = (self.value(), other.value());
        // Zero and infinity are never the result of rounding.
        let is_rounded = left.is_normal() && right.is_normal();
        if !is_rounded || (left - right).abs() > SURELY_APART * left.abs() {
            return left.total_cmp(&right);
        }
        let (Some((p, x, q)), Some((r, y, s))) = (self.surd(), other.surd()) else {
            return left.total_cmp(&right);
        };
        sign_of_sum(p * &s - r * &q, x * &s * &s, -y * &q * &q).cmp(&Sign::NoSign)
    }

    /// Rounded scores tie if rounding alone may have parted them.
    pub(crate) fn ties_with(self, other: Score) -> bool {
        match (self, other) {
            (Score::Rounded(left), Score::Rounded(right)) => {
                left == right || (left - right).abs() < SURELY_APART * left.abs()
            }
            _ => self.compare(other).is_eq(),
        }
    }

    /// A finite score as `(p + ±√|x|) / q`, where the root has the sign of `x`, and `q > 0`.
    fn surd(self) -> Option<(BigInt, BigInt, BigInt)> {
        let big = BigInt::from;
        Some(match self {
            Score::Rounded(_) => return None,
            Score::Ratio(n, d) => (big(n), big(0), big(d)),
            Score::OverRoot(n, x, y) => {
                let square = big(x) * y;
                (big(0), big(n) * n.abs() * &square, square)
            }
            Score::RootPlus(r, n, d) if r == d * d => (big(d + n), big(0), big(2 * d)),
            Score::RootPlus(r, n, d) => {
                // Both sides are multiplied by `d - √r`.
                let sign = (d * d - r).signum();
                let root = big(d - n).pow(2) * r * sign;
                (big((n * d - r) * sign), root, big((d * d - r).abs()))
            }
        })
    }
}

/// The sign of `whole ± √|x| ± √|y|`, where each root has the sign of what is under it.
fn sign_of_sum(whole: BigInt, x: BigInt, y: BigInt) -> Sign {
    let roots = (&x + &y).sign();
    if whole.sign() == Sign::NoSign || whole.sign() == roots {
        return roots;
    }
    // The two parts pull apart, and the one with the larger square wins.
    let size = |number: &BigInt| BigInt::from(number.magnitude().clone());
    let lead = whole.pow(2) - size(&x) - size(&y);
    whole.sign() * (&lead * size(&lead) - x * y * 4_u8).sign()
}

#[cfg(test)]
mod tests {
    use super::Score::{OverRoot, Ratio, RootPlus};
    use super::*;

    #[test]
    fn equal_numbers_are_equal_however_they_round() {
        let (left, right) = (OverRoot(1, 3, 1), OverRoot(3, 3, 9));
        assert_eq!(left.compare(right), Ordering::Equal);
        for scale in 2..200 {
            let scaled = RootPlus(2 * scale * scale, scale, 3 * scale);
            assert_eq!(RootPlus(2, 1, 3).compare(scaled), Ordering::Equal);
            let scaled = OverRoot(-scale, 7 * scale, scale);
            assert_eq!(OverRoot(-1, 7, 1).compare(scaled), Ordering::Equal);
        }
        assert_eq!(RootPlus(9, 1, 3).compare(Ratio(2, 3)), Ordering::Equal);
        assert_eq!(RootPlus(25, 1, 3).compare(Ratio(3, 4)), Ordering::Equal);
    }

    #[test]
    fn unequal_numbers_differ_although_they_round_alike() {
        let huge = 1 << 60;
        for (lower, higher) in [
            (Ratio(huge, huge + 1), Ratio(huge + 1, huge + 2)),
            (OverRoot(1, huge + 1, 3), OverRoot(1, huge, 3)),
            (OverRoot(-1, huge, 3), OverRoot(-1, huge + 1, 3)),
            (RootPlus(huge, 1, 2), RootPlus(huge + 1, 1, 2)),
            (RootPlus(2, huge, huge + 2), RootPlus(3, huge, huge + 2)),
        ] {
            assert_eq!(lower.value(), higher.value());
            assert_eq!(lower.compare(higher), Ordering::Less);
            assert_eq!(higher.compare(lower), Ordering::Greater);
        }
    }
}
