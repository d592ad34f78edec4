//! Completion, hover, definitions and the reference. A `¦` in a text marks the cursor.

mod languages;
mod models;
mod suites;
mod transformations;

use tracelight::MemoryFiles;
use tracelight::report::{Completions, Explanation, HighlightKind, SnippetPlace, Word};

use crate::fixture::{self, assert_contains};

/// What an editor is told at the cursor of a file that has been typed in.
struct Typed {
    words: Vec<Word>,
    hover: String,
}

fn typed(mut files: MemoryFiles, path: &str, text: &str) -> Typed {
    files.insert(path, text.replace('¦', ""));
    let (workspace, offset) = (fixture::open(files), text.find('¦').unwrap() as u32);
    let explanation = workspace.explain(path, offset);
    let completions = workspace.completions(path, offset);
    Typed::new(completions, explanation, |file| workspace.source(file))
}

impl Typed {
    fn new<'a>(
        completions: Option<Completions>,
        explanation: Option<Explanation>,
        source: impl Fn(&str) -> Option<&'a str>,
    ) -> Typed {
        Typed {
            words: completions.map(|own| own.words).unwrap_or_default(),
            hover: Typed::describe(explanation, source),
        }
    }

    /// The labels of the completions, without the rare ones.
    fn usual(&self) -> String {
        let words = self.words().into_iter().filter(|word| !word.rare);
        words.map(|word| word.label).collect::<Vec<_>>().join(" ")
    }

    fn words(&self) -> Vec<Word> {
        self.words.clone()
    }

    #[track_caller]
    fn offers(&self, wanted: &str, unwanted: &str) {
        let labels: Vec<String> = self.words().into_iter().map(|word| word.label).collect();
        let has = |word: &str| labels.iter().any(|label| label == word);
        assert!(
            wanted.split_whitespace().all(has),
            "not all of `{wanted}` in {labels:?}"
        );
        assert!(
            !unwanted.split_whitespace().any(has),
            "some of `{unwanted}` in {labels:?}"
        );
    }

    /// The hover's text, and then the name of the defining file and the text that is pointed at.
    fn hover(&self) -> String {
        self.hover.clone()
    }

    fn describe<'a>(
        explanation: Option<Explanation>,
        source: impl Fn(&str) -> Option<&'a str>,
    ) -> String {
        let Some(explanation) = explanation else {
            return "nothing".into();
        };
        let Word {
            label,
            detail,
            about,
            comment,
            definition,
            ..
        } = explanation.word;
        let definition = definition.map(|at| {
            let text =
                source(&at.file).and_then(|text| text.get(at.start as usize..at.end as usize));
            format!(
                "{}:{} {}",
                at.file.rsplit('/').next().unwrap(),
                at.line,
                text.unwrap_or_default()
            )
        });
        format!(
            "{label}: {detail} | {about} | {} | {}",
            comment.unwrap_or_default(),
            definition.unwrap_or_default()
        )
    }
}

#[test]
fn every_kind_of_file_is_coloured() {
    use HighlightKind::*;
    let cases = [
        ("a.xmi", "<!-- c --><a:B c='é' d", Property, "c d"),
        ("a.ecore", "<ecore:EPackage name=\"a\"/>", String, "\"a\""),
        (
            "a.emf",
            "class A { attr String id; ref A[*] b",
            Keyword,
            "class attr ref",
        ),
        (
            "a.ale",
            "open class A { @step def int b(A c) { self.if",
            Keyword,
            "open class def int self",
        ),
        ("a.grammar", "A returns B: name=ID 'x", Type, "A B"),
        (
            "a.bi",
            "accepted event e: parameters = [",
            Keyword,
            "accepted event parameters",
        ),
        (
            "a.cov",
            "ruleset R { context A { covers b",
            Keyword,
            "ruleset context covers",
        ),
        (
            "b.dsl",
            "# c\r\nale = a.ale, \\\r\n  b.ale\r\nname=b",
            Property,
            "ale name",
        ),
        (
            "a.view",
            "diagram 'A' { node A { label: name branch 'b': c",
            Property,
            "label branch",
        ),
        (
            "a.mutator",
            "modify one A where {b = 1}",
            Keyword,
            "modify one where",
        ),
        (
            "a.json",
            "{\"a\": \"b\", \"c\": 1}",
            Property,
            "\"a\" \"c\"",
        ),
    ];
    for (path, text, kind, expected) in cases {
        let highlights = fixture::open(MemoryFiles::from_iter([(path, text)])).highlights(path);
        let words = highlights.iter().filter(|own| own.kind == kind);
        let words: Vec<_> = words
            .map(|own| &text[own.start as usize..own.end as usize])
            .collect();
        assert_eq!(words.join(" "), expected, "{path}");
    }
}

#[test]
fn the_reference_is_worked_out_from_the_language() {
    let texts = |example: &str| {
        let snippets = fixture::open(fixture::example(example))
            .reference()
            .into_iter()
            .flat_map(|own| own.snippets);
        snippets
            .map(|own| format!("{} ({})\n", own.text, own.about))
            .collect::<String>()
    };
    let (alarm, turnstile) = (texts("arduino/alarm"), texts("fsm/turnstile"));
    assert_contains(&alarm, "send button_pressed(‹button1›)");
    assert_contains(&alarm, "check ‹buttonPin›.level = ‹value›");
    assert_contains(
        &alarm,
        "led ‹name› (LED. Also with `blue`, `red`, `white`.)",
    );
    assert_contains(
        &turnstile,
        "‹name›: on \"‹input›\" / \"‹output›\" -> ‹target›",
    );
    assert!(!turnstile.contains("send "), "{turnstile}");
    let factorial = texts("minijava/factorial");
    assert_contains(&factorial, "call ‹method›(‹arguments›)");
    assert_contains(&factorial, "‹typeRef› ‹name›(‹params›) {\n  ‹body›\n}");
    assert_contains(&factorial, "System.out.println(‹expression›);");
    assert!(!factorial.contains("switch"), "{factorial}");
}

#[test]
fn a_language_without_a_grammar_has_a_reference_too() {
    let reference = fixture::open(fixture::folder("ledger")).reference();
    let snippets = reference.into_iter().flat_map(|own| own.snippets);
    let texts: Vec<_> = snippets
        .filter(|own| own.place == SnippetPlace::Nowhere)
        .map(|own| own.text)
        .collect();
    assert_contains(
        &texts.join("\n"),
        "Transfer {\n  from: ‹from›\n  to: ‹to›\n  amount: ‹amount›\n}",
    );
}

/// A text that stops anywhere is what an editor holds while it is typed.
#[test]
fn an_answer_for_any_start_of_a_file_lies_inside_it() {
    let language = languages::copy("arduino", "arduino/alarm");
    let ledger = fixture::folder("ledger");
    let mut answers = 0;
    for files in [language, ledger] {
        for path in tracelight::Files::list(&files, "") {
            let text = String::from_utf8(tracelight::Files::read(&files, &path).unwrap()).unwrap();
            for end in (1..=4).map(|part| text.floor_char_boundary(text.len() * part / 5)) {
                let mut files = files.clone();
                files.insert(&path, &text[..end]);
                let (workspace, offset) = (fixture::open(files), end as u32);
                let explanation = workspace.explain(&path, offset);
                let completions = workspace.completions(&path, offset);
                assert!(
                    explanation
                        .iter()
                        .all(|own| own.start < own.end && own.end <= offset)
                );
                assert!(
                    completions.iter().all(|own| own.start <= offset),
                    "{path}:{end}"
                );
                answers += usize::from(completions.is_some_and(|own| !own.words.is_empty()));
            }
        }
    }
    assert!(answers > 20, "{answers}");
}
