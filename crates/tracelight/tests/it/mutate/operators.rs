//! Wodel programs and the generic operators.

use tracelight::MutationSetup;
use tracelight::report::{DiffKind, Mutant};

use super::{LIFT, SUM, finish, operated, report};
use crate::fixture::{self, assert_contains, assert_none, files, open, open_with};

/// For each mutant of a block, the lines of its diff that are added or removed.
fn changes(model: &str, commands: &str) -> Vec<String> {
    let workspace = operated(files(model), "exhaustive", &format!("it {{ {commands} }}"));
    let job = finish(&workspace, &MutationSetup::default());
    let lines = |mutant: &Mutant| {
        let lines = job.diff(mutant.id).unwrap().lines.into_iter();
        let lines = lines.filter_map(|line| match line.kind {
            DiffKind::Added => Some(format!("+{}", line.text.trim())),
            DiffKind::Removed => Some(format!("-{}", line.text.trim())),
            _ => None,
        });
        lines.collect::<Vec<_>>().join(" ")
    };
    job.report().mutants.iter().map(lines).collect()
}

#[test]
fn each_construct_makes_its_mutants() {
    let up = "t = select one Transition where {name = 'up'}";
    let cases = [
        (
            "modify one Transition with {^target = one State}",
            6,
            r#"+up: on "u" / "1" -> Low"#,
        ),
        (
            &*format!(
                "{up} s = select one State where {{self <> t -> ^target and
                 outgoingTransitions = null}} modify t with {{^target = s}}"
            ),
            1,
            "-> Roof",
        ),
        (
            "modify one Transition where {input in ['d', \"o\"]} with {output = 'x'}",
            2,
            r#""d" / "x""#,
        ),
        (
            "modify one Transition where {input = 'u' or input = 'd' and output =
             'none'} with {output = null}",
            1,
            r#"+up: on "u" -> High"#,
        ),
        (
            "modify one Transition where {^target.name is \"Roof\"} with {input = 7}",
            1,
            r#"on "7""#,
        ),
        (
            "modify one Transition where {^source->owningFSM->initialState = one State
             where {name = 'Roof'}} with {input = 7}",
            0,
            "",
        ),
        (
            "modify all Transition where {self is typed Transition} with {output = {z}}",
            1,
            r#""u" / "z""#,
        ),
        (
            "s = select one State t = select one Transition in s->incomingTransitions
             where {input <> 'u'} remove t",
            2,
            "-down",
        ),
        (
            "t = select one Transition in one State where {name = 'High'} remove t",
            2,
            "-down",
        ),
        (
            &*format!(
                "{up} modify one State where {{outgoingTransitions <> t}} with
                 {{outgoingTransitions = t}}"
            ),
            2,
            "+up",
        ),
        (
            &*format!("{up} modify t with {{swapref(^source, ^target)}}"),
            1,
            r#"+up: on "u" / "1" -> Low"#,
        ),
        (
            &*format!("{up} modify t with {{input = random-int, output = random-int(4, 5)}}"),
            1,
            r#"on "0" / "4""#,
        ),
        (
            &*format!("{up} modify t with {{input = other}}"),
            2,
            r#"+up: on "d""#,
        ),
        (
            &*format!("{up} clone t with {{name = 'again'}}"),
            1,
            r#"+again: on "u" / "1" -> High"#,
        ),
        (
            "deep clone one State where {name = 'Low'} with {name = 'Twin'}",
            1,
            "+state Twin { +up",
        ),
        (
            "clone one State where {name = 'Low'} with {name = 'Twin'}",
            1,
            "+state Twin",
        ),
        ("create State with {name = 'Pit'}", 1, "+state Pit"),
        (
            "s = select one State create Transition in s->outgoingTransitions with {^target = s}",
            3,
            "+-> Low",
        ),
        (
            "if = create Transition with {^target = one State where {name = 'Roof'}}
             modify one State with {outgoingTransitions = if}",
            3,
            "+-> Roof",
        ),
        (
            "remove one State where {name = 'Roof'} remove all Transition where {^target = null}",
            1,
            "-state Roof",
        ),
    ];
    let unmet = cases.into_iter().filter_map(|(commands, count, first)| {
        let found = changes(LIFT, commands);
        let is_right = found.len() == count && found.iter().take(1).all(|own| own.contains(first));
        (!is_right).then(|| format!("{commands}: {found:?}"))
    });
    assert_none(&unmet.collect::<Vec<_>>());
}

#[test]
fn an_operator_can_be_swapped_in_wodels_way_or_by_retyping() {
    let wodel = "a = select one Assignment where {value is typed Plus}
        left = select one Expression in a->value->left
        right = select one Expression in a->value->right
        new = create Minus with {left = left, right = right}
        modify a with {value = new}";
    let expected = ["-sum = sum + i; +sum = sum - i;", "-i = i + 1; +i = i - 1;"];
    assert_eq!(changes(SUM, wodel), expected);
    assert_eq!(changes(SUM, "retype one Plus as [Plus, Minus]"), expected);
    let unwrapped = changes(SUM, "n = select one Not replace n with n->expression");
    assert_eq!(unwrapped, ["-while (!(i > n)) { +while (i > n) {"]);
}

#[test]
fn errors_are_at_their_lines_and_stop_only_mutation() {
    let blocks = "a { remove one Stat } // error: there is no class `Stat` (did you mean `State`
        b { modify one State with {nme = 'x'} } // error: `State` has no feature `nme`
        c { modify s with {name = 'x'} } // error: there is no variable `s`
        d { remove one State->name } // error: an attribute, not a reference
        e { modify one Transition with {^target = one FSM} } // error: holds a `State`
        f { create State in one Transition } // error: cannot contain a `State`
        g { modify one State with {name = random-string(3, 1)} } // error: greater than
        h { remov one State } // error: did you mean `remove`
        i { remove one State }
        i { remove one State } // error: already an operator";
    let workspace = operated(files(LIFT), "2", blocks);
    let text = workspace.source("own.mutator").unwrap();
    assert_none(&fixture::unmet_marks(
        "own.mutator",
        text,
        &workspace.diagnostics(),
    ));
    let refusal = workspace
        .test()
        .unwrap()
        .start_mutation(&MutationSetup::default())
        .err();
    assert_eq!(refusal.unwrap().diagnostics.len(), 9);
    let literal = operated(
        files(SUM),
        "2",
        "a { modify one Member with {access = 'pubic'} }",
    );
    assert_contains(
        &literal.diagnostics()[0].to_string(),
        "is not a value of `AccessLevel`",
    );
}

#[test]
fn millions_of_mutants_are_sampled_by_the_seed() {
    let selections = "s = select one State ".repeat(14);
    let block = format!(
        "many {{ {selections} modify one Transition with {{output = random-string(8, 9)}} }}"
    );
    let workspace = operated(files(LIFT), "exhaustive", &block);
    let sample = |seed| {
        let mut setup = MutationSetup::default();
        (setup.seed, setup.limit) = (seed, 5);
        finish(&workspace, &setup).report()
    };
    let first = sample(1);
    assert_eq!(
        (first.mutants.len(), first.operators[0].sampled_from),
        (5, Some(3_u64.pow(15)))
    );
    assert_contains(
        &first.remarks[0],
        "a random sample: the operator `many` could make about 14,348,907",
    );
    assert!(first == sample(1) && first != sample(2));

    let few = operated(
        files(LIFT),
        "2",
        "a { modify one Transition with {^target = other} }",
    );
    let report = finish(&few, &MutationSetup::default()).report();
    assert_eq!(
        (report.mutants.len(), report.operators[0].sampled_from),
        (2, Some(6))
    );
}

#[test]
fn a_language_without_operators_gets_generic_ones() {
    let report = finish(&open(fixture::folder("ledger")), &MutationSetup::default()).report();
    assert!(report.killed > 0, "{report:?}");
    let generic = open_with(files(LIFT), |setup| {
        setup.operators = vec!["generic".into()]
    });
    let report = finish(&generic, &MutationSetup::default()).report();
    let made = report
        .operators
        .iter()
        .map(|own| (&*own.name, own.killed + own.survived));
    let expected = [
        ("FSM_initialState", 2),
        ("State_outgoingTransitions", 3),
        ("Transition_input", 6),
        ("Transition_output", 2),
        ("Transition_source", 6),
        ("Transition_target", 6),
    ];
    assert_eq!(made.filter(|own| own.1 > 0).collect::<Vec<_>>(), expected);
}

#[test]
fn a_block_that_would_fill_the_memory_is_given_up() {
    let report = report(LIFT, &"deep clone all State ".repeat(40));
    assert_contains(
        &report.remarks[0],
        "No mutant of the operator `it` was found",
    );
}
