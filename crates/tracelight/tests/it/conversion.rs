//! Every example, converted to its other forms, gives the same results.

use tracelight::{Form, MemoryFiles, Setup, Workspace};

use crate::fixture;

/// Each test's name, verdict, steps and covered elements.
fn outcome(files: &MemoryFiles) -> Vec<String> {
    let results = Workspace::open(files.clone(), &Setup::default())
        .test()
        .unwrap_or_else(|error| panic!("{error}"));
    let rows = results
        .tests()
        .tests
        .into_iter()
        .zip(results.coverage().tests);
    rows.map(|(test, row)| {
        format!(
            "{} {:?} {} {:?}",
            test.name, test.verdict, test.steps, row.elements
        )
    })
    .collect()
}

#[test]
fn models_and_suites_survive_each_conversion() {
    for example in crate::fixture::examples() {
        let mut files = fixture::example(&example.id);
        let original = outcome(&files);
        let (model, suite) = (&example.model, &example.suite);
        for (form, path) in [
            (Form::Xmi, model),
            (Form::Text, model),
            (Form::Tdl, suite),
            (Form::Short, suite),
        ] {
            let text = fixture::open(files.clone()).convert(form, path).unwrap();
            files.insert(path, text.clone());
            assert_eq!(
                outcome(&files),
                original,
                "{} as {form:?}:\n{text}",
                example.id
            );
        }
    }
}

#[test]
fn standard_tdl_reads_well_in_the_short_form() {
    let short = fixture::open(fixture::example("fsm/parity"))
        .convert(Form::Short, "parity.tdl")
        .unwrap();
    let first = "test \"twoOnesAreEven\" {\n  set unprocessedString = \"0101?\"\n  run\n  expect producedString = \"yes\"\n}\n";
    assert!(
        short.starts_with(first) && short.ends_with("  query self.currentState\n  answer Odd\n}\n"),
        "{short}"
    );
}

/// A table with a column whose type is Ecore's own, and one whose type is in a metamodel file.
const SCHEMA: &str = r#"--- schema.dsl
ecore = schema.emf
ale = schema.ale
--- schema.emf
@namespace(uri="urn:schema", prefix="s")
package schema;
class Table { val Column[*] columns; }
class Column { ref ecore.EClassifier type; }
--- schema.ale
behavior schema;
open class Table { @main @step def void run() {} }
--- table.xmi
<s:Table xmlns:s="urn:schema">
  <columns><type href="http://www.eclipse.org/emf/2002/Ecore#//EInt"/></columns>
  <columns type="types/own.ecore#//Date"/>
</s:Table>
--- types/own.ecore
<EPackage xmlns="http://www.eclipse.org/emf/2002/Ecore" name="own"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <eClassifiers xsi:type="EClass" name="Date"/>
</EPackage>"#;

#[test]
fn links_to_files_and_to_ecore_survive_a_move_to_another_folder() {
    let open = |files, path: &str| {
        fixture::open_with(files, |setup| {
            (setup.path, setup.language) = (path.into(), Some("schema.dsl".into()));
        })
    };
    for form in [Form::Xmi, Form::Text] {
        let mut files = fixture::files(SCHEMA);
        let text = open(files.clone(), "table.xmi")
            .convert(form, "far/away/table")
            .unwrap();
        fixture::assert_contains(&text, "http://www.eclipse.org/emf/2002/Ecore#//EInt");
        files.insert("far/away/table", text);
        let names = open(files, "far/away/table").query("columns.type.name");
        assert_eq!(names.unwrap().text, r#"Sequence{"EInt", "Date"}"#);
    }
}

#[test]
fn examples_print_without_escapes() {
    for example in crate::fixture::examples() {
        let workspace = fixture::open(fixture::example(&example.id));
        let text = workspace.convert(Form::Text, &example.model).unwrap();
        assert!(!text.replace("@Override", "").contains('@'), "{text}");
    }
}
