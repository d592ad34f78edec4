//! Ordinary models print clean, and odd ones with the smallest escape.

use tracelight_notation::Grammar;

use crate::reading::TURNSTILE;
use crate::{Language, MACHINES, SCRIPTS};

/// The text is how its own model prints.
#[track_caller]
fn is_stable(language: &mut Language, text: &str) {
    assert_eq!(language.reprint(text).trim_end(), text.trim_end());
}

#[test]
fn lays_text_out() {
    let text = "version 1.5;tags a.b.*,c;open record A likes A{var x=-1;}if(x){print-x,2;}else{}";
    let expected = "version 1.5;\ntags a.b.*, c;\nopen record A likes A {\n  var x = -1;\n}\n\
        if (x) {\n  print -x, 2;\n} else {}\n";
    assert_eq!(Language::scripts().reprint(text), expected);
}

#[test]
fn keeps_only_the_parentheses_that_matter() {
    let text =
        Language::scripts().reprint("print ((1 + 2)) * (3), (1 - 2) - (3 - (4 * 5)), -(1 + 2);");
    assert_eq!(text, "print (1 + 2) * 3, 1 - 2 - (3 - 4 * 5), -(1 + 2);\n");
}

#[test]
fn derives_a_notation() {
    let mut machines = Language::machines();
    let mut model = machines.read(&TURNSTILE.replace("Free", "\"Is free\""));
    machines.grammar = Grammar::derive(&machines.metamodel);
    let expected = r#"FSM Turnstile {
  initialState: Locked
  ownedStates: [
    State Locked {
      outgoingTransitions: [
        Transition { input: "coin", output: "open;", target: "Is free" }
      ]
    }
    State "Is free" {
      outgoingTransitions: [
        Transition shut { input: "push", output: "shut;", target: Locked }
      ]
    }
  ]
}
"#;
    assert_eq!(machines.print_in(&mut model, &mut ()), expected);
}

#[test]
fn escapes_say_what_the_grammar_cannot() {
    let machines = &mut Language::machines();
    is_stable(
        machines,
        "machine {\n  state A {\n    on \"\" -> @?\n  }\n} @{ currentState: A }",
    );
    is_stable(
        machines,
        "machine {\n  initial @\"//@ownedStates.1\"\n  state A\n  state A\n}",
    );
    is_stable(
        machines,
        "machine {\n  state A {\n    a: -> A\n    b: -> A\n  } @{ incomingTransitions: [b, a] }\n}",
    );
    is_stable(machines, "machine A {}\n\n@State B {}");
    is_stable(machines, "@?");
    let scripts = &mut Language::scripts();
    is_stable(
        scripts,
        "print @? + 1, @Unwritten { note: \"x\" } * 2, -@?;",
    );
    is_stable(scripts, "sensor @?; @{ name: \"two words\", pin: @? }");
}

#[test]
fn text_that_would_be_misread_is_escaped() {
    let scripts = &mut Language::scripts();
    let dangling = scripts.reprint("var a; if (1) @If { yes: Block {} } else {}");
    assert!(dangling.starts_with("var a;\n@If {"), "{dangling}");
    let shadowed = scripts.reprint("var a; sensor a; print @Sample { sensor: a }, a;");
    assert!(
        shadowed.ends_with("print @Sample { sensor: a }, a;\n"),
        "{shadowed}"
    );
}

#[test]
fn another_form_is_tried_before_an_escape() {
    let grammar = "Script: (statements+=Statement ';')*;
        Statement: {Variable} 'var' name=ID | {Sensor} 'sensor' name=ID | {Print} '?' values+=Atom;
        Atom returns Expression: {Read} variable=[Variable?] | {Sample} sensor=[Sensor]
          | {Sample} '$' <glue> sensor=[Sensor];";
    let mut language = Language::derived(SCRIPTS).with(grammar).unwrap();
    let text = language.reprint("var a; sensor a; sensor b; ? $a; ? $b;");
    assert!(text.ends_with("? $a;\n? b;\n"), "{text}");
}

#[test]
fn a_suffix_skips_the_elements_that_end_with_its_own() {
    let grammar = "Negation: '-' operand=Negation?;";
    let mut language = Language::derived(SCRIPTS).with(grammar).unwrap();
    is_stable(&mut language, "- - @{\n  operand: Number {}\n}");
    let mut language = Language::derived(MACHINES)
        .with("FSM: ownedStates+=State; State: name=ID;")
        .unwrap();
    is_stable(&mut language, "A @{} @{ name: \"M\" }");
}

#[test]
fn a_child_takes_the_rule_that_can_say_it() {
    let grammar = "Script: statements+=If;
        If: 'if' ('else' no=(ElseIf | Block))? <glue> '!';
        ElseIf returns Block: statements+=If;
        Block: '(' statements+=If* ')';";
    let mut language = Language::derived(SCRIPTS).with(grammar).unwrap();
    let text = language.reprint("if else (if else (if! if!)!)!");
    assert_eq!(text, "if else if else (if! if!)!!\n");
}

#[test]
fn a_name_gets_a_caret_only_where_it_would_be_a_keyword() {
    let machines = &mut Language::machines();
    is_stable(machines, "machine {\n  initial state\n  state state\n}");
    let grammar = "FSM: 'machine' ownedStates+=State*; State: 'skip' | name=ID;";
    let mut language = Language::derived(MACHINES).with(grammar).unwrap();
    is_stable(&mut language, "machine\n^skip\nskip");
}

#[test]
fn classes_of_one_name_are_told_apart_by_package() {
    let emfatic = r#"@namespace(uri="a", prefix="a") package outer;
        class Box { val inner.Box[*] boxes; }
        @namespace(uri="b", prefix="b") package inner { class Box {} }"#;
    let mut language = Language::derived(emfatic);
    is_stable(
        &mut language,
        "Box {\n  boxes: [\n    inner::Box {}\n  ]\n}",
    );
    let mut language = language.with("Box: 'box';").unwrap();
    is_stable(&mut language, "box\n\n@inner::Box {}");
}

#[test]
fn marks_and_look_aheads_serve_a_notation_without_braces() {
    let grammar = "FSM: 'machine' <indent> (!'end' ownedStates+=State)* <outdent> <blank> 'end';
        State: name=ID;";
    let mut language = Language::derived(MACHINES).with(grammar).unwrap();
    is_stable(&mut language, "machine\n  A\n  B\n\nend");
}

#[test]
fn xmi_files_that_link_to_each_other_survive() {
    let mut language = Language::machines();
    let xmi = |own: &str, other: &str| {
        format!(
            r#"<m:FSM xmlns:m="http://example.org/machines"><ownedStates name="{own}">
              <outgoingTransitions><target href="{other}#//@ownedStates.0"/></outgoingTransitions>
              <incomingTransitions href="{other}#//@ownedStates.0/@outgoingTransitions.0"/>
            </ownedStates></m:FSM>"#
        )
    };
    let file = language.sources.add("a.xmi", xmi("A", "b.xmi"));
    language.sources.add("b.xmi", xmi("B", "a.xmi"));
    let mut model = model::read_xmi(&mut language.sources, &language.metamodel, file).unwrap();
    let text = language.print_in(&mut model, &mut ());
    assert!(text.contains(r#"-> @"b.xmi#//@ownedStates.0""#), "{text}");
}
