//! A text as tokens, and the word that is asked about.

use std::ops::{Deref, Range};

use syntax::{FileId, Lexicon, Span, Token, TokenKind};

/// The tokens of a text, without its comments. Past either end, every word is empty.
#[derive(Clone)]
pub(crate) struct Words<'a> {
    pub(crate) file: FileId,
    pub(crate) text: &'a str,
    pub(crate) tokens: Vec<Token>,
}

#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    words: Words<'a>,
    pub(crate) offset: usize,
    /// The token that the cursor touches. Between tokens it is empty.
    pub(crate) word: Range<usize>,
    /// The number of tokens before the word.
    pub(crate) index: usize,
    /// The kind of that token. An empty word is a name that is yet to be typed.
    pub(crate) kind: TokenKind,
}

impl<'a> Words<'a> {
    pub(crate) fn new(
        file: FileId,
        text: &'a str,
        tokens: impl IntoIterator<Item = Token>,
    ) -> Words<'a> {
        let tokens = tokens
            .into_iter()
            .filter(|token| token.kind != TokenKind::Comment);
        Words {
            file,
            text,
            tokens: tokens.collect(),
        }
    }

    pub(crate) fn range(&self, index: usize) -> Range<usize> {
        self.tokens.get(index).map_or(0..0, range)
    }

    pub(crate) fn at(&self, index: usize) -> &'a str {
        &self.text[self.range(index)]
    }

    /// The word so many tokens before another.
    pub(crate) fn behind(&self, index: usize, distance: usize) -> &'a str {
        self.at(index.wrapping_sub(distance))
    }

    pub(crate) fn span(&self, index: usize) -> Span {
        Span::new(self.file, self.range(index))
    }

    pub(crate) fn is(&self, index: usize, kind: TokenKind) -> bool {
        self.tokens
            .get(index)
            .is_some_and(|token| token.kind == kind)
    }

    /// Whether a line ends between the token before `index` and an offset.
    pub(crate) fn breaks_line(&self, index: usize, offset: usize) -> bool {
        let gap = self.text.get(self.range(index.wrapping_sub(1)).end..offset);
        gap.is_some_and(|gap| gap.contains('\n'))
    }
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(
        file: FileId,
        text: &'a str,
        tokens: Vec<Token>,
        offset: usize,
    ) -> Cursor<'a> {
        let touches = |token: &&Token| {
            let Range { start, end } = range(token);
            match token.kind {
                TokenKind::Symbol => false,
                TokenKind::String => start < offset && offset < end,
                TokenKind::Comment | TokenKind::Unclosed => start < offset && offset <= end,
                _ => start <= offset && offset <= end,
            }
        };
        let touched = tokens.iter().find(touches).copied();
        let word = touched.as_ref().map_or(offset..offset, range);
        let words = Words::new(file, text, tokens);
        Cursor {
            index: words
                .tokens
                .partition_point(|token| (token.start as usize) < word.start),
            kind: touched.map_or(TokenKind::Name, |token| token.kind),
            words,
            offset,
            word,
        }
    }

    /// Goes into the string that it stands in, which holds code. It gives where that starts.
    pub(crate) fn enter_string(&mut self, lexicon: &Lexicon) -> usize {
        let (start, end) = (
            self.word.start + 1,
            self.word.end - usize::from(self.kind == TokenKind::String),
        );
        let shift = |token: Token| Token {
            start: token.start + start as u32,
            end: token.end + start as u32,
            ..token
        };
        let tokens = syntax::tokenize(&self.text[start..end], lexicon).map(shift);
        *self = Cursor::new(self.file, self.text, tokens.collect(), self.offset);
        start
    }

    pub(crate) fn is_name(&self) -> bool {
        self.kind == TokenKind::Name
    }

    pub(crate) fn in_string(&self) -> bool {
        self.kind == TokenKind::String
            || self.kind == TokenKind::Unclosed && !self.written().starts_with('/')
    }

    pub(crate) fn written(&self) -> &'a str {
        &self.text[self.word.clone()]
    }

    pub(crate) fn word_span(&self) -> Span {
        Span::new(self.file, self.word.clone())
    }

    pub(crate) fn before(&self, distance: usize) -> &'a str {
        self.behind(self.index, distance)
    }

    pub(crate) fn starts_line(&self) -> bool {
        self.breaks_line(self.index, self.word.start)
    }

    /// The last token before the word that passes a test.
    pub(crate) fn latest(&self, test: impl Fn(usize) -> bool) -> Option<usize> {
        (0..self.index).rev().find(|&index| test(index))
    }

    /// The brackets that are open at the word, outermost first.
    pub(crate) fn open_brackets(&self) -> Vec<usize> {
        let mut open: Vec<usize> = Vec::new();
        for index in 0..self.index {
            let partner = match self.at(index) {
                "(" | "[" | "{" => {
                    open.push(index);
                    continue;
                }
                ")" => "(",
                "]" => "[",
                "}" => "{",
                _ => continue,
            };
            // A brace also ends what was left open inside it, and nothing else ends a brace.
            let nearest = open
                .iter()
                .rposition(|&own| [partner, "{"].contains(&self.at(own)));
            if let Some(depth) = nearest.filter(|&depth| self.at(open[depth]) == partner) {
                open.truncate(depth);
            }
        }
        open
    }
}

impl<'a> Deref for Cursor<'a> {
    type Target = Words<'a>;

    fn deref(&self) -> &Words<'a> {
        &self.words
    }
}

pub(crate) fn range(token: &Token) -> Range<usize> {
    token.start as usize..token.end as usize
}

/// The name that a word spells, with or without quotes or a `^`.
pub(crate) fn name_of(word: &str) -> String {
    match word.starts_with(['"', '\'']) && word.len() > 1 && word.ends_with(&word[..1]) {
        true => syntax::unquote(word),
        false => word.trim_start_matches('^').to_owned(),
    }
}

/// A name as one token.
pub(crate) fn spell(name: &str) -> String {
    match syntax::is_name(name) {
        true => name.to_owned(),
        false => syntax::quote(name, '"'),
    }
}
