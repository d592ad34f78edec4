use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tracelight_rank::FORMULAS;

use crate::rank;

/// Some tests, one of them failing, and the same in another order.
fn suites() -> impl Strategy<Value = (Vec<String>, Vec<String>)> {
    let test = |(failed, covered): (bool, u16)| {
        let cells = format!("{covered:016b}").replace('1', "x");
        format!("{} {cells}", if failed { 'F' } else { 'P' })
    };
    prop::collection::vec(any::<(bool, u16)>(), 1..14).prop_flat_map(move |mut rows| {
        rows[0].0 = true;
        let tests: Vec<String> = rows.into_iter().map(test).collect();
        (Just(tests.clone()), Just(tests).prop_shuffle())
    })
}

fn borrowed(tests: &[String]) -> Vec<&str> {
    tests.iter().map(String::as_str).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_order_of_tests_does_not_matter((tests, shuffled) in suites()) {
        for formula in &FORMULAS {
            let ranking = rank(formula.name, &borrowed(&tests));
            prop_assert_eq!(ranking, rank(formula.name, &borrowed(&shuffled)));
        }
    }

    /// With so few tests, unequal scores are much further apart than the margin.
    #[test]
    fn ranks_count_the_higher_and_the_equal_scores((tests, _) in suites()) {
        for formula in &FORMULAS {
            let elements = rank(formula.name, &borrowed(&tests)).elements;
            let scores = || elements.iter().map(|own| formula.score(own.counts));
            for (own, score) in elements.iter().zip(scores()) {
                let higher = scores().filter(|&other| other > score + 1e-13).count();
                let not_lower = scores().filter(|&other| other >= score - 1e-13).count();
                prop_assert_eq!((own.best, own.worst), (higher + 1, not_lower));
            }
            prop_assert!(elements.is_sorted_by_key(|own| (own.best, own.element)));
        }
    }
}
