//! Writes semantics that only visits each element, and a test of it, for an author to fill in.

use model::{ClassId, FeatureId, Metamodel};
use syntax::is_name;

const ECORE: &str = "http://www.eclipse.org/emf/2002/Ecore";

pub(super) struct Stubs<'a> {
    metamodel: &'a Metamodel,
    root: ClassId,
    /// The names of the new operations and of the new feature, which no class has yet.
    main: String,
    execute: String,
    finished: String,
}

impl Stubs<'_> {
    pub(super) fn new(metamodel: &Metamodel, root: ClassId) -> Stubs<'_> {
        let operations = metamodel.classes.iter().flat_map(|own| &own.operations);
        let taken: Vec<&String> = (operations.map(|own| &own.name))
            .chain(metamodel.features.iter().map(|own| &own.name))
            .collect();
        let [main, execute, finished] = ["main", "execute", "finished"].map(|wish| {
            let mut name = wish.to_owned();
            while taken.contains(&&name) {
                name.push('_');
            }
            name
        });
        Stubs {
            metamodel,
            root,
            main,
            execute,
            finished,
        }
    }

    pub(super) fn semantics(&self, name: &str) -> String {
        let Stubs {
            metamodel,
            root,
            main,
            execute,
            finished,
        } = self;
        let mut text = format!(
            "\
// What a model does. So far, a run only calls `{execute}` on each element.
//
// 1. Write what each class does, and take out the operations that you do not need.
// 2. Put `@step` before those that make the model progress. Each call is then a step of the trace,
//    and covers the element that takes it.
// 3. Add what changes as a model runs, like `{finished}` below. Tests can set and check that.
behavior {name};

open class {} {{
  Boolean {finished};

  // What `run` does in a test.
  @main
  def void {main}() {{
    self.{execute}();
    self.{finished} := true;
  }}

{}}}
",
            self.path(*root),
            self.operation(*root)
        );
        let others = metamodel.class_ids().filter(|own| own != root);
        for class in others.filter(|&own| is_own(metamodel, own)) {
            let (path, operation) = (self.path(class), self.operation(class));
            text += &format!("\nopen class {path} {{\n{operation}}}\n");
        }
        text
    }

    pub(super) fn suite(&self) -> String {
        format!(
            "\
// A test can `set` runtime state, `run` the model, and `check` a condition in OCL.
test \"the model runs to its end\" {{
  run
  check self.{}
}}
",
            self.finished
        )
    }

    fn operation(&self, class: ClassId) -> String {
        let (metamodel, execute) = (self.metamodel, &self.execute);
        let has_stub = |class: ClassId| class == self.root || is_own(metamodel, class);
        let can_visit = |&id: &FeatureId| {
            let mut held = (metamodel.class_ids())
                .filter(|&own| !metamodel[own].is_abstract && metamodel.fits(own, metamodel[id].ty))
                .peekable();
            is_name(&metamodel[id].name) && held.peek().is_some() && held.all(has_stub)
        };
        let visit = |id: FeatureId| match &metamodel[id].name {
            name if metamodel[id].is_many() => {
                format!("    for (part in self.{name}) {{ part.{execute}(); }}\n")
            }
            name => format!("    if (self.{name} <> null) {{ self.{name}.{execute}(); }}\n"),
        };
        let body: String = parts(metamodel, class)
            .filter(can_visit)
            .map(visit)
            .collect();
        let inherits = metamodel.lineage(class)[1..]
            .iter()
            .any(|&own| has_stub(own));
        let keyword = if inherits { "override" } else { "def" };
        format!("  {keyword} void {execute}() {{\n{body}  }}\n")
    }

    /// A class's name, after as many of its packages as it takes to tell it from its namesakes.
    fn path(&self, class: ClassId) -> String {
        let metamodel = self.metamodel;
        let (mut path, mut package) = (
            metamodel[class].name.clone(),
            Some(metamodel[class].package),
        );
        while let Some(around) = package.filter(|_| metamodel.class(&path) != Some(class)) {
            path = format!("{}::{path}", metamodel[around].name);
            package = metamodel[around].parent;
        }
        path
    }
}

/// Whether a class is one of the metamodel's own whose instances a model's file can hold.
pub(super) fn is_own(metamodel: &Metamodel, class: ClassId) -> bool {
    !metamodel[class].is_abstract
        && !metamodel.is_runtime_only(class)
        && metamodel[metamodel[class].package].uri != ECORE
        && is_name(&metamodel[class].name)
}

/// The containments of a class that a model's file fills.
pub(super) fn parts(metamodel: &Metamodel, class: ClassId) -> impl Iterator<Item = FeatureId> {
    let features = metamodel.features_of(class).iter().copied();
    features
        .filter(|&id| metamodel[id].containment && metamodel.is_saved(id) && !metamodel[id].dynamic)
}
