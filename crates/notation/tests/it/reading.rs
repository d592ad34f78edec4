//! Text becomes elements with their places, or errors with theirs.

use crate::{Language, MACHINES, SCRIPTS, feature, instances, shown};

pub(crate) const TURNSTILE: &str = r#"machine Turnstile {
  initial Locked
  state Locked {
    on "coin" / "open;" -> Free
  }
  state Free {
    shut: on "push" / "shut;" -> Locked
  }
}
"#;

#[test]
fn elements_and_values_have_their_places() {
    let mut language = Language::machines();
    let model = language.read(TURNSTILE);
    let shut = instances(&model, "Transition")[1];
    assert_eq!(shown(&model, shut, "target"), "//@ownedStates.0");
    let text = |span: Option<_>| language.sources.text(span.unwrap());
    assert_eq!(
        text(model.span(shut)),
        r#"shut: on "push" / "shut;" -> Locked"#
    );
    let value = |name| text(model.value_span(shut, feature(&model, shut, name)));
    assert_eq!([value("output"), value("target")], ["\"shut;\"", "Locked"]);
    assert!(model.store.attached().map(|own| own.0).eq(0..5));
}

#[test]
fn layout_and_comments_do_not_matter() {
    let mut language = Language::machines();
    let saved = TURNSTILE
        .replace('\n', " // é\r\n")
        .replace("  ", "\t/* x */");
    assert_eq!(language.reprint(&saved), TURNSTILE);
}

#[test]
fn keywords_are_names_unless_reserved() {
    let model = Language::machines()
        .read("machine machine { initial état state état { on: -> on } state on }");
    assert_eq!(
        shown(&model, instances(&model, "Transition")[0], "name"),
        "\"on\""
    );
    let mut scripts = Language::scripts();
    assert_eq!(
        scripts.errors("var if;"),
        ["m:1:5: expected a name, found `if`"]
    );
    assert_eq!(scripts.reprint("var ^if;"), "var ^if;\n");
}

#[test]
fn actions_give_precedence_and_associativity() {
    let mut language = Language::scripts();
    let model = language.read("print 1 - 2 - 3 * 4;");
    let texts = instances(&model, "Binary").into_iter();
    let texts: Vec<_> = texts
        .map(|own| language.sources.text(model.span(own).unwrap()))
        .collect();
    assert_eq!(texts, ["1 - 2 - 3 * 4", "1 - 2", "3 * 4"]);
}

#[test]
fn text_replaces_a_constant_but_not_other_text() {
    let mut language = Language::scripts();
    let model = language.read("record A {} very shy open record B {}");
    let records = instances(&model, "Record").into_iter();
    let values: Vec<_> = records
        .map(|own| shown(&model, own, "mood") + &shown(&model, own, "open"))
        .collect();
    assert_eq!(values, ["eagerfalse", "shytrue"]);
    let errors = language.errors("calm very shy record A {}");
    assert_eq!(
        errors,
        ["m:1:6: `mood` is given twice, and holds one value"]
    );
}

#[test]
fn several_errors_are_reported_in_plain_words() {
    let text = "machine M {\n  stat A {\n    -> A\n  }\n  \
        state B {\n    on coin -> B\n    onn \"x\" -> B\n    on \"x\" ->\n  }\n}";
    let expected = [
        "m:2:3: expected `initial`, `final`, `input`, `state` or `}`, found `stat` \
         (did you mean `state`?)",
        "m:6:8: expected `:` or text in quotes, found `coin`",
        "m:7:9: expected `:`, found a string (did you mean `on` instead of `onn`?)",
        "m:9:3: expected the name of a state, found `}`",
    ];
    assert_eq!(Language::machines().errors(text), expected);
}

#[test]
fn errors_name_their_cause() {
    let mut language = Language::scripts();
    let mut only = |text| language.errors(text).join("\n");
    assert_eq!(
        only("print 1 + 2\nprint 3;"),
        "m:1:11: expected `,` or `;`, found `print`"
    );
    assert_eq!(
        only("var a;\ngoto end;"),
        "m:2:1: there is no `goto` in scripts"
    );
    assert_eq!(only("var \"a;"), "m:1:5: this string is never closed");
    assert_eq!(
        only("print 1 + ;"),
        "m:1:11: expected an expression, found `;`"
    );
    assert_eq!(only("goto a;\ngoto b;").lines().count(), 2);
    assert!(only("var “a”;").contains("use straight quotes"));
    assert!(only("print 99999999999999999999;").contains("fits in 64 bits"));
    assert!(only("print (1) @{};").contains("no element ends before this escape"));
    assert!(only("print @Numbr {};").contains("did you mean `Number`?"));
    assert!(only("print @Number { value: 1").contains("never closed"));
    assert!(Language::machines().errors("")[0].contains("expected `machine`, found the end"));
}

#[test]
fn the_derived_notation_reports_each_error() {
    let text =
        "FSM M {\n  initialStat: A\n  ownedStates: [\n    Stat A {}\n    Transition {}\n  ]\n}";
    let expected = [
        "m:2:3: `FSM` has no feature `initialStat` (did you mean `initialState`?)",
        "m:4:5: there is no class `Stat` (did you mean `State`?)",
        "m:5:5: expected a state for `ownedStates`, found a transition",
    ];
    let mut language = Language::derived(MACHINES);
    assert_eq!(language.errors(text), expected);
}

#[test]
fn nesting_has_a_limit_and_length_has_none() {
    let mut language = Language::scripts();
    let nested = |depth| format!("print {}1{};", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(language.reprint(&nested(255)), "print 1;\n");
    assert!(language.errors(&nested(20_000))[0].contains("limit of 256 levels"));
    let chain = format!("var a;\nprint a{};\n", " + a".repeat(10_000));
    assert_eq!(language.reprint(&chain), chain);

    let mut derived = Language::derived(SCRIPTS);
    let nested = |depth| "Block { statements: [".repeat(depth) + &"] }".repeat(depth);
    assert_eq!(derived.reprint(&nested(256)).matches("Block").count(), 256);
    assert!(derived.errors(&nested(5_000))[0].contains("limit of 256 levels"));
}

#[test]
fn alternatives_that_start_alike_are_parsed_once() {
    let grammar = "Block: '(' statements+=Block? ')' 'a' | '(' statements+=Block? ')' 'b';";
    let mut language = Language::derived(SCRIPTS).with(grammar).unwrap();
    let model = language.read(&("(".repeat(200) + &")b".repeat(200)));
    assert_eq!(model.store.element_count(), 200);
}

#[test]
fn matching_tells_tokens_of_one_terminal_apart() {
    let grammar = r#"
        Print: 'print' values+=Number (',' values+=Number)*;
        Number: matching "0[0-9]" INT error "`{}` is octal" | !matching "-" value=INT;"#;
    let mut language = Language::derived(SCRIPTS).with(grammar).unwrap();
    assert_eq!(language.reprint("print 0, 100"), "print 0, 100\n");
    assert_eq!(language.errors("print 1, 010"), ["m:1:10: `010` is octal"]);
    assert_eq!(language.errors("print -1").len(), 1);
}
