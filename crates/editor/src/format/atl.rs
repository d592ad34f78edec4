//! A transformation, or a library of helpers.

mod names;

use std::sync::Arc;

use script::Ty;
use script::sight::Sight;
use syntax::{Name, TokenKind, path};
use transform::Side;

use super::Format;
use super::emfatic::types;
use crate::cursor::{Cursor, name_of, spell};
use crate::knowledge::Knowledge;
use crate::module::Declaration;
use crate::{Entry, glossary};
use names::Names;

/// The most places that are tried as the start of the expression at the cursor.
const STARTS: usize = 32;

pub(super) fn offers(knowledge: &mut Knowledge, cursor: &Cursor) -> Option<Vec<Entry>> {
    with_names(knowledge, cursor, |names| at_cursor(names, cursor))
}

pub(super) fn explain(knowledge: &mut Knowledge, cursor: &Cursor) -> Option<Entry> {
    let word = Some(cursor.written()).filter(|word| !word.is_empty())?;
    with_names(knowledge, cursor, |names| {
        let spelt = |entries: Vec<Entry>| entries.into_iter().find(|entry| entry.is_named(word));
        let is_free = !matches!(cursor.before(1), "." | "->" | "!" | "#");
        let offered = || spelt(at_cursor(names, cursor)?);
        let elsewhere = || {
            let keyword = glossary::find(Format::Atl.keywords(), word);
            keyword
                .or_else(|| spelt(names.types(None)))
                .filter(|_| is_free)
        };
        (names.declared_at(cursor.word_span()).or_else(offered)).or_else(elsewhere)
    })
}

fn with_names<T>(
    knowledge: &mut Knowledge,
    cursor: &Cursor,
    answer: impl FnOnce(&Names) -> Option<T>,
) -> Option<T> {
    // A name may stand in double quotes.
    let is_name =
        cursor.is_name() || cursor.kind == TokenKind::String && cursor.written().starts_with('"');
    let models = Arc::clone(knowledge.models.as_ref().filter(|_| is_name)?);
    let declarations = knowledge.declarations(&models, cursor);
    answer(&Names::new(knowledge, &models, &declarations, cursor)?)
}

fn at_cursor(names: &Names, cursor: &Cursor) -> Option<Vec<Entry>> {
    let knowledge = names.knowledge;
    match cursor.before(1) {
        "!" => {
            let classes = names.models.metamodels.classes(&name_of(cursor.before(2)));
            return Some(
                classes
                    .into_iter()
                    .map(|id| quoted(knowledge.class(id)))
                    .collect(),
            );
        }
        "#" => {
            let literals = knowledge.metamodel.literal_ids();
            return Some(literals.map(|id| quoted(knowledge.literal(id))).collect());
        }
        "extends" => return Some(names.rules()),
        "context" => return Some(names.types(None)),
        "rule" | "def" | "let" | "module" | "library" if cursor.before(2) != "." => return None,
        ":" if cursor.before(2) == "def" => return None,
        _ => {}
    }
    let Some(declaration) = names.current else {
        return Some(outside(knowledge, cursor));
    };
    let mut open = cursor.open_brackets();
    open.retain(|own| declaration.tokens.contains(own));
    let part = part(declaration, cursor);
    let side = match part {
        "from" => Some(Side::Source),
        "to" => Some(Side::Target),
        _ => None,
    };
    match (cursor.before(1), part, &open[..]) {
        (":" | "distinct", _, [_]) => Some(names.types(side)),
        (":", ..) => Some(names.types(None)),
        ("(", ..)
            if types("atl types")
                .iter()
                .any(|own| own.label == cursor.before(2)) =>
        {
            Some(names.types(None))
        }
        ("from" | "to" | ",", "from" | "to", [_]) => None,
        ("(" | ",", "to", &[_, bracket]) if cursor.behind(bracket, 1) != "foreach" => {
            let mut targets = declaration.variables.iter();
            let target = targets.rfind(|own| (own.name.span.start as usize) < cursor.offset)?;
            let Ty::Class(class) = names.resolve(&target.ty) else {
                return None;
            };
            let features = knowledge.features(class, |_| true).into_iter().map(quoted);
            let is_bound = cursor.at(cursor.index + 1) == "<-";
            Some(
                features
                    .map(|own| if is_bound { own } else { own.then(" <- ") })
                    .collect(),
            )
        }
        (.., [_]) if !declaration.is_helper() => Some(glossary::entries("atl parts")),
        (.., []) if !declaration.is_helper() => {
            Some(vec![glossary::find(&["atl words"], "extends")?])
        }
        _ => Some(in_expression(names, cursor, declaration, part)),
    }
}

/// In the header, or between the helpers and the rules.
fn outside(knowledge: &Knowledge, cursor: &Cursor) -> Vec<Entry> {
    let files = |extensions: &[&str], about: &str| {
        let mut paths = knowledge
            .sources
            .list(path::parent(knowledge.path(cursor.file)));
        paths.retain(|own| extensions.iter().any(|it| path::has_extension(own, it)));
        paths.retain(|own| own != knowledge.path(cursor.file));
        let entry =
            |own: &String| Entry::new("file", spell(path::stem(own)), format!("{about} `{own}`."));
        paths.iter().map(entry).collect::<Vec<Entry>>()
    };
    match cursor.before(1) {
        "" => glossary::entries("atl header"),
        ":" => files(&["ecore", "emf"], "The metamodel in"),
        "uses" => files(&["atl"], "The library in"),
        "helper" => ["context", "def"]
            .iter()
            .filter_map(|own| glossary::find(&["atl words"], own))
            .collect(),
        _ => {
            let header = glossary::entries("atl header").into_iter().map(Entry::rare);
            glossary::entries("atl declarations")
                .into_iter()
                .chain(header)
                .collect()
        }
    }
}

/// The `from`, `using`, `to` or `do` that the cursor follows. It is empty before the first.
fn part<'a>(declaration: &Declaration, cursor: &Cursor<'a>) -> &'a str {
    let starts = |index: usize| {
        matches!(cursor.at(index), "from" | "using" | "to" | "do")
            && cursor.behind(index, 1) != "."
            && !matches!(cursor.at(index + 1), "<-" | ":")
    };
    let latest = cursor
        .latest(starts)
        .filter(|own| declaration.tokens.contains(own));
    latest.map_or("", |own| cursor.at(own))
}

fn in_expression(
    names: &Names,
    cursor: &Cursor,
    declaration: &Declaration,
    part: &str,
) -> Vec<Entry> {
    let (knowledge, scope) = (names.knowledge, &names.scope);
    let Some((words, sight)) = seen(names, cursor, declaration) else {
        return glossary::entries("operators");
    };
    if let Some(receiver) = &sight.receiver {
        let (own, library) = match receiver {
            Ty::Class(class) if *class == scope.module => (operations("atl module"), Vec::new()),
            Ty::Type(_) => (
                operations("atl classes"),
                scope.members(knowledge, &words, receiver),
            ),
            _ => (Vec::new(), scope.members(knowledge, &words, receiver)),
        };
        let library = library.into_iter().map(|entry| match entry.kind {
            "feature" => quoted(entry),
            _ => entry,
        });
        let mut all = [library.collect(), names.members(receiver), own].concat();
        all.sort_by_key(|entry| entry.rare);
        return all;
    }
    let mut entries = scope.visible(knowledge, &words, &sight);
    if part == "do" && matches!(cursor.before(1), "{" | "}" | ";") {
        entries.extend(glossary::entries("atl statements"));
    }
    let rare = [glossary::entries("atl operands"), names.types(None)].concat();
    entries.extend(rare.into_iter().map(Entry::rare));
    entries
}

/// The words of the expression that leads up to the cursor, and what is known there. The expression
/// starts at the earliest place from which it can be read.
fn seen(names: &Names, cursor: &Cursor, declaration: &Declaration) -> Option<(Vec<Name>, Sight)> {
    let own = declaration.tokens.start..cursor.index;
    let binding = own
        .clone()
        .rfind(|&index| matches!(cursor.at(index), "<-" | "<:="));
    let first = binding.unwrap_or(own.start);
    let words = names::words(cursor, first..cursor.index);
    let follows = |&start: &usize| match words[start - 1].text.as_str() {
        ")" => start < words.len(),
        word => matches!(
            word,
            "<-" | "<:=" | "=" | "(" | "{" | "}" | ";" | "in" | "else"
        ),
    };
    // No expression runs across a bracket that it has not opened.
    let is_balanced = |&start: &usize| {
        let mut depths = words[start..].iter().scan(0, |depth, word| {
            *depth += i32::from(matches!(&*word.text, "(" | "{"))
                - i32::from(matches!(&*word.text, ")" | "}"));
            Some(*depth)
        });
        depths.all(|depth| depth >= 0)
    };
    let mut starts = (1..=words.len())
        .filter(follows)
        .filter(is_balanced)
        .take(STARTS);
    starts.find_map(|start| Some((words[start..].to_vec(), names.scope.sight(&words[start..])?)))
}

fn operations(section: &str) -> Vec<Entry> {
    let entries = glossary::entries(section).into_iter();
    entries
        .map(|entry| Entry {
            kind: "operation",
            ..entry
        })
        .collect()
}

/// A name that is a keyword has to stand in quotes.
fn quoted(entry: Entry) -> Entry {
    const RESERVED: &str = "abstract and context create def distinct do else endif extends false \
        for foreach from helper if implies in lazy let library module not or query refining rule \
        then to true unique uses using xor";
    let label = match RESERVED.split(' ').any(|own| own == entry.label) {
        true => format!("\"{}\"", entry.label),
        false => spell(&entry.label),
    };
    entry.labelled(label)
}
