//! A small language of recipes, with a stand-in for its engine and for OCL.

use std::sync::Arc;

use model::{ActivityId, ClassId, ElementId, Metamodel, Model, Observer, Step, Value};
use syntax::{Diagnostic, MemoryFiles, Name, Sources};
use tracelight_coverage::{Queries, QueryChecker, Recorder, Row, Rules, Status, Subject};

const METAMODEL: &str = r#"
@namespace(uri="urn:kitchen", prefix="k")
package kitchen;
abstract class Named { attr String name; }
class Recipe extends Named { val Task[*] tasks; val Tool[*] tools; }
abstract class Task extends Named {}
class Group extends Task { val Task[*] tasks; }
class Stir extends Task { ref Tool[*] tools; ref Task next; derived ref Task after; }
class Taste extends Task {
  val Sense condition; val Group good; val Group bad;
  @dynamic ref Tool held;
}
class Sense extends Named { val Sense inner; }
class Tool extends Named {}
class Knife extends Tool {}
"#;

/// The content of a recipe named `soup`.
pub(crate) const SOUP: &str = r#"
<tasks xsi:type="k:Stir" name="boil" tools="//@tools.0 //@tools.1"/>
<tasks xsi:type="k:Taste" name="taste">
  <condition name="salty"><inner name="very"/></condition>
  <good name="good">
    <tasks xsi:type="k:Stir" name="serve"/>
    <tasks xsi:type="k:Stir" name="garnish"/>
  </good>
  <bad name="bad"><tasks xsi:type="k:Stir" name="salt" tools="//@tools.0"/></bad>
</tasks>
<tools name="spoon"/>
<tools xsi:type="k:Knife" name="knife"/>
"#;

pub(crate) fn recipe(name: &str, content: &str) -> String {
    let xsi = "http://www.w3.org/2001/XMLSchema-instance";
    format!(
        r#"<k:Recipe xmlns:k="urn:kitchen" xmlns:xsi="{xsi}" name="{name}">{content}</k:Recipe>"#
    )
}

pub(crate) fn ruleset(contexts: &str) -> String {
    format!("ruleset Rules {{ import metamodel kitchen\n{contexts}\n}}")
}

pub(crate) struct Kitchen {
    pub(crate) sources: Sources,
    pub(crate) metamodel: Arc<Metamodel>,
}

impl Kitchen {
    pub(crate) fn new(files: &[(&str, &str)]) -> Kitchen {
        let mut sources = Sources::new(Arc::new(MemoryFiles::from_iter(files.iter().copied())));
        let file = sources.add("kitchen.emf", METAMODEL);
        let (declarations, _) = model::read_metamodel(&mut sources, &[file]).unwrap();
        let metamodel = Arc::new(Metamodel::new(declarations).unwrap());
        Kitchen { sources, metamodel }
    }

    /// The rules if they load, and every diagnostic.
    pub(crate) fn rules(&mut self, path: &str) -> (Option<Rules>, Vec<String>) {
        let file = self.sources.load(path).unwrap();
        let loaded = Rules::load(
            &mut self.sources,
            &[file],
            "root",
            &self.metamodel,
            &mut Checker,
        );
        let (rules, diagnostics) = match loaded {
            Ok((rules, mut warnings)) => {
                warnings.extend(rules.check_reach(&self.metamodel, |own| self.takes_steps(own)));
                (Some(rules), warnings)
            }
            Err(errors) => (None, errors),
        };
        let described = diagnostics.iter().map(|own| self.sources.describe(own));
        (rules, described.collect())
    }

    pub(crate) fn model(&mut self, path: &str) -> Model {
        let file = self.sources.load(path).unwrap();
        model::read_xmi(&mut self.sources, &self.metamodel, file).unwrap()
    }

    pub(crate) fn test(&self, model: Model, document: usize, rules: &Rules) -> Test {
        let subject = Subject::new(&model, document, rules, |class| self.takes_steps(class));
        let recorder = subject.recorder();
        Test {
            sources: self.sources.clone(),
            model,
            subject,
            recorder,
        }
    }

    fn takes_steps(&self, class: ClassId) -> bool {
        ["Recipe", "Stir", "Taste"].contains(&self.metamodel[class].name.as_str())
    }
}

#[derive(Clone)]
pub(crate) struct Test {
    pub(crate) sources: Sources,
    pub(crate) model: Model,
    pub(crate) subject: Subject,
    pub(crate) recorder: Recorder,
}

impl Test {
    pub(crate) fn new(content: &str, contexts: &str) -> Test {
        Test::with_file(content, &ruleset(contexts))
    }

    pub(crate) fn with_file(content: &str, rules: &str) -> Test {
        let mut kitchen = Kitchen::new(&[("a.xmi", &recipe("soup", content)), ("a.cov", rules)]);
        let (rules, diagnostics) = kitchen.rules("a.cov");
        assert!(rules.is_some(), "{diagnostics:?}");
        let model = kitchen.model("a.xmi");
        kitchen.test(model, 0, &rules.unwrap())
    }

    /// In a trace, `a` is a whole step, `a(` begins one, `)` ends one, `!` fails those that are
    /// open, and a number switches to that activity.
    pub(crate) fn run(mut self, trace: &str) -> Test {
        for word in trace.split_whitespace() {
            match (word, word.parse()) {
                (_, Ok(activity)) => self.recorder.switch(ActivityId(activity)),
                (")", _) => self.recorder.end(),
                ("!", _) => self.recorder.fail(),
                _ => {
                    self.begin(self.element(word.trim_end_matches('(')));
                    if !word.ends_with('(') {
                        self.recorder.end();
                    }
                }
            }
        }
        self
    }

    pub(crate) fn begin(&mut self, element: ElementId) {
        let step = Step {
            element,
            operation: "cook",
        };
        self.recorder.begin(&self.model.store, step);
    }

    pub(crate) fn set(&mut self, owner: &str, feature: &str, value: Value) {
        let (owner, store) = (self.element(owner), &mut self.model.store);
        let feature = store.metamodel().feature(store.class(owner), feature);
        store.set(owner, feature.unwrap(), value).unwrap();
    }

    pub(crate) fn element(&self, name: &str) -> ElementId {
        let mut all = (0..self.model.store.element_count() as u32).map(ElementId);
        all.find(|&own| self.model.store.name(own) == Some(name))
            .unwrap()
    }

    pub(crate) fn number(&self, name: &str) -> usize {
        self.subject.number(self.element(name)).unwrap()
    }

    pub(crate) fn name(&self, number: usize) -> &str {
        let element = self.subject.elements().nth(number).unwrap();
        self.model.store.name(element).unwrap()
    }

    pub(crate) fn try_row(&self) -> Result<Row, String> {
        let row = self
            .subject
            .row(&self.recorder, &mut Navigator(&self.model));
        row.map_err(|error| self.sources.describe(&error))
    }

    pub(crate) fn row(&self) -> Row {
        self.try_row().unwrap()
    }

    /// The covered elements, a bar, and those that are not covered.
    pub(crate) fn show(&self, row: &Row) -> String {
        let names = |status| {
            let numbers = (0..self.subject.elements().len()).filter(|&n| row.status(n) == status);
            numbers.map(|n| self.name(n)).collect::<Vec<_>>().join(" ")
        };
        format!("{} | {}", names(Status::Covered), names(Status::NotCovered))
    }

    pub(crate) fn statuses(&self) -> String {
        self.show(&self.row())
    }
}

struct Checker;

impl QueryChecker for Checker {
    fn check(&mut self, _: ClassId, query: &Name) -> Vec<Diagnostic> {
        let error = Diagnostic::error(query.span, "expected `self`");
        Vec::from_iter((!query.text.starts_with("self.")).then_some(error))
    }
}

/// Knows `self.f`, `self.f = null` and `self.f <> null`, and derives `after` from `next`.
struct Navigator<'a>(&'a Model);

impl Queries for Navigator<'_> {
    fn model(&self) -> &Model {
        self.0
    }

    fn evaluate(
        &mut self,
        class: ClassId,
        own: ElementId,
        query: &Name,
    ) -> Result<Value, Diagnostic> {
        let text = query.text["self.".len()..].replace("after", "next");
        let (name, test) = text.split_once(' ').unwrap_or((&text, ""));
        let feature = self.0.store.metamodel().feature(class, name);
        let feature = feature.ok_or_else(|| Diagnostic::error(None, "out of fuel"))?;
        let value = self.0.store.get(own, feature);
        Ok(match test {
            "" => value,
            _ => Value::Boolean(value.is_null() == (test == "= null")),
        })
    }
}
