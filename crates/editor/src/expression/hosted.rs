//! An expression of a transformation or a contract, whose variables are declared around it.

use model::ClassId;
use script::ast::Expression;
use script::sight::{self, Sight};
use script::{Dialect, Function, Program, Ty};
use syntax::{Diagnostic, FileId, Name, Parser, Span};

use super::{Code, close};
use crate::Entry;
use crate::knowledge::Knowledge;

pub(crate) struct Scope {
    /// It has the names of the types, and the signatures of any helpers.
    pub(crate) program: Program,
    pub(crate) dialect: Dialect,
    pub(crate) file: FileId,
    /// The class of `thisModule`.
    pub(crate) module: ClassId,
    /// The type of `self`, if there is one.
    pub(crate) receiver: Option<Ty>,
    /// Outermost first.
    pub(crate) variables: Vec<Variable>,
}

pub(crate) struct Variable {
    pub(crate) name: Name,
    pub(crate) ty: Ty,
    /// Such as "A source element".
    pub(crate) role: &'static str,
}

impl Scope {
    pub(crate) fn new(knowledge: &Knowledge, dialect: Dialect, file: FileId) -> Option<Scope> {
        Some(Scope {
            program: (*knowledge.program).clone(),
            dialect,
            file,
            module: knowledge.metamodel.class("thisModule")?,
            receiver: None,
            variables: Vec::new(),
        })
    }

    /// What is known after the first words of an expression, if an operand or a member can follow.
    pub(crate) fn sight(&self, words: &[Name]) -> Option<Sight> {
        let mut code = self.spell(words);
        // After an arrow the parser wants a call, and a feature tells the receiver's type as well.
        if let Some(receiver) = code.strip_suffix("-> ") {
            code = format!("{receiver}.");
        }
        let code = close(code, |text| self.parse(text).err().unwrap_or_default())?;
        self.check(&self.parse(&code).ok()?).1
    }

    /// That of a whole expression.
    pub(crate) fn type_of(&self, words: &[Name]) -> Ty {
        let parsed = self.parse(&self.spell(words));
        parsed.map_or(Ty::Any, |own| self.check(&own).0)
    }

    /// The features and the library's operations that can follow the last of some words.
    pub(crate) fn members(
        &self,
        knowledge: &Knowledge,
        words: &[Name],
        receiver: &Ty,
    ) -> Vec<Entry> {
        let code = Code {
            start: 0,
            dialect: self.dialect,
            class: self.module,
            model: None,
        };
        let is_arrow = words.last().is_some_and(|own| own.text == "->");
        match (self.dialect, receiver, is_arrow) {
            // ATL takes a dot and an arrow alike.
            (Dialect::Atl, Ty::List(..), _) | (Dialect::Ocl, _, true) => {
                code.of_collection(knowledge, receiver)
            }
            (Dialect::Atl, Ty::Any, true) => code.of_collection(knowledge, receiver),
            _ => code.members(knowledge, receiver),
        }
    }

    /// The variables in sight after some words, innermost first.
    pub(crate) fn visible(
        &self,
        knowledge: &Knowledge,
        words: &[Name],
        sight: &Sight,
    ) -> Vec<Entry> {
        let entry = |(name, ty): &(String, Ty)| {
            if name == "self" {
                let about = format!(
                    "The value at hand: {}.",
                    knowledge.in_words(self.receiver.as_ref()?)
                );
                let detail = ty.show(&knowledge.metamodel);
                return Some(Entry {
                    detail,
                    ..Entry::new("variable", name, about)
                });
            }
            let is_once = sight.variables.iter().filter(|own| own.0 == *name).count() == 1;
            let outer = self.variables.iter().rfind(|own| own.name.text == *name);
            Some(match outer.filter(|_| is_once) {
                Some(outer) => outer.entry(knowledge),
                None => Variable {
                    name: declaration(words, name)?.clone(),
                    ty: ty.clone(),
                    role: "A variable",
                }
                .entry(knowledge),
            })
        };
        sight.variables.iter().filter_map(entry).collect()
    }

    /// A contract may leave out the brackets of `allInstances`.
    fn spell(&self, words: &[Name]) -> String {
        let spelt = words.iter().enumerate().map(|(index, word)| {
            let has_brackets = words.get(index + 1).is_some_and(|own| own.text == "(");
            match word.text == "allInstances" && !has_brackets {
                true => "allInstances() ".to_owned(),
                false => format!("{} ", word.text),
            }
        });
        spelt.collect()
    }

    fn parse(&self, text: &str) -> Result<Expression, Vec<Diagnostic>> {
        let mut parser = Parser::new(self.file, text, &self.dialect.lexicon());
        let expression = script::parse_expression(&mut parser, self.dialect);
        parser.finish(expression)
    }

    fn check(&self, body: &Expression) -> (Ty, Option<Sight>) {
        let variables = self.variables.iter();
        let function = Function {
            parameters: (variables.map(|own| (own.name.text.clone(), own.ty.clone()))).collect(),
            ..Function::new("", self.module, Ty::Any, Span::new(self.file, 0..0))
        };
        let receiver = self.receiver.clone().unwrap_or(Ty::Class(self.module));
        sight::in_body(&self.program, function, self.dialect, receiver, body)
    }
}

impl Variable {
    pub(crate) fn entry(&self, knowledge: &Knowledge) -> Entry {
        let about = match self.name.text.as_str() {
            "thisModule" => format!("{}.", self.role),
            _ => format!("{} that holds {}.", self.role, knowledge.in_words(&self.ty)),
        };
        Entry {
            detail: self.ty.show(&knowledge.metamodel),
            definition: Some(self.name.span),
            ..Entry::new("variable", &self.name.text, about)
        }
    }
}

/// The last word that declares a name, for an iterator or a `let`.
fn declaration<'a>(words: &'a [Name], name: &str) -> Option<&'a Name> {
    let declares = |three: &&[Name]| {
        let around = (three[0].text.as_str(), three[2].text.as_str());
        three[1].text == name
            && matches!(
                around,
                ("let" | ";", _) | ("(" | ",", "|" | ":" | ";" | ",") | (",", "=")
            )
    };
    words.windows(3).rfind(declares).map(|three| &three[1])
}
