//! Languages, transformations and Rust as processors, and what their failed tuples point at.

use std::sync::{Arc, Mutex};

use tracelight::report::{TestCase, UnjudgedCause};
use tracelight::{Files, MemoryFiles, Processor, RelationsResults, Selection};

use super::{FEWER, evaluable, judge, open, problems, searches, shop};
use crate::fixture::{self, assert_contains};

/// Cheaper by the dozen, but for a discount that is taken off twice. An order of none never ends.
const TILL: &str = r#"
--- till.dsl
name = till
ecore = till.emf
ale = till.ale
--- till.emf
@namespace(uri="urn:till", prefix="t") package till;
class Order { attr int count; }
--- till.ale
behavior till;
open class Order {
  Integer total;
  @main def void pay() {
    while (self.count = 0) { self.total := 0; }
    self.total := 10 * self.count;
    if (self.count >= 12) {
      self.total := self.total / 2;
    }
  }
}
--- orders/a.xmi
<t:Order xmlns:t="urn:till" count="1"/>
--- orders/b.xmi
<t:Order xmlns:t="urn:till" count="11"/>
--- orders/c.xmi
<t:Order xmlns:t="urn:till" count="12"/>
--- till.gotten
metamodel order "till.emf" models "orders"
input Features { context Order def: Count: Int = count }
output Features { Total: Int }
MetamorphicRelations { More = [Count(m1) < Count(m2) implies Total(m1) < Total(m2)] }
--- till.processor
processor Till { language "till.dsl" output { Total = total } }
"#;

/// The texts of the suspects that share the first rank.
fn first(results: &RelationsResults, processor: &str) -> Vec<String> {
    let ranking = results
        .ranking(processor, None)
        .unwrap()
        .ranking
        .into_iter();
    ranking
        .filter(|own| own.best == 1)
        .map(|own| own.element.text)
        .collect()
}

#[test]
fn failed_tuples_rank_the_statements_of_a_semantics() {
    let results = judge(fixture::files(TILL));
    assert_eq!(evaluable(&results), "ab+ ac+ bc-");
    assert_eq!(first(&results, "Till"), ["self.total := self.total / 2;"]);
    let ranking = results.ranking("Till", Some("tarantula")).unwrap().ranking;
    assert_eq!(
        ranking[0]
            .element
            .location
            .as_ref()
            .map(|own| (own.file.as_str(), own.line)),
        Some(("till.ale", 8))
    );
    assert!(
        ranking
            .iter()
            .any(|own| own.element.text == "operation Order.pay")
    );
}

#[test]
fn an_endless_run_costs_only_its_own_tuples_however_the_job_is_sliced() {
    let files = fixture::with(
        fixture::files(TILL),
        "--- orders/z.xmi\n<t:Order xmlns:t=\"urn:till\"/>",
    );
    let whole = judge(files.clone());
    assert_eq!(evaluable(&whole), "ab+ ac+ bc-");
    let lost = &whole.report().unjudged[0];
    assert_eq!(
        (lost.cause, lost.tuples, &lost.models[0][..]),
        (UnjudgedCause::Failure, 6, "orders/z.xmi")
    );
    assert_contains(&lost.problem.message, "200,000 fuel");
    let (mut job, mut slices) = (
        open(files)
            .start(&Selection::default(), Vec::new())
            .unwrap(),
        0,
    );
    while !job.advance(1000) {
        slices += 1;
    }
    let sliced = job.finish();
    assert!(slices > 100);
    assert_eq!(sliced.report(), whole.report());
    assert_eq!(sliced.ranking("Till", None), whole.ranking("Till", None));
}

#[test]
fn stimuli_carry_a_test_case_to_a_model_whose_elements_are_ranked() {
    let echo = r#"--- echo.fsm
machine Echo { initial Only state Only { on "a" / "a" -> Only  on "b" / "bb" -> Only } }
--- till.gotten
metamodel order "till.emf" models "orders"
input Features {
  context Order def: Count: Int = count
  context Order def: Word: String = if count < 12 then 'a' else 'b' endif
}
output Features { Length: Int }
MetamorphicRelations { Same = [Count(m1) < Count(m2) implies Length(m1) == Length(m2)] }
--- till.processor
processor Echo {
  language "fsm"
  model "echo.fsm"
  stimuli { set unprocessedString = $Word  run }
  output { Length = producedString.size() }
}"#;
    let results = judge(fixture::with(fixture::files(TILL), echo));
    assert_eq!(evaluable(&results), "ab+ ac- bc-");
    assert_eq!(first(&results, "Echo"), [r#"on "b" / "bb" -> Only"#]);
}

#[test]
fn a_feature_can_hold_whole_statements() {
    let files = changed(
        fixture::files(TILL),
        "till.gotten",
        "= count",
        "= count  context Order def: Twice: String = 'set total = ' + (2 * count).toString()",
    );
    let files = changed(
        files,
        "till.processor",
        "output",
        "stimuli { run; $Twice } output",
    );
    let totals = judge(files)
        .report()
        .runs
        .into_iter()
        .map(|own| own.outputs["Total"].clone());
    assert_eq!(
        serde_json::json!(totals.collect::<Vec<_>>()),
        serde_json::json!([2, 22, 24])
    );
}

#[test]
fn the_elements_of_a_follow_up_count_for_those_of_its_source() {
    let machines = r#"--- machines/m.fsm
machine M { initial S state S { first: on "a" / "a" -> S  second: on "b" / "b" -> S } }
--- machines/m/idle/1.fsm
machine M { initial S state Idle {} state S { first: on "a" / "x" -> S } }
--- m.gotten
metamodel machine "fsm" models "machines"
input Features { context FSM def: States: Int = ownedStates->size() }
output Features { Said: String }
MetamorphicRelations { Idle = [States(m1) < States(m2) implies Said(m1) == Said(m2)] }
--- m.processor
processor Run {
  language "fsm"  suspect model
  stimuli { set unprocessedString = "a"  run }
  output { Said = producedString }
}"#;
    let ranking = judge(fixture::files(machines))
        .ranking("Run", None)
        .unwrap()
        .ranking;
    let covered = |name| -> Vec<u32> {
        ranking
            .iter()
            .filter(|own| own.element.name.as_deref() == Some(name))
            .map(|own| own.ncf)
            .collect()
    };
    assert_eq!(["first", "second", "Idle"].map(covered), [[1], [0], [0]]);
}

#[test]
fn failed_tuples_rank_the_rules_of_a_transformation() {
    let files = shop();
    assert_eq!(problems(files.clone()), "");
    let results = judge(files.clone());
    assert_eq!(evaluable(&results), "ab+ cd-");
    assert_eq!(first(&results, "Shop2Site"), ["rule Logo"]);
    let has_brands = |own: tracelight::report::TupleResult| {
        own.text
            .contains(r#"{"old mill"}) == (Brands(c2) = {"old mill"}"#)
    };
    assert!(results.tuples(&Default::default()).any(has_brands));
    let mended = changed(
        files,
        "shop2site.atl",
        "Logo(s.brand)",
        "Logo(s.brand.toLower())",
    );
    let from_root = changed(
        mended,
        "shop.processor",
        "Image.allInstances()",
        "self.images",
    );
    let total = judge(from_root).report().total;
    assert_eq!((total.failed, total.unjudged), (0, 0));
}

fn changed(mut files: MemoryFiles, path: &str, old: &str, new: &str) -> MemoryFiles {
    let text = String::from_utf8(files.read(path).unwrap()).unwrap();
    assert_contains(&text, old);
    files.insert(path, text.replace(old, new));
    files
}

#[test]
fn a_mistake_in_a_processor_is_an_error_at_its_place() {
    for (right, wrong, error) in [
        ("= total", "= totl", "till.processor:1:55: "),
        ("Total =", "Totl =", "did you mean `Total`?"),
        (
            "language \"till.dsl\"",
            "",
            "either a `language` or a `transformation`",
        ),
        ("till.dsl", "fsm", "there is nothing to run"),
        (
            "output",
            "stimuli { set count = $Cont } output",
            "did you mean `Count`?",
        ),
        (
            "output",
            "stimuli { set cont = $Count } output",
            "till.processor:1:52: ",
        ),
        ("output", "outputs", "did you mean `output`?"),
    ] {
        assert_contains(
            &problems(changed(
                fixture::files(TILL),
                "till.processor",
                right,
                wrong,
            )),
            error,
        );
    }
    let shop = changed(shop(), "shop2site.atl", "OUT : Site", "OUT : Web");
    assert_contains(&problems(shop), "with `metamodel NAME \"PATH\"`");
}

/// It keeps the path of each model that it is given, and fails on uploads.
struct Spy(Arc<Mutex<Vec<String>>>);

impl Processor for Spy {
    fn name(&self) -> String {
        "Spy".into()
    }

    fn generate(&mut self, case: &TestCase) -> Result<String, String> {
        self.0.lock().unwrap().push(case.models[0].path.clone());
        Ok(case.models[0].text.clone())
    }

    fn execute(&mut self, input: &str) -> Result<String, String> {
        match input.contains("Upload") {
            true => Err("no uploads today".into()),
            false => Ok(input.matches("<tags").count().to_string()),
        }
    }

    fn features(&mut self, output: &str) -> Result<Vec<(String, String)>, String> {
        Ok(vec![
            ("Hits".into(), output.into()),
            ("Version".into(), "2".into()),
        ])
    }
}

#[test]
fn a_processor_in_rust_runs_each_test_case_once() {
    let files = searches(&format!(
        "{FEWER} Titled = [true implies Title(m1) == Title(m2)]"
    ));
    let (seen, mut selection) = (Arc::default(), Selection::default());
    selection.processors.push("Spy".into());
    let results = open(files)
        .start(&selection, vec![Box::new(Spy(Arc::clone(&seen)))])
        .unwrap()
        .finish();
    assert_eq!(
        (evaluable(&results).as_str(), seen.lock().unwrap().len()),
        ("ab+", 3)
    );
    let report = results.report();
    assert_eq!(report.processors[0].metadata["Version"], "2");
    let lost: Vec<_> = report
        .unjudged
        .iter()
        .map(|own| &own.problem.message)
        .collect();
    assert_eq!(
        lost[1..],
        [
            "`Title` has no value: the processor gave none",
            "no uploads today"
        ]
    );
}
