//! Processors that the host program writes in Rust.

use language::Fuel;
use metamorphic::{Datum, Project};
use syntax::{Diagnostic, Sources};

use super::outline::input_values;
use super::runner::{Input, Run, Runner};
use crate::report::{CaseModel, TestCase, UnjudgedCause};

/// One way to execute test cases, with the three duties that GOTTEN gives it.
///
/// Each test case is run once, however many tuples it is in. An error, which says in plain words
/// what went wrong, costs only the tuples of that test case.
///
/// ```
/// use tracelight::report::{FeatureValue, TestCase};
/// use tracelight::{MemoryFiles, Processor, Relations, RelationsSetup, Selection};
///
/// /// Stands for a tool that counts the lines of a machine's table.
/// struct Table;
///
/// impl Processor for Table {
///     fn name(&self) -> String {
///         "Table".into()
///     }
///
///     fn generate(&mut self, case: &TestCase) -> Result<String, String> {
///         match case.models[0].features["States"] {
///             FeatureValue::Number(states) => Ok("state\n".repeat(states as usize)),
///             _ => Err("the machine has no number of states".into()),
///         }
///     }
///
///     fn execute(&mut self, input: &str) -> Result<String, String> {
///         Ok(input.lines().count().to_string())
///     }
///
///     fn features(&mut self, output: &str) -> Result<Vec<(String, String)>, String> {
///         Ok(vec![("Lines".into(), output.into())])
///     }
/// }
///
/// let files = MemoryFiles::from_iter([
///     ("machines/a.fsm", "machine A { initial S state S {} }"),
///     ("machines/b.fsm", "machine B { initial S state S {} state T {} }"),
///     ("table.gotten", r#"
///         metamodel machine "fsm" models "machines"
///         input Features { context FSM def: States: Int = ownedStates->size() }
///         output Features { Lines: Int }
///         MetamorphicRelations {
///             More = [States(m1) < States(m2) implies Lines(m1) < Lines(m2)]
///         }"#),
/// ]);
/// let relations = Relations::open(files, &RelationsSetup::default());
/// let results = relations.start(&Selection::default(), vec![Box::new(Table)])?.finish();
/// assert_eq!(results.report().total.passed, 1);
/// # Ok::<(), tracelight::Error>(())
/// ```
pub trait Processor: Send {
    /// What reports and selections call it.
    fn name(&self) -> String;

    /// Turns a test case into the input of the system under test.
    fn generate(&mut self, case: &TestCase) -> Result<String, String>;

    /// Runs the system on that input, and gives what it prints.
    fn execute(&mut self, input: &str) -> Result<String, String>;

    /// Reads the output features from that: each name, with its value as in a cell of recorded
    /// outputs. It may add what the program's `Processor` block asks for, such as `Version`. Other
    /// names are passed over.
    fn features(&mut self, output: &str) -> Result<Vec<(String, String)>, String>;
}

pub(super) struct Hosted(pub(super) Box<dyn Processor>);

impl Runner for Hosted {
    fn advance(
        &mut self,
        project: &Project,
        sources: &mut Sources,
        case: &[Input],
        fuel: &mut Fuel,
    ) -> Option<Run> {
        // Its work cannot be counted, so it ends the slice.
        fuel.0 = 0;
        let models = project
            .domains
            .iter()
            .zip(case)
            .map(|(domain, input)| CaseModel {
                metamodel: domain.name.text.clone(),
                path: sources.get(input.file).path.clone(),
                text: sources.get(input.file).text.clone(),
                features: input_values(domain, input.profile),
            });
        let failed = |cause: String| Run::failed(Diagnostic::error(None, cause));
        let input = match self.0.generate(&TestCase {
            models: models.collect(),
        }) {
            Ok(input) => input,
            Err(cause) => return Some(failed(cause)),
        };
        let values = self
            .0
            .execute(&input)
            .and_then(|output| self.0.features(&output));
        Some(
            values
                .map_or_else(failed, |values| read(project, &values))
                .on(&input),
        )
    }
}

fn read(project: &Project, values: &[(String, String)]) -> Run {
    let run = Run::new(
        UnjudgedCause::NoValue,
        project.outputs.iter().map(|feature| {
            let name = &feature.name.text;
            let value = values
                .iter()
                .rfind(|own| own.0 == *name)
                .ok_or("the processor gave none".to_owned());
            (value.and_then(|own| Datum::read(&own.1, feature.sort)))
                .map_err(|cause| Diagnostic::error(None, format!("`{name}` has no value: {cause}")))
        }),
    );
    let mut metadata = values.to_vec();
    metadata.retain(|(key, _)| project.metadata.iter().any(|own| own.name.text == *key));
    Run { metadata, ..run }
}
