//! The editors of `.gotten` and `.processor` files. A `¦` marks the cursor.

use tracelight::report::HighlightKind;
use tracelight::{MemoryFiles, Relations};

use super::{FEATURES, PROGRAM, open, searches, shop};
use crate::fixture;

fn typed(mut files: MemoryFiles, path: &str, text: &str) -> (Relations, u32) {
    files.insert(path, text.replace('¦', ""));
    (open(files), text.find('¦').unwrap() as u32)
}

/// The first completions that are not rare.
#[track_caller]
fn offers(files: MemoryFiles, path: &str, text: &str, wanted: &str) {
    let (relations, offset) = typed(files, path, text);
    let words = relations.completions(path, offset).unwrap().words;
    let labels: Vec<&str> = words
        .iter()
        .filter(|own| !own.rare)
        .map(|own| own.label.as_str())
        .collect();
    assert!(labels.join(" ").starts_with(wanted), "{text}: {labels:?}");
}

#[test]
fn a_program_is_completed_while_it_has_errors() {
    for (rest, wanted) in [
        ("¦", "metamodel with models input output"),
        ("output Features { More: ¦", "Int Long Double"),
        ("search input Features { context ¦", "Session Request Query"),
        (
            "search input Features { context Session def: N: Int = tags->collect(t | t.¦",
            "name",
        ),
        (
            "search input Features { context Session def: N: Int = \"self.¦\" }",
            "user request tags",
        ),
        (
            "MetamorphicRelations { R = [¦",
            "IsQuery Tags Most Order Words Hits",
        ),
        ("MetamorphicRelations { R = [Most(¦", "m1 m2"),
        ("MetamorphicRelations { R = [Tags(m1)->¦", "size isEmpty"),
        (
            "MetamorphicRelations { R = [sameExcept(m1, m2, Query.¦",
            "words most order safe",
        ),
    ] {
        offers(searches(""), PROGRAM, &format!("{FEATURES}{rest}"), wanted);
    }
}

#[test]
fn a_processor_is_completed_by_its_program_and_what_it_runs() {
    for (rest, wanted) in [
        ("¦", "language transformation"),
        ("output { ¦", "Pages Images"),
        (
            "language \"fsm\" stimuli { set unprocessedString = $¦",
            "Items Brands",
        ),
        (
            "language \"fsm\" output { Pages = ownedStates->collect(s | s.¦",
            "name",
        ),
        (
            "transformation \"shop2site.atl\" output { Pages = Image.allInstances()->collect(i | i.¦",
            "file",
        ),
    ] {
        offers(
            shop(),
            "shop.processor",
            &format!("processor P {{ {rest}"),
            wanted,
        );
    }
}

#[test]
fn the_transformation_of_a_processor_is_completed_too() {
    let text = "module M; create OUT : Site from IN : Shop; rule R { from s : Shop!Shelf (s.¦";
    offers(shop(), "shop2site.atl", text, "name items");
}

#[test]
fn a_recipe_is_completed_by_its_program() {
    for (text, wanted) in [
        ("followups for ¦", "search"),
        ("followups for search using ¦", "Fewer"),
        (
            "followups for search using Fewer Most -> decrease [1] Query.¦",
            "words most",
        ),
    ] {
        offers(searches(super::FEWER), "site/src/a.followup", text, wanted);
    }
}

#[test]
fn a_word_leads_to_its_definition() {
    for (rest, about, defined) in [
        (
            "MetamorphicRelations { R = [Mo¦st(m1)",
            "An input feature: `most`.",
            (PROGRAM, 6),
        ),
        (
            "MetamorphicRelations { R = [Most(m¦2)",
            "The `search` model of the second",
            (PROGRAM, 1),
        ),
        (
            "search input Features { context Tag def: N: String = na¦me }",
            "A feature of `Tag`",
            ("site/model/search.emf", 6),
        ),
    ] {
        let (relations, offset) = typed(searches(""), PROGRAM, &format!("{FEATURES}{rest}"));
        let word = relations.explain(PROGRAM, offset).unwrap().word;
        fixture::assert_contains(&word.about, about);
        let place = word.definition.unwrap();
        assert_eq!((place.file.as_str(), place.line), defined);
    }
}

#[test]
fn programs_processors_and_models_have_colours() {
    let text = r#"--- x.gotten
metamodel m "fsm" models "." MetamorphicRelations { R = [Size(m1) implies
--- x.processor
processor P { stimuli { run } }
--- a.fsm
machine A {}"#;
    let relations = open(fixture::files(text));
    let coloured = |path: &str, kind| -> Vec<&str> {
        let text = text.split(path).nth(1).unwrap().trim_start();
        let highlights = relations
            .highlights(path)
            .into_iter()
            .filter(|own| own.kind == kind);
        highlights
            .map(|own| &text[own.start as usize..own.end as usize])
            .collect()
    };
    assert_eq!(
        coloured("x.gotten", HighlightKind::Keyword),
        ["metamodel", "models", "MetamorphicRelations", "implies"]
    );
    assert_eq!(coloured("x.gotten", HighlightKind::Property), ["Size"]);
    assert_eq!(
        coloured("x.processor", HighlightKind::Keyword),
        ["processor", "stimuli", "run"]
    );
    assert_eq!(coloured("a.fsm", HighlightKind::Keyword), ["machine"]);
}

#[test]
fn the_reference_covers_each_kind_of_file_even_while_the_program_has_errors() {
    let sections = super::open(super::searches("R = [")).reference();
    let words = ["input Features", "sameExcept", "stimuli", "maxSolutions"];
    assert_eq!(sections.len(), words.len());
    for (section, word) in sections.iter().zip(words) {
        assert!(
            section.snippets.iter().any(|own| own.text.contains(word)),
            "{word}"
        );
    }
}
