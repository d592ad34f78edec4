//! The declarations of a suite, and its tests in standard TDL.

mod packages;

use language::{EventId, EventKind};
use model::{ClassId, Model};
use script::{Dialect, Ty};
use syntax::TokenKind;

use super::short_test::parameters;
use crate::cursor::{Cursor, name_of};
use crate::expression::Code;
use crate::knowledge::Knowledge;
use crate::{Entry, glossary};
use packages::{Declaration, What};

struct Suite<'a> {
    knowledge: &'a Knowledge,
    model: Option<&'a Model>,
    declarations: Vec<Declaration>,
}

pub(super) fn offers(
    knowledge: &mut Knowledge,
    cursor: &mut Cursor,
    model: Option<&Model>,
) -> Option<Vec<Entry>> {
    let declarations = packages::declarations(knowledge, cursor);
    let suite = Suite {
        knowledge,
        model,
        declarations,
    };
    let open = cursor.open_brackets();
    if let Some(&bracket) = open.iter().rfind(|&&own| cursor.at(own) == "(") {
        return suite.arguments(cursor, bracket);
    } else if !cursor.is_name() {
        return None;
    }
    let in_test = open
        .iter()
        .any(|&own| cursor.behind(own, 2) == "configuration");
    let in_collection = in_test
        && open
            .last()
            .is_some_and(|&own| cursor.behind(own, 2) != "configuration");
    let is_outermost = open.iter().all(|&own| cursor.behind(own, 2) == "Package");
    let components = || suite.all(|what| matches!(what, What::Tester | What::Model));
    Some(match cursor.before(1) {
        "from" => suite.all(|what| *what == What::Package),
        "configuration" => suite.all(|what| *what == What::Configuration),
        "." => suite.all(|what| *what == What::Gate),
        "to" | "connect" | "component" => components(),
        "sends" => suite.messages(cursor.before(4)),
        "{" | "," if in_collection => suite.instances(&Ty::Element),
        "{" | ";" if in_test => components(),
        "type" | "extends" => suite.types(),
        "" | "{" | "}" | ";" if open.is_empty() => {
            let others = [glossary::entries("declarations"), suite.types()].concat();
            glossary::entries("suite")
                .into_iter()
                .chain(others.into_iter().map(Entry::rare))
                .collect()
        }
        "{" | "}" | ";" if is_outermost => [
            glossary::entries("declarations"),
            glossary::entries("suite"),
            suite.types(),
        ]
        .concat(),
        "test" | "Package" | "Description" | "Configuration" => Vec::new(),
        name if suite.class(name).is_some() && cursor.before(2) != "." => {
            let declared = suite
                .declarations
                .iter()
                .filter(|own| suite.knowledge.holds(own.span, cursor));
            declared.map(|own| suite.entry(own)).collect()
        }
        _ => glossary::entries("standard"),
    })
}

impl Suite<'_> {
    /// What a component can send.
    fn messages(&self, sender: &str) -> Vec<Entry> {
        let is_model = self
            .declarations
            .iter()
            .any(|own| own.what == What::Model && own.name == sender);
        let is_sent =
            |id: EventId| (self.knowledge.interface[id].kind == EventKind::Exposed) == is_model;
        let events = self
            .declarations
            .iter()
            .filter(|own| own.ty().and_then(|ty| self.event(ty)).is_some_and(is_sent));
        let commands = glossary::entries("commands")
            .into_iter()
            .filter(|_| !is_model);
        let events = events.map(|own| self.entry(own));
        self.instances(&Ty::Element)
            .into_iter()
            .chain(events)
            .chain(commands)
            .collect()
    }

    /// Between the parentheses of an instance, where it is declared or used.
    fn arguments(&self, cursor: &mut Cursor, bracket: usize) -> Option<Vec<Entry>> {
        let (knowledge, metamodel) = (self.knowledge, &self.knowledge.metamodel);
        let ty = self.type_of(cursor.behind(bracket, 1))?;
        let (class, event) = (
            self.class(ty),
            self.event(ty).map(|id| &knowledge.interface[id]),
        );
        let is_name = matches!(cursor.before(1), "(" | ",")
            && cursor.open_brackets().last() == Some(&bracket);
        if is_name {
            let members = match (class, event) {
                (Some(class), _) => knowledge.features(class, |_| true),
                (_, Some(event)) => parameters(knowledge, event),
                _ => return (ty == "OCL").then(|| glossary::entries("query members")),
            };
            return Some(
                members
                    .into_iter()
                    .map(|own| self.spelt(own, What::Member).then(" = "))
                    .collect(),
            );
        }
        let member = cursor.behind(cursor.latest(|own| cursor.at(own) == "=")?, 1);
        let readings = [member, member.trim_start_matches('_')];
        let feature = readings
            .iter()
            .find_map(|name| metamodel.feature(class?, name));
        let parameter = event.and_then(|event| {
            event
                .parameters
                .iter()
                .find(|(own, _)| readings.contains(&own.as_str()))
        });
        if cursor.in_string() && ty == "OCL" {
            return self.query(cursor, bracket);
        } else if cursor.in_string() && readings.contains(&"name") {
            cursor.word = cursor.word.start + 1
                ..cursor.word.end - usize::from(cursor.kind == TokenKind::String);
            let unquoted = |entry: Entry| {
                let name = name_of(&entry.label);
                entry.labelled(name)
            };
            return Some(
                knowledge
                    .elements(self.model?, &Ty::Class(class?))
                    .into_iter()
                    .map(unquoted)
                    .collect(),
            );
        }
        let wanted = feature
            .map(|id| Ty::of(metamodel, metamodel[id].ty))
            .or(parameter.map(|(_, ty)| ty.item().clone()));
        cursor
            .is_name()
            .then(|| match wanted.unwrap_or(Ty::Element) {
                ty @ Ty::Enum(_) => knowledge.values(&ty),
                ty => self.instances(&ty),
            })
    }

    /// The OCL in a string, about the `context` beside it or else the model's root.
    fn query(&self, cursor: &mut Cursor, bracket: usize) -> Option<Vec<Entry>> {
        let arguments =
            (bracket..cursor.tokens.len()).take_while(|&own| !matches!(cursor.at(own), ";" | "to"));
        let context = arguments
            .filter(|&own| cursor.at(own) == "context")
            .find_map(|own| self.class(self.type_of(cursor.at(own + 2))?));
        let class = context.or_else(|| Some(self.model?.store.class(self.model?.root()?)))?;
        let start = cursor.enter_string(&Dialect::Ocl.lexicon());
        let code = Code {
            start,
            dialect: Dialect::Ocl,
            class,
            model: self.model,
        };
        cursor
            .is_name()
            .then(|| code.offers(self.knowledge, cursor))?
    }

    fn instances(&self, wanted: &Ty) -> Vec<Entry> {
        let fits = |class| Ty::Class(class).may_fit(wanted, &self.knowledge.metamodel);
        self.all(|what| matches!(what, What::Instance(ty) if self.class(ty).is_some_and(fits)))
    }

    fn types(&self) -> Vec<Entry> {
        self.knowledge
            .classes()
            .into_iter()
            .map(|own| self.spelt(own, What::Type))
            .collect()
    }

    fn all(&self, test: impl Fn(&What) -> bool) -> Vec<Entry> {
        self.declarations
            .iter()
            .filter(|own| test(&own.what))
            .map(|own| self.entry(own))
            .collect()
    }

    fn entry(&self, declaration: &Declaration) -> Entry {
        let Declaration { name, span, what } = declaration;
        let about = match what {
            What::Instance(ty) => match self.event(ty) {
                Some(event) => {
                    let event = self.knowledge.event(event).labelled(name);
                    return Entry {
                        definition: span.or(event.definition),
                        ..event
                    };
                }
                None => format!(
                    "Stands for each `{}` that has the values which it lists.",
                    ty.trim_start_matches('_')
                ),
            },
            What::Package => "A package of declarations.".into(),
            What::Configuration => "Says which model is tested, and through which gates.".into(),
            What::Tester => "The component that plays the test.".into(),
            What::Model => "The model under test.".into(),
            _ => "A gate through which messages pass. Queries take the one named for OCL.".into(),
        };
        Entry {
            detail: declaration.ty().unwrap_or_default().into(),
            comment: self.knowledge.comment(*span),
            definition: *span,
            ..Entry::new("variable", name, about)
        }
    }

    /// The library puts a `_` before a name that TDL reserves.
    fn spelt(&self, entry: Entry, what: What) -> Entry {
        let has = |name: &str| {
            self.declarations
                .iter()
                .any(|own| own.what == what && own.name == name)
        };
        let escaped = format!("_{}", entry.label);
        if has(&escaped) {
            entry.labelled(escaped)
        } else {
            entry
        }
    }

    fn type_of(&self, instance: &str) -> Option<&str> {
        self.declarations
            .iter()
            .filter(|own| own.name == instance)
            .find_map(Declaration::ty)
    }

    fn class(&self, ty: &str) -> Option<ClassId> {
        let metamodel = &self.knowledge.metamodel;
        metamodel
            .class(ty)
            .or_else(|| metamodel.class(ty.trim_start_matches('_')))
    }

    fn event(&self, ty: &str) -> Option<EventId> {
        let interface = &self.knowledge.interface;
        let event = interface
            .ids()
            .find(|&id| interface[id].name == ty.trim_start_matches('_'));
        event.filter(|_| self.knowledge.metamodel.class(ty).is_none())
    }
}
