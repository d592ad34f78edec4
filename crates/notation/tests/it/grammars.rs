//! What is wrong with a grammar is reported at its line.

use crate::{Language, MACHINES, SCRIPTS};

fn errors(grammar: &str) -> Vec<String> {
    Language::derived(SCRIPTS)
        .with(grammar)
        .err()
        .unwrap_or_default()
}

#[track_caller]
fn refuses(grammar: &str, expected: &str) {
    let errors = errors(grammar);
    assert!(
        errors.len() == 1 && errors[0].contains(expected),
        "{errors:#?}"
    );
}

#[test]
fn unknown_names_get_suggestions() {
    refuses(
        "Script:\n statements+=Blok; Block: '{}';",
        "g:2:14: there is no rule `Blok` (did you mean `Block`?)",
    );
    refuses(
        "Script: statement+=Block; Block: 'b';",
        "no feature `statement` (did you mean `statements`?)",
    );
    refuses(
        "S returns Scrip: 's';",
        "no class `Scrip` (did you mean `Script`?)",
    );
    refuses("Scrip: 's';", "no class `Scrip` (did you mean `Script`?)");
    refuses(
        "Record: mood=Mood; enum Mood: clam;",
        "no literal `clam` (did you mean `calm`?)",
    );
    refuses("Record: 'r' {mood=eagr};", "did you mean `eager`?");
    refuses("Record: 'r' <newlin>;", "did you mean `newline`?");
}

#[test]
fn assignments_must_fit_their_features() {
    refuses("Number: value=STRING;", "so it cannot take text");
    refuses("Record: name?='r';", "so it cannot take `?=`");
    refuses(
        "Record: 'r' base=Record;",
        "`base` refers to `Record`, so it cannot take the rule `Record` (assign `[Record]`)",
    );
    refuses(
        "Record: fields+=[Variable];",
        "`fields` contains `Variable`",
    );
    refuses(
        "Record: fields+=Number; Number: value=INT;",
        "cannot take the rule `Number`",
    );
    refuses("Record: base=[Sensor];", "cannot take `[Sensor]`");
    refuses(
        "Record: friends=[Record];",
        "holds many values (write `friends+=`)",
    );
    refuses("Record: 'r' ID;", "this value is not kept anywhere");
    refuses("Statement: 's';", "`Statement` is abstract");
    refuses("Record: {Sensor} 's';", "`Sensor` is not a subclass");
    refuses(
        "R returns Record: Record name=ID; Record: 'r';",
        "the element of another rule",
    );
    refuses(
        "Statement: Record Record; Record: 'r';",
        "already has its element",
    );
    let errors = Language::derived(MACHINES)
        .with("State: owningFSM=[FSM];")
        .err()
        .unwrap();
    assert!(errors[0].contains("is the container"), "{errors:?}");
}

#[test]
fn parsing_must_end() {
    refuses(
        "Binary: left=E '+'; E returns Expression: Binary;",
        "`Binary` starts with itself",
    );
    refuses(
        "Block: 'b'? statements+=Block;",
        "`Block` starts with itself",
    );
    refuses(
        "Script: statements+=Block*; Block: 'b'?;",
        "g:1:9: this can match no text",
    );
    refuses(
        "Block: A; fragment A: 'a' A?;",
        "the fragment `A` contains itself",
    );
    refuses("// nothing", "this grammar has no rule");
}

#[test]
fn each_broken_rule_is_reported() {
    assert_eq!(errors("Script: (;\nBlock: 'b'\nRecord: [;").len(), 3);
}

#[test]
fn huge_grammars_meet_a_limit() {
    let deep = format!("Block: {}'b'{};", "('a' ".repeat(5000), ")?".repeat(5000));
    refuses(&deep, "limit of 256 levels");
    let doubling: String = (0..40)
        .map(|n| format!("fragment F{n}: F{0} F{0};", n + 1))
        .collect();
    assert!(errors(&format!("Block: F0; {doubling} fragment F40: 'b';"))[0].contains("limit"));
}

#[test]
fn gives_tokens_and_keywords_for_highlighting() {
    let grammar = Language::machines().grammar;
    let text = "a->b // c";
    let words = grammar.tokens(text).into_iter();
    let words: Vec<_> = words
        .map(|own| &text[own.start as usize..own.end as usize])
        .collect();
    assert_eq!(words, ["a", "->", "b", "// c"]);
    assert!(grammar.is_keyword("state") && !grammar.is_keyword("->") && !grammar.is_keyword("a"));
    assert!(Language::derived(MACHINES).grammar.is_keyword("State"));
}

#[test]
fn matching_needs_a_regular_expression_and_takes_no_text() {
    refuses("Block: matching '[' 'b';", "this is no regular expression");
    refuses("Block: (matching 'b')* 'b';", "no text");
}
