use super::settled;
use crate::marks;
use crate::outcome::{RankingRow, Selection};
use crate::summary::Summary;
use crate::text::{Offsets, Pane};
use crate::window::{ROW_HEIGHT, Viewport};
use crate::words::{self, Piece};

#[test]
fn offsets_agree_with_utf16_at_every_character() {
    for (mark, body) in [("", "aé\t😀漢\nb"), ("\u{feff}", "é😀 z")] {
        let offsets = Offsets::new(&format!("{mark}{body}"));
        for (offset, _) in body.char_indices().chain([(body.len(), ' ')]) {
            let position = format!("{mark}{}", &body[..offset]).encode_utf16().count() as u32;
            assert_eq!(offsets.position(offset as u32), position);
            assert_eq!(offsets.offset(position), offset as u32);
        }
    }
}

#[test]
fn the_gutters_show_coverage_ranks_and_verdicts() {
    let outcome = settled().outcome().cloned().unwrap();
    let gutter = |pane| {
        let marks = marks::gutter(&outcome, pane).into_iter();
        let marks = marks.map(|mark| (mark.line, mark.icon, mark.rank, mark.alarming));
        marks.collect::<Vec<_>>()
    };
    let model = [
        (1, "covered", Some(1), true),
        (2, "covered", Some(1), true),
        (3, "not-covered", None, false),
    ];
    assert_eq!(gutter(Pane::Model), model);
    let suite = [(1, "fail", None, false), (2, "fail", None, true)];
    assert_eq!(gutter(Pane::Suite), suite);
}

#[test]
fn marks_and_the_selection_lie_on_their_text_in_utf16() {
    let outcome = settled().outcome().cloned().unwrap();
    let spans = marks::gutter(&outcome, Pane::Model)
        .into_iter()
        .flat_map(|mark| mark.spans);
    let spans: Vec<_> = spans.map(|span| (span.kind, span.from, span.to)).collect();
    assert_eq!(
        spans,
        [
            ("suspect", 0, 19),
            ("suspect", 8, 11),
            ("uncovered", 14, 17)
        ]
    );
    let selected = |selection, pane| marks::selected(&outcome, &selection, pane).map(|it| it.from);
    assert_eq!(
        selected(Selection::Element("//@parts.10".into()), Pane::Model),
        Some(14)
    );
    assert_eq!(selected(Selection::Message(0, 0), Pane::Suite), Some(5));
    assert_eq!(selected(Selection::Message(0, 0), Pane::Model), None);
}

#[test]
fn an_element_is_found_by_its_fragment_and_start() {
    let matrix = settled().outcome().cloned().unwrap().matrix;
    assert_eq!(matrix.element("//@parts.10", 17).unwrap().text, "two");
    assert_eq!(matrix.element("//@parts.1", 17), None);
}

#[test]
fn the_summary_counts_failures_and_coverage() {
    let summary = Summary::new(&settled().outcome().cloned().unwrap());
    assert_eq!(summary.headline, "1 of 1 tests fail");
    assert_eq!(summary.detail.unwrap(), "coverage 67 %");
}

#[test]
fn ties_get_a_heading_and_unranked_elements_light_their_container() {
    let ranking = settled().outcome().cloned().unwrap().ranking.unwrap();
    assert_eq!(
        ranking.rows[..2],
        [RankingRow::Tie(0), RankingRow::Element(0)]
    );
    assert_eq!(ranking.row_of("//@parts.1/@inner"), Some(2));
    assert_eq!(ranking.row_of("//@parts.10"), Some(3));
    assert_eq!(ranking.row_of("//@parts.11"), Some(1));
}

#[test]
fn every_row_of_a_huge_list_can_be_brought_into_sight() {
    for rows in [100, 5_000_000] {
        let mut viewport = Viewport {
            rows,
            height: 500.0,
            scrolled: 0.0,
        };
        assert!(viewport.canvas() <= 6e6);
        for row in [rows - 1, rows / 2, rows / 2 - 1, 0] {
            viewport.scrolled = viewport.reveal(row).unwrap_or(viewport.scrolled);
            let (visible, offset) = viewport.visible();
            assert!(visible.contains(&row) && visible.len() < 40);
            let top = offset + (row - visible.start) as f64 * ROW_HEIGHT - viewport.scrolled;
            assert!((-0.01..=500.01 - ROW_HEIGHT).contains(&top), "{row}: {top}");
        }
    }
}

#[test]
fn numbers_read_well() {
    assert_eq!(words::count(1_002_003, "step"), "1,002,003 steps");
    assert_eq!(words::percent(Some(99.9)), "99 %");
    assert_eq!(words::percent(Some(0.1)), "1 %");
}

#[test]
fn a_lone_backtick_stays_text() {
    let pieces = [Piece::Words("a "), Piece::Code("b"), Piece::Words(" `c")];
    assert_eq!(words::pieces("a `b` `c"), pieces);
}

#[test]
fn a_difference_never_splits_a_character_or_overlaps() {
    assert_eq!(words::difference("aéb", "aèb"), ["a", "é", "b"]);
    assert_eq!(words::difference("aa", "aaa"), ["aa", "", ""]);
    assert_eq!(words::difference("aaa", "aa"), ["aa", "a", ""]);
}
