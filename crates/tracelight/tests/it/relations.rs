//! Metamorphic relations. Most cases are about a toy domain of searches, with recorded outputs.

mod assist;
mod follow_ups;
mod processors;
mod programs;
mod recorded;

use tracelight::report::{Outcome, Pairs};
use tracelight::{
    MemoryFiles, Relations, RelationsResults, RelationsSetup, Selection, TupleFilter,
};

use crate::fixture::{self, assert_contains};

const SEARCHES: &str = r#"
--- site/model/search.emf
@namespace(uri="urn:search", prefix="s") package search;
class Session { attr String user; val Request[1] request; val Tag[*] tags; }
abstract class Request {}
class Query extends Request { attr String words; attr int most; attr Order order; attr boolean safe; }
class Upload extends Request { attr String title; }
class Tag { attr String name; }
enum Order { date = 3; rating = 5; }
--- site/model/cases/a.model
<s:Session xmlns:s="urn:search" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" user="Zoë">
<request xsi:type="s:Query" words="cat" most="10" safe="true"/><tags name="x"/><tags name="y"/></s:Session>
--- site/model/cases/b.model
<s:Session xmlns:s="urn:search" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" user="Zoë">
<request xsi:type="s:Query" words="cat" most="5" order="rating" safe="true"/><tags name="y"/></s:Session>
--- site/model/cases/c.model
<s:Session xmlns:s="urn:search" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
<request xsi:type="s:Upload" title="dog"/></s:Session>
--- tracelight.json
{ "relations": "site/src/search.gotten", "root": ".", "outputs": ["runs.csv"] }
--- runs.csv
processor,search,Hits,Title,Cached,Found
Live,site/model/cases/a.model,10.5,"Cats, 1",true,[u; v]
Live,site/model/cases/b.model,10,"Cats, 1",false,[v]
Live,site/model/cases/c.model,0,Dog,false,[]
"#;

const PROGRAM: &str = "site/src/search.gotten";

/// All of the program but its relations.
const FEATURES: &str = r#"metamodel search "/site/model/search.emf" with m1, m2
models "/site/model/cases"
search input Features {
  context Session def: IsQuery: Boolean = request.oclIsTypeOf(Query)
  context Session def: Tags: Set = tags
  context Query def: Most: Int = most
  context Query def: Order: Int = order
  context Query def: Words: String = words
}
output Features { Hits : Long  Title : String  Cached : Boolean  Found : Set }
Processor { Name: String  Version: String }
"#;

fn searches(relations: &str) -> MemoryFiles {
    let mut files = fixture::files(SEARCHES);
    files.insert(
        PROGRAM,
        format!("{FEATURES}MetamorphicRelations {{\n{relations}\n}}"),
    );
    files
}

/// The example's transformation makes two logos of a brand that is spelt in two ways.
fn shop() -> MemoryFiles {
    let relations = r#"--- tracelight.json
{ "relations": "shop.gotten" }
--- shop.gotten
metamodel catalogue "Shop.emf" with c1, c2 models "catalogues"
input Features {
  context Shelf def: Items: Int = items->size()
  context Shelf def: Brands: Set = items->select(brand <> null).brand.toLowerCase()
}
output Features { Pages: Int  Images: Int }
MetamorphicRelations {
  R = [Brands(c1) == Brands(c2) and Items(c1) < Items(c2)
    implies Images(c1) == Images(c2) and Pages(c1) < Pages(c2)]
}
--- shop.processor
processor Shop2Site {
  transformation "shop2site.atl"
  output { Pages = Page.allInstances()->size()  Images = Image.allInstances()->size() }
}"#;
    let mut files = fixture::with(fixture::example("atl/shop"), relations);
    let (plain, lower, upper) = ("", "brand='old mill'", "brand='OLD MILL'");
    for (name, brands) in [
        ("a", &[plain][..]),
        ("b", &[plain; 2]),
        ("c", &[lower]),
        ("d", &[lower, upper]),
    ] {
        let items: Vec<String> = brands
            .iter()
            .map(|own| format!("<items price='1' {own}/>"))
            .collect();
        let shelf = format!("<shelves>{}</shelves>", items.concat());
        files.insert(
            &format!("catalogues/{name}.xmi"),
            format!("<s:Catalogue xmlns:s='urn:tracelight:shop'>{shelf}</s:Catalogue>"),
        );
    }
    files
}

fn open(files: MemoryFiles) -> Relations {
    let mut setup = RelationsSetup::default();
    setup.fuel = Some(200_000);
    Relations::open(files, &setup)
}

fn judge_with(files: MemoryFiles, change: impl FnOnce(&mut Selection)) -> RelationsResults {
    let mut selection = Selection::default();
    change(&mut selection);
    let job = open(files).start(&selection, Vec::new());
    job.unwrap_or_else(|error| panic!("{error}")).finish()
}

fn judge(files: MemoryFiles) -> RelationsResults {
    judge_with(files, |_| {})
}

fn problems(files: MemoryFiles) -> String {
    let all = open(files).diagnostics();
    all.iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join("\n")
}

/// The evaluable tuples by the stems of their models, with `+` if they pass and `-` if they fail.
fn evaluable(results: &RelationsResults) -> String {
    let mut filter = TupleFilter::default();
    filter.outcomes = vec![Outcome::Passed, Outcome::Failed];
    let tuples = results.tuples(&filter).map(|tuple| {
        let stems = tuple
            .models
            .values()
            .map(|own| own.rsplit(['/', '.']).nth(1).unwrap());
        stems.collect::<String>()
            + if tuple.outcome == Outcome::Passed {
                "+"
            } else {
                "-"
            }
    });
    tuples.collect::<Vec<_>>().join(" ")
}

const FEWER: &str = "Fewer = [Most(m1) > Most(m2) implies Hits(m1) >= Hits(m2)]";

fn with_follow_up(relations: &str) -> MemoryFiles {
    let follow_up = r#"--- site/model/cases/a/fewer/f.model
<s:Session xmlns:s="urn:search" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
<request xsi:type="s:Query" most="1"/></s:Session>
--- more.csv
processor,search,Hits
Live,site/model/cases/a/fewer/f.model,11
--- tracelight.json
{ "root": ".", "outputs": ["runs.csv", "more.csv"] }"#;
    fixture::with(searches(relations), follow_up)
}

#[test]
fn a_tuple_shows_its_relation_with_the_values() {
    let results = judge(searches(FEWER));
    let first = results.tuples(&TupleFilter::default()).next().unwrap();
    assert_eq!(
        first.text,
        "(Most(m1) = 10) > (Most(m2) = 5) implies (Hits(m1) = 10.5) >= (Hits(m2) = 10)"
    );
    assert_eq!(first.models["m2"], "site/model/cases/b.model");
    let total = results.report().total;
    assert_eq!([total.passed, total.failed, total.not_evaluable], [1, 0, 5]);
}

#[test]
fn follow_ups_take_the_place_of_the_sources_unless_both_are_asked_for() {
    let paired = |pairs| evaluable(&judge_with(with_follow_up(FEWER), |own| own.pairs = pairs));
    assert_eq!(paired(None), "af-");
    assert_eq!(paired(Some(Pairs::Sources)), "ab+");
    assert_eq!(paired(Some(Pairs::Both)), "ab+ af-");
    let stored = r#"--- tracelight.json
{ "pairs": "both", "root": ".", "outputs": ["runs.csv", "more.csv"] }"#;
    assert_eq!(
        evaluable(&judge(fixture::with(with_follow_up(FEWER), stored))),
        "ab+ af-"
    );
}

#[test]
fn a_relation_that_tests_nothing_is_warned_of() {
    let never = format!("{FEWER} Never = [Most(m1) > 99 implies Cached(m1)]");
    for (files, why) in [
        (searches(&never), "its premise is false"),
        (with_follow_up(&never), "it has no follow-ups"),
    ] {
        let warnings = judge(files).report().warnings;
        assert_eq!(warnings.len(), 1);
        assert_contains(&warnings[0].to_string(), "no tuple makes `Never` evaluable");
        assert_contains(&warnings[0].hints[0], why);
    }
}

#[test]
fn relations_and_processors_are_selected_and_compared() {
    let rival = r#"--- rival.csv
processor,search,Hits,Version
Mock,site/model/cases/a.model,1,0.9
Mock,site/model/cases/b.model,2,0.9
--- tracelight.json
{ "root": ".", "outputs": ["runs.csv", "rival.csv"] }"#;
    let files = fixture::with(
        searches(&format!("{FEWER} Other = [true implies Hits(m1) >= 0]")),
        rival,
    );
    let results = judge(files.clone());
    let disagreements: Vec<_> = results.disagreements().collect();
    assert_eq!(disagreements.len(), 1);
    assert_eq!(disagreements[0].outcomes["Mock"], Outcome::Failed);
    let report = results.report();
    assert_eq!(
        report
            .relations
            .iter()
            .map(|own| own.disagreements)
            .collect::<Vec<_>>(),
        [1, 0]
    );
    assert_eq!(report.processors[1].metadata["Version"], "0.9");
    let chosen = judge_with(files.clone(), |own| {
        (own.relations, own.processors) = (vec!["Fewer".into()], vec!["Mock".into()])
    });
    assert_eq!(evaluable(&chosen), "ab-");
    let mut selection = Selection::default();
    selection.relations.push("Fever".into());
    let error = open(files).start(&selection, Vec::new()).err().unwrap();
    assert_contains(&error.to_string(), "did you mean `Fewer`?");
}

#[test]
fn results_export_in_the_form_of_gotten() {
    let csv = judge(with_follow_up(FEWER)).gotten_csv();
    assert_eq!(
        csv,
        "Processor ID; RuleName; Models; Result; Is evaluable; Instantiated MeT Rule\n\
         Live; Fewer; (a.model, a/fewer/f.model); false; true; #Fewer = [(Most(a) = 10) > \
         (Most(f) = 1) implies (Hits(a) = 10,50) >= (Hits(f) = 11)]\n"
    );
}
