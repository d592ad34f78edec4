//! The Tests, Coverage and Ranking tabs, on what the engine says of an example.

use tracelight::report::Status;
use tracelight::{MemoryFiles, Results, Setup, Workspace};

use crate::coverage::{Filter, Line, Listing, Subject};
use crate::matrix::Matrix;
use crate::outcome::Ranking;
use crate::ranking::{Draft, Standings, counts, filled_in};
use crate::verdicts;
use crate::window::{COLUMN_WIDTH, Page, Strip};

/// The alarm, with other tests.
fn alarm(suite: &str) -> Results {
    let mut files = MemoryFiles::from_iter(tracelight::example_files("arduino/alarm").unwrap());
    files.insert("alarm.tdl", suite);
    Workspace::open(files, &Setup::default()).test().unwrap()
}

const LAMP: &str = r#"
    test "lit" { send button_pressed(button1) check lampPin.level = 1 }
    test "wrong" { send IRSensor_detected(irSensor) check true check lampPin.level = 1 }"#;

fn texts(matrix: &Matrix, listing: &Listing) -> Vec<String> {
    listing
        .lines
        .iter()
        .map(|line| line.element(matrix).text.clone())
        .collect()
}

#[test]
fn filters_list_elements_by_status_and_class() {
    let matrix = Matrix::new(alarm(LAMP).coverage());
    let mut filter = Filter::default();
    let first = &texts(&matrix, &Listing::new(&matrix, &filter))[3..6];
    assert_eq!(first, ["if button1 == 1 {", "button1 == 1", "button1"]);
    assert_eq!(
        Listing::new(&matrix, &filter).lines.len(),
        matrix.total.traced
    );
    (filter.statuses, filter.class) = ([false, true, false], "Delay".into());
    let listing = Listing::new(&matrix, &filter);
    assert_eq!(texts(&matrix, &listing), ["delay 1000"; 2]);
    assert_eq!(listing.counts, [0, 2, 0]);
    let inside = format!("{}/@part", listing.lines[1].element(&matrix).element);
    assert_eq!(listing.line_of(&matrix, &inside), Some(1));
    assert_eq!(listing.line_of(&matrix, "/"), None);
    filter.class = "Gone".into();
    assert_eq!(Listing::new(&matrix, &filter).lines.len(), 5);
}

#[test]
fn a_branch_that_no_test_takes_is_listed_under_its_point() {
    let matrix = Matrix::new(alarm(LAMP).coverage());
    let filter = Filter {
        subject: Subject::Branches,
        statuses: [false, true, false],
        ..Filter::default()
    };
    let listing = Listing::new(&matrix, &filter);
    assert_eq!(
        texts(&matrix, &listing),
        ["if irSensor == 1 {", "block of if irSensor == 1 {"]
    );
    assert_eq!(listing.counts, [3, 1, 0]);
    let branches = matrix.branches_of(listing.lines[0].row(&matrix));
    let taken: Vec<_> = matrix
        .tests
        .iter()
        .map(|it| it.taken(branches.clone()))
        .collect();
    assert_eq!((branches.len(), taken), (2, vec![1, 0]));
    assert_eq!(Line::Branch(branches.end - 1).reach(&matrix), 1);
}

#[test]
fn a_reason_leads_to_its_rule_and_to_the_element_that_passed_coverage_on() {
    let matrix = Matrix::new(alarm(LAMP).coverage());
    let row = matrix
        .rows
        .iter()
        .position(|it| it.element.text == "button1 == 1")
        .unwrap();
    assert_eq!(matrix.row_of(&matrix.rows[row].element.element), Some(row));
    assert_eq!(matrix.total.status(row), Status::Covered);
    let rule = matrix.reason(row).unwrap().rule.as_ref().unwrap();
    assert!(rule.file.ends_with("arduino.cov"));
    assert_eq!(
        matrix.rows[matrix.rows[row].through.unwrap()].element.class,
        "If"
    );
}

#[test]
fn every_formula_side_by_side_agrees_with_its_own_ranking() {
    let results = alarm(LAMP);
    for formula in tracelight::formulas() {
        let ranking = Ranking::new(results.ranking(Some(&formula.name)).unwrap());
        let standings = Standings::new(formula, &ranking.report);
        for ranked in &ranking.report.ranking {
            let standing = standings.of(ranked).unwrap();
            assert_eq!(
                (standing.score, standing.worst),
                (ranked.score, ranked.worst)
            );
            assert!((0.0..=1.0).contains(&ranking.heat(ranked)));
            assert_eq!(ranking.tie(ranked).is_some(), ranked.best < ranked.worst);
        }
    }
    let first = &results.ranking(Some("dstar")).unwrap().ranking[0];
    assert_eq!(
        filled_in("ncf² / (nuf + ncs·nus)", counts(first)),
        "1² / (0 + 0·1)"
    );
}

#[test]
fn a_mistake_in_a_draft_is_found_in_its_text() {
    let mut draft = Draft::after(None, &[]);
    assert_eq!(
        tracelight::check_formula(&draft.name, &draft.definition),
        Ok(())
    );
    draft.definition = "√ncf·ncx + 1".into();
    let error = tracelight::check_formula(&draft.name, &draft.definition).unwrap_err();
    assert_eq!(
        draft.around(&error.diagnostics[0]),
        Some(["√ncf·", "ncx", " + 1"])
    );
    let error = tracelight::check_formula("Ochiai", "1").unwrap_err();
    assert_eq!(draft.around(&error.diagnostics[0]), None);
}

#[test]
fn new_tests_can_follow_a_package_and_a_long_suite_is_filtered() {
    let mut suite = format!("Package Standard {{ {LAMP} }}");
    for _ in 0..verdicts::FEW_TESTS {
        let (_, text) = verdicts::new_test(|name| suite.contains(&format!("\"{name}\"")));
        suite += &text;
    }
    let report = alarm(&suite).tests();
    let listed = |words: &str, hides_passing| {
        let words = words.into();
        verdicts::Filter {
            words,
            hides_passing,
        }
        .apply(&report)
    };
    assert_eq!(listed(" TEST 1", false), [11, 12, 13]);
    assert_eq!(listed("", true), [1]);
    let problem = |from| verdicts::next_problem(&report.tests[1], from);
    assert_eq!((problem(0), problem(3)), (Some(2), None));
}

#[test]
fn every_column_and_page_can_be_brought_into_sight() {
    let lead = 300.0;
    let mut strip = Strip {
        columns: 5000,
        column_width: COLUMN_WIDTH,
        width: 700.0,
        row_width: lead + 5000.0 * COLUMN_WIDTH,
        scrolled: 0.0,
    };
    assert_eq!(strip.reveal(1), None);
    for column in [4999, 2500, 2510, 0] {
        strip.scrolled = strip.reveal(column).unwrap();
        assert!(strip.visible().contains(&column) && strip.visible().len() < 16);
        let left = lead + column as f64 * COLUMN_WIDTH - strip.scrolled;
        assert!((lead..=strip.width - COLUMN_WIDTH).contains(&left));
    }
    assert_eq!(Page::holding(50, 50, 120).items(), 50..100);
    assert_eq!(Page::holding(900, 50, 120).items(), 100..120);
    assert_eq!(Page::holding(3, 50, 0).items(), 0..0);
}
