//! Starting a language, and what `check` then says is missing.

use tracelight::report::Verdict;
use tracelight::{Files, MemoryFiles, new_language, scaffold};

use crate::fixture::{self, assert_contains, open, tests};

const LIFT: &str = "--- lift.emf
@namespace(uri='urn:lift', prefix='lift') package lift;
abstract class Named { attr String name; }
class Floor extends Named { val Sign sign; ref Floor[1] below; }
class Roof extends Floor { val Sign[*] masts; }
class Sign { attr boolean finished; op int execute(int times); }
class Lift extends Named { val Floor[+] floors; attr int load; }";

/// The files with their scaffold, and the paths of that.
fn scaffolded(fixture: &str, metamodel: &str) -> (MemoryFiles, Vec<String>) {
    let mut files = fixture::files(fixture);
    let added = scaffold(files.clone(), metamodel).unwrap_or_else(|error| panic!("{error}"));
    for (path, text) in &added {
        assert!(files.read(path).is_err(), "{path} would be replaced");
        files.insert(path, text.as_str());
    }
    (files, added.into_iter().map(|(path, _)| path).collect())
}

fn text(files: &MemoryFiles, path: &str) -> String {
    String::from_utf8(files.read(path).unwrap()).unwrap()
}

fn replace(files: &mut MemoryFiles, path: &str, old: &str, new: &str) {
    let text = text(files, path);
    assert_contains(&text, old);
    files.insert(path, text.replace(old, new));
}

fn passes(files: &MemoryFiles) -> bool {
    let tests = tests(&open(files.clone()));
    !tests.is_empty() && tests.iter().all(|test| test.verdict == Verdict::Pass)
}

fn diagnostics(files: &MemoryFiles) -> Vec<String> {
    let diagnostics = open(files.clone()).diagnostics();
    diagnostics.iter().map(ToString::to_string).collect()
}

#[test]
fn the_template_passes_and_the_fault_that_it_suggests_ranks_first() {
    let mut files = MemoryFiles::from_iter(new_language());
    assert!(passes(&files) && diagnostics(&files).is_empty());
    replace(
        &mut files,
        "castle.adventure",
        "south -> Hall",
        "south -> Cellar",
    );
    let ranking = open(files).test().unwrap().ranking(None).unwrap().ranking;
    assert_eq!(
        (ranking[0].element.class.as_str(), ranking[0].worst),
        ("Door", 1)
    );
}

#[test]
fn a_bare_metamodel_gets_a_model_and_a_test_and_lacks_only_steps() {
    let (mut files, added) = scaffolded(LIFT, "lift.emf");
    let expected = [
        "lift.dsl",
        "lift.ale",
        "lift-example.lift",
        "lift.tdl",
        "tracelight.json",
    ];
    assert_eq!(added, expected);
    assert_contains(&text(&files, "lift-example.lift"), "Lift lift1");
    assert_contains(&text(&files, "lift-example.lift"), "below: floor1");
    assert!(passes(&files));
    let [warning] = &diagnostics(&files)[..] else {
        panic!("{:?}", diagnostics(&files));
    };
    assert_contains(warning, "as in `@step def void execute_()`");
    replace(
        &mut files,
        "lift.ale",
        "def void execute_",
        "@step def void execute_",
    );
    assert_eq!(diagnostics(&files), [""; 0]);
    assert_eq!(tests(&open(files))[0].steps, 3);
}

#[test]
fn a_model_that_is_there_is_used_and_no_name_is_taken_twice() {
    let fixture = format!(
        "{LIFT}
--- lift.dsl
k3 = lift.Aspects
--- a.xmi
<other:Lift xmlns:other='urn:other'/>
--- broken.xmi
<lift:Lift xmlns:lift='urn:lift' lode='1'/>
--- models/top floor.lift
<lift:Roof xmlns:lift='urn:lift'><masts/></lift:Roof>"
    );
    let (files, added) = scaffolded(&fixture.replace("lift.emf", "a, b/l.emf"), "a, b/l.emf");
    assert_eq!(
        added,
        ["lift-2.dsl", "lift-2.ale", "lift-2.tdl", "tracelight.json"]
    );
    assert_contains(&text(&files, "tracelight.json"), "models/top floor.lift");
    assert!(passes(&files));
}

#[test]
fn awkward_metamodels_run_too() {
    for metamodel in [
        "package ale; class A { val EObject[*] any; val A[1] again; }",
        "package p; class A { val q.A[*] others; } package q { class A { id attr String code; } }",
        "package p; @'http://www.eclipse.org/emf/2002/Ecore/OCL'(big='self.n > 0')
         class A { attr int n; }",
    ] {
        let (files, _) = scaffolded(&format!("--- m.emf\n{metamodel}"), "m.emf");
        assert!(passes(&files), "{metamodel}");
    }
}

#[test]
fn what_cannot_be_a_language_is_refused_with_the_cause() {
    for (path, text, cause) in [
        (
            "m.emf",
            "package p; abstract class A {}",
            "has no class that a model could start with",
        ),
        ("m.emf", "package p; class A extends B {}", "m.emf:1:28"),
        ("m.xmi", "<a/>", "`m.xmi` is no metamodel"),
    ] {
        let error = scaffold(MemoryFiles::from_iter([(path, text)]), path).unwrap_err();
        assert_contains(&error.to_string(), cause);
    }
}

#[test]
fn the_lines_that_check_offers_mend_what_is_missing() {
    let events = "--- events.bi
BehavioralInterface Lift
  accepted event ride: parameters = [lift: Lift, to: Floor]
  exposed event arrived: parameters = [lift: Lift]";
    let (mut files, _) = scaffolded(&format!("{LIFT}\n{events}"), "lift.emf");
    files.insert(
        "lift.tdl",
        "test 'load' { set load = 3 send ride(to = floor1) check load = 3 }",
    );
    let said = diagnostics(&files).join("\n");
    let lines = [
        "@step @accepts(ride) def void ride(Floor to) { }",
        "@step @exposes(arrived) def void arrived() { }",
    ];
    for line in lines {
        assert_contains(&said, &format!("add `{line}` to `open class Lift`"));
        replace(
            &mut files,
            "lift.ale",
            "open class Lift {",
            &format!("open class Lift {{ {line}"),
        );
    }
    assert_contains(&said, "lift.tdl:1:19: warning: `load` is not `dynamic`");
    assert_contains(&said, "declare it as `@dynamic attr int load;`");
    replace(
        &mut files,
        "lift.emf",
        "attr int load;",
        "@dynamic attr int load;",
    );
    assert_eq!(diagnostics(&files), [""; 0]);
    assert!(passes(&files));
}
