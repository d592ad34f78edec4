//! Outputs in CSV, as scripts and spreadsheets save them.

use tracelight::MemoryFiles;
use tracelight::report::UnjudgedCause;

use super::{FEWER, evaluable, judge, problems, searches};
use crate::fixture::assert_contains;

/// `@` stands for the folder of the models.
fn recorded(relations: &str, csv: &str) -> MemoryFiles {
    let mut files = searches(relations);
    files.insert("runs.csv", csv.replace('@', "site/model/cases/"));
    files
}

const HEADER: &str = "processor,search,Hits,Title,Cached,Found";

#[test]
fn a_spreadsheet_gives_the_results_of_the_clean_file() {
    let relation = "R = [Cached(m1) implies Hits(m1) - Hits(m2) == 1000.5]";
    for csv in [
        "processor,search,Hits,Title,Cached,Found\nLive,@a.model,1010.5,,true\nLive,@b.model,10,,false",
        "\u{feff}Runs of May;;\r\n;;\r\nProcessor;Search;Cached;Hits;Title;Found;Notes\r\n\
         Live;@a.model;TRUE;1.010,5;;;slow\r\n;;;\r\nLive;@b.model;FALSE;10,00;;;\r\n",
        "processor\tsearch\tHits\tTitle\tCached\tFound\nLive\t/@a.model\t\"1,010.50\"\t\t1\n\
         Live \tsite\\model\\cases\\b.model\t1.0E+01\t\t0",
    ] {
        assert_eq!(problems(recorded(relation, csv)), "", "{csv}");
        assert_eq!(evaluable(&judge(recorded(relation, csv))), "ab+", "{csv}");
    }
}

#[test]
fn a_gap_costs_only_the_tuples_that_read_it() {
    let relations = format!("{FEWER} Titled = [IsQuery(m1) implies Title(m1) == Title(m2)]");
    let results = judge(recorded(
        &relations,
        &format!("{HEADER}\nLive,@a.model,2,\nLive,@b.model,1,B"),
    ));
    assert_eq!(evaluable(&results), "ab+");
    let unjudged = results.report().unjudged;
    let causes: Vec<_> = unjudged
        .iter()
        .map(|own| (own.cause, own.relations.join(" ")))
        .collect();
    assert_eq!(
        causes,
        [
            (UnjudgedCause::NotRecorded, "Titled".into()),
            (UnjudgedCause::NoRun, "Fewer Titled".into())
        ]
    );
    assert_contains(
        &unjudged[0].problem.to_string(),
        "runs.csv:2:1: warning: `Title` has no value",
    );
}

#[test]
fn the_blank_file_has_the_runs_that_are_missing_and_is_read_back() {
    let partial = format!("{HEADER}\nLive,@a.model,2\nLive,@b.model,,=1+1");
    let blank = judge(recorded(FEWER, &partial)).blank_outputs();
    let rows: Vec<String> = blank
        .lines()
        .skip(1)
        .map(|row| row.replace('"', ""))
        .collect();
    assert_eq!(
        rows,
        [
            "Live,site/model/cases/b.model,,'=1+1,,",
            "Live,site/model/cases/c.model,,,,"
        ]
    );
    let filled = blank.replace(".model\",\"\"", ".model\",3") + "Live,@a.model,2";
    let results = judge(recorded(FEWER, &filled));
    assert_eq!(
        (
            evaluable(&results).as_str(),
            results.report().total.unjudged
        ),
        ("ab-", 0)
    );
}

#[test]
fn what_cannot_be_read_is_named_with_its_place() {
    for (rows, message) in [
        (
            "Live,@a.model,many",
            "runs.csv:2:31: warning: `Hits` has no value: \"many\" is no number",
        ),
        (
            "Live,@a.model,\"1,500\"",
            "`1,500` could have a fraction or thousands, and is read as 1500",
        ),
        (
            "Live,@z.model,1",
            "runs.csv:2:6: warning: `site/model/cases/z.model` is no model",
        ),
        (
            "Live,@a.model,1\nLive,@a.model,2",
            "runs.csv:3:1: an earlier row gives this run `Hits` = 1",
        ),
        (
            "Live,@a.model,1,5,t,true,[]",
            "this row has more cells than the header",
        ),
        (",@a.model,1", "this row names no processor"),
        (
            "Live,@a.model,1\nLive,@b.model,1\nlive,@c.model,1",
            "runs.csv:4:1: warning: `live` has only runs that `Live` lacks",
        ),
    ] {
        assert_contains(
            &problems(recorded(FEWER, &format!("{HEADER}\n{rows}"))),
            message,
        );
    }
    for csv in ["", "processor,model,Hits"] {
        assert_contains(&problems(recorded(FEWER, csv)), HEADER);
    }
    let mut files = searches(FEWER);
    files.insert("runs.csv", &b"processor,search\nCaf\xE9,a"[..]);
    assert_contains(&problems(files), "runs.csv:2:4: this is not UTF-8 text");
}
