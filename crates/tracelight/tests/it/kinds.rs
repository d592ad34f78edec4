//! Workspaces that are not a model and a suite: telling them apart, opening and sharing them.

use tracelight::report::{Kind, Survey};
use tracelight::{
    Bundle, Dependents, Export, Link, MemoryFiles, Scoring, Setup, Spectrum, Transformation,
    TransformationSetup, Workspace,
};

use crate::fixture::assert_contains;

/// An example of ATL with only a few of its generated inputs.
fn few(id: &str) -> Bundle {
    let mut bundle = Bundle::new(tracelight::example_files(id).unwrap()).unwrap();
    bundle.set("generate.count", 3).unwrap();
    bundle
}

fn import(files: impl IntoIterator<Item = (String, String)>) -> (Bundle, Survey) {
    let bytes = files
        .into_iter()
        .map(|(path, text)| (path, text.into_bytes()));
    Bundle::import(bytes.collect()).unwrap()
}

fn open(bundle: &Bundle) -> Transformation {
    Transformation::open(bundle.clone(), &TransformationSetup::default())
}

#[test]
fn the_manifest_tells_the_kind_and_otherwise_the_files_do() {
    let of = |files: &[(&str, &str)], path| Kind::of(&MemoryFiles::from_iter(files.to_vec()), path);
    let manifest = |text| of(&[("tracelight.json", text), ("a.fsm", "")], "");
    assert_eq!(
        manifest(r#"{"transformation" : "a.atl"}"#),
        Kind::Transformation
    );
    assert_eq!(
        manifest(r#"{"transformation": "a.atl",,"#),
        Kind::Transformation
    );
    assert_eq!(manifest(r#"{"title": "spectrum"}"#), Kind::Tests);
    assert_eq!(of(&[("in/a.atl", "")], "in"), Kind::Transformation);
    assert_eq!(of(&[("in/a.atl", "")], "in/a.atl"), Kind::Transformation);
    assert_eq!(of(&[("a.csv", ""), ("README.md", "")], ""), Kind::Spectrum);
    assert_eq!(of(&[("a.csv", ""), ("a.fsm", "")], ""), Kind::Tests);
    assert_eq!(
        of(&[("out/matrix.txt", ""), ("a.tdl", "")], ""),
        Kind::Tests
    );
}

#[test]
fn a_byte_order_mark_and_accents_in_comments_change_nothing() {
    let example = tracelight::example_files("atl/uml2er").unwrap();
    let saved = |(path, text): (String, String)| {
        let start: &[u8] = match path.rsplit_once('.').unwrap().1 {
            "atl" | "ocl" => b"-- Jos\xE9\n",
            _ => b"\xEF\xBB\xBF",
        };
        (path, [start, text.as_bytes()].concat())
    };
    let (mut bundle, _) = Bundle::import(example.into_iter().map(saved).collect()).unwrap();
    bundle.set("generate.count", 3).unwrap();
    assert_eq!(Kind::of(&bundle, ""), Kind::Transformation);
    let target = |bundle| open(bundle).transform(0).unwrap().targets.remove(0).text;
    assert_eq!(target(&bundle), target(&few("atl/uml2er")));
}

#[test]
fn an_atl_project_without_a_manifest_opens_with_its_inputs() {
    let moved = |(path, text): (String, String)| match path.rsplit_once('.')?.1 {
        "atl" => Some((format!("project/rules/{path}"), text)),
        "emf" => Some((format!("project/metamodels/{path}"), text)),
        "xmi" => Some(("project/samples/library.xmi".into(), text)),
        _ => None,
    };
    let example = tracelight::example_files("atl/uml2er").unwrap();
    let mut files: Vec<_> = example.into_iter().filter_map(moved).collect();
    let output = open(&few("atl/uml2er"))
        .transform(0)
        .unwrap()
        .targets
        .remove(0);
    files.push(("project/samples/output.xmi".into(), output.text));
    files.push(("project/rules/uml2er.asm".into(), "compiled".into()));
    let (bundle, survey) = import(files.clone());
    let ignored: Vec<_> = survey.ignored.iter().map(|own| &own.file).collect();
    assert_eq!(ignored, ["samples/output.xmi", "rules/uml2er.asm"]);
    assert_eq!(open(&bundle).inputs(), ["samples/library.xmi"]);
    assert_eq!(open(&bundle).layout().suite.unwrap(), "contracts.ocl");
    assert!(bundle.digest().is_ok());

    files.retain(|own| !own.0.contains("samples"));
    let (bundle, survey) = import(files);
    assert_contains(&survey.remarks[0], "20 are generated");
    assert_eq!(open(&bundle).inputs().len(), 20);
}

#[test]
fn each_form_of_spectrum_opens_without_a_manifest() {
    let files = MemoryFiles::from_iter(tracelight::example_files("fsm/turnstile").unwrap());
    let results = Workspace::open(files, &Setup::default()).test().unwrap();
    let best = results.ranking(Some("ochiai")).unwrap().ranking[0].score;
    let xmi = [Export::TestXmi, Export::CoverageXmi];
    for formats in [&[Export::Csv][..], &[Export::Gzoltar], &xmi] {
        let export = |own: &Export| results.export(*own, own.file_name()).unwrap();
        let (bundle, _) = import(formats.iter().flat_map(export));
        assert_eq!(Kind::of(&bundle, ""), Kind::Spectrum);
        let spectrum = Spectrum::open(bundle, &[""], None);
        assert_eq!(spectrum.layout().models.len(), 1, "{formats:?}");
        let report = spectrum.rank(&Scoring::default(), &[""; 0]).unwrap();
        assert_eq!(report.ranking[0].standing.score, best, "{formats:?}");
    }
}

#[test]
fn a_link_names_the_contracts_that_differ_however_dependents_are_treated() {
    let [mut faulty, mut sound] = ["atl/uml2er-faulty", "atl/uml2er"].map(few);
    faulty.set("contracts", "extended.ocl").unwrap();
    sound.set("contracts", "extended.ocl").unwrap();
    let link = Link::new(faulty.clone(), faulty.digest().ok().as_ref());
    let evaluated = open(&faulty).check(Dependents::Evaluate).unwrap().digest();
    assert_eq!(link.compare(Some(&evaluated)).reproduced, Some(true));
    let remarks = link.compare(sound.digest().ok().as_ref()).remarks;
    assert_eq!(
        remarks[0],
        "`Models` passes here, but fails for the sender."
    );
}

#[test]
fn a_trace_link_leads_from_a_source_element_to_its_target_and_its_bindings() {
    let report = open(&few("atl/uml2er")).links(0).unwrap();
    assert_eq!((report.source.len(), report.target.len()), (10, 10));
    let link = report
        .links
        .iter()
        .find(|own| own.rule == "StrongReferences")
        .unwrap();
    let (source, target) = (
        &report.source[link.sources[0]],
        &report.target[link.targets[0]],
    );
    assert_eq!(source.element, "//@ownedElements.2/@ownedProperty.2");
    assert_eq!(target.class, "StrongReference");
    let values = target.values.iter();
    let values: Vec<_> = values
        .map(|own| (&*own.value, own.binding.as_ref().unwrap().line))
        .collect();
    assert_eq!(values, [("\"chapters\"", 9), ("EntityType Chapter", 43)]);
}
