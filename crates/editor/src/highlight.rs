//! Colours, from the lexers that the parsers use.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use language::{EventKind, Interface, Language};
use syntax::{FileId, TokenKind};

use crate::cursor::{self, Words};
use crate::format::{Format, descriptor, markup, view};
use crate::glossary;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Keyword,
    String,
    Number,
    Comment,
    Symbol,
    Type,
    /// An annotation, an event, an attribute of XML or a key.
    Property,
}

pub(crate) fn colours(
    format: Format,
    file: FileId,
    text: &str,
    language: Option<&Language>,
) -> Vec<(Range<usize>, Colour)> {
    let mut colours = match format {
        Format::Xmi | Format::Ecore => markup::colours(text),
        Format::Descriptor => descriptor::colours(text),
        Format::Contracts => contracts(file, text),
        _ => code(format, file, text, language),
    };
    colours.retain(|(range, _)| !range.is_empty());
    colours.sort_by_key(|(range, _)| range.start);
    colours
}

/// The comments that mean something to an extended contract stand out from the others.
fn contracts(file: FileId, text: &str) -> Vec<(Range<usize>, Colour)> {
    let outline = contracts::Outline::new(file, text);
    let marks = outline
        .marks()
        .iter()
        .map(|own| (own.start, Colour::Keyword));
    let headings = outline.headings();
    let names = headings
        .iter()
        .flat_map(|own| own.hooks.iter().chain([&own.name]));
    let names = names.map(|own| (own.span.start, Colour::Property));
    let special: BTreeMap<u32, Colour> = names.chain(marks).collect();
    let mut colours = code(Format::Contracts, file, text, None);
    for (range, colour) in &mut colours {
        let mut inside = special.range(range.start as u32..range.end as u32);
        *colour = inside.next().map_or(*colour, |(_, &own)| own);
    }
    colours
}

fn code(
    format: Format,
    file: FileId,
    text: &str,
    language: Option<&Language>,
) -> Vec<(Range<usize>, Colour)> {
    let tokens = format.tokens(text, language);
    let comments = tokens
        .iter()
        .filter(|token| token.kind == TokenKind::Comment);
    let mut colours: Vec<_> = comments
        .map(|token| (cursor::range(token), Colour::Comment))
        .collect();
    let words = Words::new(file, text, tokens);
    let entries = format
        .keywords()
        .iter()
        .flat_map(|section| glossary::entries(section));
    let keywords: BTreeSet<String> = entries.map(|entry| entry.label).collect();
    let no_events = Interface::default();
    let interface = language.map_or(&no_events, |language| &language.interface);
    let name = |index: usize| {
        let (word, before) = (words.at(index), words.behind(index, 1));
        let is_event = || {
            interface
                .events
                .iter()
                .any(|own| own.kind != EventKind::Verb && own.name == word)
        };
        let is_capital = word.starts_with(char::is_uppercase);
        match format {
            Format::Model => language?
                .grammar()
                .is_keyword(word)
                .then_some(Colour::Keyword),
            Format::Json => Some(Colour::Keyword),
            _ if before == "@" => Some(Colour::Property),
            _ if before == "." || before == "->" && format != Format::Emfatic => None,
            Format::Suite if matches!(before, "send" | "expect" | "sends") && is_event() => {
                Some(Colour::Property)
            }
            Format::Suite if tdl::is_keyword(word, interface) => Some(Colour::Keyword),
            Format::Suite => language?.metamodel.class(word).map(|_| Colour::Type),
            Format::Ale if matches!(word, "self" | "result") => Some(Colour::Keyword),
            Format::Atl if before == "#" || words.at(index + 1) == "<-" => Some(Colour::Property),
            Format::Atl if before == "!" || words.at(index + 1) == "!" => Some(Colour::Type),
            Format::Atl if matches!(word, "self" | "thisModule") => Some(Colour::Keyword),
            Format::View if view::is_property(&words, index) => Some(Colour::Property),
            Format::Grammar if words.at(index + 1).ends_with('=') => Some(Colour::Property),
            Format::Emfatic if matches!(words.at(index + 1), ";" | "=") => None,
            Format::Emfatic | Format::Ale if is_capital => Some(Colour::Type),
            _ if keywords.contains(word) => Some(Colour::Keyword),
            Format::Relations if matches!(words.at(index + 1), "(" | ":") => Some(Colour::Property),
            Format::Processor if before == "$" || is_capital && words.at(index + 1) == "=" => {
                Some(Colour::Property)
            }
            _ => is_capital.then_some(Colour::Type),
        }
    };
    let colour = |index: usize| match words.tokens[index].kind {
        TokenKind::Name => name(index),
        // ATL puts a name in double quotes, to tell it from a keyword.
        TokenKind::String if format == Format::Atl && words.at(index).starts_with('"') => {
            name(index)
        }
        TokenKind::Integer | TokenKind::Real => Some(Colour::Number),
        TokenKind::Unclosed if words.at(index).starts_with('/') => Some(Colour::Comment),
        TokenKind::String if format == Format::Json && words.at(index + 1) == ":" => {
            Some(Colour::Property)
        }
        TokenKind::String | TokenKind::Unclosed => Some(Colour::String),
        _ if words.at(index) == "@" && format != Format::Model => Some(Colour::Property),
        _ => Some(Colour::Symbol),
    };
    colours.extend(
        (0..words.tokens.len()).filter_map(|index| Some((words.range(index), colour(index)?))),
    );
    colours
}
