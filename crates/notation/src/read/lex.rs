//! The tokens that a grammar sees. An escape is one token, and a suffix is none.

use model::ClassId;
use syntax::{Diagnostic, FileId, Lexicon, Name, Parsed, Span, TokenKind};

use crate::grammar::{self, Grammar, PLAIN};

#[derive(Clone, Copy, Debug)]
pub(super) struct Lexeme {
    pub(super) kind: Kind,
    pub(super) keyword: Option<usize>,
    pub(super) span: Span,
    pub(super) starts_line: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Plain(TokenKind),
    Reserved,
    /// `@?`
    Missing,
    /// `@"fragment"`
    Address,
    /// `@Class { … }`
    Inline(ClassId),
    /// The word at an editor's cursor, which passes for a reference and for nothing else.
    Cursor,
}

pub(super) struct Lexed {
    /// No comments, and always an `End` last.
    pub(super) lexemes: Vec<Lexeme>,
    /// Each `@{ … }`, with the number of lexemes before it.
    pub(super) suffixes: Vec<(usize, Span)>,
}

pub(super) fn lex(grammar: &Grammar, file: FileId, text: &str) -> Parsed<Lexed> {
    let symbols = &grammar.symbols();
    let lexicon = Lexicon { symbols, ..PLAIN };
    let (mut lexemes, mut suffixes) = (Vec::new(), Vec::new());
    let (mut offset, mut last) = (0, 0);
    while let Some(token) = syntax::tokenize(&text[offset..], &lexicon).next() {
        let start = offset + token.start as usize;
        offset += token.end as usize;
        let word = &text[start..offset];
        let (mut kind, mut keyword) = match token.kind {
            TokenKind::Comment => continue,
            _ if grammar.reserved.contains(word) => (Kind::Reserved, grammar.keyword_ids.get(word)),
            kind => (Kind::Plain(kind), grammar.keyword_ids.get(word)),
        };
        if word.starts_with('@')
            && let Some((escape, end)) = escape(grammar, file, text, start + 1)?
        {
            offset = end;
            let Some(escape) = escape else {
                suffixes.push((lexemes.len(), Span::new(file, start..end)));
                continue;
            };
            (kind, keyword) = (escape, None);
        }
        lexemes.push(Lexeme {
            kind,
            keyword: keyword.copied(),
            span: Span::new(file, start..offset),
            starts_line: lexemes.is_empty() || text[last..start].contains(['\n', '\r']),
        });
        last = offset;
    }
    lexemes.push(Lexeme {
        kind: Kind::Plain(TokenKind::End),
        keyword: None,
        span: Span::new(file, last..last),
        starts_line: true,
    });
    Ok(Lexed { lexemes, suffixes })
}

/// The escape after an `@`, if there is one, and its end. A suffix has no kind.
fn escape(
    grammar: &Grammar,
    file: FileId,
    text: &str,
    start: usize,
) -> Parsed<Option<(Option<Kind>, usize)>> {
    let mut tokens = syntax::tokenize(&text[start..], &PLAIN).map(|token| {
        let range = start + token.start as usize..start + token.end as usize;
        (token.kind, &text[range.clone()], range.end)
    });
    let (mut class, mut named) = (String::new(), false);
    let mut name_end = start;
    loop {
        // A class, perhaps with its packages, and then perhaps the element's name.
        let in_path = class.is_empty() || class.ends_with(':');
        match tokens.next() {
            Some((_, "?", end)) if class.is_empty() => return Ok(Some((Some(Kind::Missing), end))),
            Some((TokenKind::String, _, end)) if class.is_empty() => {
                return Ok(Some((Some(Kind::Address), end)));
            }
            Some((_, "{", _)) => break,
            Some((kind, word, end))
                if !named && (word == ":" || in_path && kind == TokenKind::Name) =>
            {
                class.push_str(word);
                name_end = end;
            }
            Some((TokenKind::Name | TokenKind::String, ..)) if !named => named = true,
            _ => return Ok(None),
        }
    }
    let span = Span::new(file, start - 1..name_end);
    let name = Name { text: class, span };
    let kind = match grammar::class(&grammar.metamodel, &name) {
        _ if name.text.is_empty() => None,
        Err(_) if grammar.keyword_ids.contains_key("@") => return Ok(None),
        class => Some(Kind::Inline(class?)),
    };
    let mut open = 1;
    let close = tokens.find(|&(_, word, _)| {
        open = open + usize::from(word == "{") - usize::from(word == "}");
        open == 0
    });
    let (.., end) = close.ok_or_else(|| Diagnostic::error(span, "this escape is never closed"))?;
    Ok(Some((kind, end)))
}
