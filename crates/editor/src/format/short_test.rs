//! A suite, and its tests in the short form.

mod values;

use language::{EventId, EventKind};
use model::Model;
use script::{Dialect, Ty};
use syntax::TokenKind;

use super::standard_test;
use crate::cursor::{Cursor, name_of};
use crate::entry::arguments;
use crate::expression::Code;
use crate::knowledge::Knowledge;
use crate::{Entry, glossary};
pub(super) use values::parameters;

/// The statements that are whole by their keyword alone.
const BARE: [&str; 5] = ["run", "runAsync", "stop", "reset", "terminate"];
const OPERATORS: [&str; 13] = [
    "and", "or", "xor", "implies", "not", "if", "then", "else", "let", "in", "div", "mod", "on",
];

/// The statement that the cursor is in, or has just left.
struct Statement {
    /// The token of its keyword. A test with no statement yet has its brace here.
    keyword: usize,
    /// Its brackets that are open.
    open: Vec<usize>,
    /// Whether its last token ends a value.
    is_whole: bool,
}

pub(super) fn offers(knowledge: &mut Knowledge, cursor: &mut Cursor) -> Option<Vec<Entry>> {
    let is_heading =
        |own: usize| cursor.at(own) == "test" && matches!(cursor.at(own + 2), "{" | "on");
    let heading = cursor.latest(is_heading);
    let other = heading.filter(|&own| cursor.at(own + 2) == "on");
    let statement = heading.and_then(|own| {
        Statement::at(knowledge, cursor, own + if other.is_some() { 4 } else { 2 })
    });
    let other = other.filter(|_| statement.is_some()).and_then(|own| {
        let path = model::resolve_path(
            &knowledge.sources,
            cursor.file,
            &name_of(cursor.at(own + 3)),
        );
        knowledge.sources.load(&path).ok()
    });
    let model = other
        .or(knowledge.model)
        .and_then(|file| knowledge.sketch(file));
    let model = model.as_ref();
    let Some(statement) = statement else {
        return standard_test::offers(knowledge, cursor, model);
    };
    if !cursor.is_name() && !cursor.in_string() {
        return None;
    }
    let keyword = cursor.at(statement.keyword);
    let is_query = matches!(keyword, "check" | "query");
    if statement.is_whole && (statement.open.is_empty() || cursor.starts_line() && !is_query) {
        let mut entries = statements(knowledge, model);
        if is_query && !cursor.starts_line() {
            entries.splice(..0, glossary::entries("operators"));
        }
        return Some(entries).filter(|_| cursor.is_name());
    } else if !is_query || cursor.before(1) == "on" {
        return Some(values::offers(knowledge, cursor, model?, &statement));
    }
    let model = model.filter(|_| cursor.is_name())?;
    let code = Code {
        start: cursor.range(statement.keyword).end,
        dialect: Dialect::Ocl,
        class: model.store.class(model.root()?),
        model: Some(model),
    };
    Some(
        code.offers(knowledge, cursor)
            .unwrap_or_else(|| glossary::entries("operators")),
    )
}

/// The language's verbs, and the fixed statements. Those about events need some.
pub(crate) fn statements(knowledge: &Knowledge, model: Option<&Model>) -> Vec<Entry> {
    let verbs = knowledge.events(EventKind::Verb).map(|id| {
        let form = Some(use_of(knowledge, id, model)).filter(|form| !form.contains(' '));
        Entry {
            kind: "keyword",
            insert: form,
            ..knowledge.event(id)
        }
    });
    let is_mute = knowledge.events(EventKind::Accepted).next().is_none();
    let fixed =
        glossary::entries("statements")
            .into_iter()
            .map(|entry| match entry.label.as_str() {
                "run" => entry,
                "set" | "check" => entry.then(" "),
                "send" | "expect" if !is_mute => entry.then(" "),
                _ => entry.rare(),
            });
    verbs.chain(fixed).collect()
}

/// An event or a verb as a test would write it, with the first fitting element in each gap.
pub(crate) fn use_of(knowledge: &Knowledge, id: EventId, model: Option<&Model>) -> String {
    let event = &knowledge.interface[id];
    let gap = |(name, ty): &(String, Ty)| {
        let example = model
            .filter(|_| matches!(ty, Ty::Class(_)))
            .and_then(|model| knowledge.elements(model, ty).into_iter().next());
        format!("‹{}›", example.as_ref().map_or(name, |entry| &entry.label))
    };
    let mut gaps = event.parameters.iter().map(gap);
    match event.parameters.first() {
        None => event.name.clone(),
        Some((_, Ty::Text)) if event.kind == EventKind::Verb => {
            let first = gaps.next().unwrap_or_default();
            let rest = if event.parameters.len() > 1 {
                arguments(gaps)
            } else {
                String::new()
            };
            format!("{} {first}{rest}", event.name)
        }
        _ => format!("{}{}", event.name, arguments(gaps)),
    }
}

impl Statement {
    /// It is `None` if the test whose body starts at `brace` does not hold the cursor.
    fn at(knowledge: &Knowledge, cursor: &Cursor, brace: usize) -> Option<Statement> {
        let fixed = glossary::entries("statements");
        let verb = |word: &str| {
            knowledge
                .events(EventKind::Verb)
                .map(|id| &knowledge.interface[id])
                .find(|own| own.name == word)
        };
        let mut statement = Statement {
            keyword: brace,
            open: Vec::new(),
            is_whole: true,
        };
        for index in brace + 1..cursor.index {
            let word = cursor.at(index);
            let is_keyword = verb(word).is_some() || fixed.iter().any(|own| own.label == word);
            let starts_line = cursor.breaks_line(index, cursor.range(index).start);
            if is_keyword
                && (statement.is_whole && statement.open.is_empty()
                    || starts_line && cursor.at(index + 1) != "=")
            {
                let is_whole =
                    verb(word).map_or(BARE.contains(&word), |verb| verb.parameters.is_empty());
                statement = Statement {
                    keyword: index,
                    open: Vec::new(),
                    is_whole,
                };
                continue;
            }
            match word {
                "(" | "{" => statement.open.push(index),
                ")" => drop(statement.open.pop()),
                "}" if statement.open.pop().is_none_or(|own| cursor.at(own) != "{") => return None,
                _ => {}
            }
            let is_operator = cursor.is(index, TokenKind::Symbol) || OPERATORS.contains(&word);
            statement.is_whole = !is_operator || matches!(word, ")" | "}" | "?" | ";");
        }
        (brace < cursor.index).then_some(statement)
    }
}
