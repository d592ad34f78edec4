//! What can stand in an expression of OCL or ALE, as the checker sees it.
//!
//! The code is cut at the cursor and closed with whatever its parser asks for, so nothing that
//! follows the cursor can spoil the answer.

mod hosted;
mod members;

use model::{ClassId, Model};
use script::sight::{self, CURSOR, Sight};
use script::{Dialect, Ty};
use syntax::{Diagnostic, Name, Span};

use crate::cursor::Cursor;
use crate::knowledge::Knowledge;
use crate::{Entry, glossary};
pub(crate) use hosted::{Scope, Variable};
pub(crate) use members::operations;

/// In the order in which they are tried. The last would also go on with a finished expression.
const CLOSERS: [&str; 13] = [
    "}",
    ")",
    "]",
    "default: null",
    "endif",
    ";",
    "{",
    "else null",
    "then null",
    "in null",
    ".. 0",
    ": null",
    "= null",
];
const DEEPEST: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Code<'a> {
    /// The offset of a query's first token, or of an operation's `def`.
    pub(crate) start: usize,
    pub(crate) dialect: Dialect,
    /// The class of `self`.
    pub(crate) class: ClassId,
    /// The model whose elements a query can name.
    pub(crate) model: Option<&'a Model>,
}

impl Code<'_> {
    /// It is `None` where no operand or member can stand.
    pub(crate) fn offers(self, knowledge: &Knowledge, cursor: &Cursor) -> Option<Vec<Entry>> {
        if cursor.before(1) == "::" {
            return Some(self.qualified(knowledge, cursor.before(2)));
        }
        let sight = self.sight(knowledge, cursor, cursor.index, cursor.word.start)?;
        Some(match &sight.receiver {
            Some(ty) if cursor.before(1) == "->" => self.of_collection(knowledge, ty),
            Some(ty) => self.members(knowledge, ty),
            None => self.operands(knowledge, cursor, &sight),
        })
    }

    /// What is known at an offset that has `index` tokens before it.
    fn sight(
        self,
        knowledge: &Knowledge,
        cursor: &Cursor,
        index: usize,
        offset: usize,
    ) -> Option<Sight> {
        let before = cursor.text.get(self.start..offset)?;
        // After an arrow the parser wants a call, and a feature tells the receiver's type as well.
        let code = match cursor.behind(index, 1) {
            "->" => format!(
                "{}.",
                cursor.text.get(self.start..cursor.range(index - 1).start)?
            ),
            _ => before.to_owned(),
        };
        let (file, program) = (cursor.file, &*knowledge.program);
        if self.dialect == Dialect::Ocl {
            let query = |text: &str| Name {
                text: text.into(),
                span: Span::new(file, 0..text.len()),
            };
            let code = close(code, |text| {
                script::parse_query(&query(text)).err().unwrap_or_default()
            })?;
            return sight::in_query(
                program,
                self.class,
                &query(&code),
                self.model.map(|own| &own.store),
            );
        }
        let code = format!("behavior a; class A {{ {code}");
        let code = close(code, |text| script::sketch_behavior(file, text).1)?;
        let behavior = script::sketch_behavior(file, &code).0?;
        sight::in_operation(
            program,
            self.class,
            behavior.classes.first()?.operations.last()?,
        )
    }

    fn operands(self, knowledge: &Knowledge, cursor: &Cursor, sight: &Sight) -> Vec<Entry> {
        let variables = sight
            .variables
            .iter()
            .filter(|(name, _)| syntax::is_name(name));
        let mut entries: Vec<Entry> = variables
            .map(|(name, ty)| self.variable(knowledge, cursor, name, ty))
            .collect();
        for ty in &sight.implicit {
            entries.extend(knowledge.possible_features(ty));
            entries.extend(operations(knowledge, ty).into_iter().map(Entry::rare));
        }
        entries.extend(self.elements(knowledge, &Ty::Element));
        entries.extend(glossary::entries("operands").into_iter().map(Entry::rare));
        if self.dialect == Dialect::Ocl {
            entries.extend(
                knowledge
                    .metamodel
                    .literal_ids()
                    .map(|id| knowledge.literal(id).rare()),
            );
        }
        entries.extend(
            [knowledge.classes(), knowledge.enums()]
                .into_iter()
                .flatten()
                .map(Entry::rare),
        );
        entries
    }

    fn variable(self, knowledge: &Knowledge, cursor: &Cursor, name: &str, ty: &Ty) -> Entry {
        let values = knowledge.in_words(ty);
        let (about, definition) = match (name, ty) {
            ("self", &Ty::Class(class)) => (
                format!("The element at hand: {values}."),
                knowledge.metamodel[class].span,
            ),
            ("result", _) => (format!("What the operation gives: {values}."), None),
            _ => {
                let declaration =
                    (name == cursor.written()).then(|| self.declaration(knowledge, cursor));
                (
                    format!("A variable that holds {values}."),
                    declaration.flatten(),
                )
            }
        };
        Entry {
            detail: ty.show(&knowledge.metamodel),
            definition,
            ..Entry::new("variable", name, about)
        }
    }

    /// A variable is declared by the last mention of it that lies outside its scope.
    fn declaration(self, knowledge: &Knowledge, cursor: &Cursor) -> Option<Span> {
        let name = cursor.written();
        let declares = |index: usize| {
            let start = cursor.range(index).start;
            start >= self.start
                && cursor.at(index) == name
                && !matches!(cursor.behind(index, 1), "." | "->")
                && (self.sight(knowledge, cursor, index, start))
                    .is_none_or(|sight| sight.variables.iter().all(|(own, _)| own != name))
        };
        cursor.latest(declares).map(|index| cursor.span(index))
    }

    fn elements(self, knowledge: &Knowledge, ty: &Ty) -> Vec<Entry> {
        let mut entries = self
            .model
            .map_or_else(Vec::new, |model| knowledge.elements(model, ty));
        entries.retain(|entry| syntax::is_name(&entry.label));
        entries
    }

    /// After `Name::`.
    fn qualified(self, knowledge: &Knowledge, name: &str) -> Vec<Entry> {
        match knowledge.metamodel.classifier(name) {
            Some(model::Classifier::Enum(of)) => knowledge.values(&Ty::Enum(of)),
            Some(model::Classifier::Class(class)) => self.elements(knowledge, &Ty::Class(class)),
            None => [knowledge.classes(), knowledge.enums()].concat(),
        }
    }
}

/// The code with the cursor after it, and whatever it then needs in order to parse.
fn close(mut code: String, errors: impl Fn(&str) -> Vec<Diagnostic>) -> Option<String> {
    let cursor = code.len();
    code += CURSOR;
    let fault = |code: &str| {
        let offsets = errors(code)
            .into_iter()
            .filter_map(|error| Some(error.span?.start as usize));
        offsets.filter(|&offset| offset >= cursor).min()
    };
    for _ in 0..DEEPEST {
        if fault(&code).is_none() {
            return Some(code);
        }
        let mut longer = CLOSERS.iter().map(|closer| format!("{code} {closer}"));
        code = longer.find(|own| fault(own).is_none_or(|offset| offset >= own.len()))?;
    }
    None
}
