use syntax::{Sources, Span};
use tracelight_rank::{Counts, Expression, FORMULAS};

use crate::spectrum;

const INF: f64 = f64::INFINITY;

fn parse(text: &str) -> Result<Expression, String> {
    let mut sources = Sources::default();
    let origin = Span::new(sources.add("f", text), 0..text.len());
    Expression::parse(origin, text).map_err(|error| sources.describe(&error))
}

fn counts([ncf, nuf, ncs, nus]: [u32; 4]) -> Counts {
    Counts { ncf, nuf, ncs, nus }
}

#[test]
fn the_definition_of_each_formula_gives_its_scores() {
    for formula in &FORMULAS {
        let expression = parse(formula.definition).unwrap();
        for choice in 0..256 {
            let counts = counts([0, 2, 4, 6].map(|shift| [0, 1, 2, 7][choice >> shift & 3]));
            // Barinel departs from its definition for an element that never ran.
            if formula.name == "barinel" && counts.ncf + counts.ncs == 0 {
                continue;
            }
            let (ours, theirs) = (expression.score(counts), formula.score(counts));
            let agree = ours == theirs || (ours - theirs).abs() < 1e-12;
            assert!(agree, "{} of {counts:?}: {ours}, {theirs}", formula.name);
        }
    }
}

#[test]
fn operators_bind_as_in_mathematics_and_nothing_is_nan() {
    for (text, expected) in [
        ("1 + ncf * 2 - nuf - 1", 4.0),
        ("-nuf^2", -4.0),
        ("2^ncf^nuf", 512.0),
        ("nuf ** -1 + ncf²", 9.5),
        ("12 / ncf / nuf", 2.0),
        ("2(ncf)(nuf) × 1e1", 120.0),
        ("max(ncf, nus) + min(abs(-1), sqrt(4)) + ln(1)", 6.0),
        ("ncf / ncs", INF),
        ("-ncf / -ncs", -INF),
        ("1 + ncs / ncs", 1.0),
        ("1 + sqrt(-ncf) + (1/0 - 1/0) + 0 * (1/0) + ln(-1)", 1.0),
        ("1 / (0.1 + 0.2 - 0.3)", INF),
    ] {
        let score = parse(text).unwrap().score(counts([3, 2, 0, 5]));
        assert_eq!(score, expected, "{text}");
    }
}

#[test]
fn errors_have_their_place() {
    for (text, expected) in [
        ("", "f:1:1: expected a number, a count"),
        (
            "ncf + NCS",
            "f:1:7: `NCS` is neither a count nor a function (did you mean `ncs`?)",
        ),
        ("ncf·(nuf", "f:1:9: expected `)`"),
        ("2 ncf", "f:1:3: expected an operator"),
        ("0,5", "f:1:2: expected an operator"),
        ("max(ncf)", "f:1:8: expected `,`"),
        ("1 / (ncf)(nuf)", "f:1:10: it is unclear"),
        (&"(".repeat(100_000), "f:1:257: this is nested deeper"),
    ] {
        let error = parse(text).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
    let long = parse(&format!("{}0", "1+".repeat(100_000))).unwrap();
    assert_eq!(long.score(Counts::default()), 100_000.0);
}

#[test]
fn scores_that_only_rounding_parts_tie() {
    let expression = parse("0.1 * ncf + 0.3 * ncs").unwrap();
    let score = |vector| expression.score(counts(vector));
    assert_ne!(score([3, 0, 0, 1]), score([0, 3, 1, 0]));
    let tests = spectrum(&["F x.x", "F x..", "F x..", "P .x."]);
    let ranking = tests.rank_by_expression(&expression).unwrap();
    let ranks = ranking.elements.iter().map(|own| (own.best, own.worst));
    assert_eq!(ranks.collect::<Vec<_>>(), [(1, 2), (1, 2), (3, 3)]);
}
