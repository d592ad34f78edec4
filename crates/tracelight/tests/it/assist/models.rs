//! In models: by a grammar, in the derived notation, and in XMI.

use super::{Typed, typed};
use crate::fixture::{self, assert_contains};

fn machine(text: &str) -> Typed {
    typed(fixture::example("fsm/turnstile"), "turnstile.fsm", text)
}

fn sketch(body: &str) -> Typed {
    let boards =
        "board a { digital p: led lamp }\nboard b {\n  // It is loud.\n  digital q: buzzer horn\n}";
    typed(
        fixture::example("arduino/alarm"),
        "alarm.arduino",
        &format!("{boards}\nsketch s on b {{\n{body}"),
    )
}

fn java(body: &str) -> Typed {
    let text = format!(
        "class Cell {{ int size; Cell next; int get() {{ return size; }} }}
        class Main {{ Cell head; void m(int n) {{ {{ int hidden = 1; }} Cell c = head;
        {body}
        int later = 1; }} }}"
    );
    typed(
        fixture::files("--- tracelight.json\n{\"version\": 1, \"language\": \"minijava\"}"),
        "Main.java",
        &text,
    )
}

fn ledger(path: &str, text: &str) -> Typed {
    typed(fixture::folder("ledger"), path, text)
}

#[test]
fn keywords_are_those_that_the_grammar_allows_there() {
    assert_eq!(machine("¦").usual(), "machine");
    assert_eq!(
        machine("machine M { st¦ }").usual(),
        "initial final input state"
    );
    assert_eq!(machine("machine M { state ¦ }").usual(), "");
    assert_eq!(machine("machine M { // ¦\n}").usual(), "");
    sketch("wait for q ¦").offers("rising falling changing", "delay horn");
    java("¦").offers("if while return int c n head Cell", "try switch long class");
}

#[test]
fn references_are_offered_around_errors_and_from_later_text() {
    let text = "machine M {\n  state A { on -> }\n  stat X
        state B {\n    on \"é\" -> ¦\n  }\n  state \"C d\"\n";
    assert_eq!(machine(text).usual(), "A B \"C d\"");
    assert_eq!(
        machine("machine M { state A state B initial M.¦ }").usual(),
        "A B"
    );
}

#[test]
fn references_follow_the_scopes_of_the_language() {
    let flow = "microflow M { entity E { int a = 0 } int b = 0 d: decision E.¦ }";
    assert_eq!(
        typed(fixture::example("bpmn/savings"), "savings.flow", flow).usual(),
        "a"
    );
    assert_eq!(sketch("wait for ¦").usual(), "q p");
    sketch("int count = 0\nif horn == { lamp = }\nh¦\nlamp = 1 }")
        .offers("count horn lamp delay", "p s");
    java("n += ¦;").offers("c n", "hidden");
    java("n = ¦").offers("c n head new", "hidden later size while");
    assert_eq!(java("n = c.next.¦").usual(), "get size next length");
    assert_eq!(java("if (head.¦) { }").usual(), "get size next length");
}

#[test]
fn hover_tells_what_a_word_is_and_where_it_is_defined() {
    let expected =
        "horn: Buzzer | A buzzer in `DigitalPin q`. | It is loud. | alarm.arduino:4 horn";
    assert_eq!(sketch("lamp = = \nho¦rn = 1").hover(), expected);
    assert_contains(
        &sketch("de¦lay 5 }").hover(),
        "Delay: class | A delay in `Sketch s`.",
    );
    assert_contains(
        &sketch("lamp = horn ¦+ 1 }").hover(),
        "operator: BinaryIntegerOperatorKind",
    );
    let input = machine("machine M { state A { on \"¦a\" -> A } }").hover();
    assert_contains(
        &input,
        "A feature of `Transition` that holds text. | What it reads.",
    );
    assert_contains(&java("n = c.ne¦xt.size;").hover(), "Main.java:1 next");
    assert_eq!(machine("machine M { ¦ }").hover(), "nothing");
}

#[test]
fn the_derived_notation_offers_features_classes_and_names() {
    let book = |body: &str| {
        let text = format!(
            "Book {{\n  entries: [{body}]\n  accounts: [Account rent {{}}, Account tax {{}}]\n}}"
        );
        ledger("a.ledger", &text)
    };
    book("¦").offers("Transfer Split", "Entry Account");
    assert_eq!(book("Transfer { ¦ }").usual(), "from to amount");
    assert_eq!(book("Transfer { from: ¦\n amount: 1 }").usual(), "rent tax");
    assert_eq!(book("Split { heirs: [rent, t¦] }").usual(), "rent tax");
    assert_contains(
        &book("Transfer { to: t¦ax }").hover(),
        "tax: Account | An account. |  | a.ledger:3",
    );
    assert_contains(&book("Transfer { t¦o: tax }").hover(), "to: Account");
}

#[test]
fn xmi_offers_tags_attributes_and_values() {
    let book = |entry: &str| {
        let top = "ledger:Book xmlns:ledger='http://example.org/ledger' \
            xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'";
        ledger(
            "family.xmi",
            &format!(
                "<{top}>\n{entry}\n<accounts name='rent'/>\n<accounts name='tax'/>\n</ledger:Book>"
            ),
        )
    };
    assert_eq!(book("<¦").usual(), "accounts entries");
    book("<entries xsi:type='¦'/>").offers("ledger:Transfer ledger:Split", "ledger:Entry");
    assert_eq!(
        book("<entries xsi:type='ledger:Transfer' ¦").usual(),
        "from to amount xsi:type"
    );
    let dangling = book("<entries xsi:type='ledger:Transfer' to='//@acc¦' from/>");
    assert_eq!(dangling.usual(), "//@accounts.0 //@accounts.1");
    book("<accounts standing='¦'/>").offers("good overdrawn", "GOOD");
    let heirs = book("<entries xsi:type='ledger:Split' heirs='//@accounts.0 //@acc¦ounts.1'/>");
    assert_contains(&heirs.hover(), "tax: Account");
    assert_contains(&book("<acc¦ounts/>").hover(), "ledger.ecore:5 accounts");
}
