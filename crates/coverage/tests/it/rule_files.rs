use crate::kitchen::{Kitchen, SOUP, Test, recipe, ruleset};

/// Whether a file loads, and what is said of it.
fn load(text: &str) -> (bool, String) {
    let (rules, diagnostics) = Kitchen::new(&[("a.cov", text)]).rules("a.cov");
    (
        rules.is_some(),
        diagnostics.join("\n").replace("a.cov:", ""),
    )
}

#[test]
fn both_grammars_say_the_same() {
    let old = "DomainSpecificCoverage Old { Import metamodel 'Kitchen' /* any case */
        Context Taste { CoverageOfReferenced { reference ^condition },
                        CoverageOfReferenced { reference bad } },
        Context Group { CoverageByContent { containmentReference tasks multiplicity ALL } },
        Context Stir { CoverageOfReferenced { reference tools } },
        Context Tool { Ignore { ignoreSubtypes false } }, Context Recipe { Ignore { } },
        Context Stir { ConditionalIgnore { condition EXCLUSION containerType (Group, Taste) } }
    }";
    let new = ruleset(
        "context kitchen.Taste { covers condition, 'bad' description 'a // b' },
         context Group { covered when ALL tasks iscovered }, // A comment.
         context Stir { covers tools, covers tools },
         context Tool { ignore (subtypes false) }, context Recipe { ignore () },
         context \"Stir\" { ignoreif notContainedBy Group, Taste, ignoreif containedBy Recipe }",
    );
    let saved = format!(
        "\u{feff}{}",
        new.replace('\n', "\r\n\t").replace("A comment", "Été")
    );
    for text in [old, &new, &saved] {
        let test = Test::with_file(SOUP, text).run("boil taste serve");
        assert_eq!(
            test.statuses(),
            "taste salty serve bad knife | good garnish salt"
        );
    }
}

#[test]
fn imports_go_by_path_or_by_name_and_may_form_a_cycle() {
    let named = |name: &str, rest: &str| ruleset(rest).replace("Rules", name);
    for import in [
        r#"from "/shared/tools.cov""#,
        r#"from "platform:/resource/shared/tools.cov""#,
        r#"from "../shared/tools.cov", from "/shared/tools.cov""#,
        r#"with Tools::* from "/shared/tools.cov""#,
        r#"from "/root/shared/tools.cov""#,
        "with Tools::*",
        "Tools",
    ] {
        let own = format!("import ruleset {import} context Taste {{ {{ branch 'self.good' }} }}");
        let tools = "import ruleset Main context Stir { covers tools }";
        let mut kitchen = Kitchen::new(&[
            ("root/own/main.cov", &named("Main", &own)),
            ("root/own/unrelated.cov", "not a rule file"),
            ("root/shared/tools.cov", &named("Tools", tools)),
            ("a.xmi", &recipe("soup", SOUP)),
        ]);
        let (rules, diagnostics) = kitchen.rules("root/own/main.cov");
        assert_eq!(diagnostics, [""; 0], "{import}");
        let model = kitchen.model("a.xmi");
        let test = kitchen.test(model, 0, &rules.unwrap()).run("salt");
        assert!(test.statuses().starts_with("salt spoon |"), "{import}");
    }
}

#[test]
fn a_bad_rule_is_an_error_at_its_place() {
    for (contexts, expected) in [
        (
            "context Stri { }",
            "2:9: `kitchen` has no class `Stri` (did you mean `Stir`?)",
        ),
        (
            "context Stir { covers tols }",
            "2:23: `Stir` has no reference `tols` (did you mean `tools`?)",
        ),
        (
            "context Task { covers good }",
            "2:23: `Task` has no reference `good` (only its subclass `Taste` has one)",
        ),
        (
            "context Stir { covers name }",
            "2:23: `name` is an attribute of `Stir`, not a reference",
        ),
        (
            "context Stir { covered when ONE tools iscovered }",
            "2:33: `Stir` refers to its `tools`",
        ),
        (
            "context Stir { ignoreif containedBy Grop }",
            "2:37: `kitchen` has no class `Grop`",
        ),
        (
            "context Stir { when '???' ignore () }",
            "2:22: expected `self`",
        ),
        ("context Stir { { branch '???' } }", "2:26: expected `self`"),
        (
            "context Stir { covers tools, ignore () }",
            "2:30: this context both covers and ignores",
        ),
        (
            "context Stir { { branch else } }",
            "2:16: this rule has no explicit branch",
        ),
        (
            "context Stir { { branch 'self.next', branch else, branch else } }",
            "2:58: a rule can have only one",
        ),
        (
            "context Task { { branch 'self.a' } },\ncontext Stir { { branch 'self.b' } }",
            "3:16: two branch rules select the same `Stir` elements",
        ),
        (
            "context Group { covered when one tasks iscovered }",
            "2:30: expected `ONE`, `ALL` or `anyContent`, found `one` (did you mean `ONE`?)",
        ),
        (
            "import ruleset from 'b.cov'",
            "2:21: there is no file `b.cov`",
        ),
        (
            "import ruleset Rule",
            "2:16: no `.cov` file has a ruleset named `Rule` (did you mean `Rules`?)",
        ),
    ] {
        let (loads, said) = load(&ruleset(contexts));
        assert!(!loads && said.starts_with(expected), "{said}");
        assert_eq!(said.lines().count(), 1, "{said}");
    }
}

#[test]
fn rules_for_another_metamodel_name_both() {
    let (_, said) = load("ruleset R { import metamodel lift context Cabin { ignore () } }");
    assert_eq!(
        said,
        "1:30: these rules are for the metamodel `lift`, not for `kitchen`"
    );
}

#[test]
fn each_broken_context_is_reported() {
    let contexts = "context Stir { cover tools },\ncontext Tool { },\ncontext Taste { ignore }";
    let (_, said) = load(&ruleset(contexts));
    let places: Vec<_> = said.lines().map(|line| &line[..5]).collect();
    assert_eq!(places, ["2:16:", "4:24:"], "{said}");
}

#[test]
fn a_file_that_is_cut_short_is_an_error() {
    let text =
        ruleset("import ruleset Rules context Taste { when 'self.é' { branch 'self.bad' } }");
    assert!(load(&text).0);
    for (end, _) in text.char_indices() {
        let (loads, said) = load(&text[..end]);
        assert!(!loads && !said.is_empty(), "{}", &text[..end]);
    }
}

#[test]
fn rules_that_conflict_or_never_apply_give_warnings() {
    for (contexts, expected) in [
        (
            "context Task { ignore (subtypes false) }",
            "`Task` is abstract",
        ),
        (
            "context Tool { covered when anyContent iscovered }",
            "`Tool` contains nothing",
        ),
        (
            "context Tool { ignoreif containedBy Group }",
            "no `Tool` can stand directly in `Group`",
        ),
        (
            "context Sense { covers inner }",
            "no step and no other rule covers any `Sense`",
        ),
        (
            "context Recipe { covered when ONE tools iscovered }",
            "these contents of `Recipe`",
        ),
        (
            "context Stir { covers tools }, context Tool { ignore () }",
            "every `Tool` is ignored",
        ),
        (
            "context Group { covered when ALL iscovered, covered when ONE iscovered }",
            "just one",
        ),
    ] {
        let (loads, said) = load(&ruleset(contexts));
        assert!(
            loads && said.contains("warning: ") && said.contains(expected),
            "{said}"
        );
        assert_eq!(said.lines().count(), 1, "{said}");
    }
    let sound = "context Sense { covers inner }, context Taste { covers condition },
        context Stir { covers tools }, context Tool { ignore (subtypes false) }";
    assert_eq!(load(&ruleset(sound)), (true, String::new()));
}
