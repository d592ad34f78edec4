//! Tests as standard TDL, which imports the generated library.

use std::fmt::Write;

use language::{EventId, Interface, Ty};
use model::{ClassId, ElementId, Store};
use syntax::{Diagnostic, Name, quote};

use super::{Line, lines};
use crate::Test;
use crate::library::{LibraryNames, configuration};
use crate::names::{self, escape};
use crate::run::word;
use crate::test::{Action, Head, Pattern, Term};

/// Each test comes with its model's store, and the `MUTPath` to give that model.
pub fn to_standard_form(
    tests: &[(&Test, &Store, &str)],
    package: &str,
    interface: &Interface,
    language: &str,
) -> Result<String, Diagnostic> {
    let package = escape(package, |_| false);
    let Some((_, store, _)) = tests.first() else {
        return Ok(format!("Package {package} {{\n}}\n"));
    };
    let names = LibraryNames::new(store.metamodel(), interface);
    let mut printer = Printer {
        names,
        interface,
        store,
        instances: Vec::new(),
    };
    let (mut configurations, mut descriptions) = (Vec::<(&str, String)>::new(), String::new());
    for &(test, store, model) in tests {
        printer.store = store;
        let known = configurations
            .iter()
            .find(|(own, _)| *own == model)
            .map(|(_, name)| name.clone());
        let name = known.unwrap_or_else(|| {
            let name = printer.fresh(&format!("{}Setup", syntax::path::stem(model)));
            configurations.push_mut((model, name)).1.clone()
        });
        descriptions += &printer.test(test, &name)?;
    }
    let Printer {
        names, instances, ..
    } = printer;
    let events = (!interface.events.is_empty()).then_some(names.events_package.as_str());
    let mut text = format!("Package {package} {{\n");
    for import in ["common", &names.types_package]
        .into_iter()
        .chain(events)
        .chain(["testConfiguration"])
    {
        let _ = writeln!(text, "  Import all from {import};");
    }
    for annotation in [names::TITLE, names::IGNORES_LEFT_OVERS]
        .into_iter()
        .filter(|own| descriptions.contains(own))
    {
        let _ = writeln!(text, "  Annotation {annotation};");
    }
    text.extend(
        configurations
            .iter()
            .map(|(model, name)| configuration(&names, name, model, language)),
    );
    text.push_str(if instances.is_empty() { "" } else { "\n" });
    for (class, element, instance) in instances {
        let members = element.map_or(String::new(), |name| {
            format!(" (_name = {})", quote(&name, '"'))
        });
        let _ = writeln!(
            text,
            "  {} {instance}{members};",
            names.classes[class.index()]
        );
    }
    Ok(text + &descriptions + "}\n")
}

struct Printer<'a> {
    names: LibraryNames,
    interface: &'a Interface,
    store: &'a Store,
    /// Each instance to declare: its class, the name of its element, and its own name.
    instances: Vec<(ClassId, Option<String>, String)>,
}

impl Printer<'_> {
    fn test(&mut self, test: &Test, configuration: &str) -> Result<String, Diagnostic> {
        let name = self.fresh(&test.name.text);
        let mut text =
            format!("\n  Test Description {name} uses configuration {configuration} {{\n");
        let mut sends_events = false;
        for line in lines(test)? {
            match line {
                Line::Wait(time) => {
                    text += &format!("    component tester waits for {};\n", quote(time, '\''))
                }
                Line::Terminate => text += "    terminate;\n",
                Line::Message(action) => {
                    sends_events |= matches!(action, Action::Send(..));
                    text += &self.action(action)?;
                }
            }
        }
        let title = (name != test.name.text)
            .then(|| format!(" {}: {};", names::TITLE, quote(&test.name.text, '"')));
        let lenient = (sends_events && !test.minds_left_overs)
            .then(|| format!(" {};", names::IGNORES_LEFT_OVERS));
        let annotations: String = title.into_iter().chain(lenient).collect();
        Ok(if annotations.is_empty() {
            text + "  }\n"
        } else {
            format!("{text}  }} with {{{annotations} }}\n")
        })
    }

    fn action(&mut self, action: &Action) -> Result<String, Diagnostic> {
        let sut = self.names.sut.clone();
        let stimulus =
            |gate: &str, value: &str| format!("    tester.{gate} sends {value} to {sut}.{gate};\n");
        let assertion =
            |gate: &str, value: &str| format!("    {sut}.{gate} sends {value} to tester.{gate};\n");
        let query = |context: &str, text: &str| {
            stimulus(
                "oclGate",
                &format!("{} ({context}query = {})", names::QUERY, quote(text, '"')),
            )
        };
        Ok(match action {
            Action::Set(patterns) => stimulus("genericGate", &self.patterns(patterns)?),
            Action::Assert(patterns) => assertion("genericGate", &self.patterns(patterns)?),
            Action::Command(command) => stimulus("genericGate", command),
            Action::Query {
                context: None,
                text,
            } => query("", &text.text),
            Action::Query {
                context: Some(context),
                text,
            } => query(
                &format!("context = {}, ", self.pattern(context)?),
                &text.text,
            ),
            Action::Answer(term) => assertion("oclGate", &self.term(term)?),
            Action::Check(text) => query("", &text.text) + &assertion("oclGate", "\"true\""),
            Action::Send(event, terms) => stimulus("reactiveGate", &self.event(*event, terms)?),
            Action::Expect(event, terms) => assertion("reactiveGate", &self.event(*event, terms)?),
        })
    }

    fn event(&mut self, event: EventId, terms: &[Term]) -> Result<String, Diagnostic> {
        let (store, parameters) = (self.store, &self.interface[event].parameters);
        // A bare name for a string is that string, even if an element has it too.
        let spelt = |((_, ty), term): (&(String, Ty), &Term)| match (ty, term) {
            (Ty::Text, Term::Element(pattern)) if let Some(text) = word(store, pattern) => {
                let (text, span) = (text.into(), pattern.span);
                Term::Literal(Name { text, span })
            }
            _ => term.clone(),
        };
        let terms: Vec<Term> = parameters.iter().zip(terms).map(spelt).collect();
        self.using(
            self.names.events[event.0 as usize].clone(),
            parameters.iter().map(|(name, _)| name.as_str()).zip(&terms),
        )
    }

    fn patterns(&mut self, patterns: &[Pattern]) -> Result<String, Diagnostic> {
        let printed = patterns
            .iter()
            .map(|pattern| self.pattern(pattern))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(if printed.len() == 1 {
            printed.concat()
        } else {
            format!("{{ {} }}", printed.join(", "))
        })
    }

    fn term(&mut self, term: &Term) -> Result<String, Diagnostic> {
        Ok(match term {
            Term::Any => "?".into(),
            Term::Null => "\"null\"".into(),
            Term::Literal(literal) => quote(&literal.text, '"'),
            // A string holds a bare name whatever it stands for, and a path too.
            Term::Element(Pattern {
                head: Head::Named(name, elements),
                members,
                ..
            }) if members.is_empty() && (elements.len() != 1 || name.contains('.')) => {
                quote(name, '"')
            }
            Term::Element(pattern) => self.pattern(pattern)?,
            Term::List(terms) => {
                let items = terms
                    .iter()
                    .map(|term| self.term(term))
                    .collect::<Result<Vec<_>, _>>()?;
                format!("{{ {} }}", items.join(", "))
            }
        })
    }

    fn pattern(&mut self, pattern: &Pattern) -> Result<String, Diagnostic> {
        let store = self.store;
        let has_members = |&&element: &&ElementId| {
            pattern.members.iter().all(|(name, _)| {
                store
                    .metamodel()
                    .feature(store.class(element), &name.text)
                    .is_some()
            })
        };
        let (class, element) = match &pattern.head {
            Head::Class(class) => (*class, None),
            Head::Root(root) => (
                store.class(*root),
                Some(*root).filter(|_| store.instances(store.class(*root)).nth(1).is_some()),
            ),
            Head::Named(name, elements) => {
                let missing = || {
                    Diagnostic::error(
                        pattern.span,
                        format!("no element of the model is named `{name}`"),
                    )
                };
                let element = *elements.iter().find(has_members).ok_or_else(missing)?;
                (store.class(element), Some(element))
            }
        };
        let name = element
            .and_then(|element| store.name(element))
            .map(String::from);
        let known = self
            .instances
            .iter()
            .find(|own| own.0 == class && own.1 == name)
            .map(|own| own.2.clone());
        let instance = known.unwrap_or_else(|| {
            let instance = self.fresh(
                &name
                    .clone()
                    .unwrap_or_else(|| format!("the{}", store.metamodel()[class].name)),
            );
            self.instances.push_mut((class, name, instance)).2.clone()
        });
        self.using(
            instance,
            pattern
                .members
                .iter()
                .map(|(name, term)| (name.text.as_str(), term)),
        )
    }

    fn using<'t>(
        &mut self,
        head: String,
        members: impl Iterator<Item = (&'t str, &'t Term)>,
    ) -> Result<String, Diagnostic> {
        let given = members.filter(|(_, term)| !matches!(term, Term::Any));
        let printed = given.map(|(name, term)| {
            Ok(format!(
                "{} = {}",
                escape(name, |_| false),
                self.term(term)?
            ))
        });
        let printed = printed.collect::<Result<Vec<_>, Diagnostic>>()?;
        Ok(if printed.is_empty() {
            head
        } else {
            format!("{head} ({})", printed.join(", "))
        })
    }

    fn fresh(&mut self, wish: &str) -> String {
        let name = escape(wish, |own| self.names.taken.contains(own));
        self.names.taken.insert(name.clone());
        name
    }
}
