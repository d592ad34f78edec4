//! Running transformations, and generating their inputs.

use std::collections::BTreeSet;
use std::fs;

use serde_json::json;

use crate::lab::{Lab, column, has};

const BOXES: &str = r#"@namespace(uri="a", prefix="a") package a;
    class Box { attr String name; attr int size; }"#;

const SHRINK: &str = "module Shrink; create OUT : A from IN : A;
helper def : steps(n : Integer) : Integer = if n = 0 then 0 else thisModule.steps(n - 1) + 1 endif;
rule Box {
  from s : A!Box
  to t : A!Box (name <- s.name, size <- 100 div thisModule.steps(s.size))
}
";

fn boxes() -> Lab {
    let input = |name, size| format!("\n<a:Box xmlns:a='a' name='{name}' size='{size}'/>");
    (Lab::empty().with("A.emf", BOXES).with("t.atl", SHRINK))
        .with("inputs/endless.xmi", input("e", -1))
        .with("inputs/fine.xmi", input("f", 5))
        .with("inputs/torn.xmi", "<a:Box xmlns:a='a'")
        .with("inputs/zero.xmi", input("z", 0))
}

fn names(lab: &Lab, folder: &str) -> BTreeSet<String> {
    let entries = fs::read_dir(lab.path(folder)).unwrap();
    (entries.map(|own| own.unwrap().file_name().into_string().unwrap())).collect()
}

#[test]
fn one_input_goes_to_a_file_or_to_the_standard_output() {
    let lab = boxes().with("other/Any.emf", BOXES.replace("int", "long"));
    let shown = lab.run("transform t.atl --in inputs/fine.xmi", 0).out;
    has(&shown, &["<?xml", r#"name="f" size="20"/>"#]);
    let line = "transform t.atl --metamodel A=other/Any.emf --in inputs/fine.xmi --out new/f.xmi";
    has(&lab.run(line, 0).out, &["1 element", "Wrote new/f.xmi"]);
    assert_eq!(lab.read("new/f.xmi"), shown);
}

#[test]
fn a_metamodel_that_the_module_does_not_name_is_reported() {
    let line = "transform t.atl --metamodel a=A.emf --in inputs/fine.xmi";
    let warned = boxes().run(line, 0).err;
    has(&warned, &["has no metamodel `a`", "did you mean `A`?"]);
}

#[test]
fn every_input_of_a_large_folder_is_run() {
    let lab = Lab::empty().with("A.emf", BOXES).with("t.atl", SHRINK);
    let input = "<a:Box xmlns:a='a' size='1'/>";
    let lab = (0..20_001).fold(lab, |lab, own| {
        lab.with(&format!("inputs/{own}.xmi"), input)
    });
    let report = lab.json("transform --out out", 0);
    assert_eq!(report["runs"].as_array().unwrap().len(), 20_001);
}

#[test]
fn a_failing_input_fails_alone() {
    let lab = boxes();
    let report = lab.json("transform --out out", 2);
    assert_eq!(names(&lab, "out"), ["fine.xmi".to_owned()].into());
    let errors = column(&report["runs"], "errors");
    assert_eq!(errors[1], json!([]));
    assert_eq!(errors[2][0]["location"]["file"], "inputs/torn.xmi");
    let (endless, zero) = (&errors[0][0], &errors[3][0]);
    has(
        endless["message"].as_str().unwrap(),
        &["the rule `Box` fails on Box e", "100,000"],
    );
    assert_eq!(endless["location"]["line"], 2);
    assert_eq!(
        zero["message"],
        "the rule `Box` fails on Box z: division by zero"
    );
    assert_eq!(zero["location"]["line"], 5);
    let element = &zero["notes"][0]["location"];
    assert_eq!(element["file"], "inputs/zero.xmi");
    assert_eq!(element["line"], 2);
    let run = lab.run("transform --fuel 5000", 2);
    has(
        &run.out,
        &["limit of 5,000 fuel", "1 of 4 inputs; 3 failed"],
    );
}

#[test]
fn a_failed_run_leaves_the_output_as_it_was() {
    let lab = boxes().with("old.xmi", "old");
    let before = names(&lab, "");
    for out in ["old.xmi", "new.xmi", "folder/new.xmi"] {
        lab.run(&format!("transform --in inputs/zero.xmi --out {out}"), 2);
    }
    assert_eq!((names(&lab, ""), &*lab.read("old.xmi")), (before, "old"));
    let run = lab.run("transform --in inputs/fine.xmi --out inputs/fine.xmi", 2);
    has(&run.err, &["is one of the files that were read"]);
}

#[test]
fn an_undeclared_metamodel_is_a_static_error_at_its_name() {
    let lab = boxes().with("t.atl", SHRINK.replace("from s : A!", "from s : Bee!"));
    for line in ["check t.atl", "transform --in inputs/fine.xmi --out o.xmi"] {
        let error = &lab.json(line, 2)["diagnostics"][0];
        assert_eq!(error["message"], "the module declares no metamodel `Bee`");
        let place = ["line", "column", "start", "end"].map(|own| error["location"][own].as_u64());
        let [line, column, start, end] = place.map(Option::unwrap);
        assert_eq!((line, column, end - start), (4, 12, 3));
    }
    assert!(!lab.path("o.xmi").exists());
}

#[test]
fn several_models_go_by_their_names() {
    let module = "module M; create X : A, Y : A from P : A, Q : A;
        rule R { from p : A!Box in P, q : A!Box in Q
          to x : A!Box in X (name <- p.name + q.name), y : A!Box in Y (size <- q.size) }";
    let lab = boxes().with("t.atl", module);
    let inputs = "transform --in Q=inputs/fine.xmi --in P=inputs/zero.xmi";
    lab.run(&format!("{inputs} --out Y=y.xmi --out X=x.xmi"), 0);
    has(&lab.read("x.xmi"), &[r#"name="zf""#]);
    has(&lab.read("y.xmi"), &[r#"size="5""#]);
    let run = lab.run(&format!("{inputs} --out both.xmi"), 2);
    has(&run.err, &["does not say which target model"]);
    let run = lab.run("transform --in inputs/fine.xmi", 2);
    has(&run.err, &["no file is given for the model `Q`"]);
}

#[test]
fn an_input_of_the_wrong_metamodel_is_named() {
    let lab = Lab::empty();
    lab.run("new atl/uml2er .", 0);
    lab.run("transform --in inputs/library.xmi --out er.xmi", 0);
    let run = lab.run("transform --in er.xmi", 2);
    has(&run.err, &["a model of `SimpleUml`, and this is of `ER`"]);
}

/// Required and bounded features, opposites, IDs, an abstract class, recursion and an invariant.
const SCHOOL: &str = r#"@namespace(uri="s", prefix="s")
package s;
enum Level { low = 0; high = 1; }
class School { val Person[2..*]#school people; val Room[1..3] rooms; val Unit unit; }
abstract class Person { id attr String[1] code; ref School[1]#people school; }
class Teacher extends Person { ref Pupil[*]#tutor pupils; ref Teacher boss; attr Level[1] level; }
class Pupil extends Person { ref Teacher[1]#pupils tutor; attr int[2..3] marks; }
@"http://www.eclipse.org/emf/2002/Ecore"(constraints="roomy")
@"http://www.eclipse.org/emf/2002/Ecore/OCL/Pivot"(roomy="self.seats > 4")
class Room { attr int[1] seats; }
class Unit { val Unit[*] parts; }
"#;

const VALID: &str = "module Valid; create OUT : S from IN : S;
helper context S!Teacher def : depth : Integer =
  if self.boss.oclIsUndefined() then 0 else self.boss.depth + 1 endif;
rule School { from s : S!School do { Sequence{
  s.people->size() >= 2, s.rooms->size() >= 1, s.rooms->size() <= 3,
  s.people->isUnique(p | p.code), s.rooms->forAll(r | r.seats > 4),
  S!Teacher.allInstances()->forAll(t | t.depth >= 0),
  S!Pupil.allInstances()->forAll(p | p.tutor.pupils->includes(p)
    and p.marks->size() >= 2 and p.marks->size() <= 3)
}->excludes(false).debug(''); } }";

#[test]
fn generated_models_keep_their_metamodel() {
    let lab = Lab::empty().with("S.emf", SCHOOL).with("t.atl", VALID);
    lab.run("generate S.emf --count 25 --size 40 --out inputs", 0);
    let outputs = column(&lab.json("transform", 0)["runs"], "output");
    assert_eq!(outputs, json!(vec![["true"]; 25]));
    let all: String = (names(&lab, "inputs").iter())
        .map(|own| lab.read(&format!("inputs/{own}")))
        .collect();
    for part in ["s:Teacher", "s:Pupil", "<parts", "boss=", "\"high\""] {
        has(&all, &[part]);
    }
    let lines = |name: &str| lab.read(&format!("inputs/{name}.xmi")).lines().count();
    assert!(lines("001") < 15 && lines("025") > 40);
}

#[test]
fn a_seed_gives_the_same_models_in_files_and_in_memory() {
    let lab = Lab::empty();
    lab.run("new atl/uml2er .", 0);
    let model = |flags: &str| lab.run(&format!("generate SimpleUml.emf {flags}"), 0).out;
    assert_eq!(model("--seed 7"), model("--seed 7"));
    assert_ne!(model("--seed 7"), model("--seed 8"));
    has(&model("--root-class Class"), &["<SimpleUml:Class "]);
    model("--count 3 --seed 7 --out made");
    lab.run("transform --in made --out a", 0);
    lab.run("transform --generate 3 --seed 7 --out b", 0);
    assert_eq!(lab.read("a/003.xmi"), lab.read("b/003.xmi"));
    let again = lab.run("generate SimpleUml.emf --count 3 --out made", 2);
    has(&again.err, &["is already there, so nothing was written"]);
}

#[test]
fn what_cannot_be_generated_is_explained() {
    for (classes, flags, cause) in [
        ("abstract class A {}", "--size 5", "no class of `m` can be"),
        ("class A { val A[1] a; }", "--size 5", "can be the root"),
        (
            "class Apple {}",
            "--root-class Aple",
            "did you mean `Apple`",
        ),
        ("class A {}", "--size 9999999", "limit of 1,000,000"),
        ("class A {}", "--count 2", "name a folder with `--out`"),
        (
            "class A { ref B[1] b; } abstract class B {}",
            "--size 1",
            "within the bounds of `A.b`",
        ),
    ] {
        let lab = Lab::empty().with("m.emf", format!("package m; {classes}"));
        let run = lab.run(&format!("generate m.emf {flags}"), 2);
        has(&run.err, &[cause]);
    }
}
