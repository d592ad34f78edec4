//! Contracts on a transformation, plain or extended.

use contracts::{Heading, Outline};
use model::Classifier;
use script::{Dialect, Ty};
use syntax::{Name, TokenKind};
use transform::Side;

use super::Format;
use crate::cursor::Cursor;
use crate::expression::{Scope, Variable};
use crate::knowledge::Knowledge;
use crate::module::Models;
use crate::{Entry, glossary};

pub(super) fn offers(knowledge: &Knowledge, cursor: &mut Cursor) -> Option<Vec<Entry>> {
    let outline = Outline::new(cursor.file, cursor.text);
    if cursor.kind == TokenKind::Comment {
        return in_comment(knowledge, &outline, cursor);
    }
    let models = knowledge.models.as_deref().filter(|_| cursor.is_name())?;
    if cursor.before(1) == "::" {
        let Some(Classifier::Enum(of)) = knowledge.metamodel.classifier(cursor.before(2)) else {
            return None;
        };
        return Some(knowledge.values(&Ty::Enum(of)));
    }
    let is_extended = outline.is_extended();
    let declaring = glossary::entries("contract variables");
    let (mut scope, side, mut words) = match scope(knowledge, &outline, cursor) {
        Some(found) if !is_extended || found.2.is_empty() || cursor.before(1) != ";" => found,
        None if !is_extended => (
            Scope::new(knowledge, Dialect::Ocl, cursor.file)?,
            Side::Source,
            Vec::new(),
        ),
        _ => return Some(declaring),
    };
    let classes = name_classes(knowledge, models, &mut scope, side, is_extended);
    let mut sight = scope.sight(&words);
    // At the left edge, what does not go on with the last contract starts the next.
    if sight.is_none() && !is_extended && cursor.text[..cursor.word.start].ends_with('\n') {
        words.clear();
        sight = scope.sight(&words);
    }
    let Some(sight) = sight else {
        return Some(match cursor.before(1) {
            "var" | "let" => Vec::new(),
            ":" => classes,
            _ => glossary::entries("operators"),
        });
    };
    if let Some(receiver) = &sight.receiver {
        return Some(scope.members(knowledge, &words, receiver));
    }
    let unnamed = sight
        .implicit
        .iter()
        .flat_map(|ty| knowledge.possible_features(ty));
    let rare = [glossary::entries("operands"), knowledge.enums()].concat();
    let usual = scope
        .visible(knowledge, &words, &sight)
        .into_iter()
        .chain(unnamed)
        .chain(classes);
    Some(usual.chain(rare.into_iter().map(Entry::rare)).collect())
}

pub(super) fn explain(knowledge: &Knowledge, cursor: &mut Cursor) -> Option<Entry> {
    let offers = offers(knowledge, cursor)?;
    let (word, span) = (cursor.written(), cursor.word_span());
    let outline = Outline::new(cursor.file, cursor.text);
    for heading in outline.headings() {
        if heading.name.span == span {
            return Some(contract(knowledge, &heading));
        } else if let Some(own) = heading.hooks.iter().find(|own| own.span == span) {
            return Some(hook(&heading, own));
        }
    }
    let sections = match cursor.kind {
        TokenKind::Comment => &[],
        _ => Format::Contracts.keywords(),
    };
    let offered = offers.into_iter().find(|entry| entry.is_named(word));
    offered.or_else(|| glossary::find(sections, word))
}

/// The variables at the cursor, the side that comes first there, and the expression so far.
fn scope(
    knowledge: &Knowledge,
    outline: &Outline,
    cursor: &Cursor,
) -> Option<(Scope, Side, Vec<Name>)> {
    let around = outline.surroundings(cursor.word.start as u32)?;
    let mut scope = Scope::new(knowledge, Dialect::Ocl, cursor.file)?;
    for variable in around.variables {
        name_classes(
            knowledge,
            knowledge.models.as_ref()?,
            &mut scope,
            variable.side,
            true,
        );
        scope.variables.push(Variable {
            ty: scope.type_of(&variable.value),
            name: variable.name,
            role: match variable.side {
                Side::Source => "A variable on the source",
                Side::Target => "A variable on the target",
            },
        });
    }
    Some((scope, around.side, around.words))
}

/// Makes the classes known by their names, and gives those. Plain contracts mostly use prefixes.
fn name_classes(
    knowledge: &Knowledge,
    models: &Models,
    scope: &mut Scope,
    first: Side,
    is_extended: bool,
) -> Vec<Entry> {
    let mut sides = [
        (Side::Source, "Src", "source"),
        (Side::Target, "Trg", "target"),
    ];
    sides.sort_by_key(|own| own.0 != first);
    let (names, mut entries) = (&mut scope.program.type_names, Vec::new());
    names.clear();
    for (side, prefix, noun) in sides {
        for class in models.classes(side) {
            let entry = knowledge.class(class);
            for prefix in [prefix, ""] {
                let label = format!("{prefix}{}", entry.label);
                names.entry(label.clone()).or_insert(Ty::Class(class));
                entries.push(Entry {
                    detail: format!("{noun} {}", entry.detail),
                    rare: prefix.is_empty() != is_extended,
                    ..entry.clone().labelled(label)
                });
            }
        }
    }
    entries
}

/// The comments that name contracts, hooks and parts. It narrows the cursor's word down.
fn in_comment(knowledge: &Knowledge, outline: &Outline, cursor: &mut Cursor) -> Option<Vec<Entry>> {
    let comment = cursor.word.clone();
    let is_letter = |own: char| !own.is_whitespace() && !matches!(own, ',' | '.');
    let before = cursor.text[comment.start..cursor.offset].strip_prefix("--")?;
    let earlier = before.trim_end_matches(is_letter);
    let later = cursor.text[cursor.offset..comment.end].trim_start_matches(is_letter);
    cursor.word = comment.start + 2 + earlier.len()..comment.end - later.len();
    let mut headings = outline.headings();
    headings.retain(|own| !comment.contains(&(own.name.span.start as usize)));
    let link = |word| glossary::find(&["contract links"], word);
    Some(match earlier.split_whitespace().collect::<Vec<_>>()[..] {
        _ if !outline.is_extended() => return None,
        [] => glossary::entries("contract marks")
            .into_iter()
            .map(Entry::rare)
            .collect(),
        ["SRC" | "TRG"] => vec![link("Elements")?],
        ["CHECK"] => vec![link("extends")?],
        [_] => vec![link("depends")?.then(" on ").rare()],
        [_, "depends"] => vec![link("on")?],
        ["CHECK", "extends", name] => {
            let heading = headings
                .iter()
                .find(|own| Some(&*own.name.text) == name.strip_suffix('.'))?;
            heading.hooks.iter().map(|own| hook(heading, own)).collect()
        }
        ["CHECK", "extends"] => {
            let open = headings.iter().filter(|own| !own.hooks.is_empty());
            open.map(|own| contract(knowledge, own)).collect()
        }
        [_, "depends", "on", ..] => headings
            .iter()
            .map(|own| contract(knowledge, own))
            .collect(),
        _ => return None,
    })
}

fn contract(knowledge: &Knowledge, heading: &Heading) -> Entry {
    let mut about = "A contract.".to_owned();
    for (verb, names) in [
        ("depends on", &heading.depends_on),
        ("can be extended at", &heading.hooks),
    ] {
        let names: Vec<&str> = names.iter().map(|own| &*own.text).collect();
        if !names.is_empty() {
            about += &format!(" It {verb} `{}`.", names.join("`, `"));
        }
    }
    Entry {
        comment: knowledge.comment(Some(heading.name.span)),
        definition: Some(heading.name.span),
        ..Entry::new("contract", &heading.name.text, about)
    }
}

fn hook(heading: &Heading, hook: &Name) -> Entry {
    let about = format!(
        "A hook of `{}`, where another contract can add a condition.",
        heading.name.text
    );
    Entry {
        definition: Some(hook.span),
        ..Entry::new("hook", &hook.text, about)
    }
}
