//! In the files of a language.

use tracelight::{Files, MemoryFiles};

use super::{Typed, typed};
use crate::fixture::{self, assert_contains};

/// An example with a copy of its language.
pub(super) fn copy(language: &str, example: &str) -> MemoryFiles {
    let (mut files, folder) = (
        fixture::example(example),
        format!("../languages/{language}"),
    );
    for name in fixture::names(&folder)
        .iter()
        .filter(|name| name.contains('.'))
    {
        files.insert(name, fixture::read(&format!("{folder}/{name}")));
    }
    files.insert(
        "tracelight.json",
        format!("{{\"version\": 1, \"language\": \"{language}.dsl\"}}"),
    );
    files
}

/// With the first occurrence of some text replaced.
#[track_caller]
fn edited(files: MemoryFiles, path: &str, old: &str, new: &str) -> Typed {
    let text = String::from_utf8(files.read(path).unwrap()).unwrap();
    assert_contains(&text, old);
    typed(files, path, &text.replacen(old, new, 1))
}

#[track_caller]
fn fsm(extension: &str, old: &str, new: &str) -> Typed {
    edited(
        copy("fsm", "fsm/turnstile"),
        &format!("fsm.{extension}"),
        old,
        new,
    )
}

#[track_caller]
fn arduino(path: &str, old: &str, new: &str) -> Typed {
    edited(copy("arduino", "arduino/alarm"), path, old, new)
}

fn in_fire(statements: &str) -> Typed {
    fsm("ale", "machine.currentState := self.target;", statements)
}

#[test]
fn ale_is_completed_by_its_types_beside_errors() {
    in_fire("self.nonsense(;\nself.¦").offers("input target fire eContainer log", "currentState");
    in_fire("for (s in machine.ownedStates) { if (s.¦")
        .offers("choose outgoingTransitions", "fire");
    in_fire("State s := machine.ownedStates->select(a | a.name.¦").offers("toUpper", "name");
    in_fire("if (true) { int gone := 1; } int kept := 2;\n¦")
        .offers("kept machine self while State", "gone input");
    in_fire("int n := switch (1) { case 1: self.¦").offers("target", "self");
    in_fire("State.¦").offers("create allInstances", "name");
    fsm(
        "ale",
        "open class State {",
        "open class State {\n Oops a;\n int visits;\n def void b() { self.¦ }",
    )
    .offers("visits b", "a");
}

#[test]
fn ale_offers_classes_annotations_and_events() {
    assert_eq!(
        fsm("ale", "open class State", "open class ¦").usual(),
        "FSM State Transition"
    );
    fsm("ale", "@main", "@¦").offers("step main accepts", "State");
    arduino("hardware.ale", "@accepts(button_pressed)", "@accepts(¦)")
        .offers("button_released", "pin_level_changed");
}

#[test]
fn hover_in_ale_leads_to_operations_features_and_variables() {
    let choose = fsm("ale", ".choose(self)", ".cho¦ose(self)").hover();
    assert_contains(
        &choose,
        "choose: (machine: FSM): Boolean | An operation of `State`.",
    );
    assert_contains(&choose, "| Fires the one transition that fits");
    assert_contains(
        &in_fire("self.out¦put;").hover(),
        "| What it writes. | fsm.emf:",
    );
    let variable = in_fire("if (true) { int n; }\nString n;\nn := n;\nn¦.log();").hover();
    let line = |hover: &str| {
        hover
            .rsplit(':')
            .next()
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .parse::<u32>()
            .unwrap()
    };
    assert_contains(&variable, "n: String");
    assert_eq!(line(&variable), line(&in_fire("machi¦ne;").hover()) + 3);
}

#[test]
fn a_built_in_file_is_explained_too() {
    let workspace = fixture::open(fixture::example("fsm/turnstile"));
    let offset = fixture::read("../languages/fsm/fsm.ale")
        .find("initialState")
        .unwrap();
    let explanation = workspace
        .explain("<built-in>/fsm/fsm.ale", offset as u32)
        .unwrap();
    assert_eq!(
        explanation.word.definition.unwrap().file,
        "<built-in>/fsm/fsm.emf"
    );
}

#[test]
fn emfatic_offers_keywords_types_and_opposites() {
    let member = |text: &str| {
        fsm(
            "emf",
            "class State {",
            &format!("class State {{\n  ref Nothing n;\n  {text}"),
        )
    };
    member("¦").offers("attr val ref", "class State");
    assert_eq!(member("ref ¦").usual(), "FSM State Transition");
    member("attr ¦").offers("String int", "State");
    assert_eq!(member("ref Transition[*]#¦").usual(), "source target");
    assert_contains(
        &member("ref Trans¦ition t;").hover(),
        "Transition: class | A kind of element.",
    );
    assert_eq!(
        fsm("emf", "class State {", "class State extends ¦ {").usual(),
        "FSM State Transition"
    );
}

#[test]
fn ecore_offers_its_own_features_and_the_classes_of_the_file() {
    let ecore = |old, new| edited(fixture::folder("ledger"), "ledger.ecore", old, new);
    ecore("eType=\"#//Entry\"", "eType=\"¦\"").offers("#//Account #//Standing EString", "");
    ecore(" containment=", " ¦ containment=").offers("eOpposite lowerBound", "abstract");
    assert_contains(
        &ecore("#//Entry", "#//En¦try").hover(),
        "ledger.ecore:21 Entry",
    );
}

#[test]
fn a_grammar_offers_features_rules_and_classes() {
    fsm("grammar", "'state' name=NAME", "'state' ¦")
        .offers("outgoingTransitions Transition", "input");
    fsm("grammar", "name=NAME ('{'", "name=¦ ('{'").offers("NAME State", "name");
    assert_eq!(
        fsm("grammar", "target=[State]", "target=[¦]").usual(),
        "FSM State Transition"
    );
    assert_contains(
        &fsm("grammar", "+=Transition", "+=Trans¦ition").hover(),
        "Transition: rule",
    );
    assert_contains(
        &arduino("arduino.grammar", "iteration=", "iter¦ation=").hover(),
        "of `Repeat`",
    );
}

#[test]
fn the_other_files_offer_what_they_name() {
    let cov = |old, new| arduino("arduino.cov", old, new);
    assert_eq!(cov("ONE sketches", "ONE ¦").usual(), "boards sketches");
    cov("context Pin", "context ¦").offers("Pin Module", "covers");
    cov("\"self.elseBlock <> null\"", "\"self.¦\"").offers("elseBlock condition", "boards");
    arduino("arduino.bi", "Sketch]", "¦").offers("Sketch Pin", "accepted");
    assert_contains(
        &arduino("arduino.bi", "button_pressed", "button_¦pressed").hover(),
        "hardware.ale:",
    );
    assert_eq!(fsm("dsl", "fsm.ale", "¦").usual(), "fsm.ale");
    assert_contains(&fsm("dsl", "fsm.emf", "fsm.¦emf").hover(), "fsm.emf:1");
    assert_contains(&fsm("dsl", "ale =", "a¦le =").hover(), "The semantics");
    fsm("view", "from: source", "from: source.¦").offers("owningFSM", "input");
    fsm("view", "from: source", "¦").offers("from label", "source");
}
