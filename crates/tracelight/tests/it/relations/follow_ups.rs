//! Generated follow-ups, and the examples that show them.

use tracelight::report::{FollowUpReport, Kind, Outcome};
use tracelight::{Bundle, Files, FollowUpSearch, Link, MemoryFiles, TupleFilter};

use super::{judge, open, problems, searches};
use crate::fixture::{self, assert_contains};

const RECIPE: &str = "site/src/search.followup";
const FEWER: &str = "R = [ Most(m1) > Most(m2) implies Hits(m1) >= Hits(m2) ]";

fn search(files: &MemoryFiles, count: Option<usize>, seed: u64) -> FollowUpReport {
    let mut search = FollowUpSearch::default();
    (search.count, search.seed) = (count, seed);
    let job = open(files.clone()).follow_ups(&search, Vec::new());
    job.unwrap_or_else(|error| panic!("{error}")).finish()
}

fn with(mut files: MemoryFiles, report: &FollowUpReport) -> MemoryFiles {
    let new = report.follow_ups.iter().map(|own| (&own.path, &own.text));
    for (path, text) in new.chain(report.manifest.iter().map(|own| (&own.0, &own.1))) {
        files.insert(path, text.as_str());
    }
    files
}

/// Those of the model `a`.
fn changes(report: &FollowUpReport) -> Vec<&str> {
    let of_a = report
        .follow_ups
        .iter()
        .filter(|own| own.source.ends_with("/a.model"));
    of_a.map(|own| own.change.as_str()).collect()
}

fn guided(relation: &str, recipe: &str) -> MemoryFiles {
    let mut files = searches(relation);
    files.insert(RECIPE, format!("followups for search using R\n{recipe}"));
    files
}

#[test]
fn the_first_derived_follow_up_is_the_smallest_change_that_makes_the_premise_true() {
    for (premise, smallest) in [
        ("Most(m1) > Most(m2)", "Query.most 10 → 9"),
        ("Most(m2) >= Most(m1) * 30 + 7", "Query.most 10 → 307"),
        ("Order(m1) < Order(m2)", "Query.order date → rating"),
        (r#"Words(m2) == "dog""#, r#"Query.words "cat" → "dog""#),
        ("Tags(m2)->size() < Tags(m1)->size()", "remove Tag x"),
        ("Tags(m2)->size() > Tags(m1)->size()", "copy Tag x"),
        (
            "sameExcept(m1, m2, Query.safe) and m1 <> m2",
            "Query.safe true → false",
        ),
        ("m1 == m2", "no change"),
        (
            "Most(m1) > Most(m2) and Order(m1) < Order(m2)",
            "Query.most 10 → 9, Query.order date → rating",
        ),
    ] {
        let files = searches(&format!("R = [ ({premise}) implies Hits(m1) >= Hits(m2) ]"));
        let report = search(&files, Some(1), 0);
        let mut parts: Vec<_> = changes(&report)
            .iter()
            .flat_map(|own| own.split(", "))
            .collect();
        parts.sort_unstable();
        assert_eq!(parts.join(", "), smallest, "{premise}");
    }
}

#[test]
fn a_seed_fixes_the_follow_ups_and_no_file_is_written_twice_or_over_another() {
    let mut files = searches(FEWER);
    files.insert(
        "site/model/cases/a/R/Followup_00001.model",
        files.read("site/model/cases/b.model").unwrap(),
    );
    let report = search(&files, Some(4), 1);
    assert_eq!(report, search(&files, Some(4), 1));
    assert_ne!(changes(&report), changes(&search(&files, Some(4), 2)));
    assert_eq!(changes(&report).len(), 4);
    assert_eq!(
        report.follow_ups[0].path,
        "site/model/cases/a/r/followup_00002.model"
    );
    let lines: Vec<_> = report.follow_ups[0]
        .diff
        .lines
        .iter()
        .map(|own| own.parts(0)[1])
        .collect();
    assert_eq!(lines, ["", "10", "9", ""]);

    let again = search(&with(files, &report), Some(4), 1);
    assert_eq!(
        (again.follow_ups.len(), again.present),
        (0, report.follow_ups.len())
    );
}

#[test]
fn generating_keeps_the_pairs_of_sources_and_their_failures() {
    let files = searches("R = [ Most(m1) > Most(m2) implies Hits(m1) < Hits(m2) ]");
    let report = search(&files, Some(1), 0);
    assert_contains(&report.manifest.as_ref().unwrap().1, r#""pairs": "both""#);
    let total = judge(with(files, &report)).report().total;
    assert_eq!((total.failed, total.unjudged), (1, 2));
}

#[test]
fn a_processor_that_cannot_judge_is_named() {
    let mut files = fixture::example("datacentre/cloud");
    let broken = r#"processor Toy { language "datacentre" output { Time = 1 div 0 } }"#;
    files.insert("toy.processor", broken);
    let report = search(&files, Some(1), 0);
    let said: String = report.warnings.iter().map(|own| &*own.message).collect();
    assert_contains(&said, "`Toy` could not judge every follow-up");
}

#[test]
fn a_search_that_finds_nothing_says_so() {
    let files = searches("R = [ (Most(m1) > Most(m2) and m1 == m2) implies Hits(m1) > 0 ]");
    let report = search(&files, None, 0);
    assert_eq!((report.follow_ups.len(), &report.manifest), (0, &None));
    let warning =
        "no follow-up for `R` was found of `site/model/cases/a.model`, `site/model/cases/b";
    assert_contains(&report.warnings[0].message, warning);
}

#[test]
fn a_followup_file_gives_the_best_for_each_number_of_edits_within_its_conditions() {
    let most = r#"with source path = "/site/model/cases" and output folder = "/site/model/cases"
        Most -> decrease [2] Query.most keeping {Query.most > 3}; decrease [1] Query.most keeping {false}
        maximize (Most(m2) - Most(m1)) maxSolutions 20 iterations 1 algorithms [Random, NSGAII]"#;
    let order = "R = [ Order(m1) <> Order(m2) implies Hits(m1) == Hits(m2) ]";
    let tags = "R = [ Tags(m1)->includes(Tags(m2)) implies Hits(m1) <= Hits(m2) ]";
    let same = "R = [ m1 == m2 implies Hits(m1) == Hits(m2) ]";
    for (relation, recipe, wanted) in [
        (
            FEWER,
            most,
            &[
                "Query.most 10 → 8",
                "Query.most 10 → 6",
                "Query.most 10 → 4",
            ][..],
        ),
        (
            order,
            "Order -> Query.order <> date",
            &["Query.order date → rating"],
        ),
        (
            tags,
            "Tags -> delete [2] Tag",
            &["remove Tag x, remove Tag y"],
        ),
        (same, "-> keeping { m1 == m2 }", &["no change"]),
        // A session has to have a request.
        (tags, "Tags -> delete [1] Request", &[]),
    ] {
        assert_eq!(
            changes(&search(&guided(relation, recipe), None, 0)),
            wanted,
            "{recipe}"
        );
    }
}

#[test]
fn a_mistake_in_a_followup_file_has_its_line_and_stops_only_the_search() {
    for (recipe, cause) in [
        ("Mots -> decrease [1] Query.most", "did you mean `Most`?"),
        (
            "Most -> decrease [1] Query.mots",
            "`Query` has no attribute `mots`",
        ),
        (
            "Most -> decrease [1] Query.words",
            "this attribute is not a number",
        ),
        (
            "Most -> decrease [3..1] Query.most",
            "ends before it starts",
        ),
        (
            "Most -> decrease [1] Query.most keeping {Query.mots > 0}",
            "mots",
        ),
        (
            "maximize (Hits(m1) - Hits(m2))",
            "cannot read an output feature",
        ),
        (
            r#"with output folder = "../../../out""#,
            "outside the workspace",
        ),
    ] {
        let files = guided(FEWER, recipe);
        let refusal = open(files.clone()).follow_ups(&FollowUpSearch::default(), Vec::new());
        for text in [refusal.err().unwrap().to_string(), problems(files.clone())] {
            assert_contains(&text, &format!("{RECIPE}:2:"));
            assert_contains(&text, cause);
        }
        assert_eq!(judge(files).report().total.passed, 1);
    }
}

#[test]
fn a_follow_up_passes_its_languages_checks_and_keeps_the_comments() {
    let files = fixture::files(
        r#"--- a.gotten
        metamodel centre "datacentre" models "centres"
        input Features { context DataCentre def: Boards: Int = racks.numBoards->sum() }
        output Features { Time: Double }
        MetamorphicRelations { R = [ Boards(m1) > Boards(m2) implies Time(m1) <= Time(m2) ] }
--- centres/a.dc
datacentre { network { bandwidth 1 latency 1 } // Slow.
   rack with 3 boards { board with 1 nodes { switch node with 1 cores { cpu 1 memory 1 disk 1 } } } }"#,
    );
    let report = search(&files, Some(9), 0);
    let changes: Vec<_> = report.follow_ups.iter().map(|own| &own.change).collect();
    assert_eq!(changes, ["Rack.numBoards 3 → 2", "Rack.numBoards 3 → 1"]);
    assert_contains(
        &report.follow_ups[1].text,
        "// Slow.\n   rack with 1 boards",
    );
}

#[test]
fn follow_ups_find_the_seeded_faults_and_the_ranking_finds_their_lines() {
    for (id, processor, fault, repair) in [
        (
            "datacentre/cloud-rival",
            "Rival",
            "nodes += self.numBoards * self.board.nodesPerBoard;",
            "nodes += self.board.nodesPerBoard;",
        ),
        (
            "fsm/visits",
            "Turnstile",
            r#"pass: on "p" / "turn;" -> Free"#,
            r#"pass: on "p" / "turn;" -> Locked"#,
        ),
    ] {
        let files = fixture::example(id);
        assert_eq!(
            (
                problems(files.clone()),
                judge(files.clone()).report().total.failed
            ),
            (String::new(), 0)
        );
        let report = search(&files, None, 0);
        let mut files = with(files, &report);
        let results = judge(files.clone());
        let mut failed = TupleFilter::default();
        failed.outcomes = vec![Outcome::Failed];
        let foreseen = report
            .follow_ups
            .iter()
            .filter(|own| own.fails_for == [processor]);
        assert_eq!(foreseen.count(), results.tuples(&failed).count(), "{id}");
        let first = results.ranking(processor, None).unwrap().ranking.remove(0);
        assert_eq!((first.element.text.as_str(), first.worst), (fault, 1));

        let path = first.element.location.unwrap().file;
        let text = String::from_utf8(files.read(&path).unwrap()).unwrap();
        files.insert(&path, text.replace(fault, repair));
        assert_eq!(judge(files).report().total.failed, 0, "{id}");
    }
}

#[test]
fn failing_follow_ups_shrink_to_the_smallest_that_fails() {
    let recipe = "--- cloud.followup
        followups for centre using MR2 with source path = \"centres/small.dc\"
        Nodes -> decrease [1] Rack.numBoards maximize (Nodes(m1) - Nodes(m2)) maxSolutions 3";
    let mut search = FollowUpSearch::default();
    search.relations = vec!["MR2".into()];
    let relations = open(fixture::with(fixture::example("datacentre/cloud"), recipe));
    let report = relations.follow_ups(&search, Vec::new()).unwrap().finish();
    let [only] = &report.follow_ups[..] else {
        panic!("{report:?}")
    };
    assert_eq!(
        (only.change.as_str(), &only.fails_for),
        ("Rack.numBoards 8 → 7", &vec!["Toy".into()])
    );
    assert_eq!(
        only.shrunk_from,
        ["Rack.numBoards 8 → 6", "Rack.numBoards 8 → 5"]
    );
}

#[test]
fn in_the_other_examples_only_the_relation_that_expects_too_much_fails() {
    for (id, wrong) in [
        ("datacentre/cloud", "MR2"),
        ("datacentre/cloud-catalogue", "MoreCPU"),
    ] {
        assert_eq!(problems(fixture::example(id)), "");
        let report = judge(fixture::example(id)).report();
        assert_eq!(report.warnings, []);
        let failing = report
            .relations
            .iter()
            .filter(|own| own.processors[0].failed > 0);
        assert_eq!(failing.map(|own| &own.name).collect::<Vec<_>>(), [wrong]);
    }
}

#[test]
fn a_project_with_no_manifest_opens_and_its_link_tells_when_an_outcome_differs() {
    let mut files = searches(FEWER);
    files.insert("site/src/Main.java", "class Main {}");
    let paths = files
        .list("")
        .into_iter()
        .filter(|own| own != "tracelight.json");
    let (bundle, survey) = Bundle::import(
        paths
            .map(|own| (own.clone(), files.read(&own).unwrap()))
            .collect(),
    )
    .unwrap();
    assert_eq!(Kind::of(&bundle, ""), Kind::Relations);
    assert_eq!(
        survey
            .ignored
            .iter()
            .map(|own| &own.file)
            .collect::<Vec<_>>(),
        ["site/src/Main.java"]
    );

    let digest = bundle.digest().unwrap();
    let link = Link::parse(&Link::new(bundle.clone(), Some(&digest)).fragment().unwrap()).unwrap();
    assert_eq!(link.compare(Some(&digest)).reproduced, Some(true));
    let slower = bundle
        .files()
        .map(|(path, text)| (path.into(), text.replace("10.5", "9.5")));
    let remarks = link
        .compare(Some(&Bundle::new(slower).unwrap().digest().unwrap()))
        .remarks;
    assert_eq!(remarks, ["`R` fails here, but passes for the sender."]);
}
