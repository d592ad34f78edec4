//! Each report, read back by a parser of its format.

use roxmltree::{Document, Node};

use crate::lab::{Lab, MODEL, SUITE, has};

const MARKUP: &str = "<img src=x onerror=alert(1)>&";

/// The echo workspace, with awkward names and a third test that is inconclusive.
fn awkward() -> Lab {
    let suite = SUITE
        .replace("echoes a", MARKUP)
        .replace("echoes b", "=1+1, é;\x07");
    Lab::empty()
        .with("my lab/echo.fsm", MODEL.replace("second", "\"@SUM(1,2)\""))
        .with(
            "my lab/echo.tdl",
            suite + "test \"odd\" { check self.nothing = 1 }",
        )
}

fn report(kind: &str) -> String {
    let lab = awkward();
    lab.run(&format!("test my~lab --report {kind}=out/report"), 1);
    lab.read("out/report")
}

fn tagged<'a>(parent: Node<'a, 'a>, tag: &str) -> Vec<Node<'a, 'a>> {
    parent
        .descendants()
        .filter(|own| own.has_tag_name(tag))
        .collect()
}

/// An attribute of each element with a tag, or `-` where it is left out.
fn values<'a>(parent: Node<'a, 'a>, tag: &str, attribute: &str) -> Vec<&'a str> {
    tagged(parent, tag)
        .iter()
        .map(|own| own.attribute(attribute).unwrap_or("-"))
        .collect()
}

#[test]
fn junit_has_a_case_for_each_test() {
    let text = report("junit");
    let document = Document::parse(&text).unwrap();
    let root = document.root();
    let counts = ["tests", "failures", "errors"].map(|name| values(root, "testsuite", name)[0]);
    assert_eq!(counts, ["3", "1", "1"]);
    assert_eq!(
        values(root, "testcase", "name"),
        [MARKUP, "=1+1, é;\u{fffd}", "odd"]
    );
    let cases = tagged(root, "testcase");
    assert!(!cases[0].has_children());
    has(
        tagged(cases[1], "failure")[0].text().unwrap(),
        &["echo.tdl:9:9", "expected: \"ab\"", "actual: \"ac\""],
    );
    has(values(cases[2], "error", "message")[0], &["`nothing`"]);
}

#[test]
fn html_has_every_part_and_keeps_markup_as_text() {
    let text = report("html");
    let name = "&lt;img src=x onerror=alert(1)&gt;&amp;";
    let parts = [
        "1 of 3 tests fail, 1 inconclusive",
        "most suspicious: <a href=\"#model-5\">",
        name,
        "<code>&quot;ab&quot;</code>",
        "<code>&quot;ac&quot;</code>",
        "<li id=\"model-5\" class=\"suspect\">",
        "<li id=\"model-6\"><span class=\"aside\">6</span><span><b class=\"fail\"",
        "by the failing test and no passing test",
        "<td>4 of 5</td><td>80\u{a0}%</td>",
        "<li id=\"suite-1\">",
        name,
    ];
    has(&text, &parts);
    for foreign in ["<img", "<script", "\x07"] {
        assert!(!text.contains(foreign), "{foreign}");
    }
    for link in text.split("href=\"").skip(1) {
        let id = &link[1..link.find('"').unwrap()];
        assert!(text.contains(&format!("id=\"{id}\"")), "{id}");
    }
}

#[test]
fn html_counts_the_tests_that_would_not_fit_as_columns() {
    let lab = Lab::echo().with(
        "echo.tdl",
        (0..9)
            .map(|copy| SUITE.replace("echoes", &copy.to_string()))
            .collect::<String>(),
    );
    lab.run("test --report html=report.html", 1);
    has(
        &lab.read("report.html"),
        &[
            "<th>All</th><th>Tests</th>",
            "<td>18 of 18</td>",
            "<td>9 of 18</td>",
        ],
    );
}

#[test]
fn lcov_counts_the_tests_that_reach_each_line_and_branch() {
    let expected = "TN:\nSF:my lab/echo.fsm\nBRDA:3,0,0,2\nBRDA:3,0,1,1\nBRDA:3,0,2,0\nBRF:3\nBRH:2\n\
                    DA:1,2\nDA:3,2\nDA:4,2\nDA:5,1\nDA:6,0\nLF:5\nLH:4\nend_of_record\n";
    assert_eq!(report("lcov"), expected);
}

#[test]
fn lcov_marks_a_branch_whose_point_is_never_reached() {
    let far = "  }\n  state Far { on \"a\" -> Far  on \"b\" -> Far }\n}";
    let model = MODEL.replace("  }\n}", far);
    let lab = Lab::echo().with("echo.fsm", model);
    lab.run("coverage --report lcov=lcov.info", 1);
    has(&lab.read("lcov.info"), &["BRDA:8,1,0,-\n", "DA:8,0\n"]);
}

#[test]
fn csv_keeps_formulas_as_text() {
    let text = report("csv");
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(text.as_bytes());
    let rows: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
    assert_eq!(
        rows[0],
        [
            "element",
            "class",
            "name",
            "line",
            MARKUP,
            "'=1+1, é;\x07",
            "odd"
        ]
    );
    assert_eq!(
        rows[1],
        ["verdict", "", "", "", "PASS", "FAIL", "INCONCLUSIVE"]
    );
    assert_eq!(
        rows[5][1..],
        ["Transition", "'@SUM(1,2)", "5", "0", "1", ""]
    );
    assert_eq!(rows.len(), 7);
}

#[test]
fn gzoltar_has_a_row_for_each_conclusive_test() {
    let lab = awkward();
    lab.run("coverage my~lab --report gzoltar=spectrum", 1);
    assert_eq!(
        lab.read("spectrum/matrix.txt"),
        "1 1 1 0 0 +\n1 1 1 1 0 -\n"
    );
    let spectra = lab.read("spectrum/spectra.csv");
    let spectra: Vec<&str> = spectra.lines().collect();
    assert_eq!((spectra.len(), spectra[0]), (6, "name"));
    assert_eq!(
        spectra[4],
        "echo$Transition#_SUM_1_2_(//@ownedStates.0/@outgoingTransitions.1):5"
    );
    let tests = lab.read("spectrum/tests.csv");
    let outcomes: Vec<_> = tests
        .lines()
        .map(|line| line.split(',').nth(1).unwrap())
        .collect();
    assert_eq!(outcomes, ["outcome", "PASS", "FAIL"]);
}

#[test]
fn the_xmi_test_report_leaves_out_pass() {
    let text = report("test-xmi");
    let document = Document::parse(&text).unwrap();
    let root = document.root_element();
    assert!(root.has_tag_name((
        "https://org.imt.tdl.testResult/TDLTestReport",
        "TestSuiteResult"
    )));
    assert_eq!(
        values(root, "testCaseResults", "value"),
        ["-", "FAIL", "INCONCLUSIVE"]
    );
    let failing = tagged(root, "testCaseResults")[1];
    assert_eq!(
        values(failing, "testMessageResults", "value"),
        ["-", "-", "FAIL"]
    );
    assert_eq!(
        values(root, "testSuite", "href"),
        ["../my%20lab/echo.tdl#/"]
    );
}

#[test]
fn links_count_all_the_declarations_and_behaviours_of_a_standard_suite() {
    let lab = Lab::echo();
    let standard = lab.run("convert echo.tdl", 0).out;
    let shifted = standard.replacen("Test Description", "Annotation Extra;\nTest Description", 1);
    let position = |suite: &str| {
        let lab = Lab::echo().with("s.tdlan2", suite);
        lab.run("test s.tdlan2 --report test-xmi=report.xmi", 1);
        let text = lab.read("report.xmi");
        let document = Document::parse(&text).unwrap();
        let test = values(document.root(), "testCase", "href")[1];
        let last = values(document.root(), "message", "href").pop().unwrap();
        // In standard TDL a `check` is two messages: the query, and its answer.
        assert_eq!(
            last,
            format!("{test}/@behaviourDescription/@behaviour/@block/@behaviour.3")
        );
        test.strip_prefix("s.tdlan2#//@packagedElement.")
            .unwrap()
            .parse::<u32>()
            .unwrap()
    };
    assert_eq!(position(&shifted), position(&standard) + 1);
}

#[test]
fn the_xmi_coverage_report_leaves_out_covered() {
    let text = report("coverage-xmi");
    let document = Document::parse(&text).unwrap();
    let root = document.root_element();
    assert!(root.has_tag_name((
        "http://coverage.metamodel/TestCoverage",
        "TestSuiteCoverage"
    )));
    assert_eq!(root.attribute("coveragePercentage"), Some("80.0"));
    assert_eq!(
        values(root, "testCaseCoverages", "coveragePercentage")[..2],
        ["60.0", "80.0"]
    );
    assert_eq!(
        values(root, "tsObjectCoverageStatus", "coverageStatus"),
        ["-", "-", "-", "-", "NOTCOVERED"]
    );
    assert_eq!(
        values(root, "modelObject", "href")[1],
        "../my%20lab/echo.fsm#//@ownedStates.0"
    );
}

#[test]
fn the_xmi_branch_report_nests_branches_in_their_points() {
    let text = report("branch-xmi");
    let document = Document::parse(&text).unwrap();
    let point = tagged(document.root(), "tsObjectCoverageStatus")[0];
    assert_eq!(point.attribute("coverageStatus"), Some("PARTLYCOVERED"));
    assert_eq!(
        values(point, "relatedObjectCoverageStatus", "coverageStatus"),
        ["-", "-", "NOTCOVERED"]
    );
}

#[test]
fn reports_are_all_written_or_none_is() {
    let lab = Lab::echo().with("folder/kept", "");
    for second in [
        "lcov=folder",
        "lcov=./first.xml",
        "lcov=echo.tdl/below",
        "pdf=x",
        "lcov",
    ] {
        lab.run(
            &format!("test --report junit=first.xml --report {second}"),
            2,
        );
        assert!(!lab.path("first.xml").exists(), "{second}");
    }
    let report = lab.json("test --report junit=first.xml --report lcov=second.info", 1);
    assert_eq!(report["failed"], 1);
    assert!(lab.path("first.xml").exists() && lab.path("second.info").exists());
}
