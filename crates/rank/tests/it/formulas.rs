use tracelight_rank::{Counts, FORMULAS, Formula};

const INF: f64 = f64::INFINITY;

fn counts([ncf, nuf, ncs, nus]: [u32; 4]) -> Counts {
    Counts { ncf, nuf, ncs, nus }
}

#[test]
fn every_formula_gives_its_textbook_values() {
    let vectors = [[3, 1, 2, 4], [2, 0, 0, 3], [2, 0, 1, 2], [0, 2, 0, 3]];
    let expected = [
        ("arithmeticmean", [0.4082, 1.0, 0.6667, 0.0]),
        ("barinel", [0.6, 1.0, 0.6667, 0.0]),
        ("baronietal", [0.6830, 1.0, 0.8, 0.0]),
        ("braunbanquet", [0.6, 1.0, 0.6667, 0.0]),
        ("cohen", [0.4, 1.0, 0.6154, 0.0]),
        ("DStar", [3.0, INF, 4.0, 0.0]),
        ("kulcynski2", [0.675, 1.0, 0.8333, 0.0]),
        ("mountford", [0.4615, INF, 2.0, 0.0]),
        ("ochiai", [0.6708, 1.0, 0.8165, 0.0]),
        ("ochiai2", [0.4899, 1.0, 0.6667, 0.0]),
        ("op2", [2.7143, 2.0, 1.75, 0.0]),
        ("phi", [0.4082, 1.0, 0.6667, 0.0]),
        ("pierce", [0.2632, 0.0, 0.0, 0.0]),
        ("rogerstanimoto", [0.5385, 1.0, 0.6667, 0.4286]),
        ("russelrao", [0.3, 0.4, 0.4, 0.0]),
        ("simplematching", [0.7, 1.0, 0.8, 0.6]),
        ("tarantula", [0.6923, 1.0, 0.75, 0.0]),
        ("zoltar", [0.0004, 1.0, 0.6667, 0.0]),
    ];
    assert_eq!(expected.len(), FORMULAS.len());
    for (formula, (name, scores)) in FORMULAS.iter().zip(expected) {
        assert_eq!(Formula::named(name).unwrap().name, formula.name);
        let rounded = |vector| (formula.score(counts(vector)) * 1e4).round() / 1e4;
        assert_eq!(vectors.map(rounded), scores, "{name}");
    }
}

#[test]
fn titles_select_formulas_too() {
    for formula in &FORMULAS {
        assert_eq!(Formula::named(formula.title).unwrap().name, formula.name);
    }
    assert_eq!(Formula::named("RUSSELL_RAO").unwrap().name, "russelrao");
    assert!(Formula::named("jaccard").is_none());
}

#[test]
fn no_counts_give_nan_or_a_negative_zero_or_infinity() {
    let sizes = [0, 1, 2, u32::MAX];
    for formula in &FORMULAS {
        for choice in 0..256 {
            let vector = [0, 2, 4, 6].map(|shift| sizes[choice >> shift & 3]);
            let score = formula.score(counts(vector));
            let is_sound = score.is_normal() || score == INF || score.to_bits() == 0;
            assert!(is_sound, "{} of {vector:?} is {score}", formula.name);
        }
    }
}

#[test]
fn nothing_beats_a_perfect_suspect_except_under_pierce() {
    let is_beaten = |formula: &&Formula| {
        let mut suites = (1..6).flat_map(|failing| (0..6).map(move |passing| (failing, passing)));
        suites.any(|(failing, passing)| {
            let score = |ncf, ncs| formula.score(counts([ncf, failing - ncf, ncs, passing - ncs]));
            (0..=failing).any(|ncf| (0..=passing).any(|ncs| score(ncf, ncs) > score(failing, 0)))
        })
    };
    let beaten: Vec<_> = FORMULAS.iter().filter(is_beaten).map(|f| f.name).collect();
    assert_eq!(beaten, ["pierce"]);
}

#[test]
fn with_no_passing_test_tarantula_suspects_all_that_ran() {
    let tarantula = Formula::named("tarantula").unwrap();
    assert_eq!(tarantula.score(counts([1, 2, 0, 0])), 1.0);
    assert_eq!(tarantula.score(counts([0, 3, 0, 0])), 0.0);
}
