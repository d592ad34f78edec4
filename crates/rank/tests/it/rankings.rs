use fixedbitset::FixedBitSet;
use tracelight_rank::{Exam, FORMULAS, Ranking, Spectrum, Tie, TieReason};

use crate::{rank, spectrum};

fn places(ranking: &Ranking) -> Vec<(usize, usize, usize)> {
    let elements = ranking.elements.iter();
    elements
        .map(|own| (own.element, own.best, own.worst))
        .collect()
}

/// The counts are those of Table 1 in Muñoz et al. 2022, where the second rule is faulty.
#[test]
fn the_published_tarantula_example() {
    let tests = [
        "F xxxxxxxx",
        "F xxxxxxxx",
        "F xxxxxx.x",
        "F xxxxxx.x",
        "F xxxxxx.x",
        "F xxxxxx..",
        "F xxxxxx..",
        "F xx.xxx..",
        "F xx.x.x..",
        "P x.xxxx.x",
    ];
    let ranking = rank("tarantula", &tests);
    let order: Vec<_> = ranking.elements.iter().map(|own| own.element + 1).collect();
    assert_eq!(order, [2, 7, 1, 4, 6, 5, 3, 8]);
    let ranks: Vec<_> = ranking.elements.iter().map(|own| own.best).collect();
    assert_eq!(ranks, [1, 1, 3, 3, 3, 6, 7, 8]);
    let scores: Vec<_> = ranking.elements.iter().map(|own| own.score).collect();
    assert_eq!(scores[..5], [1.0, 1.0, 0.5, 0.5, 0.5]);
    assert_eq!(scores[5..], [8.0 / 17.0, 7.0 / 16.0, 5.0 / 14.0]);
    let exam = Exam {
        best: 0.125,
        worst: 0.25,
        average: 0.1875,
    };
    assert_eq!(ranking.elements[0].exam, exam);
}

#[test]
fn with_no_failing_test_there_is_no_ranking() {
    let spectrum = spectrum(&["P x.", "P xx"]);
    assert_eq!((spectrum.failing(), spectrum.passing()), (0, 2));
    assert!(FORMULAS.iter().all(|own| spectrum.rank(own).is_none()));
}

#[test]
fn a_straight_line_is_one_explained_tie() {
    let tie = Tie {
        best: 1,
        worst: 3,
        reason: TieReason::SameTests,
    };
    for formula in &FORMULAS {
        let ranking = rank(formula.name, &["F xxx", "P xxx", "P xxx"]);
        assert_eq!(places(&ranking), [(0, 1, 3), (1, 1, 3), (2, 1, 3)]);
        assert_eq!(ranking.ties, [tie]);
    }
}

#[test]
fn each_tie_has_its_reason() {
    let reasons = |formula, tests| -> Vec<_> {
        let ties = rank(formula, tests).ties;
        ties.iter().map(|tie| tie.reason.to_string()).collect()
    };
    assert_eq!(
        reasons("ochiai", &["F xxx...", "F xx.x..", "P ......"]),
        [
            "the same tests cover them, so no formula can tell them apart",
            "different tests cover them, but equally many failing and equally many passing ones",
            "no test covers them",
        ]
    );
    assert_eq!(
        reasons("barinel", &["F xx", "F x."]),
        ["their counts differ, but this formula gives them one score"]
    );
}

#[test]
fn equal_roots_tie_and_show_one_score() {
    // Both 1/√3 and 3/√27.
    let mut tests = vec!["F xx", "F .x", "F .x"];
    tests.extend(["P .x"; 6]);
    let ranking = rank("ochiai", &tests);
    assert_eq!(places(&ranking), [(0, 1, 2), (1, 1, 2)]);
    assert_eq!(ranking.elements[0].score, ranking.elements[1].score);
}

#[test]
fn perfect_suspects_tie_at_infinity() {
    let ranking = rank("dstar", &["F xxx", "F xxx", "P x.."]);
    assert_eq!(places(&ranking), [(1, 1, 2), (2, 1, 2), (0, 3, 3)]);
    assert_eq!(ranking.elements[0].score, f64::INFINITY);
}

#[test]
fn only_the_chosen_elements_are_ranked() {
    let covered: FixedBitSet = [0, 3, 200].into_iter().collect();
    let ranked = |elements: &[usize]| {
        let spectrum = Spectrum::new(elements.iter().copied(), [(true, &covered)]);
        places(&spectrum.rank(&FORMULAS[1]).unwrap())
    };
    assert_eq!(ranked(&[900, 3, 1]), [(3, 1, 1), (1, 2, 3), (900, 2, 3)]);
    assert_eq!(ranked(&[]), []);
}
