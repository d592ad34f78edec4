//! The cases in `tests/atl`, which hold their expected results themselves.
//!
//! A file has a module's header, and then cases that each start with `-- case:`. In a case, `gives:`
//! lines are the target, `prints:` lines the output, and `fires:` the covered rules; `error:` and
//! `warning:` mark their own lines. Where Eclipse ATL gives another target, the title says so.

use tracelight::report::{Diagnostic, TransformReport};
use tracelight::{Generation, MemoryFiles, Transformation, TransformationSetup};

use crate::fixture::{self, assert_contains, assert_none};

const CASE: &str = "-- case: ";
const MODULE: &str = "case.atl";
const HEADER: &str = "module M; create OUT : Tree from IN : Zoo;\n";

#[test]
fn atl_cases_give_what_they_say() {
    let (files, mut failures) = (fixture::folder("atl"), Vec::new());
    for name in fixture::names("atl") {
        let text = fixture::read(&format!("atl/{name}"));
        let mut cases = text.split(CASE);
        let header = cases.next().unwrap();
        let mut line = header.lines().count();
        for case in cases {
            let starts = ["\nmodule ", "\nquery ", "\nlibrary "];
            let has_header = starts.iter().any(|own| case.contains(own));
            let header = if has_header { "" } else { header };
            // The case keeps its line numbers.
            let gap = "\n".repeat(line - header.lines().count());
            let unmet = unmet(&files, &format!("{header}{gap}{CASE}{case}"));
            failures.extend((unmet.iter()).map(|own| format!("{name}:{}: {own}", line + 1)));
            line += case.lines().count();
        }
    }
    assert_none(&failures);
}

#[test]
fn atl_expressions_give_their_results() {
    let (files, mut failures) = (fixture::folder("atl"), Vec::new());
    let text = fixture::read("atl/expressions.txt");
    for line in (text.lines()).filter(|line| !line.is_empty() && !line.starts_with("--")) {
        let (expression, expected) = line.split_once(" ==> ").unwrap();
        let module = format!(
            "{HEADER}rule R {{ from lion : Zoo!Lion
             using {{ rock : Zoo!Pen = lion.pen; nobody : Zoo!Keeper = OclUndefined; }}
             do {{ ({expression}).debug(''); }} }}"
        );
        let (problems, report) = run(&files, module.as_bytes());
        let output = report.map(|own| own.output).unwrap_or_default();
        let holds = match expected.strip_prefix("error: ") {
            Some(part) => {
                output.is_empty() && problems.iter().any(|own| own.message.contains(part))
            }
            None => output == [expected],
        };
        failures.extend((!holds).then(|| format!("{line}\n    got {output:?} {problems:?}")));
    }
    assert_none(&failures);
}

#[test]
fn no_part_of_a_module_makes_the_compiler_panic() {
    let files = fixture::example("atl/shop");
    let text = tracelight::example_files("atl/shop").unwrap();
    let (path, text) = text.iter().find(|own| own.0.ends_with(".atl")).unwrap();
    let words: Vec<&str> = text.split_inclusive(' ').collect();
    let mut refused = 0;
    for left_out in (0..words.len()).filter(|&at| words[at] != " ").step_by(3) {
        let mut files = files.clone();
        files.insert(
            path,
            [&words[..left_out], &words[left_out + 1..]]
                .concat()
                .concat(),
        );
        let transformation = Transformation::open(files, &TransformationSetup::default());
        refused += usize::from(transformation.transform(0).is_err());
    }
    assert!(refused > 20, "{refused}");
}

#[test]
fn slices_make_no_difference() {
    let setup = TransformationSetup::default();
    let transformation = Transformation::open(fixture::example("atl/shop"), &setup);
    let (mut job, mut slices) = (transformation.start(0).unwrap(), 0);
    while !job.advance(7) {
        slices += 1;
    }
    assert!(slices > 20);
    assert_eq!(job.finish(), transformation.transform(0).unwrap());
}

#[test]
fn only_comments_may_have_bytes_that_are_not_utf8() {
    let files = fixture::folder("atl");
    let module = |name: &[u8]| {
        let rule = b"-- Jos\xE9\r\nrule R { from s : Zoo!Lion to t : Tree!Node (name <- '";
        [HEADER.as_bytes(), rule, name, b"') }"].concat()
    };
    let (problems, report) = run(&files, &module(b"Jose"));
    assert!(problems.is_empty());
    assert_eq!(outline(&report.unwrap()), [r#"<Node name="Jose"/>"#]);
    let (problems, _) = run(&files, &module(b"Jos\xE9"));
    assert_contains(&problems[0].to_string(), "case.atl:3:58: this is not UTF-8");
}

/// Fuel counts all the work, so this needs no clock. A search for each element would cost millions.
#[test]
fn the_work_grows_no_faster_than_the_model() {
    let module =
        "helper def : small() : Integer = Zoo!Pen.allInstances()->select(p | p.area < 9)->size();
        helper context Zoo!Park def : widest : Integer = self.pens->collect(p | p.area)->max();
        rule Park { from s : Zoo!Park to t : Tree!Node (
          size <- s.pens->select(p | p.area = s.pens->collect(q | q.area)->sum())->size()) }
        rule Pen { from s : Zoo!Pen (Zoo!Pen.allInstances()->exists(p | p.area > 99) or true)
          to t : Tree!Node (parent <- s.refImmediateComposite(),
            marks <- Sequence{thisModule.small(), s.refImmediateComposite().widest}) }";
    let pens = "<pens area='5'/>".repeat(3000);
    let mut files = fixture::folder("atl");
    files.insert("park.xmi", format!("<Park xmlns='zoo'>{pens}</Park>"));
    let (problems, report) = run(&files, format!("{HEADER}{module}").as_bytes());
    assert_eq!(problems, []);
    assert_eq!(report.unwrap().targets[0].elements, 3001);
}

#[test]
fn generated_inputs_follow_the_given_ones_and_can_be_shown() {
    let mut setup = TransformationSetup::default();
    let mut generation = Generation::default();
    (generation.count, generation.size) = (2, 6);
    (setup.inputs, setup.generate) = (vec!["inputs".into()], Some(generation));
    let transformation = Transformation::open(fixture::example("atl/uml2er"), &setup);
    let inputs = [
        "inputs/library.xmi",
        "generated/001.xmi",
        "generated/002.xmi",
    ];
    assert_eq!(transformation.inputs(), inputs);
    assert_contains(transformation.source(inputs[2]).unwrap(), "Package1");
    assert_eq!(transformation.transform(2).unwrap().targets[0].elements, 6);
}

/// How the run of a case differs from what its comments say.
fn unmet(files: &MemoryFiles, module: &str) -> Vec<String> {
    let (problems, report) = run(files, module.as_bytes());
    let marked = module.replace("-- ", "// ");
    let said = |mark| -> Vec<&str> {
        let marks = fixture::marks(&marked, mark).into_iter();
        marks.map(|(_, text)| text).collect()
    };
    let mut unmet = fixture::unmet_marks(MODULE, &marked, &problems);
    let gives = report.as_ref().map(outline).unwrap_or_default();
    let (prints, fires) = report
        .map(|own| (own.output, own.rules))
        .unwrap_or_default();
    unmet.extend((gives != said("gives")).then(|| format!("gives\n{}", gives.join("\n"))));
    unmet.extend((prints != said("prints")).then(|| format!("prints {prints:#?}")));
    let fires = fires.join(" ");
    unmet.extend((said("fires").iter().any(|own| *own != fires)).then(|| format!("fires {fires}")));
    unmet
}

/// The static and the run-time problems of a module, and its report if it could start.
fn run(files: &MemoryFiles, module: &[u8]) -> (Vec<Diagnostic>, Option<TransformReport>) {
    let (mut files, mut setup) = (files.clone(), TransformationSetup::default());
    files.insert(MODULE, module);
    for line in String::from_utf8_lossy(module).lines() {
        let model = line
            .strip_prefix("-- in: ")
            .and_then(|own| own.split_once('='));
        (setup.models).extend(model.map(|(name, path)| (name.to_owned(), path.to_owned())));
    }
    (setup.path, setup.inputs) = (MODULE.into(), vec!["park.xmi".into()]);
    setup.fuel = Some(3_000_000);
    let transformation = Transformation::open(files, &setup);
    let (mut problems, report) = (
        transformation.diagnostics(),
        transformation.transform(0).ok(),
    );
    for report in report.iter().cloned() {
        problems.extend(report.warnings.into_iter().chain(report.errors));
    }
    (problems, report)
}

/// The lines of the targets' XMI, without what only XML needs.
fn outline(report: &TransformReport) -> Vec<String> {
    let mut outline = Vec::new();
    for target in &report.targets {
        let indent = if target.text.contains("<xmi:XMI") {
            2
        } else {
            0
        };
        for line in (target.text.lines().skip(1)).filter(|line| !line.contains("xmi:XMI")) {
            let mut line = line[indent..].replace("tree:", "").replace("xsi:", "");
            while let Some(start) = line.find(" xmlns").or(line.find(" xmi:version")) {
                let (end, _) = line[start..].match_indices('"').nth(1).unwrap();
                line.replace_range(start..=start + end, "");
            }
            outline.push(line);
        }
    }
    outline
}
