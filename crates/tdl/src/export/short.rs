//! Tests in the short form.

use language::{EventId, Interface};
use model::{ElementId, Store};
use syntax::{Diagnostic, is_name, quote};

use super::{Line, lines};
use crate::test::{Action, Head, Pattern, Term};
use crate::{Test, names};

/// Each test comes with its model's store, and that model's path unless it is the open one.
pub fn to_short_form(
    tests: &[(&Test, &Store, Option<&str>)],
    interface: &Interface,
) -> Result<String, Diagnostic> {
    let print = |&(test, store, model): &(&Test, &Store, Option<&str>)| {
        let printer = Printer { store, interface };
        let model = model.map_or(String::new(), |path| format!(" on {}", quote(path, '"')));
        let lines = lines(test)?;
        let statements = lines.iter().filter_map(|line| printer.statement(line));
        let body: String = statements
            .map(|statement| format!("  {statement}\n"))
            .collect();
        Ok(format!(
            "test {}{model} {{\n{body}}}\n",
            quote(&test.name.text, '"')
        ))
    };
    Ok(tests
        .iter()
        .map(print)
        .collect::<Result<Vec<_>, Diagnostic>>()?
        .join("\n"))
}

struct Printer<'a> {
    store: &'a Store,
    interface: &'a Interface,
}

impl Printer<'_> {
    /// Getting the state has no effect, and so no statement.
    fn statement(&self, line: &Line<'_>) -> Option<String> {
        Some(match line {
            Line::Wait(time) => format!("wait {}", time.trim().parse::<u32>().unwrap_or(0)),
            Line::Terminate => "terminate".into(),
            Line::Message(Action::Command(names::RUN)) => "run".into(),
            Line::Message(Action::Command(names::RUN_ASYNCHRONOUSLY)) => "runAsync".into(),
            Line::Message(Action::Command(names::STOP)) => "stop".into(),
            Line::Message(Action::Command(names::RESET)) => "reset".into(),
            Line::Message(Action::Command(_)) => return None,
            Line::Message(Action::Set(patterns)) => format!("set {}", self.state(patterns)),
            Line::Message(Action::Assert(patterns)) => format!("expect {}", self.state(patterns)),
            Line::Message(Action::Query { context, text }) => {
                let context = context
                    .iter()
                    .map(|context| format!(" on {}", self.pattern(context)));
                format!("query {}{}", text.text.trim(), context.collect::<String>())
            }
            Line::Message(Action::Answer(term)) => format!("answer {}", self.term(term)),
            Line::Message(Action::Check(text)) => format!("check {}", text.text),
            Line::Message(Action::Send(event, terms)) => {
                format!("send {}", self.event(*event, terms))
            }
            Line::Message(Action::Expect(event, terms)) => {
                format!("expect {}", self.event(*event, terms))
            }
        })
    }

    /// Arguments go by position, unless their names tell this event from another.
    fn event(&self, id: EventId, terms: &[Term]) -> String {
        let event = &self.interface[id];
        let first = self
            .interface
            .ids()
            .find(|&other| self.interface[other].name == event.name)
            == Some(id);
        let gathers = matches!(event.parameters.last(), Some((_, language::Ty::List(..))));
        let argument = |((name, _), term): (&(String, _), &Term)| match term {
            _ if !first => format!("{name} = {}", self.term(term)),
            Term::List(terms)
                if gathers && event.parameters.last().is_some_and(|last| last.0 == *name) =>
            {
                terms
                    .iter()
                    .map(|term| self.term(term))
                    .collect::<Vec<_>>()
                    .join(", ")
            }
            Term::Any if gathers && event.parameters.last().is_some_and(|last| last.0 == *name) => {
                String::new()
            }
            _ => self.term(term),
        };
        let arguments = event.parameters.iter().zip(terms).map(argument);
        using(
            &event.name,
            arguments.filter(|own| !own.is_empty()).collect(),
        )
    }

    fn state(&self, patterns: &[Pattern]) -> String {
        match patterns {
            [only] => match self.parts(only) {
                (_, Some(element), members)
                    if !members.is_empty() && Some(&element) == self.store.roots().first() =>
                {
                    members.join(", ")
                }
                (head, _, members) => using(&head, members),
            },
            _ => format!(
                "{{{}}}",
                patterns
                    .iter()
                    .map(|pattern| self.pattern(pattern))
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
        }
    }

    fn pattern(&self, pattern: &Pattern) -> String {
        let (head, _, members) = self.parts(pattern);
        using(&head, members)
    }

    /// The head, the one element that it stands for if that is known, and the members.
    fn parts(&self, pattern: &Pattern) -> (String, Option<ElementId>, Vec<String>) {
        let store = self.store;
        let mut members: Vec<_> = pattern
            .members
            .iter()
            .filter(|(_, term)| !matches!(term, Term::Any))
            .collect();
        let (head, element) = match &pattern.head {
            Head::Root(root) => (names::ROOT.to_owned(), Some(*root)),
            Head::Named(name, _) if name.split('.').all(is_word) => (name.clone(), None),
            Head::Named(name, _) => (quote(name, '"'), None),
            Head::Class(class) => {
                let named = members
                    .iter()
                    .enumerate()
                    .find_map(|(index, (feature, term))| match term {
                        Term::Literal(name) if feature.text == "name" && is_word(&name.text) => {
                            let mut namesakes = store
                                .attached()
                                .filter(|&own| store.name(own) == Some(&name.text));
                            let first = namesakes.next().filter(|&own| store.is_a(own, *class))?;
                            namesakes
                                .next()
                                .is_none()
                                .then(|| (index, name.text.clone(), first))
                        }
                        _ => None,
                    });
                match named {
                    Some((index, name, element)) => {
                        members.remove(index);
                        (name, Some(element))
                    }
                    None => (store.metamodel()[*class].name.clone(), None),
                }
            }
        };
        (
            head,
            element,
            members
                .iter()
                .map(|(name, term)| format!("{} = {}", name.text, self.term(term)))
                .collect(),
        )
    }

    fn term(&self, term: &Term) -> String {
        match term {
            Term::Any => "?".into(),
            Term::Null => "null".into(),
            Term::Literal(literal) => {
                let text = &literal.text;
                let bare = text == "true"
                    || text == "false"
                    || text
                        .parse::<i64>()
                        .is_ok_and(|number| number.to_string() == *text);
                if bare { text.clone() } else { quote(text, '"') }
            }
            Term::Element(pattern) => self.pattern(pattern),
            Term::List(terms) => format!(
                "{{{}}}",
                terms
                    .iter()
                    .map(|term| self.term(term))
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
        }
    }
}

/// Whether a name reads as itself without quotes.
fn is_word(name: &str) -> bool {
    is_name(name) && !matches!(name, "true" | "false" | "null" | "omit" | names::ROOT)
}

fn using(head: &str, arguments: Vec<String>) -> String {
    if arguments.is_empty() {
        head.into()
    } else {
        format!("{head}({})", arguments.join(", "))
    }
}
